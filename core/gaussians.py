"""One Gaussian: fitting it, its density, and the Mahalanobis distance from its mean."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import LARGEST, Floats, as_points
from core.errors import InputError

FLOOR = 1e-9
"""The least variance in any direction, as a share of the columns' own variances."""
MOST_COLUMNS = 2000


@dataclass(frozen=True)
class Gaussian:
    """A normal distribution. A direction with no spread is given a sliver of it: see FLOOR."""

    mean: Floats
    covariance: Floats
    whitening: Floats
    """(x − mean) @ whitening has covariance I. Directions with no spread are its last columns."""
    log_determinant: float
    rank: int
    """How many directions have any spread."""

    @property
    def singular(self) -> bool:
        """Whether the covariance had no inverse before it was widened."""
        return self.rank < len(self.mean)

    def mahalanobis(self, queries: ArrayLike) -> Floats:
        """How many standard deviations each query is from the mean, in its own direction."""
        return np.sqrt(self._squares(queries))

    def log_density(self, queries: ArrayLike) -> Floats:
        """ln p(x), which still tells points apart where p(x) itself rounds to 0."""
        constant = len(self.mean) * math.log(2 * math.pi) + self.log_determinant
        return -(self._squares(queries) + constant) / 2

    def density(self, queries: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_density(queries))

    def _squares(self, queries: ArrayLike) -> Floats:
        # NumPy is far quicker along long rows, so each column becomes one.
        offsets = as_points(queries, "queries", len(self.mean)).T.copy()
        offsets -= self.mean[:, None]
        with np.errstate(all="ignore"):
            z = self.whitening.T @ offsets
            return np.asarray(np.fmin(np.einsum("ij,ij->j", z, z), np.inf))


def fit_gaussian(x: ArrayLike, diagonal: bool = False, scale: ArrayLike = 1.0) -> Gaussian:
    """The likeliest Gaussian for the rows of `x`, so variances divide by N and not by N − 1.

    A constant column has no spread to take a sliver of, so `scale` stands in for it.

    >>> fit_gaussian([1, 3]).covariance.tolist(), fit_gaussian([[0, 0], [1, 1]]).singular
    ([[1.0]], True)
    """
    points = as_points(x)
    if points.shape[1] > MOST_COLUMNS:
        raise InputError(f"x has {points.shape[1]:,} columns. Use at most {MOST_COLUMNS:,}.")
    # Measuring from one of the rows keeps a constant column exactly constant.
    offsets = np.subtract(points.T, points[0][:, None], order="C")
    check_measurable(np.abs(offsets).max(axis=1))
    shift = offsets.mean(axis=1)
    offsets -= shift[:, None]
    products = np.diag((offsets**2).sum(axis=1)) if diagonal else offsets @ offsets.T
    return _decomposed(points[0] + shift, products / len(points), scale)


def gaussian(mean: ArrayLike, covariance: ArrayLike, scale: ArrayLike = 1.0) -> Gaussian:
    """The Gaussian with this mean and covariance.

    >>> gaussian([0, 0], [[1, 0.9], [0.9, 1]]).mahalanobis([[1, 1], [0.5, -0.5]]).round(6).tolist()
    [1.025978, 2.236068]
    """
    centre = as_points(mean, "The mean").ravel()
    matrix = as_points(covariance, "The covariance", len(centre))
    if len(matrix) != len(centre) or not np.allclose(matrix, matrix.T, atol=0):
        raise InputError("The covariance is not square and symmetric. Give one that is.")
    return _decomposed(centre, matrix, scale)


def check_measurable(ranges: Floats) -> None:
    """Refuse columns whose differences would round to 0 when squared."""
    if ((ranges > 0) & (ranges < 1 / LARGEST)).any():
        raise InputError(
            "A column's values are so close together that their squared differences round to 0. "
            "Scale that column up."
        )


def _decomposed(mean: Floats, covariance: Floats, scale: ArrayLike) -> Gaussian:
    """Works on correlations, so that a column in small units is not mistaken for a flat one."""
    stand_in = as_points(np.atleast_1d(scale), "scale").ravel()
    if len(stand_in) not in (1, len(mean)) or stand_in.min() < 0:
        raise InputError("scale does not fit. Give one size of at least 0, or one for each column.")
    spread = np.sqrt(np.abs(covariance.diagonal()))
    spread = np.where(spread > 0, spread, np.where(stand_in > 1 / LARGEST, stand_in, 1))
    units = np.outer(spread, spread)
    variances, directions = np.linalg.eigh(np.clip(covariance, -2 * units, 2 * units) / units)
    if variances[0] < -1e-6:
        raise InputError(
            "The covariance gives some direction a negative variance. Make the entries off its "
            "diagonal smaller, and those on it positive."
        )
    variances, directions = variances[::-1], directions[:, ::-1]
    widened = np.maximum(variances, FLOOR)
    return Gaussian(
        mean,
        covariance + (directions * (widened - variances)) @ directions.T * units,
        directions / np.sqrt(widened) / spread[:, None],
        float(np.log(widened).sum() + 2 * np.log(spread).sum()),
        int(np.count_nonzero(variances > FLOOR)),
    )
