"""Small tables for working through a classifier by hand."""

from core.datasets.kinds import DataSet

SETS: dict[str, DataSet] = {}
