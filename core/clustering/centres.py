"""The arithmetic between points and centres.

Distances come from differences, never from |x|² − 2x·μ + |μ|², which is wrong far from the origin.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from core.arrays import Floats, Ints

Labels = NDArray[np.signedinteger[Any]]
Helper = TypeVar("Helper", bound=Callable[..., Any])

BLOCK = 256
"""How many points are measured together: few enough to stay in the processor's fastest cache."""

ZERO: Any = np.int64(0)
"""Given a plain 0, Numba would compile a second copy of the function that receives it."""

compiled = njit(cache=True, nogil=True, error_model="numpy")


def inline(helper: Helper) -> Helper:
    """For what only compiled loops call: with no way in from Python, it compiles far sooner."""
    register_jitable(forceinline=True, no_cfunc_wrapper=True, error_model="numpy")(helper)
    return helper


class Points(NamedTuple):
    """The data in two layouts: a row for each point, and blocks of points with a row a column."""

    rows: Floats
    blocks: Floats


def lay_out(rows: Floats) -> Points:
    """`rows`, ready to be measured."""
    return Points(rows, _in_blocks(rows, np.zeros((-(-len(rows) // BLOCK), rows.shape[1], BLOCK))))


def unassigned(points: Points, k: int) -> Labels:
    """−1 for every point, in the smallest type that can number `k` clusters."""
    return np.full(len(points.rows), -1, np.min_scalar_type(-k))


def nearest_centre(points: Points, centres: Floats) -> tuple[Labels, float]:
    """Each point's nearest centre, the first of them if there is a tie, and the SSE."""
    labels = np.empty(len(points.rows), np.min_scalar_type(-len(centres)))
    return labels, _label(points.blocks, centres, labels)


def closer_distances(points: Points, centre: Floats, so_far: Floats | None = None) -> Floats:
    """Each point's squared distance to `centre`, or its entry in `so_far` if that is less."""
    distances = np.full(len(points.rows), np.inf) if so_far is None else so_far.copy()
    _lower(points.blocks, centre, distances)
    return distances


@compiled
def first_distinct(rows: Floats, order: Ints, k: int) -> Ints:
    """The first `k` rows in `order` that all differ, or as many as there are."""
    chosen, found = np.empty(k, np.int64), 0
    for row in order:
        for earlier in range(found):
            column = 0
            while column < rows.shape[1] and rows[row, column] == rows[chosen[earlier], column]:
                column += 1
            if column == rows.shape[1]:
                break
        else:
            chosen[found] = row
            found += 1
            if found == k:
                break
    return chosen[:found]


@compiled
def _in_blocks(rows: Floats, blocks: Floats) -> Floats:
    for i in range(len(rows)):
        for j in range(rows.shape[1]):
            blocks[i // BLOCK, j, i % BLOCK] = rows[i, j]
    return blocks


@inline
def _measure(blocks: Floats, b: int, centre: Floats, distances: Floats) -> None:
    """The squared distance from each point in block `b` to `centre`."""
    # Two columns at a time halves the trips to `distances`.
    odd = len(centre) % 2
    if odd:
        first = centre[0]
        for i in range(BLOCK):
            distances[i] = (blocks[b, 0, i] - first) ** 2
    else:
        first, second = centre[0], centre[1]
        for i in range(BLOCK):
            distances[i] = (blocks[b, 0, i] - first) ** 2 + (blocks[b, 1, i] - second) ** 2
    for j in range(2 - odd, len(centre), 2):
        first, second = centre[j], centre[j + 1]
        for i in range(BLOCK):
            distances[i] += (blocks[b, j, i] - first) ** 2 + (blocks[b, j + 1, i] - second) ** 2


@compiled
def _lower(blocks: Floats, centre: Floats, so_far: Floats) -> None:
    distances = np.empty(BLOCK)
    for b in range(len(blocks)):
        _measure(blocks, b, centre, distances)
        part = so_far[b * BLOCK : (b + 1) * BLOCK]
        for i in range(len(part)):
            part[i] = min(part[i], distances[i])


@compiled
def _label(blocks: Floats, centres: Floats, labels: Labels) -> float:
    distances, least, sums = np.empty(BLOCK), np.empty(BLOCK), np.zeros(BLOCK)
    nearest = np.empty(BLOCK, np.int64)
    for b in range(len(blocks)):
        for i in range(BLOCK):
            least[i], nearest[i] = np.inf, 0
        for c in range(len(centres)):
            _measure(blocks, b, centres[c], distances)
            for i in range(BLOCK):
                # Choosing without branching lets the processor take several points at once.
                distance, best, holder = distances[i], least[i], nearest[i]
                nearest[i] = holder + ((c - holder) & -np.int64(distance < best))
                least[i] = min(distance, best)
        part = labels[b * BLOCK : (b + 1) * BLOCK]
        for i in range(len(part)):
            part[i] = nearest[i]
            sums[i] += least[i]
    sse = 0.0
    for i in range(BLOCK):
        sse += sums[i]
    return sse


@inline
def squared_distances(columns: Floats, here: int, first: int, size: int, out: Floats) -> None:
    """From the point `here` to `size` points from `first` on. `columns` has a row a column."""
    # An unsigned index cannot count from the end, which lets several be measured at once.
    start = np.uint64(first)
    for i in range(size):
        out[i] = 0.0
    for j in range(len(columns)):
        value = columns[j, here]
        for i in range(size):
            out[i] += (columns[j, start + np.uint64(i)] - value) ** 2
