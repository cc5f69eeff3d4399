"""The loops that find which clusters merge. Each merge is noted as a point from either side.

Clusters that are still in play fill the first slots of every array, so that they can be measured
several at a time. Complete and average linkage keep the distances from each group, which is a
cluster of more than one point. Those between two lone points are measured when they are needed.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.clustering.centres import ZERO, inline, lean, squared_distances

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
    """A row for each group: its distance to the cluster in each slot. The last row is spare."""
    owners: Ints
    """The name of each row's group. The last entry is how many groups there are."""
    homes: Ints
    """Each group's row, by its name."""
    gaps: Floats
    chained: Bools
    pairs: Ints
    heights: Floats
    """Squared, for single and Ward linkage."""


def find_merges(rows: Floats, linkage: int) -> tuple[Ints, Floats]:
    """Every merge's two points and its height, lowest first."""
    n = len(rows)
    most = n // 2 if linkage in (COMPLETE, AVERAGE) else 0
    groups = np.empty((most + 1, n)), np.zeros(most + 1, int), np.empty(n, int)
    # Measured from one of the points, means keep their precision far from the origin.
    means = np.array((rows - rows[0] if linkage == WARD else rows).T, order="C")
    scratch, merges = (np.empty(n), np.zeros(n, bool)), (np.empty((n - 1, 2), int), np.empty(n - 1))
    forest = Forest(
        linkage, np.arange(n), np.arange(n), means, np.ones(n), *groups, *scratch, *merges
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
    # Numbers from 0 up are in the same order as their bits, which are compared several at a time.
    bits = values.view(np.int64)
    best, lowest = 0, bits[0]
    for first in range(0, size, STRETCH):
        start, low = np.uint64(first), lowest
        for i in range(min(STRETCH, size - first)):
            low = min(low, bits[start + np.uint64(i)])
        if low < lowest:
            best, lowest = first, low
    while bits[np.uint64(best)] != lowest:
        best += 1
    return best


@inline
def _distances(forest: Forest, left: int, a: int, out: Floats) -> None:
    """From `a` to every cluster in play, under complete or average linkage."""
    between, owners, slots = forest.between, forest.owners, forest.slots
    slot, home = slots[a], forest.homes[a]
    if forest.sizes[slot] > 1:
        for i in range(left):
            out[i] = between[home, i]
    else:
        squared_distances(forest.means, slot, ZERO, left, out)
        for i in range(left):
            out[i] = np.sqrt(out[i])
        for row in range(owners[-1]):
            out[slots[owners[row]]] = between[row, slot]


@inline
def _regroup(forest: Forest, left: int, a: int, b: int, share: float) -> None:
    """Give `a` the distances that it will have once `b`, its `share` of the points, has joined."""
    between, owners, homes, slots = forest.between, forest.owners, forest.homes, forest.slots
    ours, theirs, average = forest.gaps, between[-1], forest.linkage == AVERAGE
    _distances(forest, left, b, theirs)
    for i in range(left):
        mean = ours[i] + share * (theirs[i] - ours[i])
        ours[i] = mean if average else max(ours[i], theirs[i])
    groups = owners[-1]
    for name in (a, b):
        if forest.sizes[slots[name]] > 1:
            groups, home = groups - 1, homes[name]
            owners[home], homes[owners[groups]] = owners[groups], home
            for i in range(left if home < groups else 0):
                between[home, i] = between[groups, i]
    owners[groups], homes[a], owners[-1] = a, groups, groups + 1
    for i in range(left):
        between[groups, i] = ours[i]
    for row in range(groups + 1):
        between[row, slots[a]] = ours[slots[owners[row]]]
        between[row, slots[b]] = between[row, left - 1]  # the last cluster takes over that slot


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
        _distances(forest, left, a, gaps)
    gaps[slot], forest.chained[a] = np.inf, True
    best = least(gaps, left)
    # Rounding can make an earlier link look nearest, and the chain must never loop.
    if before >= 0 and (gaps[forest.slots[before]] <= gaps[best] or forest.chained[names[best]]):
        return before
    return int(names[best])


@inline
def merge(forest: Forest, left: int, a: int, b: int) -> None:
    """Put `b`, which has just been measured from `a`, into `a`."""
    names, means = forest.names, forest.means
    into, out, n = forest.slots[a], forest.slots[b], len(names)
    forest.pairs[n - left, 0], forest.pairs[n - left, 1] = a, b
    forest.heights[n - left] = forest.gaps[out]
    forest.chained[a] = False
    size = forest.sizes[into] + forest.sizes[out]
    share = forest.sizes[out] / size
    if forest.linkage == WARD:
        for j in range(len(means)):
            means[j, into] += share * (means[j, out] - means[j, into])
    else:
        _regroup(forest, left, a, b, share)
    forest.sizes[into] = size
    _retire(forest, out, left - 1)


@lean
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


@lean
def shortest_links(forest: Forest, gaps: Floats, ends: Ints) -> None:
    """Link up all points, always by the shortest link.

    Sorted by length, the links are the merges that
    single linkage makes.
    """
    for left in range(len(gaps) - 1, 0, -1):
        measure_from_newest(forest, left, gaps, ends)
        closest = least(gaps, left)
        link(forest, left, closest, gaps, ends)
