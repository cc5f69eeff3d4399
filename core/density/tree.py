"""The distance to the k-th nearest row, by a compiled k-d tree.

Box 1 holds all the rows, and box n is cut across its longest side into boxes 2n and 2n + 1.
`columns` is the table with its rows and columns swapped, and is reordered so that each box is one
run of it. A box that is further away than the k nearest rows so far is never opened.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats, Ints

compiled = njit(cache=True, nogil=True, fastmath={"contract"})
inline = njit(cache=True, nogil=True, fastmath={"contract"}, forceinline=True)


def kth_nearest(x: Floats, k: int, places: Floats) -> Floats:
    """How far each place is from its k-th nearest row of `x`, which has at least k."""
    rows, width = x.shape
    most = min(12 * width, 256)  # with more columns, small boxes are seldom ruled out
    boxes = 2 << ((rows - 1) // most).bit_length()
    columns, corners = x.T.copy(), np.empty((boxes, 2, width))
    runs, distances = np.empty((boxes, 3), np.int64), np.empty(len(places))
    runs[1] = 0, rows, 0
    _build(columns, runs, corners)
    room = np.empty(k), np.empty(most), np.empty(64, np.int64)
    _search(columns, runs, corners, places, *room, distances)
    return distances


@compiled
def _build(columns: Floats, runs: Ints, corners: Floats) -> None:
    """Give each box its first row, its end and its longest side, and its two corners."""
    for box in range(1, len(runs)):
        first, end, side, longest = runs[box, 0], runs[box, 1], 0, 0.0
        for j in range(len(columns)):
            low, high = math.inf, -math.inf
            for value in columns[j, first:end]:
                low, high = value if value < low else low, value if value > high else high
            corners[box, 0, j], corners[box, 1, j] = low, high
            if high - low > longest:
                side, longest = j, high - low
        runs[box, 2] = side
        if 2 * box < len(runs):
            middle = (first + end) // 2
            _halve(columns, side, first, middle, end - 1)
            runs[2 * box, 0], runs[2 * box, 1] = first, middle
            runs[2 * box + 1, 0], runs[2 * box + 1, 1] = middle, end


@compiled
def _halve(columns: Floats, side: int, first: int, middle: int, last: int) -> None:
    """Hoare's selection: no row before `middle` is left above any from there on."""
    values, luck = columns[side], first
    while first < last:
        luck = (luck * 48_271 + 11) % 2_147_483_647  # so that no order of rows is slow
        pivot, a, b = values[first + luck % (last - first + 1)], first, last
        while a <= b:
            while values[a] < pivot:
                a += 1
            while values[b] > pivot:
                b -= 1
            if a <= b:
                for j in range(len(columns)):
                    columns[j, a], columns[j, b] = columns[j, b], columns[j, a]
                a, b = a + 1, b - 1
        if b < middle:
            first = a
        if middle < a:
            last = b


@compiled
def _search(
    columns: Floats,
    runs: Ints,
    corners: Floats,
    places: Floats,
    least: Floats,
    squares: Floats,
    waiting: Ints,
    distances: Floats,
) -> None:
    for p in range(len(places)):
        for rank in range(len(least)):
            least[rank] = math.inf
        waiting[0], count, limit = 1, 1, math.inf
        while count:
            count -= 1
            box, gap = waiting[count], 0.0
            for j in range(len(columns)):
                at = places[p, j]
                outside = at - min(max(at, corners[box, 0, j]), corners[box, 1, j])
                gap += outside * outside
            if gap >= limit:
                continue
            while 2 * box < len(runs):
                side = runs[box, 2]
                box = 2 * box + (places[p, side] > corners[2 * box, 1, side])
                waiting[count] = box ^ 1  # the other half
                count += 1
            rows = runs[box, 1] - runs[box, 0]
            measure(columns, runs[box, 0], rows, places[p], squares)
            for i in range(rows):
                if squares[i] < limit:
                    limit = _admit(least, squares[i])
        distances[p] = math.sqrt(limit)


@inline
def measure(columns: Floats, first: int, rows: int, place: Floats, squares: Floats) -> None:
    """Fill in the squared distance from `place` to so many rows, starting at `first`."""
    for i in range(rows):
        squares[i] = 0
    for j in range(len(columns)):
        at = place[j]
        for i in range(rows):
            gap = columns[j, np.uint64(first + i)] - at  # a signed index would be checked
            squares[i] += gap * gap


@inline
def _admit(least: Floats, square: float) -> float:
    """Put `square` among the least, which run from largest down, in place of the largest."""
    for rank in range(len(least) - 1):
        least[rank] = max(least[rank + 1], min(least[rank], square))
    least[-1] = min(least[-1], square)
    return float(least[0])
