"""Made-up landscapes for a network to learn: a height at each point from −5 to 5 in x and y."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats
from core.datasets import shapes
from core.datasets.kinds import DataSet

if TYPE_CHECKING:
    import pandas as pd


def slope(x: Floats, y: Floats) -> Floats:
    """A flat ramp, which needs no hidden layer."""
    return (x + y) / 10


def hills(x: Floats, y: Floats) -> Floats:
    """Three hills and three hollows, set out like a chessboard."""
    return np.cos(0.85 * x) * np.sin(0.6 * y)


def field(title: str, height: Callable[[Floats, Floats], Floats]) -> DataSet:
    scattered = shapes.SETS["uniform"]

    def make(rows: int, noise: float, seed: int) -> pd.DataFrame:
        points = scattered.make(rows, noise, seed)[["x", "y"]]
        errors = np.random.default_rng([seed, 1]).normal(0, noise / 2, rows)
        return points.assign(height=height(*points.to_numpy().T) + errors)

    return replace(scattered, title=title, target="height", make=make, on_plane=False)


SETS = {"hills": field("Hills and hollows", hills), "slope": field("A slope", slope)}
