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
from core.kernels.grids import compact_height
from core.kernels.shapes import BOX, GAUSSIAN
from core.neighbors import kth_distances
from core.neighbors.tree import Tree, measure

MOST_IN_ORDER = 250
"""Keeping more neighbours than this in order is slower than picking them out afterwards."""

compiled = njit(cache=True, nogil=True, fastmath={"contract", "reassoc"})


def held_out_density(estimate: KernelDensity, places: Floats) -> Floats:
    """ln P at each place, from all the bumps but the nearest. There are at least two."""
    columns, logs, h = estimate.points.T.copy(), np.empty(len(places)), estimate.bandwidth
    if estimate.kernel is GAUSSIAN:
        _log_sums(columns, places, 0.5 / h**2, logs)
    else:
        _log_compact_sums(columns, places, h**-2, estimate.kernel is BOX, logs)
    return logs + (estimate.log_peak - math.log(len(estimate.points) - 1))


def held_out_distance(x: Floats, k: int, places: Floats) -> Floats:
    """How far each place is from its k-th nearest row after the nearest. There are more than k."""
    return Tree(x).kth(places, k + 1) if k < MOST_IN_ORDER else kth_distances(x, k + 1, places)


@compiled
def _log_sums(columns: Floats, places: Floats, steepness: float, logs: Floats) -> None:
    squares = np.empty(columns.shape[1])
    for p in range(len(places)):
        measure(columns, 0, len(squares), places[p], squares)
        nearest, base = _two_nearest(squares)
        squares[nearest], total = math.inf, 0.0
        # Heights relative to the tallest bump's cannot all round to 0.
        for i in range(len(squares)):
            total += exp((base - squares[i]) * steepness)
        logs[p] = math.log(total) - min(base * steepness, 1e300)


@compiled
def _log_compact_sums(
    columns: Floats, places: Floats, scale: float, box: bool, logs: Floats
) -> None:
    squares = np.empty(columns.shape[1])
    for p in range(len(places)):
        measure(columns, 0, len(squares), places[p], squares)
        squares[_two_nearest(squares)[0]], total = math.inf, 0.0
        for i in range(len(squares)):
            total += compact_height(squares[i] * scale, box)
        logs[p] = math.log(total) if total else -math.inf


@compiled
def _two_nearest(squares: Floats) -> tuple[int, float]:
    """Where the least is, and the next least."""
    nearest, least, second = 0, math.inf, math.inf
    for i in range(len(squares)):
        if squares[i] < second:
            second = max(least, squares[i])
            if squares[i] < least:
                nearest, least = i, squares[i]
    return nearest, second
