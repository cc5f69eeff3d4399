"""Dijkstra's algorithm and A* on a grid."""

import math
import operator

from core.arrays import one_of
from core.errors import InputError
from core.grids import Cell, Grid
from core.run import ColumnRun
from core.search.adjacency import grid_graph
from core.search.heuristics import HEURISTICS, can_overestimate, default_heuristic, estimates
from core.search.loop import best_first, explore
from core.search.route import Route


def astar(grid: Grid, start: Cell, goal: Cell, heuristic: str | None = None) -> ColumnRun[Route]:
    """Search in order of f = g + h. The default heuristic always gives a cheapest path.

    >>> astar(Grid.from_text("..#\\n..."), (0, 0), (1, 2)).result.path
    [(0, 0), (1, 1), (1, 2)]
    """
    _check_grid(grid)
    if heuristic is None:
        heuristic = default_heuristic(grid)
    one_of(heuristic, "The heuristic", HEURISTICS)
    return _search(grid, start, goal, heuristic)


def dijkstra(grid: Grid, start: Cell, goal: Cell) -> ColumnRun[Route]:
    """Search in order of g, the cost so far. This always gives a cheapest path."""
    _check_grid(grid)
    return _search(grid, start, goal, None)


def _search(grid: Grid, start: Cell, goal: Cell, heuristic: str | None) -> ColumnRun[Route]:
    width = grid.shape[1]
    source, target = _node(grid, start, "start"), _node(grid, goal, "goal")
    h = estimates(heuristic or "zero", grid, divmod(target, width))
    # Each grid heuristic is either consistent, so that no finished cell can be improved, or
    # overestimates, so that reopening would multiply the work and still promise nothing.
    log = explore(grid_graph(grid), source, target, h, reopen=False)
    route = Route(log, h if heuristic else None, width, can_overestimate(heuristic or "zero", grid))
    return ColumnRun(best_first, route.steps, route.step, route.columns, route)


def _check_grid(grid: object) -> None:
    if not isinstance(grid, Grid):
        raise InputError(
            f"A {type(grid).__name__} cannot be searched. "
            "Make a grid with Grid(costs), Grid.from_text or read_map."
        )


def _node(grid: Grid, cell: Cell, name: str) -> int:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InputError(
            f"The {name} is {cell!r}. Give two whole numbers: (row, column)."
        ) from None
    height, width = grid.shape
    if not (0 <= row < height and 0 <= column < width):
        raise InputError(
            f"The {name}, {row, column}, is off the grid. "
            f"Choose a row from 0 to {height - 1} and a column from 0 to {width - 1}."
        )
    if grid.costs[row, column] == math.inf:
        raise InputError(
            f"The {name}, {row, column}, is on a wall. Erase that wall or move the {name}."
        )
    return row * width + column
