"""Questions on the right-hand search, and small grids to ask them about."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.grids import Grid
from core.search import astar
from core.search.working import rows
from playground.charts.theme import INK, PAPER
from playground.lessons.grid.ground import drawn
from playground.lessons.grid.picture import WALL_KEY, Picture
from playground.lessons.grid.race import Race
from playground.lessons.grid.settings import WALL, Settings
from playground.lessons.kit.questions import Paper, Question, Quiz
from playground.lessons.kit.searching import exact, next_step, working_table
from playground.player.layers import Texts
from playground.player.scene import Changes, Table

SHAPE = (4, 6)


def invent(rng: Generator) -> Changes:
    """Four moves and whole costs, with something in the way."""
    while True:
        costs = rng.choice([1, 3, math.inf], SHAPE, p=[0.64, 0.14, 0.22])
        start, goal = (int(rng.integers(SHAPE[0])), 0), (int(rng.integers(SHAPE[0])), SHAPE[1] - 1)
        costs[start] = costs[goal] = 1
        grid = Grid(costs, moves=4)
        route = astar(grid, start, goal).result
        if route.h(route.start_node) < route.cost < math.inf and route.expansions <= 13:
            return {**drawn(grid, start, goal), "moves": "4"}


def paper(race: Race, settings: Settings) -> Paper:
    route, ground, picture = race.routes[1], race.ground, Picture(race.ground)
    down, across = np.nonzero(picture.cells > WALL)
    costs = Texts(
        across,
        down,
        [str(cost) for cost in picture.cells[down, across]],
        INK,
        size=16,
        bold=True,
        background=PAPER,
    )
    panel = picture.panel("grid", "", legend=(WALL_KEY,), marks=[costs])
    solved = working_table(route, rows(route))
    blank = Table("blank", "Your working", solved.columns, [[""] * 5] * (len(solved.rows) + 2))
    return Paper(
        [
            f"Use A* to find a cheapest path from S, {ground.start}, to G, {ground.goal}. "
            "Cells are written (row, column).",
            "Move up, down, left or right. Entering a cell costs 1, or the number written in it. "
            "h is the Manhattan distance to G: the rows apart plus the columns apart.",
            "Write a row for each unfinished neighbour of each cell that you expand. Ties in f go "
            "to the lower h. State the path and its cost.",
        ],
        picture=replace(panel, description="The grid to search"),
        tables=[blank],
        working=[
            f"Cells are expanded in this order: {', '.join(map(str, route.expanded))}.",
            f"The path is {' → '.join(map(str, route.path))}, which costs {exact(route.cost)}.",
            "Where both f and h are tied, either cell may be taken first.",
        ],
        working_tables=[solved],
    )


def ask(race: Race, settings: Settings, t: int) -> Question | None:
    side = race.audited if settings.view == "audit" else 1
    question = next_step(race.routes[side], t)
    return question and replace(question, prompt=f"{race.names[side]}: {question.prompt}")


QUIZ: Quiz[Settings, Race] = Quiz(ask=ask, invent=invent, paper=paper)
