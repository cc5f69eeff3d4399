"""The border and both errors, as k, the bandwidth or the training moves on."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
from core.classification import Scaled
from core.classification.sweeps import Trial, bandwidths
from core.logistic import Iteration
from core.neighbors import Neighbours
from core.notation import num
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, INK, MUTED
from playground.lessons.classification.borders import borders
from playground.lessons.classification.planes import LABELS, PlaneScene
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.work import Work
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Raster
from playground.player.scene import Board, Frame, Panel, Span, Tip

SIDE = 72
CELLS_AT_ONCE = 1000
TICK = 6
"""Every sixth bandwidth is named on the axis."""
CHARTS = ("errors", "errors2")
ERRORS = (("train_error", "Training", ACCENT, ()), ("test_error", "Test", INK, (5, 4)))
SETTINGS = {"knn": "Neighbours, k", "kernel": "Bandwidth, h", "logistic": "Iteration"}


class SweepScene(PlaneScene):
    speeds: Sequence[float] = (1, 2, 5, 10, 30, 100, 1000)

    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self._train, self._test = work.split
        self._methods = [side.method for side in work.sides]
        self._scalings = [m.scaling(self.problem.x[self._train]) for m in self._methods]
        self.speed = 30 if any(m.name == "logistic" for m in self._methods) else 5

    def _step(self, side: int, t: int) -> Trial | Iteration:
        step = self.runs[side].at(t)
        assert isinstance(step, Trial | Iteration)
        return step

    def model_at(self, side: int, t: int) -> Scaled:
        return Scaled(self._scalings[side], self._step(side, t).model)

    @cached_property
    def _most_k(self) -> int:
        return min(self.settings.most_k, len(self._train))

    @cached_property
    def _axes(self) -> list[Axis]:
        found = []
        for method, scaling in zip(self._methods, self._scalings, strict=True):
            title = SETTINGS.get(method.name, "Nothing to tune")
            if method.name == "kernel":
                named = bandwidths(scaling.apply(self.problem.x[self._train]))[::TICK]
                span = (-0.1, len(named) - 0.8)
                found.append(Axis(f"{title} (log scale)", span, ticks=tuple(map(num, named))))
            elif method.name in SETTINGS:
                last = self._most_k if method.name == "knn" else method.steps
                found.append(Axis(title, (0, last * 1.03)))
            else:
                found.append(Axis(title, (0, 2), ticks=("",), grid=False))
        return found

    def board(self) -> Board:
        rows = [self.space.points(self._train), self.space.points(self._test, hollow=True)]
        planes = self.planes(rows, [Key("Test point", MUTED, "circle-open")])
        legend = tuple(
            Key(name, colour, "dash" if dash else "line") for _, name, colour, dash in ERRORS
        )
        titles = self.names or ["Errors"]
        charts = [
            Panel(
                key,
                axes(title, x, Axis("Wrong (%)", (0, 50)), legend if i == len(planes) - 1 else ()),
                description=f"Training and test error by {x.title}",
            )
            for i, (key, title, x) in enumerate(zip(CHARTS, titles, self._axes, strict=False))
        ]
        if len(planes) == 1:
            return Board([*planes, *charts], columns=(1, 1))
        areas = [" ".join([*self.keys, key]) for key in CHARTS]
        return Board([*planes, *charts], areas=areas, columns=(5, 5, 4), rows=(6, 7))

    def frame(self, t: int) -> Frame:
        layers: dict[str, list[Layer]] = {}
        ranges: dict[str, tuple[Span, Span]] = {}
        for i, (key, chart) in enumerate(zip(self.keys, CHARTS, strict=False)):
            layers[key], layers[chart], top = (
                [self._map(i, t), *borders(self.space, self.model_at(i, t))],
                [],
                0.0,
            )
            for field, _, colour, dash in ERRORS:
                x, y = self._curve(i, field, t)
                layers[chart] += [
                    Lines(x, y, colour, width=2.5, dash=dash),
                    Points(x[-1:], y[-1:], colour),
                ]
                top = max(top, y.max())
            high = next(limit for limit in (30, 60, 100) if top <= limit)
            ranges[chart] = self._axes[i].span, (-high / 40, high * 1.03)
        names = [f"{name}: " for name in self.names] or [""]
        status = " ".join(name + self._status(i, t) for i, name in enumerate(names))
        return Frame(layers, ranges=ranges, status=status)

    def _status(self, side: int, t: int) -> str:
        step = self._step(side, t)
        if isinstance(step, Iteration) or not step.symbol:
            return f"{step.train_error:.1%} wrong in training, {step.test_error:.1%} in the test."
        errors, settings = (
            self.work.runs[side].curve(name, t)[1][::-1] for name in ("test_error", "setting")
        )
        best = f"{step.symbol} = {num(settings[errors.argmin()])}"
        return f"The lowest test error so far is {errors.min():.1%}, at {best}."

    def _curve(self, side: int, field: str, t: int) -> tuple[Floats, Floats]:
        """Places on the x axis, and percentages."""
        steps, errors = self.work.runs[side].curve(field, t)
        places = {"logistic": steps, "kernel": steps / TICK}
        return places.get(self._methods[side].name, steps + 1), errors * 100

    def _map(self, side: int, t: int) -> Raster:
        space, fitted = self.space, self.model_at(side, t)
        cells = space.cells(SIDE, quick=self._methods[side].name not in ("knn", "kernel"))
        if not isinstance(fitted.model, Neighbours):
            return space.map(fitted, cells)
        kept = self.work.sides[side].maps
        if kept.get("key") != space.key:
            points = fitted.scale(space.lattice(cells))
            kept.update(levels=self._every_k(fitted.model, points), key=space.key)
        return space.raster(kept["levels"][fitted.model.k - 1], cells)

    def _every_k(self, model: Neighbours, points: Floats) -> NDArray[np.uint8]:
        """The map for each k, from one search."""
        parts = np.array_split(points, len(points) // CELLS_AT_ONCE + 1)
        return np.hstack([[*map(self.space.levels, model.every_k(p, self._most_k))] for p in parts])

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel not in CHARTS[: len(self.keys)]:
            return super().hover(pointer)
        side = CHARTS.index(pointer.panel)
        curves = [self._curve(side, field, pointer.step) for field, *_ in ERRORS]
        i = np.abs(curves[0][0] - pointer.x).argmin()
        lines = [
            f"{about[1]}: {y[i]:.1f}% wrong" for about, (_, y) in zip(ERRORS, curves, strict=True)
        ]
        name, setting = self._methods[side].name, curves[0][0][i]
        if name == "kernel":
            setting = self.work.runs[side].curve("setting", pointer.step)[1][i]
        return Tip([f"{SETTINGS[name]}: {num(setting)}", *lines] if name in SETTINGS else lines)

    def script(self, t: int) -> str:
        s = self.settings
        calls = [
            f"sweep({m!r}, x[train], labels[train], unseen, {s.most_k})" for m in self._methods
        ]
        return (
            "from core.classification import Method, sweep\n"
            f"from core.prepare import split\n\n{LABELS}"
            f"train, test = split(len(labels), {s.test_share}, {s.seed}, labels)\n"
            f"x, unseen = data.x, (data.x[test], labels[test])\n{self.assign(calls)}"
        )
