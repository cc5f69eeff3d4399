"""Pictures for larger models: every weight, and what each degree does to the two costs."""

import math

import numpy as np

from core import InputError
from core.notation import num, sub
from core.regression import Problem
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import BLUE, INK, MARKER, MUTED, ORANGE, PAPER, tint
from playground.lessons.regression.settings import MOST_DEGREE
from playground.lessons.regression.work import Regression, standardises
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Changes, Panel, Tip

MOST_BARS = 14
LONGEST_NAME = 20
MOST_WORK = 100_000_000
"""Rows times weights squared, over all the degrees that are tried."""


class Weights:
    """A bar for each weight, growing towards its least-squares value."""

    key = "weights"
    tools: tuple[Tool, ...] = ()

    def __init__(self, work: Regression) -> None:
        self._work, self._best = work, work.problem.lowest[:-1]
        self._shown = np.sort(np.argsort(-np.abs(self._best), kind="stable")[:MOST_BARS])
        self._rows = np.arange(len(self._shown))

    def panel(self) -> Panel:
        work, best = self._work, self._best[self._shown]
        names = [work.terms[j] for j in self._shown]
        names = [n if len(n) <= LONGEST_NAME else f"{n[:9]}…{n[-8:]}" for n in names]
        names = [f"{name}, w{sub(j + 1)}" for j, name in zip(self._shown, names, strict=True)]
        scaled = " (standardised)" if work.problem.terms.before else ""
        x = Axis(f"w{scaled}", span_of([0, *best, *work.run.path[0, self._shown]], 0.12))
        y = Axis("Term", (len(names) - 0.5, -0.5), ticks=tuple(names), grid=False)
        title = "Weights" if len(names) == len(work.terms) else f"The {MOST_BARS} largest weights"
        legend = Key("Descent", ORANGE, "square"), Key("Least squares", INK, "x")
        return Panel(
            self.key,
            axes(title, x, y, legend),
            over=[Lines([0, 0], y.span, MUTED, width=1), Points(best, self._rows, INK, shape="x")],
            description="Each weight beside its least-squares value",
        )

    def layers(self, t: int) -> list[Layer]:
        room = 100 * (np.abs(self._work.run.path[0]).max() + np.abs(self._best).max())
        w = np.clip(self._work.run.model(t).theta[self._shown], -room, room)
        ends = np.column_stack([0 * w, w]), np.column_stack([self._rows] * 2)
        return [Lines(*ends, ORANGE, width=14)]

    def hover(self, pointer: Pointer) -> Tip | None:
        j = self._shown[np.abs(self._rows - pointer.y).argmin()]
        now = self._work.run.model(pointer.step).theta[j]
        return Tip([self._work.terms[j], f"w = {num(now)}", f"Least squares: {num(self._best[j])}"])


class Degrees:
    """The least-squares model of each degree, marked on the training rows and the test rows."""

    key = "degrees"
    tools: tuple[Tool, ...] = (Tool("degree", "", (key,), "point"),)

    def __init__(self, work: Regression) -> None:
        self._chosen, self._costs = work.problem.degree, costs_by_degree(work)

    def panel(self) -> Panel:
        costs = np.array(self._costs)
        floor = (costs[0].max() or 1) / 1e4
        costs, degrees = np.maximum(costs, floor), np.arange(1, len(costs) + 1)
        span = span_of(np.log10(np.minimum(costs, floor * 1e8)), 0.08)
        looks = [Key("Training", BLUE), Key("Test", INK, "diamond")][: costs.shape[1]]
        band = [10.0**end for end in span]
        layers: list[Layer] = [Lines([self._chosen] * 2, band, tint(MARKER, 0.8), width=18)]
        for values, key in zip(costs.T, looks, strict=True):
            layers.append(Lines(degrees, values, key.colour))
            layers.append(Points(degrees, values, key.colour, shape=key.shape, outline=PAPER))
        title = "Least squares by degree" if len(looks) > 1 else "By degree: set a test share too"
        x, y = Axis("Degree", (0.4, MOST_DEGREE + 0.6)), Axis("J, without penalty", span, log=True)
        about = "The cost at each degree. Click to choose one."
        return Panel(self.key, axes(title, x, y, tuple(looks)), under=layers, description=about)

    def layers(self, t: int) -> list[Layer]:
        return []

    def _degree_at(self, x: float) -> int:
        return min(max(math.floor(x + 0.5), 1), len(self._costs))

    def hover(self, pointer: Pointer) -> Tip | None:
        degree = self._degree_at(pointer.x)
        costs = zip(("Training", "Test"), self._costs[degree - 1], strict=False)
        return Tip([f"Degree {degree}", *(f"{name} J = {num(cost)}" for name, cost in costs)])

    def edit(self, edit: Edit) -> Changes:
        return {"degree": self._degree_at(edit.points[-1][0])} if edit.points else {}


def costs_by_degree(work: Regression) -> list[list[float]]:
    """The training J, and any test J, from degree 1 for as far as is quick and possible."""
    ours, found, effort = work.problem, list[list[float]](), 0
    for degree in range(1, MOST_DEGREE + 1):
        try:
            scaled = standardises(work.settings, work.data, degree)
            problem = Problem(ours.x, ours.y, degree, ours.ridge, scaled)
            effort += problem.m * problem.n**2
            if found and effort > MOST_WORK:
                break
            found.append([rows.cost_of(problem.best) for rows in (ours, work.run.test) if rows])
        except InputError:  # too many weights, or powers too large
            break
    return found
