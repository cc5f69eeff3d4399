"""The nearest rows, by a compiled k-d tree.

Box 1 holds all the rows, and box n is cut across its longest side into boxes 2n and 2n + 1.
`columns` is the table with its rows and columns swapped, and is reordered so that each box is one
run of it; `order` says where each row came from.
A box that is further away than the k nearest rows so far is never opened.
"""

import math
from typing import Any

import numpy as np
from numba import njit

from core.arrays import Floats, Ints

_OPTIONS: dict[str, Any] = {"_nrt": False, "fastmath": {"contract"}}  # nothing here allocates
compiled = njit(None, cache=True, nogil=True, **_OPTIONS)
inline = njit(None, cache=True, nogil=True, forceinline=True, **_OPTIONS)


class Tree:
    """Rows, sorted into boxes. Distances are Euclidean if `squared`, and otherwise Manhattan."""

    def __init__(self, x: Floats, squared: bool = True) -> None:
        rows, width = x.shape
        self._most = min(12 * width, 256)  # with more columns, small boxes are seldom ruled out
        boxes = 2 << ((rows - 1) // self._most).bit_length()
        runs = np.empty((boxes, 3), np.int64)
        runs[1] = 0, rows, 0
        self._parts = x.T.copy(), np.arange(rows), runs, np.empty((boxes, 2, width))
        self._squared = squared
        _build(*self._parts)

    def query(self, places: Floats, k: int) -> tuple[Floats, Ints]:
        """The distances and rows of the `k` nearest to each place, nearest first."""
        found = np.empty((len(places), k), np.int64)
        return self._ask(places, k, found), found

    def kth(self, places: Floats, k: int) -> Floats:
        """How far each place is from its k-th nearest row."""
        return self._ask(places, k, np.empty((0, k), np.int64))[:, 0]

    def _ask(self, places: Floats, k: int, found: Ints) -> Floats:
        rows, furthest = len(self._parts[1]), np.empty((len(places), k if len(found) else 1))
        room = np.empty(k), np.empty(self._most), np.empty(64, np.int64)
        log = np.empty(rows), np.empty(rows, np.int64), np.empty(k, np.int64)
        places = np.ascontiguousarray(places)
        _search(*self._parts, self._squared, places, *room, *log, furthest, found)
        return np.sqrt(furthest, out=furthest) if self._squared else furthest


@compiled
def _build(columns: Floats, order: Ints, runs: Ints, corners: Floats) -> None:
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
            _halve(columns, order, side, first, middle, end - 1)
            runs[2 * box, 0], runs[2 * box, 1] = first, middle
            runs[2 * box + 1, 0], runs[2 * box + 1, 1] = middle, end


@compiled
def _halve(columns: Floats, order: Ints, side: int, first: int, middle: int, last: int) -> None:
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
                order[a], order[b] = order[b], order[a]
                a, b = a + 1, b - 1
        if b < middle:
            first = a
        if middle < a:
            last = b


@compiled
def _search(
    columns: Floats,
    order: Ints,
    runs: Ints,
    corners: Floats,
    squared: bool,
    places: Floats,
    least: Floats,
    totals: Floats,
    waiting: Ints,
    admitted: Floats,
    whose: Ints,
    ties: Ints,
    furthest: Floats,
    found: Ints,
) -> None:
    """Fill `furthest` with the last of each place's k least totals, and `found` if it has rows."""
    for p in range(len(places)):
        for rank in range(len(least)):
            least[rank] = math.inf
        logged = 0
        waiting[0], count, limit = 1, 1, math.inf
        while count:
            count -= 1
            box, gap = waiting[count], 0.0
            for j in range(len(columns)):
                at = places[p, j]
                outside = at - min(max(at, corners[box, 0, j]), corners[box, 1, j])
                gap += outside * outside if squared else abs(outside)
            if gap >= limit:
                continue
            while 2 * box < len(runs):
                side = runs[box, 2]
                box = 2 * box + (places[p, side] > corners[2 * box, 1, side])
                waiting[count] = box ^ 1  # the other half
                count += 1
            first, rows = runs[box, 0], runs[box, 1] - runs[box, 0]
            measure(columns, first, rows, places[p], totals, squared)
            for i in range(rows):
                if totals[i] < limit:
                    limit = _admit(least, totals[i])
                    admitted[logged], whose[logged] = totals[i], order[first + i]
                    logged += 1
        for rank in range(furthest.shape[1]):
            furthest[p, rank] = least[furthest.shape[1] - 1 - rank]
        if len(found):
            _rank(least, admitted[:logged], whose, ties, found[p])


@inline
def _admit(least: Floats, total: float) -> float:
    """Put `total` among the least, which run from largest down, in place of the largest."""
    for rank in range(len(least) - 1):
        least[rank] = max(least[rank + 1], min(least[rank], total))
    least[-1] = min(least[-1], total)
    return float(least[0])


@inline
def _rank(least: Floats, admitted: Floats, whose: Ints, ties: Ints, found: Ints) -> None:
    """Of the rows that were ever admitted, list those that stayed, nearest first."""
    stayed = 0
    for i in range(len(admitted)):
        total = admitted[i]
        admitted[stayed], whose[stayed] = total, whose[i]
        stayed += int(total <= least[0])
    for rank in range(len(least)):
        ties[rank] = rank
    for i in range(stayed):
        nearer = 0
        for rank in range(len(least)):
            nearer += int(least[rank] < admitted[i])
        if ties[nearer] < len(found):
            found[ties[nearer]] = whose[i]
            ties[nearer] += 1


@inline
def measure(
    columns: Floats, first: int, rows: int, place: Floats, totals: Floats, squared: bool = True
) -> None:
    """Add up the differences, or their squares, from `place` to so many rows from `first` on."""
    for i in range(rows):
        totals[i] = 0
    for j in range(len(columns)):
        at = place[j]
        for i in range(rows):
            gap = columns[j, np.uint64(first + i)] - at  # a signed index would be checked
            totals[i] = totals[i] + gap * gap if squared else totals[i] + abs(gap)
