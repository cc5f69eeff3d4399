"""How good a clustering is, and how many clusters the data seems to hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, whole_number
from core.clustering.checks import distinct_rows, sample_of
from core.clustering.hierarchy import agglomerative
from core.clustering.k_means import kmeans
from core.errors import InputError

MOST_COMPARED = 1000
"""The silhouette measures every pair of points, so more rows than this are sampled."""


def as_labels(labels: ArrayLike, rows: int | None = None) -> Ints:
    """A whole number for each row: its cluster from 0, or −1 for none."""
    try:
        values = np.asarray(labels)
    except ValueError:
        values = np.empty(0)
    if values.ndim != 1 or values.dtype.kind not in "iu" or len(values) != (rows or values.size):
        raise InputError("The labels do not match the rows. Give one whole number for each row.")
    if not len(values) or not -1 <= values.min() <= values.max() < max(len(values), 1000):
        raise InputError("A label is out of range. Number the clusters from 0, with −1 for none.")
    return values.astype(np.int64)


def means_of(rows: Floats, labels: Ints) -> tuple[Floats, Ints]:
    """Each cluster's mean and size. Rows labelled −1 are left out."""
    sizes = np.bincount(labels + 1)[1:]
    sums = np.array([np.bincount(labels + 1, column - column[0])[1:] for column in rows.T])
    return rows[0] + sums.T / np.maximum(sizes, 1)[:, None], sizes


def silhouette(x: ArrayLike, labels: ArrayLike) -> float:
    """The mean of (b − a) / max(a, b), from −1 to 1, over the points that have a cluster.

    a is a point's mean distance to the rest of its cluster, and b to the nearest other cluster.
    A point alone in its cluster scores 0, as does a single cluster.

    >>> round(silhouette([0, 1, 10, 11], [0, 0, 1, 1]), 3)
    0.9
    """
    rows = as_points(x)
    given = as_labels(labels, len(rows))
    used = np.flatnonzero(given >= 0)
    used = used[sample_of(len(used), MOST_COMPARED)]
    return _silhouette(_distances(rows[used]), given[used])


def _distances(rows: Floats) -> Floats:
    from scipy.spatial.distance import pdist, squareform

    return np.asarray(squareform(pdist(rows)))


def _silhouette(distances: Floats, labels: Ints) -> float:
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return 0.0
    own = labels[:, None] == np.arange(len(sizes))
    totals, others = distances @ own.astype(float), sizes[labels] - 1
    a, b = totals[own] / np.maximum(others, 1), np.where(own, np.inf, totals / sizes).min(axis=1)
    return float(np.mean((others > 0) * (b - a) / np.maximum(np.maximum(a, b), 1e-300)))


def knee(values: Floats) -> int:
    """Where a curve sags furthest below the straight line between its ends."""
    return int((np.linspace(values[0], values[-1], len(values)) - values).argmax())


@dataclass(frozen=True)
class Choices:
    """The SSE and silhouette for k = 1, 2, 3 and so on, measured on `rows` rows."""

    sse: Sequence[float]
    silhouettes: Sequence[float]
    rows: int

    @property
    def elbow(self) -> int:
        """The k after which the SSE falls more slowly. Logarithms compare falls as ratios."""
        sse = np.array(self.sse)
        return 1 + knee(np.log(np.maximum(sse, sse[0] * 1e-6 or 1)))

    @property
    def best_silhouette(self) -> int:
        return 1 + int(np.argmax(self.silhouettes))


def choose_k(x: ArrayLike, most: int = 10, seed: int = 0, linkage: str | None = None) -> Choices:
    """Try each k up to `most`: with k-means or, given a `linkage`, by cutting one tree.

    >>> choose_k([0, 1, 2, 20, 21, 22, 40, 41, 42], 6).best_silhouette
    3
    """
    rows = as_points(x)
    rows = rows[sample_of(len(rows), MOST_COMPARED, whole_number(seed, "seed"))]
    ks = range(1, len(distinct_rows(rows, whole_number(most, "most", 1, 100))) + 1)
    if linkage is None:
        found = [kmeans(rows, k, seed).result.labels.astype(np.int64) for k in ks]
    else:
        found = list(map(agglomerative(rows, 1, linkage).result.tree.cut, ks))
    sse = [float(((rows - means_of(rows, labels)[0][labels]) ** 2).sum()) for labels in found]
    distances = _distances(rows)
    return Choices(sse, [_silhouette(distances, labels) for labels in found], len(rows))


@dataclass(frozen=True)
class Agreement:
    """How many rows of each known group are in each cluster. The last row counts the noise."""

    counts: Ints

    @property
    def purity(self) -> float:
        """The share of rows that are in a cluster whose commonest group is their own."""
        return float(self.counts[:-1].max(axis=1).sum() / self.counts.sum())

    @property
    def adjusted_rand(self) -> float:
        """1 for the same split, and about 0 for a random one. Noise counts as one more cluster."""
        parts = self.counts, self.counts.sum(axis=1), self.counts.sum(axis=0), self.counts.sum()
        both, ours, theirs, every = (float(np.sum(n * (n - 1) / 2)) for n in parts)
        chance = ours * theirs / max(every, 1)
        return 1.0 if ours == theirs == both else (both - chance) / ((ours + theirs) / 2 - chance)


def agreement(labels: ArrayLike, groups: ArrayLike) -> Agreement:
    """Compare clusters with known groups, both numbered from 0. A group of −1 is unknown.

    >>> agreement([0, 0, 1, 1], [1, 1, 0, 0]).adjusted_rand
    1.0
    """
    ours = as_labels(labels)
    theirs = as_labels(groups, len(ours))
    shape, known = (ours.max() + 2, theirs.max() + 1), theirs >= 0
    if not 0 < shape[0] * shape[1] <= 10_000_000:
        raise InputError("There are no known groups, or far too many. Give a few, numbered from 0.")
    counts = np.zeros(shape, np.int64)
    np.add.at(counts, (ours[known], theirs[known]), 1)
    return Agreement(counts)
