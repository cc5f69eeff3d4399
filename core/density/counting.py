"""Two estimates of the form count / (N × volume): one fixes the volume, and one the count."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, whole_number
from core.errors import InputError
from core.kernels.shapes import log_ball
from core.neighbors import kth_distances

MOST_BINS = 1_000_000


@dataclass(frozen=True)
class Histogram:
    """`edges` has a row for each column of the data, and `counts` an axis for each."""

    edges: Floats
    counts: Ints

    @property
    def heights(self) -> Floats:
        volume = np.prod((self.edges[:, -1] - self.edges[:, 0]) / len(self.counts))
        return np.asarray(self.counts / (self.counts.sum() * volume))

    def density(self, queries: ArrayLike) -> Floats:
        """The height of each query's bin, or 0 outside them all."""
        places = as_points(queries, "queries", len(self.edges))
        inside = ((places >= self.edges[:, 0]) & (places <= self.edges[:, -1])).all(axis=1)
        return np.asarray(self.heights.ravel()[_bin_of(places, self.edges)] * inside)


def histogram(x: ArrayLike, bins: int = 10) -> Histogram:
    """Equal bins across each column's range. A point on an edge goes in the bin above it.

    >>> histogram([0, 1, 3, 4], bins=2).heights.tolist()
    [0.25, 0.25]
    """
    points, bins = as_points(x), whole_number(bins, "The number of bins", 1, MOST_BINS)
    shape = (bins,) * points.shape[1]
    if len(shape) > 20 or math.prod(shape) > MOST_BINS:
        raise InputError(f"That makes over {MOST_BINS:,} bins. Use fewer bins or fewer columns.")
    low, high = np.array([(column.min(), column.max()) for column in points.T]).T
    room = np.where(low == high, np.maximum(0.5, 1e-6 * np.abs(low)), 0)
    edges = np.linspace(low - room, high + room, bins + 1, axis=1)
    if not 1e-280 < math.prod((edges[:, -1] - edges[:, 0]).tolist()) < math.inf:
        raise InputError("The bins are too small or too large to measure. Rescale the columns.")
    counts = np.bincount(_bin_of(points, edges), minlength=math.prod(shape))
    return Histogram(edges, counts.reshape(shape))


def _bin_of(points: Floats, edges: Floats) -> Ints:
    place, bins = np.zeros(len(points), dtype=np.int64), edges.shape[1] - 1
    for column, marks in zip(points.T, edges, strict=True):
        place = place * bins + np.searchsorted(marks[1:-1], column, side="right")
    return place


def knn_density(x: ArrayLike, k: int, queries: ArrayLike) -> Floats:
    """k / (N V), where V is the volume of the smallest ball round a query that holds k points.

    It is infinite where k points coincide with a query, and its total is more than 1.

    >>> knn_density([0, 1, 3, 4], 2, queries=[2]).round(6).tolist()
    [0.25]
    """
    points = as_points(x)
    columns = points.shape[1]
    radii = kth_distances(points, k, as_points(queries, "queries", columns))
    with np.errstate(divide="ignore", over="ignore"):
        return np.asarray(k / len(points) / np.exp(log_ball(columns) + columns * np.log(radii)))
