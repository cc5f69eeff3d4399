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
_NO_COUNTING: dict[str, Any] = {"_nrt": False}
lean = njit(None, cache=True, nogil=True, error_model="numpy", **_NO_COUNTING)
"""For a loop that makes no arrays, and so need not count who is using them."""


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


def _label_type(k: int) -> type[np.signedinteger[Any]]:
    return np.int8 if k <= 128 else np.int16


def unassigned(points: Points, k: int) -> Labels:
    """−1 for every point, in the smallest type that can number `k` clusters."""
    return np.full(len(points.rows), -1, _label_type(k))


def nearest_centre(points: Points, centres: Floats) -> tuple[Labels, float]:
    """Each point's nearest centre, the first of them if there is a tie, and the SSE."""
    labels = np.empty(len(points.rows), _label_type(len(centres)))
    return labels, _label(points.blocks, centres, labels)


def closer_distances(points: Points, centre: Floats, so_far: Floats | None = None) -> Floats:
    """Each point's squared distance to `centre`, or its entry in `so_far` if that is less."""
    distances = np.full(len(points.rows), np.inf) if so_far is None else so_far.copy()
    _lower(points.blocks, centre.reshape(1, -1), distances)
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


@lean
def differences(old: Labels, new: Labels) -> tuple[int, int]:
    """How many labels differ, and the place of the first that does, or else 0."""
    changed = first = 0
    for i in range(len(new)):
        changed += old[i] != new[i]
    while changed and old[first] == new[first]:
        first += 1
    return changed, first


@compiled
def _in_blocks(rows: Floats, blocks: Floats) -> Floats:
    # Eight rows at a time fill whole lines of the processor's cache.
    for first in range(0, len(rows), 8):
        b, place = first // BLOCK, first % BLOCK
        for j in range(rows.shape[1]):
            for i in range(min(8, len(rows) - first)):
                blocks[b, j, place + i] = rows[first + i, j]
    return blocks


@register_jitable(forceinline=True, no_cfunc_wrapper=True, fastmath={"contract"})
def _add_square(total: float, gap: float) -> float:
    """In one instruction, where the processor has it."""
    return total + gap * gap


@inline
def _measure(blocks: Floats, b: int, centres: Floats, c: int, squares: Floats) -> None:
    """Squared distances from block `b` to centre `c`, then to the next (or `c` again, if last)."""
    columns, e = centres.shape[1], min(c + 1, len(centres) - 1)
    for i in range(2 * BLOCK):
        squares[i] = 0.0
    # Four columns and two centres at a time make far fewer trips to memory.
    for j in range(0, columns - 3, 4):
        ours = centres[c, j], centres[c, j + 1], centres[c, j + 2], centres[c, j + 3]
        theirs = centres[e, j], centres[e, j + 1], centres[e, j + 2], centres[e, j + 3]
        for i in range(BLOCK):
            first, second = squares[i], squares[BLOCK + i]
            for step in range(4):
                value = blocks[b, np.uint64(j + step), i]
                first = _add_square(first, value - ours[step])
                second = _add_square(second, value - theirs[step])
            squares[i], squares[BLOCK + i] = first, second
    for j in range(columns - columns % 4, columns):
        c0, e0 = centres[c, j], centres[e, j]
        for i in range(BLOCK):
            w = blocks[b, j, i]
            squares[i] += (w - c0) ** 2
            squares[BLOCK + i] += (w - e0) ** 2


@compiled
def _lower(blocks: Floats, centres: Floats, so_far: Floats) -> None:
    squares = np.empty(2 * BLOCK)
    for b in range(len(blocks)):
        _measure(blocks, b, centres, ZERO, squares)
        part = so_far[b * BLOCK : (b + 1) * BLOCK]
        for i in range(len(part)):
            part[i] = min(part[i], squares[i])


@compiled
def _label(blocks: Floats, centres: Floats, labels: Labels) -> float:
    squares, least, sums = np.empty(2 * BLOCK), np.empty(BLOCK), np.zeros(BLOCK)
    nearest = np.empty(BLOCK, np.int64)
    for b in range(len(blocks)):
        for i in range(BLOCK):
            least[i], nearest[i] = np.inf, 0
        for c in range(0, len(centres), 2):
            _measure(blocks, b, centres, c, squares)
            for i in range(BLOCK):
                # Choosing without branching lets the processor take several points at once.
                first, second, best, holder = squares[i], squares[BLOCK + i], least[i], nearest[i]
                winner, square = c + np.int64(second < first), second if second < first else first
                nearest[i] = holder + ((winner - holder) & -np.int64(square < best))
                least[i] = square if square < best else best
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
    value = columns[0, here]
    for i in range(size):
        out[i] = (columns[0, start + np.uint64(i)] - value) ** 2
    for j in range(1, len(columns)):
        value = columns[j, here]
        for i in range(size):
            out[i] += (columns[j, start + np.uint64(i)] - value) ** 2
