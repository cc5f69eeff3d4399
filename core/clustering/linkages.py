"""The loops that find which clusters merge. Each merge is noted as a point from either side.

Clusters that are still in play fill the first slots of every array, so that they can be measured
several at a time. Only complete and average linkage keep the distance between every two points.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.clustering.centres import ZERO, compiled, inline, squared_distances

SINGLE, COMPLETE, AVERAGE, WARD = range(4)
LINKAGES = {"single": SINGLE, "complete": COMPLETE, "average": AVERAGE, "ward": WARD}
STRETCH = 128


class Forest(NamedTuple):
    """A cluster is named after one of its points."""

    linkage: int
    names: Ints
    slots: Ints
    """Each name's slot."""
    means: Floats
    """A row for each column of the data."""
    sizes: Floats
    between: Floats
    """The distance between every two names."""
    gaps: Floats
    chained: Bools
    pairs: Ints
    heights: Floats
    """Squared, for single and Ward linkage."""


def find_merges(rows: Floats, linkage: int) -> tuple[Ints, Floats]:
    """Every merge's two points and its height, lowest first."""
    n, between = len(rows), np.empty((0, 0))
    if linkage in (COMPLETE, AVERAGE):
        from scipy.spatial.distance import cdist

        between = cdist(rows, rows)
    # Measured from one of the points, means keep their precision far from the origin.
    means = np.array((rows - rows[0] if linkage == WARD else rows).T, order="C")
    scratch, merges = (np.empty(n), np.zeros(n, bool)), (np.empty((n - 1, 2), int), np.empty(n - 1))
    forest = Forest(
        linkage, np.arange(n), np.arange(n), means, np.ones(n), between, *scratch, *merges
    )
    if linkage == SINGLE:
        shortest_links(forest, np.full(n, np.inf), np.zeros(n, int))
    else:
        merge_nearest(forest, np.empty(n, int))
    order = forest.heights.argsort(kind="stable")
    heights = forest.heights[order]
    return forest.pairs[order], np.sqrt(heights) if linkage in (SINGLE, WARD) else heights


@inline
def _retire(forest: Forest, slot: int, last: int) -> None:
    """Swap a cluster into the last slot in play."""
    names, means = forest.names, forest.means
    names[slot], names[last] = names[last], names[slot]
    forest.slots[names[slot]], forest.sizes[slot] = slot, forest.sizes[last]
    for j in range(len(means)):
        means[j, slot], means[j, last] = means[j, last], means[j, slot]


@inline
def least(values: Floats, size: int) -> int:
    """The place of the smallest of the first `size` values."""
    best, lowest = 0, np.inf
    for first in range(0, size, STRETCH):
        # Counting is done several values at a time, and shows that most stretches can be skipped.
        start, length, lower = np.uint64(first), min(STRETCH, size - first), 0
        for i in range(length):
            lower += values[start + np.uint64(i)] < lowest
        for i in range(first, first + length if lower else first):
            if values[i] < lowest:
                best, lowest = i, values[i]
    return best


@inline
def nearest(forest: Forest, left: int, a: int, before: int) -> int:
    """The cluster nearest to `a`, which joins the chain. A tie goes to the one `before` it."""
    gaps, sizes, names, slot = forest.gaps, forest.sizes, forest.names, forest.slots[a]
    if forest.linkage == WARD:
        squared_distances(forest.means, slot, ZERO, left, gaps)
        size = sizes[slot]
        for i in range(left):
            gaps[i] *= 2 * size * sizes[i] / (size + sizes[i])
    else:
        for i in range(left):
            gaps[i] = forest.between[a, np.uint64(names[i])]
    gaps[slot], forest.chained[a] = np.inf, True
    best = least(gaps, left)
    # Rounding can make an earlier link look nearest, and the chain must never loop.
    if before >= 0 and (gaps[forest.slots[before]] <= gaps[best] or forest.chained[names[best]]):
        return before
    return int(names[best])


@inline
def merge(forest: Forest, left: int, a: int, b: int) -> None:
    """Put `b`, which has just been measured from `a`, into `a`."""
    names, means, between = forest.names, forest.means, forest.between
    into, out, n = forest.slots[a], forest.slots[b], len(names)
    forest.pairs[n - left, 0], forest.pairs[n - left, 1] = a, b
    forest.heights[n - left] = forest.gaps[out]
    forest.chained[a] = False
    forest.sizes[into] += forest.sizes[out]
    share = forest.sizes[out] / forest.sizes[into]
    for j in range(len(means)):
        means[j, into] += share * (means[j, out] - means[j, into])
    average = forest.linkage == AVERAGE
    for i in range(0 if forest.linkage == WARD else left):
        if i != into:
            other = np.uint64(names[i])
            ours, theirs = forest.gaps[i], between[b, other]
            mean = ours + share * (theirs - ours)
            between[a, other] = between[other, a] = mean if average else max(ours, theirs)
    _retire(forest, out, left - 1)


@compiled
def merge_nearest(forest: Forest, chain: Ints) -> None:
    """Merge clusters that are each other's nearest.

    Sorted by height, these are the merges that taking
    the closest pair every time would make.
    """
    left, length = len(chain), 0
    while left > 1:
        if not length:
            chain[0], length = forest.names[0], 1
        a = chain[length - 1]
        before = chain[length - 2] if length > 1 else -1
        b = nearest(forest, left, a, before)
        if b == before:
            merge(forest, left, a, b)
            left, length = left - 1, length - 2
        else:
            chain[length], length = b, length + 1


@inline
def measure_from_newest(forest: Forest, left: int, gaps: Floats, links: Ints) -> None:
    """Shorten each outside point's link to the tree, if the tree's newest point is nearer."""
    squares, newest = forest.gaps, forest.names[left]
    squared_distances(forest.means, left, ZERO, left, squares)
    for i in range(left):
        if squares[i] < gaps[i]:
            gaps[i], links[i] = squares[i], newest


@inline
def link(forest: Forest, left: int, slot: int, gaps: Floats, links: Ints) -> None:
    done = len(gaps) - 1 - left
    forest.pairs[done, 0], forest.pairs[done, 1] = links[slot], forest.names[slot]
    forest.heights[done] = gaps[slot]
    gaps[slot], links[slot] = gaps[left - 1], links[left - 1]
    _retire(forest, slot, left - 1)


@compiled
def shortest_links(forest: Forest, gaps: Floats, ends: Ints) -> None:
    """Link up all points, always by the shortest link.

    Sorted by length, the links are the merges that
    single linkage makes.
    """
    for left in range(len(gaps) - 1, 0, -1):
        measure_from_newest(forest, left, gaps, ends)
        closest = least(gaps, left)
        link(forest, left, closest, gaps, ends)
