"""What a data set is, and the two ways of making one up."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from core.arrays import Floats, Ints, real_number, whole_number

if TYPE_CHECKING:
    import pandas as pd

FEWEST_ROWS = 10
MOST_ROWS = 1_000_000


@dataclass(frozen=True)
class DataSet:
    """A table's title and source, the columns to learn from and the column to predict."""

    title: str
    credit: str
    features: tuple[str, ...]
    target: str
    generated: bool
    """Whether `make` uses its rows, noise and seed."""
    make: Callable[[int, float, int], pd.DataFrame] = field(repr=False)
    on_plane: bool = False
    """Whether it has the drawing pad's columns: x and y within about ±5, and a class letter."""


def typed(
    title: str, credit: str, columns: Mapping[str, Sequence[Any]], target: str = ""
) -> DataSet:
    """A small table that is written out in full."""

    def make(*_: object) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(columns)

    return DataSet(title, credit, tuple(c for c in columns if c != target), target, False, make)


def generated(
    title: str, shape: Callable[[Ints, float, np.random.Generator], Floats], dealt: str = "AB"
) -> DataSet:
    """Points take their classes from `dealt` in turn, so a repeated letter is a larger class."""

    def make(rows: int, noise: float, seed: int) -> pd.DataFrame:
        import pandas as pd

        rows = whole_number(rows, "The number of rows", FEWEST_ROWS, MOST_ROWS)
        noise = real_number(noise, "The noise", 0, 1)
        rng = np.random.default_rng(whole_number(seed, "The seed"))
        letters, turns = np.unique(list(dealt), return_inverse=True)
        classes = turns[np.arange(rows) % len(turns)]
        points, order = shape(classes, noise, rng), rng.permutation(rows)
        x, y = points[order].T
        return pd.DataFrame({"x": x, "y": y, "class": letters[classes[order]]})

    credit = "These points are made up by the computer. They are not real measurements."
    return DataSet(title, credit, ("x", "y"), "class", True, make, on_plane=True)
