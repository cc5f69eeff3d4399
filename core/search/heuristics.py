"""Estimates of the cost to the goal, from how many rows and columns away it is."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from core.arrays import Floats
from core.grids import Cell, Grid
from core.search.loop import Estimates

HEURISTICS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "zero": lambda rows, columns: 0 * (rows + columns),
    "manhattan": lambda rows, columns: rows + columns,
    "euclidean": lambda rows, columns: np.sqrt(rows**2 + columns**2),
    "octile": lambda rows, columns: abs(rows - columns) + math.sqrt(2) * np.minimum(rows, columns),
    "chebyshev": lambda rows, columns: np.maximum(rows, columns),
}


def default_heuristic(grid: Grid) -> str:
    """The closest estimate that never overestimates with this grid's moves."""
    return "manhattan" if grid.moves == 4 else "octile"


def can_overestimate(heuristic: str, grid: Grid) -> bool:
    """Manhattan distance counts 2 for a diagonal move, which costs only √2."""
    return heuristic == "manhattan" and grid.moves == 8


def estimates(heuristic: str, grid: Grid, goal: Cell) -> Estimates:
    return Estimates(_by_distance(heuristic, *grid.shape), grid.shape[1], *goal)


@lru_cache(maxsize=5)
def _by_distance(heuristic: str, height: int, width: int) -> Floats:
    """h by rows and columns away, which is the same wherever the walls and the goal are."""
    rows, columns = np.arange(height, dtype=np.float64), np.arange(width, dtype=np.float64)
    return HEURISTICS[heuristic](rows[:, None], columns[None, :]).ravel()
