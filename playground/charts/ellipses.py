"""The outline of a two-dimensional Gaussian."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats


def ellipse(
    mean: ArrayLike, covariance: ArrayLike, radius: ArrayLike = 1.0, corners: int = 64
) -> tuple[Floats, Floats]:
    """The x and y of the closed curve at Mahalanobis distance `radius` from `mean`.

    Stacks of means (k, 2), covariances (k, 2, 2) or radii (k,) give a row each, as `Lines` takes.
    A singular covariance gives a straight line.
    """
    centre, matrix = np.asarray(mean, dtype=float), np.asarray(covariance, dtype=float)
    across, up = (np.sqrt(np.maximum(matrix[..., i, i, None], 0)) for i in (0, 1))
    correlation = matrix[..., 0, 1, None] / np.where(across * up > 0, across * up, 1)
    # Two waves out of step trace the ellipse, however different the two axes' units are.
    lag = np.arccos(np.clip(correlation, -1, 1))
    turn, size = np.linspace(0, 2 * np.pi, corners + 1), np.asarray(radius, dtype=float)[..., None]
    return (
        centre[..., 0, None] + size * across * np.cos(turn),
        centre[..., 1, None] + size * up * np.cos(turn - lag),
    )
