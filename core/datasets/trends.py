"""Sets in which one number follows from others, for regression."""

from core.datasets.kinds import DataSet

SETS: dict[str, DataSet] = {}
