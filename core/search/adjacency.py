"""A grid as the graph that the best-first loop searches."""

import math
from functools import lru_cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.arrays import Floats
from core.grids import Grid
from core.search.loop import Graph

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, 1), (1, -1), (-1, -1))
"""Up, down, left and right, then the diagonals: the order in which neighbours are tried."""


def grid_graph(grid: Grid) -> Graph:
    """Nodes are numbered row × width + column."""
    edges = _edges(grid.shape[1], grid.moves, grid.corners)
    return Graph(_surroundings(grid.costs), grid.costs.ravel(), *edges)


@njit(cache=True, nogil=True)
def _surroundings(costs: Floats) -> NDArray[np.uint32]:
    """For each cell, one bit for each of the DIRECTIONS in which there is an open cell."""
    height, width = costs.shape
    is_open = np.zeros((height + 2, width + 2), np.uint8)
    for row in range(height):
        for c in range(width):
            is_open[row + 1, c + 1] = costs[row, c] < math.inf
    bits = np.empty(height * width, np.uint32)
    for row in range(height):
        above, level, below = is_open[row], is_open[row + 1], is_open[row + 2]
        line = bits[row * width :]
        for c in range(width):
            straight = above[c + 1] | below[c + 1] << 1 | level[c] << 2 | level[c + 2] << 3
            diagonal = above[c + 2] | below[c + 2] << 1 | below[c] << 2 | above[c] << 3
            line[c] = np.uint8(straight | diagonal << 4)
    return bits


@lru_cache(maxsize=64)
def _edges(
    width: int, moves: int, corners: int
) -> tuple[NDArray[np.uint32], NDArray[np.int32], Floats]:
    """The moves allowed from a cell, for each of the 256 ways in which it can be surrounded."""
    first_edge, offset, length = [0], [], []
    for bits in range(256):
        is_open = {way: bits >> place & 1 for place, way in enumerate(DIRECTIONS)}
        for down, right in DIRECTIONS[:moves]:
            touched = 2 - is_open[down, 0] - is_open[0, right] if down and right else 0
            if is_open[down, right] and touched <= corners:
                offset.append(down * width + right)
                length.append(math.hypot(down, right))
        first_edge.append(len(offset))
    return np.array(first_edge, np.uint32), np.array(offset, np.int32), np.array(length)
