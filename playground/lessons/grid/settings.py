"""The grid page's settings, and the drawings that it opens with."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.search import Rule
from playground.lessons.kit.drawings import CellDrawing, Cells
from playground.lessons.kit.kinds import Choice, Numbers, ladder, whole
from playground.lessons.kit.searching import INFORMED, METHODS, WEIGHT, rule_of
from playground.lessons.kit.settings import SEED, setting

OPEN, WALL, ROUGHEST = 0, 1, 9
"""What a drawing's cells hold. From 2 upwards, a cell is rough ground of that cost."""
ROWS, COLUMNS = 21, 31
LONGEST = 512
DRAWN = "drawn"
CELL = Numbers(whole(0, LONGEST - 1), 2, 2)
HEURISTICS = {
    "auto": "Best for these moves",
    "zero": "Zero",
    "manhattan": "Manhattan",
    "euclidean": "Euclidean",
    "octile": "Octile",
    "chebyshev": "Chebyshev",
}
TIES = Choice(
    {"low_h": "Lower h", "high_h": "Higher h", "oldest": "First queued", "newest": "Last queued"}
)
LAYOUTS = {
    DRAWN: "As drawn",
    "empty": "Empty",
    "random": "Random walls",
    "rooms": "Rooms",
    "maze": "Maze",
}
SIZES = ("7x11", "13x19", "21x31", "41x63", "64x64", "128x128", "256x256", "512x512")
CORNERS = {"0": "May touch no wall", "1": "May pass one corner", "2": "May squeeze between two"}


def walls(*blocks: tuple[int, int, int, int], value: int = WALL) -> Cells:
    """Walls on blocks of cells, each given as its first row and column, then its last."""
    cells = np.full((ROWS, COLUMNS), OPEN)
    for top, left, bottom, right in blocks:
        cells[top : bottom + 1, left : right + 1] = value
    return Cells.of(cells)


class Side(NamedTuple):
    """How one of the two searches is run."""

    method: str
    heuristic: str
    rule: Rule


@dataclass(frozen=True)
class Settings:
    method: str = setting("astar", "Method", Choice(METHODS), "The search on the right.")
    heuristic: str = setting(
        "auto",
        "Heuristic for A*",
        Choice(HEURISTICS),
        "The estimate, h, of the cost still to go. Manhattan suits 4 ways, and octile 8. "
        "Greedy search uses it too.",
        when=lambda s: s.method in INFORMED,
    )
    weight: float = setting(
        2.0, "Weight, w", WEIGHT, "f = g + w × h.", when=lambda s: s.method == "weighted"
    )
    compare: str = setting("dijkstra", "Compare with", Choice(METHODS), "The search on the left.")
    compare_heuristic: str = setting(
        "auto", "Heuristic on the left", Choice(HEURISTICS), when=lambda s: s.compare in INFORMED
    )
    moves: str = setting(
        "8",
        "Moves",
        Choice({"4": "4 ways", "8": "8 ways"}, buttons=True),
        "On open ground a straight move costs 1, and a diagonal one √2.",
    )
    layout: str = setting(
        DRAWN, "Grid", Choice(LAYOUTS), "Choose any but the first to set the size."
    )
    size: str = setting(
        "21x31",
        "Rows × columns",
        Choice({size: size.replace("x", " × ") for size in SIZES}),
        when=lambda s: s.layout != DRAWN,
    )
    seed: int = setting(
        0,
        "Seed",
        SEED,
        "The same seed gives the same walls.",
        place="more",
        when=lambda s: s.layout not in (DRAWN, "empty"),
    )
    brush: int = setting(1, "Brush size", ladder(1, 2, 3, 5, 9, 15, 25), place="more", view=True)
    rough: int = setting(
        5,
        "Cost of new rough ground",
        whole(2, ROUGHEST),
        "A move costs its length times the cost of the cell that it enters.",
        place="more",
        view=True,
    )
    corners: str = setting(
        "0", "A diagonal move", Choice(CORNERS), place="more", when=lambda s: s.moves == "8"
    )
    ties: str = setting(
        "low_h", "Ties on the right", TIES, "Which of two equal cells is taken.", place="more"
    )
    compare_ties: str = setting("low_h", "Ties on the left", TIES, place="more")
    compare_weight: float = setting(
        2.0, "Weight on the left", WEIGHT, place="more", when=lambda s: s.compare == "weighted"
    )
    view: str = setting(
        "race", "View", Choice({"race": "Race", "audit": "Audit"}), place="hidden", view=True
    )
    start: tuple[int, int] = setting((10, 4), "Start", CELL, place="hidden")
    goal: tuple[int, int] = setting((10, 26), "Goal", CELL, place="hidden")
    drawing: Cells = setting(
        walls((6, 11, 13, 11), (2, 20, 11, 20)),
        "Drawing",
        CellDrawing(ROUGHEST + 1, LONGEST),
        place="hidden",
    )

    @property
    def sides(self) -> tuple[Side, Side]:
        """Left, then right."""
        left = rule_of(self.compare, self.compare_weight, self.compare_ties)
        right = rule_of(self.method, self.weight, self.ties)
        return (
            Side(self.compare, self.compare_heuristic, left),
            Side(self.method, self.heuristic, right),
        )
