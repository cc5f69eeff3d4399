"""The built-in data sets: seeded patterns of points, small worked cases and real measurements."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.arrays import one_of
from core.datasets import cases, fields, headlines, outliers, ratings, real, shapes, trends
from core.datasets.kinds import DataSet

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["DATASETS", "DataSet", "load"]

DATASETS: dict[str, DataSet] = {
    name: about
    for module in (shapes, real, trends, cases, fields, outliers, headlines, ratings)
    for name, about in module.SETS.items()
}


def load(name: str, rows: int = 300, noise: float = 0.1, seed: int = 0) -> pd.DataFrame:
    """A new copy of a data set. A real one comes whole, whatever the rows, noise and seed.

    >>> load("moons", rows=50).shape, load("iris", rows=50).shape
    ((50, 3), (150, 5))
    """
    return one_of(name, "The data set", DATASETS).make(rows, noise, seed)
