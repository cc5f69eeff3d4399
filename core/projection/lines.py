"""How well any one line through the mean describes points on a plane."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points
from core.projection.covariance import Covariance


def direction(degrees: ArrayLike) -> Floats:
    """A unit vector for each angle, measured anticlockwise from the first axis."""
    angles = degrees if np.iterable(degrees) else np.atleast_1d(degrees)
    radians = np.radians(as_points(angles, "The angle").ravel())
    return np.column_stack([np.cos(radians), np.sin(radians)])


def trade_off(x: ArrayLike, degrees: ArrayLike) -> tuple[Floats, Floats]:
    """For a line at each angle: the variance along it, and the mean squared distance to it.

    By Pythagoras' theorem the two always add up to the total variance.

    >>> [part.round(2).tolist() for part in trade_off([[0, 0], [4, 0], [0, 2], [4, 2]], [0, 45])]
    [[4.0, 2.5], [1.0, 2.5]]
    """
    sigma, u = Covariance(as_points(x, columns=2)), direction(degrees)
    variance = np.clip(((u @ sigma.corner) * u).sum(axis=1), 0, sigma.total)
    return variance, sigma.total - variance
