"""Counting the neighbours' votes, for several values of k at once.

No rule here looks at the order of the rows. Every row as near as the k-th votes. A tied vote goes
to the tied class with the nearest row. If those are equally near, it goes to the class with more
training rows, and failing that to the first class.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.classes import TIE

WORTH_HALVING = 200
"""A tile with fewer spare distances to measure than this is quicker to count than to halve."""

compiled = njit(cache=True, nogil=True, error_model="numpy")


@compiled
def count_votes(
    distances: Floats,
    codes: Ints,
    ks: Ints,
    weighted: bool,
    favoured: Ints,
    votes: Floats,
    winners: Ints,
) -> None:
    """Fill `votes` (query, k, class), which starts at 0, and `winners` (query, k).

    A row of `distances` holds one query's candidates, in any order. Their classes are in the same
    row of `codes`, or in its only row. `ks` rises, and stays within the number of candidates.
    `favoured` lists the classes in the order that settles a tie when nothing else does.
    """
    least, closest = np.empty(ks[-1]), np.empty(votes.shape[2])
    for q in range(len(distances)):
        _keep_least(distances, q, least)
        for c in range(len(closest)):
            closest[c] = np.inf
        reach, own, first = least[-1] * (1 + TIE), min(q, len(codes) - 1), 0
        for i in range(distances.shape[1]):
            distance = distances[q, i]
            if distance <= reach:
                # The first k at which this row votes is near the last row's, if they are sorted.
                c = codes[own, i]
                while distance > least[ks[first] - 1] * (1 + TIE):
                    first += 1
                while first > 0 and distance <= least[ks[first - 1] - 1] * (1 + TIE):
                    first -= 1
                closest[c] = min(closest[c], distance)
                if not weighted or distance == 0:
                    votes[q, first, c] += 1
                elif least[0] > 0:
                    votes[q, first, c] += 1 / distance
        for j in range(len(ks)):
            best = favoured[0]
            for c in favoured:
                if j:
                    votes[q, j, c] += votes[q, j - 1, c]
                ours, theirs = votes[q, j, c], votes[q, j, best]
                nearer = closest[c] * (1 + TIE) < closest[best]
                if ours > theirs * (1 + TIE) or (nearer and ours * (1 + TIE) >= theirs):
                    best = c
            winners[q, j] = best


@compiled
def divide_by_totals(votes: Floats) -> None:
    """Turn each row of votes into shares."""
    for row in range(len(votes)):
        total = 0.0
        for c in range(votes.shape[1]):
            total += votes[row, c]
        for c in range(votes.shape[1]):
            votes[row, c] /= total


@compiled
def _keep_least(distances: Floats, q: int, least: Floats) -> None:
    """Fill `least` with the smallest of row `q`, in order."""
    limit = np.inf
    for i in range(distances.shape[1]):
        distance = distances[q, i]
        if distance < limit or i < len(least):
            place = min(i, len(least) - 1)
            while place > 0 and least[place - 1] > distance:
                least[place] = least[place - 1]
                place -= 1
            least[place] = distance
            limit = least[min(i, len(least) - 1)]


@compiled
def map_votes(
    cells: Floats,
    columns: Floats,
    codes: Ints,
    ks: Ints,
    weighted: bool,
    favoured: Ints,
    squared: bool,
    votes: Floats,
    winners: Ints,
) -> None:
    """As `count_votes`, for one k and a grid of `cells` (row, column, 2), but only in proportion.

    No cell within `spread` of a tile's middle has a neighbour further than r + 2 × spread from
    that middle, whose own k-th distance is r. So the grid is halved again and again, and each
    half keeps only such rows. A tile whose rows are all of one class needs no counting.
    The rows' two `columns` and their `codes` are reordered.
    """
    width, least = cells.shape[1], np.empty(ks[0])
    xs, ys = columns[0], columns[1]
    # A tile's candidates are moved to the front, so its halves need only their number.
    tiles = [(0, len(cells), 0, width, len(codes))]
    while tiles:
        top, bottom, left, right, inherited = tiles.pop()
        x = (cells[top, left, 0] + cells[bottom - 1, right - 1, 0]) / 2
        y = (cells[top, left, 1] + cells[bottom - 1, right - 1, 1]) / 2
        spread = 0.0
        for r in range(top, bottom, max(1, bottom - top - 1)):
            for c in range(left, right, max(1, right - left - 1)):
                spread = max(spread, _length(cells[r, c, 0] - x, cells[r, c, 1] - y, squared))
        away = np.empty((1, inherited))
        for i in range(inherited):
            away[0, i] = _length(xs[i] - x, ys[i] - y, squared)
        _keep_least(away, 0, least)
        reach, kept, alike = (least[-1] + 2 * spread) * (1 + 4 * TIE), 0, 1
        for i in range(inherited):
            front = np.uint64(kept)
            xs[i], xs[front] = xs[front], xs[i]
            ys[i], ys[front] = ys[front], ys[i]
            codes[i], codes[front] = codes[front], codes[i]
            kept += away[0, i] <= reach
        while alike < kept and codes[alike] == codes[0]:
            alike += 1
        tall, wide = bottom - top, right - left
        if alike == kept:
            for r in range(top, bottom):
                for cell in range(r * width + left, r * width + right):
                    votes[cell, 0, codes[0]], winners[cell, 0] = 1, codes[0]
        elif tall * wide > 4 and tall * wide * (kept - ks[0]) > WORTH_HALVING:
            if tall > wide:
                tiles.append((top, top + tall // 2, left, right, kept))
                tiles.append((top + tall // 2, bottom, left, right, kept))
            else:
                tiles.append((top, bottom, left, left + wide // 2, kept))
                tiles.append((top, bottom, left + wide // 2, right, kept))
        else:
            distances, theirs = np.empty((wide, kept)), np.empty((1, kept), np.int64)
            for r in range(top, bottom):
                for i in range(kept):
                    x, y, theirs[0, i] = xs[i], ys[i], codes[i]
                    for c in range(left, right):
                        across, up = cells[r, c, 0] - x, cells[r, c, 1] - y
                        distances[c - left, i] = _length(across, up, squared)
                first, end = r * width + left, r * width + right
                count_votes(
                    distances, theirs, ks, weighted, favoured, votes[first:end], winners[first:end]
                )


@compiled
def _length(across: float, up: float, squared: bool) -> float:
    return math.sqrt(across * across + up * up) if squared else abs(across) + abs(up)
