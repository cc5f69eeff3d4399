"""Made-up news headlines, for clustering text."""

from core.datasets.kinds import DataSet

SETS: dict[str, DataSet] = {}
