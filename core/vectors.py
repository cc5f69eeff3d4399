"""Lists of numbers as they are written on a board."""

import numpy as np

from core.arrays import Floats
from core.notation import num


def vector(values: Floats) -> str:
    """The first few of some numbers, in brackets. Rounding error beside the largest reads as 0.

    >>> vector(np.array([0.5, -2, 1e-17, 3, 4])), vector(np.array([7.0]))
    ('(0.5, −2, 0, 3, …)', '7')
    """
    shown = np.where(np.abs(values[:4]) < 1e-14 * np.abs(values).max(), 0, values[:4])
    text = ", ".join([*map(num, shown), *"…" * (len(values) > 4)])
    return f"({text})" if len(values) > 1 else text
