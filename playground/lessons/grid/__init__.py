"""Dijkstra's algorithm and A* on walls that the user draws."""

import math

import numpy as np

from core.grids import Grid
from core.run import Reason
from core.search import astar, default_heuristic, dijkstra
from playground.lessons.grid.scene import GridScene, Searches
from playground.lessons.grid.settings import HEURISTICS, WALL, Settings, walls
from playground.lessons.kit.lesson import Inputs, Lesson, Preset


def start(inputs: Inputs[Settings]) -> Searches:
    settings = inputs.settings
    grid = Grid(np.where(settings.drawing.values == WALL, math.inf, 1), int(settings.moves))
    heuristic = default_heuristic(grid) if settings.heuristic == "auto" else settings.heuristic
    return {
        "Dijkstra": dijkstra(grid, settings.start, settings.goal),
        f"A* ({HEURISTICS[heuristic]})": astar(grid, settings.start, settings.goal, heuristic),
    }


def _costs(searches: Searches) -> list[float]:
    return [round(run.result.cost, 2) for run in searches.values()]


def _expanded(searches: Searches) -> list[int]:
    return [run.result.expansions for run in searches.values()]


PRESETS: list[Preset[Searches]] = [
    Preset(
        "Two walls",
        {},
        "Both find a cheapest path. Why does A* look at far fewer cells?",
        "Dijkstra spreads evenly in every direction. A* adds an estimate of the cost still to go, "
        "so it tries cells that lead towards the goal first, and expands under a third as many.",
        lambda s: _costs(s)[0] == _costs(s)[1] and _expanded(s)[1] < _expanded(s)[0] / 3,
    ),
    Preset(
        "A dead end",
        {"drawing": walls((3, 8, 3, 22), (17, 8, 17, 22), (3, 22, 17, 22))},
        "The straight line to the goal leads into a trap. Does A* still find a cheapest path?",
        "Yes. The estimate knows nothing of walls, so A* fills the trap first and does over half "
        "of Dijkstra's work. But the estimate is never too high, so the path is still a cheapest.",
        lambda s: _costs(s)[0] == _costs(s)[1] and _expanded(s)[1] > _expanded(s)[0] / 2,
    ),
    Preset(
        "A heuristic that overestimates",
        {
            "heuristic": "manhattan",
            "start": (17, 3),
            "goal": (1, 28),
            "drawing": walls((4, 8, 16, 8), (3, 6, 3, 13)),
        },
        "A* finishes quickly here. Is its path the cheapest?",
        "No. Manhattan distance counts 2 for a diagonal move that costs only √2, so it can "
        "overestimate. A* then passes over the cells on the cheapest path.",
        lambda s: _costs(s)[1] > _costs(s)[0],
        fails=True,
    ),
    Preset(
        "No estimate at all",
        {"heuristic": "zero"},
        "What does A* do when its estimate is always 0?",
        "Then f = g + 0 = g, so it is Dijkstra's algorithm: the same cells in the same order.",
        lambda s: len({tuple(run.result.expanded) for run in s.values()}) == 1,
    ),
    Preset(
        "No way through",
        {"drawing": walls((0, 17, 20, 17))},
        "Does the heuristic save any work when there is no route?",
        "No. To be sure that there is no route, both must expand every cell that can be reached.",
        lambda s: _expanded(s) == [21 * 17] * 2 and s["Dijkstra"].result.reason is Reason.NO_ROUTE,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=GridScene,
    idle=lambda settings: GridScene({}, settings),
    presets=PRESETS,
    idea=(
        "Both searches keep a frontier of cells that they have reached but not yet finished. "
        "Dijkstra always expands the one with the lowest g, the cost from the start. A* expands "
        "the one with the lowest f = g + h, where h estimates the cost still to go.",
        "If h never overestimates, it is called admissible, and A* finds a cheapest path.",
        "A straight move costs 1 and a diagonal one √2. Ties in f go to the lower h. Cells are "
        "written (row, column), and the goal counts as expanded.",
        "Try it: drag to draw walls, start on a wall to erase, and drag S and G. Can you make A* "
        "work as hard as Dijkstra?",
    ),
)
