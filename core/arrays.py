"""Array types, and the checks that turn what a caller passes into them.

Compiled loops do not check their indices, so every public function validates here first.
"""

import math
from numbers import Integral, Real
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Option = TypeVar("Option")

LARGEST = 1e150
"""Beyond this, a squared distance overflows."""


def as_points(values: ArrayLike, name: str = "x", columns: int | None = None) -> Floats:
    """A private copy of `values`, with one row for each point. A flat list is one column."""
    try:
        points = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must hold only numbers, with the same count in every row. "
            "Leave out text columns and incomplete rows."
        ) from None
    if points.ndim == 1:
        points = points.reshape(-1, columns if columns == len(points) > 0 else 1)
    if points.ndim != 2 or points.size == 0:
        raise InputError(f"{name} has shape {points.shape}. Give at least one row of numbers.")
    if columns is not None and points.shape[1] != columns:
        raise InputError(f"{name} has {points.shape[1]} columns. Give {columns}, as in the data.")
    if not within_bounds(points):
        row, column = np.argwhere(~(np.abs(points) < LARGEST))[0]
        raise InputError(
            f"{name} has a missing, infinite or enormous value in row {row + 1}, "
            f"column {column + 1}. Correct it or leave that row out."
        )
    return points


def within_bounds(values: Floats) -> bool:
    """Whether every value is a number, and nearer to 0 than LARGEST."""
    # The sum of squares takes one quick pass, and settles it for all but enormous values.
    return bool(np.vdot(values, values) < LARGEST or np.abs(values).max() < LARGEST)


def whole_number(value: object, name: str, low: int = 0, high: float = math.inf) -> int:
    """`value` as an int from `low` to `high`."""
    if not isinstance(value, (int, Integral)) or not low <= int(value) <= high:
        raise InputError(f"{name} is {value}. Give a whole number {_span(low, high)}.")
    return int(value)


def real_number(value: object, name: str, low: float = 0, high: float = math.inf) -> float:
    """`value` as a finite float from `low` to `high`."""
    if not isinstance(value, Real) or not math.isfinite(value) or not low <= float(value) <= high:
        raise InputError(f"{name} is {value}. Give a number {_span(low, high)}.")
    return float(value)


def positive_number(value: object, name: str) -> float:
    """`value` as a finite float above zero."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise InputError(f"{name} is {value}. Give a number above 0.")
    return float(value)


def one_of(value: Any, name: str, options: dict[str, Option]) -> Option:
    """The entry of `options` that `value` names."""
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} is {value!r}. Choose one of: {', '.join(options)}.")
    return options[value]


def _span(low: float, high: float) -> str:
    return f"of at least {low:,}" if high == math.inf else f"from {low:,} to {high:,}"
