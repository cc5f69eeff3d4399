"""From a table to the numbers that an algorithm takes, with every choice on the way recorded."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from core.arrays import LARGEST, Floats, Ints, real_number, whole_number
from core.classes import as_classes
from core.columns import MOST_CATEGORIES
from core.errors import InputError
from core.notation import count

MOST_NUMBERS = 30_000_000


@dataclass(frozen=True)
class Scaling:
    """z = (x − centre) / spread, column by column."""

    centre: Floats
    spread: Floats

    @classmethod
    def standard(cls, x: Floats, leave: NDArray[np.bool_] | bool = False) -> Self:
        """Mean 0 and standard deviation 1, but for columns to `leave`. A constant one becomes 0."""
        constant = np.ptp(x, axis=0) == 0
        centre = np.where(constant, x[0], x.mean(axis=0))
        return cls(np.where(leave, 0, centre), np.where(constant | leave, 1, x.std(axis=0)))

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
    sources: tuple[str, ...]
    """The table's column behind each of `columns`. A category has a 0/1 column for each value."""

    @property
    def nominal(self) -> NDArray[np.bool_]:
        """Which columns stand for one value of a category. These are never scaled."""
        return np.not_equal(self.columns, self.sources)


def prepare(
    frame: pd.DataFrame,
    columns: Sequence[str],
    target: str | None = None,
    standardise: bool = False,
    most: int | None = None,
    seed: int = 0,
    fill: bool = False,
) -> Prepared:
    """Take `columns` from the rows that have no gap in them, or a seeded sample of `most`.

    With `fill`, a gap takes its column's median or commonest value. A target is never filled.

    >>> prepare(pd.DataFrame({"age": [9, None, 7], "pet": [*"aba"]}), ["age", "pet"], fill=True).x
    array([[9., 1., 0.],
           [8., 0., 1.],
           [7., 1., 0.]])
    """
    _check_columns(frame, columns, target)
    columns = list(dict.fromkeys(columns))
    gaps, notes = missing(frame, columns), []
    chosen = frame[columns]
    if fill and (filled := int(gaps.to_numpy().sum())):
        chosen = chosen.mask(gaps)
        chosen = chosen.fillna({name: _typical(chosen[name]) for name in gaps.columns[gaps.any()]})
        notes.append(f"{count(filled, 'missing cell')} filled with the median or commonest value.")
        gaps = missing(chosen, columns)
    if target:
        gaps[target] = missing(frame, [target])[target]
    rows = np.flatnonzero(~gaps.to_numpy().any(axis=1))
    if not len(rows):
        raise InputError(
            "Every row has a missing cell in one of the chosen columns. "
            "Choose fewer columns, or fill the missing cells."
        )
    if left_out := len(frame) - len(rows):
        notes.append(f"{count(left_out, 'row')} with missing cells left out.")
    if left_out > len(rows):
        notes.append(f"“{gaps.sum().idxmax()}” has the most gaps: leave it out, or fill them.")
    if most is not None and len(rows) > most:
        notes.append(f"This method works on a random sample of {most:,} of {len(rows):,} rows.")
        rows = np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))

    names, sources, x = _as_numbers(chosen.iloc[rows])
    scaling = Scaling.none(x)
    if standardise:
        scaling = Scaling.standard(x, leave=np.array(names) != np.array(sources))
        notes.append("Columns standardised: (x − mean) / standard deviation.")
    if names != sources:
        notes.append("Each category is a column of 0s and 1s.")
    z = scaling.apply(x) if standardise else x
    labels = frame[target].iloc[rows] if target else None
    return Prepared(names, rows, x, z, scaling, standardise, labels, tuple(notes), sources)


def missing(frame: pd.DataFrame, columns: Sequence[str]) -> pd.DataFrame:
    """Which cells are empty, or hold a number too large to work with."""
    return pd.DataFrame(
        {
            name: ~(np.abs(frame[name].to_numpy(float, na_value=np.nan)) < LARGEST)
            if frame[name].dtype.kind == "f"
            else frame[name].isna().to_numpy()
            for name in columns
        },
        index=frame.index,
    )


def indicator_name(column: str, value: object) -> str:
    return f"{column} = {value}"


def _typical(column: "pd.Series[Any]") -> Any:
    return column.median() if column.dtype.kind in "iuf" else next(iter(column.mode()), None)


def _as_numbers(table: pd.DataFrame) -> tuple[tuple[str, ...], tuple[str, ...], Floats]:
    """The name and source of each column of numbers, and the numbers."""
    parts: list[tuple[str, str, Any]] = []
    for name in table.columns:
        if table[name].dtype.kind in "biuf":
            parts.append((name, name, table[name]))
            continue
        codes, values = pd.factorize(table[name], sort=True)
        if len(values) > MOST_CATEGORIES:
            raise InputError(
                f"Column “{name}” holds text with {len(values):,} different values, and a category "
                f"can have {MOST_CATEGORIES}. Leave it out."
            )
        parts += [(indicator_name(name, v), name, codes == i) for i, v in enumerate(values)]
        if len(parts) * len(table) > MOST_NUMBERS:
            raise InputError("These categories make too many columns. Leave some of them out.")
    names, sources, numbers = zip(*parts, strict=True)
    return names, sources, np.stack(numbers, axis=1, dtype=float)


def split(
    rows: int, test_share: float, seed: int = 0, classes: ArrayLike | None = None
) -> tuple[Ints, Ints]:
    """Positions of the training rows and the test rows.

    Each of the `classes` gives up the same share, and keeps at least one row for training.
    """
    test_share = real_number(test_share, "The test share", 0, 1)
    rows = whole_number(rows, "The number of rows", 1, MOST_NUMBERS)
    order = np.random.default_rng(whole_number(seed, "The seed")).permutation(rows)
    groups = np.zeros(rows) if classes is None else as_classes(classes, rows)[1]
    is_test = np.zeros(rows, dtype=bool)
    for members in pd.Series(order).groupby(groups[order], sort=False).indices.values():
        is_test[order[members][: min(round(len(members) * test_share), len(members) - 1)]] = True
    return np.flatnonzero(~is_test), np.flatnonzero(is_test)


def _check_columns(frame: pd.DataFrame, columns: Sequence[str], target: str | None) -> None:
    for name in [*columns, *([target] if target else [])]:
        if not isinstance(name, Hashable) or name not in frame:
            raise InputError(f"The table has no column called “{name}”. Choose one that it has.")
    if not columns:
        raise InputError(
            "There is no numeric column to work with. Use a table with at least one column "
            "that holds only numbers."
        )
