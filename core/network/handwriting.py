"""Turns a drawing into the form of the built-in handwritten digits."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points

SIDE, BLOCK = 8, 4
FULL = BLOCK * BLOCK
"""Each of a digit's 8 by 8 numbers counts the inked dots in a 4 by 4 block."""

WIDEST = 22
"""The digits in the set fill their square from top to bottom, but not from side to side."""


def as_digit(drawing: ArrayLike) -> Floats:
    """A grid with ink where it is above 0, cropped, resized and centred, as 64 counts.

    >>> as_digit([[0, 1]] * 4)[:8]
    array([ 0.,  0.,  0., 16., 16.,  0.,  0.,  0.])
    """
    ink, dots = as_points(drawing, "The drawing") > 0, SIDE * BLOCK
    square = np.zeros((dots, dots))
    if ink.any():
        rows, columns = np.nonzero(ink)
        ink = ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        width = int(np.clip(round(dots * ink.shape[1] / ink.shape[0]), BLOCK, WIDEST))
        down, across = (
            ((np.arange(new) + 0.5) * old / new).astype(int)
            for new, old in zip((dots, width), ink.shape, strict=True)
        )
        left = (dots - width) // 2
        square[:, left : left + width] = ink[np.ix_(down, across)]
    return np.asarray(square.reshape(SIDE, BLOCK, SIDE, BLOCK).sum(axis=(1, 3)).ravel())
