"""Made-up ratings, from planted tastes."""

from core.datasets.kinds import DataSet

SETS: dict[str, DataSet] = {}
