"""The arithmetic of a Gaussian mixture: sharing points out, and fitting Gaussians to the shares."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points
from core.clustering.centres import inline
from core.errors import InputError
from core.exponential import exp

FLOOR = 1e-8
"""The least variance in any direction, with each column measured in its standard deviations.

Without one, a component could shrink on to a point and make the likelihood infinite. Raising only
the variances that are below it is still the best M step, so the likelihood still never falls.
"""
CHUNK = 256
NEGLIGIBLE = -40.0
"""A share whose logarithm is below this is lost in rounding."""

vectorised = njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")


class Cloud(NamedTuple):
    """The data in standard units, (x − origin) / scale, with a row for each column."""

    columns: Floats
    origin: Floats
    scale: Floats


def cloud_of(rows: Floats) -> Cloud:
    columns = np.array(rows.T, order="C")
    first = columns[:, :1].copy()
    origin = first + (columns - first).mean(axis=1, keepdims=True)
    columns -= origin
    scale = columns.std(axis=1)
    scale[scale == 0] = 1
    return Cloud(columns / scale[:, None], origin[:, 0], scale)


@dataclass(frozen=True)
class Mixture:
    """Weighted Gaussians. `centres`, `axes` and `variances` are in the cloud's standard units."""

    weights: Floats
    centres: Floats
    axes: Floats
    """For each component, a column for each of its principal directions."""
    variances: Floats
    origin: Floats
    scale: Floats

    @property
    def means(self) -> Floats:
        return self.origin + self.centres * self.scale

    @property
    def covariances(self) -> Floats:
        axes = self.axes * self.scale[:, None]
        return (axes * self.variances[:, None]) @ axes.transpose(0, 2, 1)

    @property
    def flat(self) -> Ints:
        """In how many directions each component has shrunk to the floor."""
        return np.asarray((self.variances <= FLOOR).sum(axis=1))

    def responsibilities(self, x: ArrayLike) -> Floats:
        """For each row of `x`, the probability that it came from each component."""
        rows = (as_points(x, columns=len(self.origin)) - self.origin) / self.scale
        shares, likelihood = expect(
            Cloud(np.array(rows.T, order="C"), self.origin, self.scale), self
        )
        if not math.isfinite(likelihood):
            raise InputError("A point is too far from every component to measure. Leave it out.")
        return shares.T


def shaped(cloud: Cloud, weights: Floats, centres: Floats, covariances: Floats) -> Mixture:
    variances, axes = np.linalg.eigh(covariances)
    return Mixture(weights, centres, axes, np.maximum(variances, FLOOR), cloud.origin, cloud.scale)


def expect(cloud: Cloud, mixture: Mixture) -> tuple[Floats, float]:
    """Each component's share of each point, and the mean log-likelihood of a point."""
    shares = np.empty((len(mixture.weights), cloud.columns.shape[1]))
    m, work = mixture, np.empty((len(cloud.columns) + 2, CHUNK))
    total = _share_out(cloud.columns, m.weights, m.centres, m.axes, m.variances, shares, work)
    return shares, total / shares.shape[1] - float(np.log(cloud.scale).sum())


def maximise(cloud: Cloud, shares: Floats) -> Mixture:
    """The Gaussians that fit the shares best. One with no share at all gets weight 0."""
    totals, d = shares.sum(axis=1), len(cloud.columns)
    divisors = np.maximum(totals, 1e-300)[:, None]
    centres, scatter = shares @ cloud.columns.T / divisors, np.zeros((len(shares), d, d))
    _scatter(cloud.columns, shares, centres, scatter, np.empty((d, CHUNK)))
    return shaped(cloud, totals / shares.shape[1], centres, scatter / divisors[:, None])


@inline
def _gaps(columns: Floats, first: int, size: int, centres: Floats, c: int, gaps: Floats) -> None:
    for j in range(len(columns)):
        centre, start = centres[c, j], np.uint64(first)
        for i in range(size):
            gaps[j, i] = columns[j, start + np.uint64(i)] - centre


@vectorised
def _share_out(
    columns: Floats,
    weights: Floats,
    centres: Floats,
    axes: Floats,
    variances: Floats,
    shares: Floats,
    work: Floats,
) -> float:
    d, n = columns.shape
    along, top, likelihood = work[d], work[d + 1], 0.0
    for first in range(0, n, CHUNK):
        size = min(CHUNK, n - first)
        for c in range(len(weights)):
            _gaps(columns, first, size, centres, c, work)
            logs, peak = shares[c, first : first + size], np.log(weights[c])
            for a in range(d):
                peak -= np.log(2 * np.pi * variances[c, a]) / 2
            for i in range(size):
                logs[i] = peak
            for a in range(d):
                for i in range(size):
                    along[i] = 0.0
                for j in range(d):
                    step = axes[c, j, a]
                    for i in range(size):
                        along[i] += step * work[j, i]
                steepness = 0.5 / variances[c, a]
                for i in range(size):
                    logs[i] -= steepness * along[i] * along[i]
            for i in range(size):
                top[i] = max(top[i], logs[i]) if c else logs[i]
        for i in range(size):
            along[i] = 0.0
        for c in range(len(weights)):
            part = shares[c, first : first + size]
            for i in range(size):
                below = part[i] - top[i]
                part[i] = exp(below) * (below > NEGLIGIBLE)
                along[i] += part[i]
        # Each sum is at most the number of components, so many can share one logarithm.
        product = 1.0
        for i in range(size):
            likelihood, product = likelihood + top[i], product * along[i]
            if product > 1e250:
                likelihood, product = likelihood + np.log(product), 1.0
        likelihood += np.log(product)
        for i in range(size):
            along[i] = 1 / along[i]
        for c in range(len(weights)):
            part = shares[c, first : first + size]
            for i in range(size):
                part[i] *= along[i]
    return likelihood


@vectorised
def _scatter(
    columns: Floats, shares: Floats, centres: Floats, scatter: Floats, gaps: Floats
) -> None:
    """Add up share × (x − μ)(x − μ)ᵀ, in the lower triangle only."""
    d, n = columns.shape
    for first in range(0, n, CHUNK):
        size = min(CHUNK, n - first)
        for c in range(len(shares)):
            _gaps(columns, first, size, centres, c, gaps)
            part = shares[c, first : first + size]
            for a in range(d):
                for b in range(a + 1):
                    total = 0.0
                    for i in range(size):
                        total += part[i] * gaps[a, i] * gaps[b, i]
                    scatter[c, a, b] += total
