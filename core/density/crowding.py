"""How crowded it is round a place once the nearest row is left out, compiled.

At one of the rows, the nearest row is that row itself, so this is how it is held out. `columns`
is the table with its rows and columns swapped, so that one instruction measures several rows.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats
from core.exponential import exp
from core.kernels import KernelDensity
from core.neighbors import kth_distances

WORTH_A_TREE = 120
"""A k-d tree is quicker than measuring every row once there are this many times 2^columns."""
MANY_COPIES = 100

compiled = njit(cache=True, nogil=True, fastmath={"contract", "reassoc"})


def held_out_density(estimate: KernelDensity, places: Floats) -> Floats:
    """ln P at each place, from all the Gaussian bumps but the nearest. There are at least two."""
    logs = np.empty(len(places))
    _log_sums(estimate.points.T.copy(), places, 0.5 / estimate.bandwidth**2, logs)
    return logs + (estimate.log_peak - math.log(len(estimate.points) - 1))


def held_out_distance(x: Floats, k: int, places: Floats) -> Floats:
    """How far each place is from its k-th nearest row after the nearest. There are more than k."""
    if len(x) > WORTH_A_TREE << min(x.shape[1], 20):
        return kth_distances(_without_spare_copies(x, k + 1), k + 1, places)
    distances = np.empty(len(places))
    _furthest_of(x.T.copy(), places, np.empty(k + 1), distances)
    return distances


def _without_spare_copies(x: Floats, needed: int) -> Floats:
    """A tree cannot split identical rows, so each of them would be measured against them all."""
    first = np.sort(x[:, 0])
    if not (first[MANY_COPIES:] == first[:-MANY_COPIES]).any():
        return x
    ordered = x[np.lexsort(x.T)]
    spare = (ordered[needed:] == ordered[:-needed]).all(axis=1)
    return np.delete(ordered, needed + np.flatnonzero(spare), axis=0)


@compiled
def _log_sums(columns: Floats, places: Floats, steepness: float, logs: Floats) -> None:
    squares, least = np.empty(columns.shape[1]), np.empty(2)
    for p in range(len(places)):
        nearest = _measure(columns, places[p], squares, least)
        squares[nearest], base, total = math.inf, least[1], 0.0
        # Heights relative to the tallest bump's cannot all round to 0.
        for i in range(len(squares)):
            total += exp((base - squares[i]) * steepness)
        logs[p] = math.log(total) - min(base * steepness, 1e300)


@compiled
def _furthest_of(columns: Floats, places: Floats, least: Floats, distances: Floats) -> None:
    squares = np.empty(columns.shape[1])
    for p in range(len(places)):
        _measure(columns, places[p], squares, least)
        distances[p] = math.sqrt(least[-1])


@compiled
def _measure(columns: Floats, place: Floats, squares: Floats, least: Floats) -> int:
    """Fill in every row's squared distance, and the least of them in order. Gives the nearest."""
    for i in range(len(squares)):
        squares[i] = 0
    for j in range(len(columns)):
        column, at = columns[j], place[j]
        for i in range(len(squares)):
            squares[i] += (column[i] - at) * (column[i] - at)
    for rank in range(len(least)):
        least[rank] = math.inf
    nearest, limit = 0, math.inf
    for i in range(len(squares)):
        square = squares[i]
        if square < limit:
            rank = len(least) - 1
            while rank and least[rank - 1] > square:
                least[rank] = least[rank - 1]
                rank -= 1
            least[rank] = square
            nearest, limit = nearest if rank else i, least[-1]
    return nearest
