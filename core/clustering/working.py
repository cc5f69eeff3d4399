"""Points and the distances between them, as they are written on a board."""

import math
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.notation import num, term

SHOWN = 3
"""How many columns a formula writes out."""


def squared_gap(point: Floats, centre: Floats) -> str:
    """A squared distance with its working.

    >>> squared_gap(np.array([1.0, 2.0]), np.array([4.0, -2.0]))
    '(1 − 4)² + (2 − (−2))² = 25'
    """
    digits = digits_for(np.r_[point, centre], np.abs(point - centre).max())
    shown = np.arange(len(point))
    if len(point) > SHOWN:
        # Only a few terms are written out, so they should be those that matter most.
        shown = np.argsort(-np.abs(point - centre), kind="stable")[: SHOWN + 1]
    pairs = zip(point[shown], centre[shown], strict=True)
    squares = some([f"({num(x, digits)} − {term(c, digits)})²" for x, c in pairs], " + ")
    return f"{squares} = {num(((point - centre) ** 2).sum())}"


def some(parts: Sequence[str], between: str) -> str:
    """All the parts if they are few, or else the first of them and an ellipsis."""
    return between.join(parts if len(parts) <= SHOWN else [*parts[: SHOWN - 1], "…"])


def listed(names: Sequence[object]) -> str:
    """Names as in a sentence: “1, 2 and 3”."""
    *most, last = map(str, names)
    return f"{', '.join(most)} and {last}" if most else last


def digits_for(values: Floats, gap: float) -> int:
    """Enough significant figures for a difference of `gap` between `values` to show."""
    if not gap:
        return 4
    return min(15, max(4, 3 + round(math.log10(np.abs(values).max()) - math.log10(gap))))
