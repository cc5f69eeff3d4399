"""Lists of numbers as they are written on a board."""

import numpy as np

from core.arrays import Floats
from core.notation import num

SHOWN = 4


def vector(values: Floats, sizes: Floats | None = None, digits: int = 4) -> str:
    """The first few of some numbers, in brackets.

    Rounding error reads as 0. It is judged against each number's usual size, or else the largest.

    >>> vector(np.array([0.5, -2, 1e-17, 3, 4])), vector(np.array([3750, 7.0]))
    ('(0.5, −2, 0, 3, …)', '(3,750; 7)')
    >>> vector(np.array([4e-15, 4e-15]), sizes=np.array([1, 1e-15]))
    '(0, 4×10⁻¹⁵)'
    """
    noise = 1e-14 * np.abs(values).max() if sizes is None else 1e-11 * sizes[:SHOWN]
    parts = [num(v, digits) for v in np.where(np.abs(values[:SHOWN]) < noise, 0, values[:SHOWN])]
    between = "; " if any("," in part for part in parts) else ", "
    text = between.join([*parts, *"…" * (len(values) > SHOWN)])
    return f"({text})" if len(values) > 1 else text
