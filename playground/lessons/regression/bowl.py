"""J(w, b) for a model with one weight, as contours or as a surface, with each run's path."""

import math
from typing import Any

import numpy as np

from core.arrays import Floats
from core.notation import num
from core.run import Reason
from core.sampling import sample_steps
from playground.charts import terrain
from playground.charts.curves import round_up
from playground.charts.ellipses import ellipse
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, INK, MUTED, ORANGE, PAPER, tint
from playground.lessons.regression.fit import RUN_COLOURS
from playground.lessons.regression.work import Regression
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Changes, Panel, Span, Tip

KEY = "bowl"
RINGS = np.array([0.1, 0.25, 0.45, 0.7, 1, 1.35, 1.75, 2.2, 2.7, 3.3])
"""The contours' distances from the bottom, where 1 passes through w = b = 0."""


class Contours:
    key = KEY
    tools: tuple[Tool, ...] = (Tool("start", "", (KEY,), "point"),)

    def __init__(self, work: Regression) -> None:
        self._work, self._problem = work, work.problem
        problem = work.problem
        bends = problem.curvature.diagonal()
        self._bends = np.where(bends > 0, bends, 1)
        # The picture does not depend on the start, so it stays still while that is dragged.
        self._depth = float(problem.costs(np.zeros(2))) - problem.least_cost
        self._depth = max(self._depth, problem.least_cost / 4) or 1.0
        reach = 1.25 * np.maximum(np.abs(problem.lowest), np.sqrt(2 * self._depth / self._bends))
        self._to_scale = bool(reach.max() < 3.5 * reach.min())
        reach = np.full(2, reach.max()) if self._to_scale else reach
        self._w, self._b = map(_window, problem.lowest, reach, work.run.path[0])

    def panel(self) -> Panel:
        problem, (w, b) = self._problem, self._problem.lowest
        # The sliver added makes a trough's parallel contours into very long ellipses.
        spread = np.linalg.inv(problem.curvature + 1e-8 * np.diag(self._bends))
        radii = RINGS * math.sqrt(2 * self._depth)
        x, y = ellipse(problem.lowest, spread, radii, corners=120)
        labelled = [2, 4, 6]
        levels = [num(problem.least_cost + radii[i] ** 2 / 2, 3) for i in labelled]
        side = -1 if b > 0 else 1  # away from a path that begins at 0
        label_b = b - side * radii[labelled] / math.sqrt(self._bends[1])
        inside = (self._b[0] < label_b) & (label_b < self._b[1])
        levels = [level if shown else "" for level, shown in zip(levels, inside, strict=True)]
        under: list[Layer] = [
            Lines(x, y, tint(ACCENT, 0.4), width=1, fill=tint(ACCENT, 0.045)),
            Texts([w] * 3, label_b, levels, MUTED, size=12, background=tint(PAPER, 0.75)),
        ]
        legend: tuple[Key, ...] = (Key("Least squares", INK, "x"),)
        legend += (Key("Path", ORANGE, "line"),) if len(self._work.runs) == 1 else ()
        figure = axes("Cost, J(w, b)", *self._axes(), legend, equal=self._to_scale)
        bottom = Points([w], [b], INK, shape="x", size=11)
        about = "Contours of the cost. Click to choose the start."
        return Panel(KEY, figure, under=under, over=[bottom], description=about)

    def _axes(self) -> tuple[Axis, Axis]:
        scaled = " (for standardised x)" if self._problem.terms.before else ""
        return Axis(f"w{scaled}", self._w, grid=False), Axis("b", self._b, grid=False)

    def _paths(self, t: int) -> list[tuple[Floats, str]]:
        return [
            (run.path[sample_steps(run.kept(t))], colour)
            for run, colour in zip(self._work.runs, RUN_COLOURS, strict=False)
        ]

    def layers(self, t: int) -> list[Layer]:
        dotted = len(self._work.runs) < 3  # three paths run too close together for dots
        trails = [
            terrain.trail(path[:, 0], path[:, 1], colour, nth, dotted)
            for nth, (path, colour) in enumerate(self._paths(t))
        ]
        # A path that diverges sweeps across the others, so it goes underneath.
        settles = [run.result.reason is not Reason.DIVERGED for run in self._work.runs]
        return [layer for nth in np.argsort(settles, kind="stable") for layer in trails[nth]]

    def hover(self, pointer: Pointer) -> Tip | None:
        cost = float(self._problem.costs(np.array([pointer.x, pointer.y])))
        return Tip([f"J({num(pointer.x, 3)}, {num(pointer.y, 3)}) = {num(cost)}"])

    def edit(self, edit: Edit) -> Changes:
        """The start, to the nearest round number that a pixel can tell apart."""
        if not edit.points:
            return {}
        notches = [10.0 ** math.floor(math.log10((high - low) / 200)) for low, high in self.spans]
        place = zip(edit.points[-1], notches, strict=True)
        return {"start": tuple(float(np.rint(value / notch)) * notch for value, notch in place)}

    @property
    def spans(self) -> tuple[Span, Span]:
        return self._w, self._b


class Surface(Contours):
    tools = ()
    key = "surface"

    def panel(self) -> Panel:
        heights = self._problem.costs(terrain.mesh(self._w, self._b))
        first = float(self._problem.costs(self._work.run.path[0]))
        top = max(self._problem.least_cost + 2.5 * self._depth, 1.1 * first)
        paths = tuple(map(Key, self._work.options, RUN_COLOURS))
        w, b, cost = Axis("w", self._w), Axis("b", self._b), Axis("J", (-0.15 * top, top))
        figure = terrain.surface("Cost, J(w, b): drag to turn", w, b, cost, heights, paths, 1.25)
        return Panel(self.key, figure, description="The cost as a bowl, with the path down it")

    def layers(self, t: int) -> list[Layer]:
        return []

    def traces(self, t: int) -> list[dict[str, Any]]:
        return [
            terrain.flying_trail(path[:, 0], path[:, 1], self._problem.costs(path), colour)
            for path, colour in self._paths(t)
        ]


def _window(middle: float, reach: float, start: float) -> Span:
    """Round limits about `middle`, widened if the start lies outside them."""
    notch = round_up(reach / 8)
    low, high = math.floor((middle - reach) / notch), math.ceil((middle + reach) / notch)
    if not low - 0.1 <= start / notch <= high + 0.1:
        low, high = min(low, math.floor(start / notch) - 1), max(high, math.ceil(start / notch) + 1)
    return low * notch, high * notch
