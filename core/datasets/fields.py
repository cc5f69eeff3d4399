"""Made-up sets for a network to learn."""

from core.datasets.kinds import DataSet

SETS: dict[str, DataSet] = {}
