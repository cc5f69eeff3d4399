"""One Gaussian: fitting it, its density, and the Mahalanobis distance from its mean."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import LARGEST, Floats, as_points
from core.errors import InputError
from core.moments import column_moments, compiled, moments, squared_lengths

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
        return np.sqrt(squared_lengths(self._checked(queries), self.mean, self.whitening))

    def log_density(self, queries: ArrayLike) -> Floats:
        """ln p(x), which still tells points apart where p(x) itself rounds to 0."""
        return -self.surprise(self._checked(queries))

    def surprise(self, points: Floats) -> Floats:
        """−ln p(x), for points that are checked already."""
        surprises = squared_lengths(points, self.mean, self.whitening)
        surprises += len(self.mean) * math.log(2 * math.pi) + self.log_determinant
        surprises /= 2
        return surprises

    def density(self, queries: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.log_density(queries))

    def _checked(self, queries: ArrayLike) -> Floats:
        return as_points(queries, "queries", len(self.mean))


def fit_gaussian(x: ArrayLike, diagonal: bool = False, scale: ArrayLike = 1.0) -> Gaussian:
    """The likeliest Gaussian for the rows of `x`, so variances divide by N and not by N − 1.

    A constant column has no spread to take a sliver of, so `scale` stands in for it.

    >>> fit_gaussian([1, 3]).covariance.tolist(), fit_gaussian([[0, 0], [1, 1]]).singular
    ([[1.0]], True)
    """
    points = as_points(x)
    return likeliest(points, diagonal, _stand_in(scale, points.shape[1]))


def likeliest(points: Floats, diagonal: bool = False, stand_in: Floats | None = None) -> Gaussian:
    """`fit_gaussian`, for points that are checked already."""
    if points.shape[1] > MOST_COLUMNS:
        raise InputError(f"x has {points.shape[1]:,} columns. Use at most {MOST_COLUMNS:,}.")
    if diagonal:
        mean, variances = column_moments(points)
        covariance = np.diag(variances)
    else:
        mean, covariance = moments(points)
    check_variances(points, covariance.diagonal())
    return _decomposed(mean, covariance, np.ones(len(mean)) if stand_in is None else stand_in)


def gaussian(mean: ArrayLike, covariance: ArrayLike, scale: ArrayLike = 1.0) -> Gaussian:
    """The Gaussian with this mean and covariance.

    >>> gaussian([0, 0], [[1, 0.9], [0.9, 1]]).mahalanobis([[1, 1], [0.5, -0.5]]).round(6).tolist()
    [1.025978, 2.236068]
    """
    centre = as_points(mean, "The mean").ravel()
    matrix = as_points(covariance, "The covariance", len(centre))
    if len(matrix) != len(centre) or not np.allclose(matrix, matrix.T, atol=0):
        raise InputError("The covariance is not square and symmetric. Give one that is.")
    return _decomposed(centre, matrix, _stand_in(scale, len(centre)))


def check_measurable(ranges: Floats) -> None:
    """Refuse columns whose differences would round to 0 when squared."""
    if ((ranges > 0) & (ranges < 1 / LARGEST)).any():
        raise InputError(
            "A column's values are so close together that their squared differences round to 0. "
            "Scale that column up."
        )


def check_variances(points: Floats, variances: Floats) -> None:
    """`check_measurable`, looking only at the columns whose variance leaves room for doubt."""
    if variances.min() < 2 / LARGEST**2:
        check_measurable(np.ptp(points[:, variances < 2 / LARGEST**2], axis=0))


def _stand_in(scale: ArrayLike, columns: int) -> Floats:
    sizes = as_points(scale if np.iterable(scale) else np.atleast_1d(scale), "scale").ravel()
    if len(sizes) not in (1, columns) or sizes.min() < 0:
        raise InputError("scale does not fit. Give one size of at least 0, or one for each column.")
    return np.where(sizes > 1 / LARGEST, sizes, np.ones(columns))


def _decomposed(mean: Floats, covariance: Floats, spread: Floats) -> Gaussian:
    """Works on correlations, so that a column in small units is not mistaken for a flat one.

    `spread` starts as the stand-ins, and is filled in.
    """
    correlations = np.empty_like(covariance)
    _correlate(covariance, spread, correlations)
    variances, directions = np.linalg.eigh(correlations)
    if variances[0] < -1e-6:
        raise InputError(
            "The covariance gives some direction a negative variance. Make the entries off its "
            "diagonal smaller, and those on it positive."
        )
    whitening = np.empty_like(covariance)
    log_determinant, rank = _whiten(variances, directions, spread, whitening)
    if flat := len(mean) - rank:
        slivers = directions[:, :flat] * spread[:, None] * np.sqrt(FLOOR - variances[:flat])
        covariance = covariance + slivers @ slivers.T
    return Gaussian(mean, covariance, whitening, log_determinant, rank)


@compiled
def _correlate(covariance: Floats, spread: Floats, correlations: Floats) -> None:
    for j in range(len(spread)):
        if covariance[j, j]:
            spread[j] = math.sqrt(abs(covariance[j, j]))
        for k in range(j + 1):
            correlation = min(max(covariance[j, k] / (spread[j] * spread[k]), -2.0), 2.0)
            correlations[j, k] = correlations[k, j] = correlation


@compiled
def _whiten(
    variances: Floats, directions: Floats, spread: Floats, whitening: Floats
) -> tuple[float, int]:
    """Fill in `whitening`, widest direction first. Gives the log-determinant and the rank."""
    log_determinant, rank = 0.0, 0
    for k in range(len(spread)):
        widened = max(variances[k], FLOOR)
        log_determinant += math.log(widened) + 2 * math.log(spread[k])
        rank += variances[k] > FLOOR
        for j in range(len(spread)):
            whitening[j, -1 - k] = directions[j, k] / math.sqrt(widened) / spread[j]
    return log_determinant, rank
