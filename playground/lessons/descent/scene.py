"""Walkers on a function, beside their heights and the lengths of their steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.descent import Walk
from core.descent.steps import Move, where
from core.notation import num
from core.run import Explanation
from core.sampling import sample_steps
from core.source import Source
from playground.charts import terrain
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Key
from playground.charts.theme import GREEN, INK, ORANGE, PINK, SHAPES
from playground.lessons.descent import ground
from playground.lessons.descent.settings import METHODS, VIEWS, Settings
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer, Lines
from playground.player.scene import Board, Changes, Frame, Scene, Tip

COLOURS = dict(zip(METHODS, (ORANGE, GREEN, PINK), strict=True))
TANGENT = 0.14
"""How far a tangent reaches each way, as a share of the picture's width."""


@dataclass(frozen=True)
class Race:
    options: dict[str, Any]
    """What `minimise` was called with, apart from the method."""
    walks: dict[str, Walk]
    """By method, with the chosen one first."""

    @property
    def walk(self) -> Walk:
        return next(iter(self.walks.values()))


class DescentScene(Scene):
    speeds = (0.5, 1, 2, 5, 10, 30, 100, 1000)
    tools = (Tool("start", "", (ground.KEY,), "point"),)

    def __init__(self, race: Race, settings: Settings) -> None:
        self._race, self._land = race, race.walk.land
        self.runs, racing = list(race.walks.values()), len(race.walks) > 1
        self.names = [METHODS[method] for method in race.walks] if racing else []
        longest = max(walk.recorded for walk in self.runs)
        self.speed = 2 if longest < 100 else 10 if longest < 400 else 30
        self._on_line = len(self._land.window) == 1
        self._solid = settings.view == "surface" and not self._on_line
        if not self._on_line:
            self.actions = [
                Action(k, label, pressed=k == settings.view) for k, label in VIEWS.items()
            ]
        how = "Click the curve" if self._on_line else "Click the contours"
        how = "Choose Contours, then click," if self._solid else how
        self.caption = f"α = {num(race.options['rate'])}. {how} to start somewhere else."
        self._charts = [
            self._chart("height", "Height", "f", from_zero=False),
            self._chart("length", "Length of each step", "Length", from_zero=True),
        ]

    def _chart(self, field: str, title: str, y_title: str, from_zero: bool) -> CurveChart:
        walks: dict[str, Any] = self._race.walks
        curves = [Curve(walk, field, METHODS[m], COLOURS[m]) for m, walk in walks.items()]
        return CurveChart(field, title, "Step", y_title, curves, from_zero=from_zero)

    def board(self) -> Board:
        walkers = tuple(
            Key(METHODS[method], COLOURS[method], shape)
            for method, shape in zip(self._race.walks, SHAPES, strict=False)
        )
        draw = ground.surface if self._solid else ground.curve if self._on_line else ground.contours
        main = draw(self._land, walkers)
        # The main picture's legend serves these too, and they have no room for their own.
        small = [replace(chart, curves=chart.curves[:1]).panel() for chart in self._charts]
        areas = [f"{main.key} {panel.key}" for panel in small]
        return Board([main, *small], areas=areas, columns=(2, 1), rows=(1, 1))

    def frame(self, t: int) -> Frame:
        layers, ranges, traces = {ground.KEY: list[Layer]()}, {}, []
        for nth, (method, walk) in enumerate(self._race.walks.items()):
            steps = sample_steps(walk.kept(t))
            x, y, heights = walk.path[steps, 0], walk.path[steps, -1], walk.heights[steps]
            if self._solid:
                traces.append(terrain.flying_trail(x, y, heights, COLOURS[method]))
            else:
                up = np.minimum(heights, 1e6) if self._on_line else y
                layers[ground.KEY] += terrain.trail(x, up, COLOURS[method], nth)
        layers = {} if self._solid else {ground.KEY: [*self._slope(t), *layers[ground.KEY]]}
        for chart in self._charts:
            layers[chart.key], ranges[chart.key] = chart.at(t)
        return Frame(
            layers,
            ranges=ranges,
            restyle={"surface": traces} if traces else {},
            status=self._status(t),
        )

    def _status(self, t: int) -> str:
        walk, now = self._race.walk, self._race.walk.kept(t)
        if not self.names:
            return f"Now {where(tuple(walk.path[now]))}, f = {num(walk.heights[now])}."
        walks = zip(self.names, self._race.walks.values(), strict=True)
        ended = [f"{name}: {w.result.headline()}" for name, w in walks if t >= w.result.steps]
        return " ".join(ended) or "All three are still moving."

    def _slope(self, t: int) -> list[Layer]:
        """The tangent at the first walker's feet or, on a map, the way straight down."""
        walk, t = self._race.walk, self._race.walk.kept(t)
        place, slope, (left, right) = walk.path[t], walk.slopes[t], self._land.window[0]
        reach, steepness = TANGENT * (right - left), float(np.linalg.norm(slope))
        if not left <= place[0] <= right:
            return []
        if self._on_line:
            run = np.array([-reach, reach])
            return [Lines(place + run, walk.heights[t] + slope * run, INK, width=2, dash=(6, 4))]
        if steepness < 0.01:
            return []
        tip = place - slope * reach / (1 + steepness)
        return [Lines([place[0], tip[0]], [place[1], tip[1]], INK, arrow=True)]

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """In a race, there is room only for the arithmetic of x, for the first still going."""
        if not self.names or t == 0:
            return [("", self._race.walk.at(t).explain())]
        told = list[tuple[str, Explanation]]()
        for name, walk in zip(self.names, self._race.walks.values(), strict=True):
            step = walk.at(t)
            if t >= walk.recorded or not isinstance(step, Move):
                continue
            formula = () if told else step.explain().formula[:2]
            told.append((name, Explanation(step.brief(), formula)))
        return told or [("", self._race.walk.at(t).explain())]

    def source(self, t: int) -> Source | None:
        going = [walk for walk in self.runs if t < walk.recorded] or self.runs
        return going[0].source(t)

    def outcome(self) -> Sequence[tuple[str, str]]:
        if not self.names:
            return super().outcome()
        return [(METHODS[m], walk.result.headline()) for m, walk in self._race.walks.items()]

    def hover(self, pointer: Pointer) -> Tip | None:
        for chart in self._charts:
            if pointer.panel == chart.key:
                return chart.hover(pointer)
        place = (pointer.x, pointer.y)[: len(self._land.window)]
        height = self._land.heights([place])[0]
        return Tip([f"f({', '.join(num(x, 3) for x in place)}) = {num(height)}"])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in VIEWS:
            return {"view": edit.tool}
        if not edit.points:
            return {}
        place = zip(edit.points[-1], self._land.window, strict=False)
        return {"start": tuple(round(float(np.clip(x, *span)), 2) for x, span in place)}

    def script(self, t: int) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._race.options.items())
        methods = list(self._race.walks)
        made = f"run = minimise({options}, method={methods[0]!r})"
        if self.names:
            made = f"runs = [minimise({options}, method=method) for method in {methods!r}]"
        return f"from core.descent import minimise\n\n{made}"
