"""Made-up sets with bumps, and with a few points that do not belong."""

from core.datasets.kinds import DataSet

SETS: dict[str, DataSet] = {}
