"""The grid that the settings describe, and the ways in which the user changes it."""

import io
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core import InputError
from core.grids import Cell, Grid, read_map
from core.search.layouts import far_apart, make_walls
from playground.lessons.grid.settings import DRAWN, LONGEST, OPEN, ROUGHEST, WALL, Settings
from playground.lessons.kit.drawings import Cells
from playground.player.gestures import Edit
from playground.player.scene import Changes

COSTS = np.array([1, math.inf, *range(2, ROUGHEST + 1)])


@dataclass(frozen=True)
class Ground:
    drawing: Cells
    start: Cell
    goal: Cell
    moves: int
    corners: int

    @cached_property
    def grid(self) -> Grid:
        return Grid(COSTS[self.drawing.values], self.moves, self.corners)

    def edited(self, edit: Edit, brush: int, rough: int) -> Changes:
        """Any change to a made-up layout turns it into the user's own drawing."""
        drawing, cells = self.drawing, self.drawing.values
        kept = {"layout": DRAWN, "drawing": drawing, "start": self.start, "goal": self.goal}
        if edit.tool == "clear":
            return kept | {"drawing": Cells.of(np.full_like(cells, OPEN))}
        if not edit.points:
            return {}
        if edit.tool in ("start", "goal"):
            return kept | {edit.tool: drawing.cell_at(*edit.points[-1])}
        paint = {"wall": WALL, "rough": rough}.get(edit.tool, OPEN)
        stroke = drawing.under(edit, brush)
        if cells[drawing.cell_at(*edit.points[0])] == paint == WALL:
            paint = OPEN
        elif paint == WALL:
            for row, column in (self.start, self.goal):
                stroke[row : row + 1, column : column + 1] = False
        elif paint != OPEN:
            stroke &= cells != WALL
        cells[stroke] = paint
        return kept | {"drawing": Cells.of(cells)}


def ground_of(settings: Settings) -> Ground:
    drawing, start, goal = settings.drawing, settings.start, settings.goal
    if settings.layout != DRAWN:
        drawing, start, goal = _made_up(settings.layout, settings.size, settings.seed)
    return Ground(drawing, start, goal, int(settings.moves), int(settings.corners))


def drawn(grid: Grid, start: Cell, goal: Cell) -> Changes:
    """The settings that show this grid, whose costs are whole numbers up to 9."""
    cells = np.select([grid.costs == 1, grid.costs == math.inf], [OPEN, WALL], grid.costs)
    return {"layout": DRAWN, "drawing": Cells.of(cells), "start": start, "goal": goal}


def open_map(settings: Settings, content: bytes) -> Changes:
    grid = read_map(io.BytesIO(content))
    if max(grid.shape) > LONGEST:
        raise InputError(
            f"This map has {grid.shape[0]} rows and {grid.shape[1]} columns. "
            f"Choose one with at most {LONGEST} of each."
        )
    return drawn(grid, *far_apart(grid.costs == math.inf))


@lru_cache(maxsize=16)
def _made_up(layout: str, size: str, seed: int) -> tuple[Cells, Cell, Cell]:
    rows, columns = map(int, size.split("x"))
    walls = make_walls(layout, rows, columns, seed)
    return Cells.of(walls), *far_apart(walls)
