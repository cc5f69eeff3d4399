"""Counting the neighbours' votes, for several values of k at once.

No rule here looks at the order of the rows. Every row as near as the k-th votes. A tied vote goes
to the tied class with the nearest row. If those are equally near, it goes to the class with more
training rows, and failing that to the first class.
"""

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.classes import TIE

compiled = njit(cache=True, nogil=True)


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
        reach, own = least[-1] * (1 + TIE), min(q, len(codes) - 1)
        for i in range(distances.shape[1]):
            distance = distances[q, i]
            if distance <= reach:
                c, first = codes[own, i], len(ks) - 1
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


@njit(cache=True, nogil=True, inline="always")
def _keep_least(distances: Floats, q: int, least: Floats) -> None:
    """Fill `least` with the smallest of row `q`, in order."""
    for i in range(distances.shape[1]):
        distance, place = distances[q, i], min(i, len(least) - 1)
        if i < len(least) or distance < least[place]:
            while place > 0 and least[place - 1] > distance:
                least[place] = least[place - 1]
                place -= 1
            least[place] = distance
