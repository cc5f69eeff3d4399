"""The grid page's settings, and the drawings that it opens with."""

from dataclasses import dataclass

import numpy as np

from playground.lessons.kit.drawings import CellDrawing, Cells
from playground.lessons.kit.kinds import Choice, Numbers, whole
from playground.lessons.kit.settings import setting

OPEN, WALL = 0, 1
ROWS, COLUMNS = 21, 31
LONGEST = 512
CELL = Numbers(whole(0, LONGEST - 1), 2, 2)
HEURISTICS = {
    "auto": "Best for these moves",
    "zero": "Zero",
    "manhattan": "Manhattan",
    "euclidean": "Euclidean",
    "octile": "Octile",
    "chebyshev": "Chebyshev",
}


def walls(*blocks: tuple[int, int, int, int]) -> Cells:
    """Walls on blocks of cells, each given as its first row and column, then its last."""
    cells = np.full((ROWS, COLUMNS), OPEN)
    for top, left, bottom, right in blocks:
        cells[top : bottom + 1, left : right + 1] = WALL
    return Cells.of(cells)


@dataclass(frozen=True)
class Settings:
    moves: str = setting(
        "8",
        "Moves",
        Choice({"4": "4 ways", "8": "8 ways"}, buttons=True),
        "A straight move costs 1. A diagonal one costs √2 and may not cut a wall's corner.",
    )
    heuristic: str = setting(
        "auto",
        "Heuristic for A*",
        Choice(HEURISTICS),
        "A*'s estimate, h, of the cost still to go. Manhattan suits 4 ways, and octile 8.",
    )
    start: tuple[int, int] = setting((10, 4), "Start", CELL, place="hidden")
    goal: tuple[int, int] = setting((10, 26), "Goal", CELL, place="hidden")
    drawing: Cells = setting(
        walls((6, 11, 13, 11), (2, 20, 11, 20)), "Drawing", CellDrawing(2, LONGEST), place="hidden"
    )
