"""Black and white pictures, as Hopfield networks and Boltzmann machines take them."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, as_points
from core.errors import InputError

MOST_UNITS = 2500


def as_patterns(values: ArrayLike, name: str, units: int | None = None, one: bool = False) -> Bools:
    """Which units are on, a row for each pattern. A flat list is `one` pattern anyway.

    >>> as_patterns([[1, 0], [-1, 1]], "patterns").tolist()
    [[True, False], [False, True]]
    """
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"{name} must hold only numbers, with the same count in each pattern. "
            "Give 1 for on, and 0 or −1 for off."
        ) from None
    if not array.size:
        raise InputError(f"There is nothing in {name}. Give at least one pattern.")
    rows = as_points(array.reshape(1 if one or array.ndim < 2 else len(array), -1), name, units)
    if rows.shape[1] > MOST_UNITS:
        raise InputError(f"{name} has {rows.shape[1]:,} units. Use at most {MOST_UNITS:,}.")
    if ((rows != 1) & (rows != 0) & (rows != -1)).any():
        raise InputError(f"{name} has another value than 1, 0 or −1. Give 1 for on, else 0 or −1.")
    return rows > 0
