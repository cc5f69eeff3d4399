"""From a table to the numbers that an algorithm takes, with every choice on the way recorded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.arrays import LARGEST, Floats, Ints, real_number, whole_number
from core.errors import InputError
from core.notation import count

_NOT_A_MEASURE = re.compile(
    r"(?i:(^|[\W_])(id|index|no|year|date|class|label|target|cluster)\W*$)|[a-z]I[dD]$"
)


@dataclass(frozen=True)
class Scaling:
    """z = (x − centre) / spread, column by column."""

    centre: Floats
    spread: Floats

    @classmethod
    def standard(cls, x: Floats) -> Self:
        """Mean 0 and standard deviation 1. A constant column becomes all zeros."""
        constant = np.ptp(x, axis=0) == 0
        return cls(np.where(constant, x[0], x.mean(axis=0)), np.where(constant, 1, x.std(axis=0)))

    @classmethod
    def none(cls, x: Floats) -> Self:
        return cls(np.zeros(x.shape[1]), np.ones(x.shape[1]))

    def apply(self, x: ArrayLike) -> Floats:
        return np.asarray((np.asarray(x, dtype=float) - self.centre) / self.spread)

    def undo(self, z: ArrayLike) -> Floats:
        return np.asarray(np.asarray(z, dtype=float) * self.spread + self.centre)


@dataclass(frozen=True)
class Prepared:
    """The rows of a table that can be used. `x` is in the table's units and `z` is scaled."""

    columns: tuple[str, ...]
    rows: Ints
    """Where each point is in the table."""
    x: Floats
    z: Floats
    scaling: Scaling
    standardised: bool
    target: "pd.Series[Any] | None"
    notes: tuple[str, ...]


def numeric_columns(frame: pd.DataFrame) -> list[str]:
    return [str(n) for n, column in frame.items() if column.dtype.kind in "iuf" and column.count()]


def suggest_columns(frame: pd.DataFrame) -> list[str]:
    """The numeric columns that look like measurements, or all of them if none does."""
    numeric = numeric_columns(frame)
    return [name for name in numeric if _is_measure(name, frame[name])] or numeric


def _is_measure(name: str, column: "pd.Series[float]") -> bool:
    counts_rows = len(column) > 5 and column.iloc[0] in (0, 1) and (column.diff()[1:] == 1).all()
    mostly_empty = column.count() < len(column) / 2
    constant = column.min() == column.max()
    return not (counts_rows or mostly_empty or constant or _NOT_A_MEASURE.search(name))


def prepare(
    frame: pd.DataFrame,
    columns: Sequence[str],
    target: str | None = None,
    standardise: bool = False,
    most: int | None = None,
    seed: int = 0,
) -> Prepared:
    """Take `columns` from the rows that have no gap in them, or a seeded sample of `most`."""
    _check_columns(frame, columns, target)
    x = frame[list(columns)].to_numpy(dtype=float, na_value=np.nan)
    usable = (np.abs(x) < LARGEST).all(axis=1)
    if target:
        usable &= frame[target].notna().to_numpy()
    rows, notes = np.flatnonzero(usable), []
    if not len(rows):
        raise InputError(
            "Every row has a missing cell in one of the chosen columns. Choose fewer columns."
        )
    if left_out := len(frame) - len(rows):
        notes.append(f"{count(left_out, 'row')} with missing cells left out.")
    if most is not None and len(rows) > most:
        notes.append(f"This method works on a random sample of {most:,} of {len(rows):,} rows.")
        rows = np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))
    x = np.ascontiguousarray(x[rows])
    scaling = Scaling.standard(x) if standardise else Scaling.none(x)
    if standardise:
        notes.append("Columns standardised: z = (x − mean) / standard deviation.")
    z = scaling.apply(x) if standardise else x
    labels = frame[target].iloc[rows] if target else None
    return Prepared(tuple(columns), rows, x, z, scaling, standardise, labels, tuple(notes))


def split(
    rows: int, test_share: float, seed: int = 0, classes: ArrayLike | None = None
) -> tuple[Ints, Ints]:
    """Positions of the training rows and the test rows.

    Each of the `classes` gives up the same share, and keeps at least one row for training.
    """
    test_share = real_number(test_share, "The test share", 0, 1)
    order = np.random.default_rng(whole_number(seed, "The seed")).permutation(rows)
    groups = np.zeros(rows) if classes is None else np.asarray(classes)
    is_test = np.zeros(rows, dtype=bool)
    for members in pd.Series(order).groupby(groups[order], sort=False).indices.values():
        is_test[order[members][: min(round(len(members) * test_share), len(members) - 1)]] = True
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def _check_columns(frame: pd.DataFrame, columns: Sequence[str], target: str | None) -> None:
    for name in [*columns, *([target] if target else [])]:
        if name not in frame:
            raise InputError(f"The table has no column called “{name}”. Choose one that it has.")
    if not columns:
        raise InputError(
            "There is no numeric column to work with. Use a table with at least one column "
            "that holds only numbers."
        )
    for name in columns:
        if frame[name].dtype.kind not in "biuf":
            raise InputError(f"Column “{name}” holds text, not numbers. Leave it out.")
