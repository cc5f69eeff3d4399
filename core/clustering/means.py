"""The means of clusters, kept up to date by visiting only the points that change cluster."""

import numpy as np

from core.arrays import Floats, Ints
from core.clustering.centres import ZERO, Labels, Points, inline, lean, unassigned

MOST_CANCELLED = 1000
"""Totals are started afresh once they have handled this many times the SSE, to limit rounding."""


class ClusterMeans:
    """Running totals for each cluster.

    They are measured from its anchor, the first point to join it, and so stay small however far
    from the origin it lies.
    """

    def __init__(self, points: Points, k: int) -> None:
        self._points, self._k = points, k
        self._clear()

    def of(self, labels: Labels, if_empty: Floats) -> tuple[Floats, Ints, float]:
        """The mean and size of each cluster, and the SSE about those means."""
        centres = if_empty.copy()
        sse = self._update(labels, centres)
        if self._handled > MOST_CANCELLED * sse:
            self._clear()
            sse = self._update(labels, centres)
        return centres, self._sizes.copy(), max(sse, 0.0)

    def _clear(self) -> None:
        self._labels = unassigned(self._points, self._k)
        shape = (self._k, self._points.rows.shape[1])
        self._anchors, self._sums = np.zeros(shape), np.zeros(shape)
        self._sizes = np.zeros(self._k, np.int64)
        self._squares = self._handled = 0.0

    def _update(self, labels: Labels, centres: Floats) -> float:
        totals = self._anchors, self._sums, self._sizes
        movers = (labels != self._labels).nonzero()[0]
        left, joined, saved = _move(
            self._points.rows, movers, self._labels, labels, centres, *totals
        )
        self._labels = labels
        self._squares += joined - left
        self._handled += joined + left
        return self._squares - saved


@lean
def _move(
    rows: Floats,
    movers: Ints,
    old: Labels,
    new: Labels,
    centres: Floats,
    anchors: Floats,
    sums: Floats,
    sizes: Ints,
) -> tuple[float, float, float]:
    left = _count(rows, movers, old, ZERO - 1, anchors, sums, sizes)
    joined = _count(rows, movers, new, ZERO + 1, anchors, sums, sizes)
    return left, joined, _centre(centres, anchors, sums, sizes)


@inline
def _count(
    rows: Floats,
    movers: Ints,
    labels: Labels,
    sign: int,
    anchors: Floats,
    sums: Floats,
    sizes: Ints,
) -> float:
    """Add points to their clusters, or take them out. Returns their squared gaps from anchors."""
    squares = 0.0
    for m in range(len(movers)):
        i = np.uint64(movers[m])  # a signed index would be checked at every use
        if labels[i] < 0:
            continue
        c = np.uint64(labels[i])
        if not sizes[c]:
            for j in range(rows.shape[1]):
                anchors[c, j], sums[c, j] = rows[i, j], 0.0
        sizes[c] += sign
        square = 0.0
        for j in range(rows.shape[1]):
            gap = rows[i, j] - anchors[c, j]
            sums[c, j] += sign * gap
            square += gap * gap
        squares += square
    return squares


@inline
def _centre(centres: Floats, anchors: Floats, sums: Floats, sizes: Ints) -> float:
    """Write the means. Returns how much lower the SSE is about them than about the anchors."""
    saved = 0.0
    for c in range(len(centres)):
        for j in range(centres.shape[1] if sizes[c] else 0):
            centres[c, j] = anchors[c, j] + sums[c, j] / sizes[c]
            shift = centres[c, j] - anchors[c, j]
            saved += shift * (2 * sums[c, j] - sizes[c] * shift)
    return saved
