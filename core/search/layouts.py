"""Walls made from a seed: scattered, in rooms or as a maze."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from core.arrays import Bools, one_of, whole_number
from core.errors import InputError
from core.grids import Cell

LONGEST = 1024


def make_walls(layout: str, rows: int, columns: int, seed: int = 0) -> Bools:
    """True for each wall. In a maze and in rooms, every open cell can reach every other.

    >>> int(make_walls("maze", 5, 5).sum())
    8
    """
    make = one_of(layout, "The layout", LAYOUTS)
    shape = whole_number(rows, "rows", 1, LONGEST), whole_number(columns, "columns", 1, LONGEST)
    return make(shape, np.random.default_rng(whole_number(seed, "seed")))


def far_apart(walls: Bools) -> tuple[Cell, Cell]:
    """The cells of the largest open region that are nearest the top left and the bottom right."""
    from scipy import ndimage

    if np.ndim(walls) != 2 or np.all(walls):
        raise InputError("This grid has no open cell. Use one that has some open ground.")
    regions = ndimage.label(np.logical_not(walls))[0]
    cells = np.argwhere(regions == np.bincount(regions.ravel())[1:].argmax() + 1)
    along = cells.sum(axis=1)
    first, last = cells[[along.argmin(), along.argmax()]].tolist()
    return (first[0], first[1]), (last[0], last[1])


def _chambers(shape: Cell, rng: Generator, side: int, spare_doors: float) -> Bools:
    """Square chambers, with doors along a random spanning tree and in a share of other walls."""
    from scipy.sparse import coo_array, csgraph

    pitch, walls = side + 1, np.zeros(shape, bool)
    walls[side : shape[0] - 1 : pitch] = walls[:, side : shape[1] - 1 : pitch] = True
    down, across = ((length - 1) // pitch + 1 for length in shape)
    number = np.arange(down * across, dtype=np.int32).reshape(down, across)
    here = np.r_[number[:, :-1].ravel(), number[:-1].ravel()]
    there = np.r_[number[:, 1:].ravel(), number[1:].ravel()]
    pairs = coo_array((1 + rng.random(len(here)), (here, there)), shape=(number.size,) * 2)
    tree, spare = csgraph.minimum_spanning_tree(pairs).tocoo(), rng.random(len(here)) < spare_doors
    here, there = np.r_[tree.row, here[spare]], np.r_[tree.col, there[spare]]
    row, column = np.divmod(np.minimum(here, there), across)
    below, along = abs(there - here) == across, rng.integers(side, size=len(here))
    door_rows = np.minimum(row * pitch + np.where(below, side, along), shape[0] - 1)
    door_columns = np.minimum(column * pitch + np.where(below, along, side), shape[1] - 1)
    walls[door_rows, door_columns] = False
    return walls


LAYOUTS: dict[str, Callable[[Cell, Generator], Bools]] = {
    "empty": lambda shape, rng: np.zeros(shape, bool),
    "random": lambda shape, rng: rng.random(shape) < 0.25,
    "rooms": lambda shape, rng: _chambers(shape, rng, max(2, round(min(shape) ** 0.5)), 0.4),
    "maze": lambda shape, rng: _chambers(shape, rng, 1, 0),
}
