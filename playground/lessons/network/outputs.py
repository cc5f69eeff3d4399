"""The middle picture: what the network says about every point of the plane, under the data."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from core.arrays import Floats
from core.notation import num
from playground.charts.figures import Axis, Key, axes, series_keys, span_of
from playground.charts.surfaces import class_palette, decision_surface, signed_levels
from playground.charts.theme import (
    ACCENT,
    BLUE,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    SERIES,
    SHAPES,
    SIGNED,
    tint,
)
from playground.lessons.kit import plane
from playground.lessons.network.work import Work
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Raster
from playground.player.scene import Panel, Tip

SIDE = 40
_HEIGHTS = (
    ORANGE,
    tint(ORANGE, 0.66),
    tint(ORANGE, 0.33),
    PAPER,
    tint(BLUE, 0.33),
    tint(BLUE, 0.66),
    BLUE,
)


class Picture(ABC):
    test_shape = "circle-open"

    def __init__(self, work: Work, view: plane.Plane) -> None:
        self.work, self.view = work, view
        self.spans, self.y = view.spans, view.y
        self._is_test = work.is_test[view.shown]
        self._test_key = (Key("Test point", MUTED, self.test_shape),) if len(work.held_out) else ()

    @abstractmethod
    def panel(self, title: str = "") -> Panel:
        """A `title` stands in for the usual one."""

    @abstractmethod
    def layer(self, outputs: Floats) -> Layer:
        """From the (outputs, points) values on the lattice."""

    def raster(self, levels: Any) -> Raster:
        box = (*self.spans[0], *self.spans[1])
        return Raster(levels.reshape(SIDE, SIDE), box, SIGNED, ramp=True, smooth=True)

    def _title(self, whole: str, sliced: str) -> str:
        many = len(self.work.data.prepared.columns) > 2
        return f"{sliced} (other columns at their mean)" if many else whole

    def _panel(self, title: str, legend: tuple[Key, ...], over: list[Layer]) -> Panel:
        figure = self.view.figure(title, legend + self._test_key, zoom=False)
        return Panel(plane.KEY, figure, over=over, description="The data on the network's answers")

    def _points(self, colour: Any, group: Any, **look: Any) -> list[Layer]:
        x, look["size"] = self.view.x, self.view.size
        return [
            Points(x[some], self.y[some], colour, group=group[some], hollow=hollow, **look)
            for some, hollow in ((~self._is_test, False), (self._is_test, True))
        ]

    def hover(self, pointer: Pointer) -> Tip:
        work, found = self.work, pointer.nearest(self.view.x, self.y)
        if found is None:
            point = work.features.apply(self.view.fill(np.array([[pointer.x, pointer.y]])))
            lines = [f"At ({num(pointer.x, 3)}, {num(pointer.y, 3)})"]
        else:
            row = int(self.view.shown[found])
            answer = num(work.answers[row]) if work.units else work.output_names[work.answers[row]]
            point, lines = work.inputs[[row]], self.view.describe(row)
            lines.append(f"{work.data.target}: {answer}")
        if work.units:
            return Tip([*lines, f"Predicted: {num(work.predictions(pointer.step, point)[0])}"])
        chances = work.run.epoch(pointer.step).network.probabilities(point)[0]
        return Tip([*lines, *map("P({}) = {:.3f}".format, work.output_names, chances)])


class Decisions(Picture):
    def __init__(self, work: Work, view: plane.Plane) -> None:
        super().__init__(work, view)
        self._palette = class_palette(len(work.output_names))

    def panel(self, title: str = "") -> Panel:
        classes = self.work.answers[self.view.shown]
        points = self._points(SERIES, classes, shape=SHAPES, outline=PAPER)
        title = title or self._title("Decisions", "Decisions")
        return self._panel(title, series_keys(self.work.output_names), points)

    def layer(self, outputs: Floats) -> Layer:
        return decision_surface(outputs.T, *self.view.spans, self._palette)


class Heights(Picture):
    """A number as a colour, from orange at the lowest in the data to blue at the highest."""

    test_shape = "square-open"

    def __init__(self, work: Work, view: plane.Plane) -> None:
        super().__init__(work, view)
        self._low, self._high = work.answers.min(), work.answers.max()

    def signed(self, numbers: Floats) -> Floats:
        """From the user's units to −1 for the lowest and 1 for the highest."""
        return np.asarray((2 * numbers - self._low - self._high) / (self._high - self._low or 1))

    def panel(self, title: str = "") -> Panel:
        heights = self.signed(self.work.answers[self.view.shown])
        shades = np.rint((heights + 1) * (len(_HEIGHTS) - 1) / 2).astype(int)
        x, y, look = self.view.x, self.y, self.view.size
        shapes = self._is_test.astype(int) * len(_HEIGHTS) + shades
        marks = ["circle"] * len(_HEIGHTS) + ["square"] * len(_HEIGHTS)
        points: list[Layer] = [
            Points(x, y, colour, group=shapes, shape=marks, size=look, outline=outline)
            for colour, outline in ((PAPER, ""), (_HEIGHTS, tint(INK, 0.7)))
        ]
        legend = Key(num(self._low, 3), ORANGE), Key(num(self._high, 3), BLUE)
        title = title or self._title(f"Predicted {self.work.data.target}", "Predictions")
        return self._panel(title, legend, points)

    def layer(self, outputs: Floats) -> Layer:
        assert self.work.units
        return self.raster(signed_levels(self.signed(self.work.units.undo(outputs[0])), 1))


class FittedCurve(Heights):
    """With one input, the number to be predicted can have the other axis."""

    test_shape = Picture.test_shape

    def __init__(self, work: Work, view: plane.Plane) -> None:
        super().__init__(work, view)
        self.y = work.answers[view.shown]
        if not work.data.origin.on_plane:
            self.spans = view.spans[0], span_of(self.y, 0.15)
        self._across = np.interp(np.arange(SIDE) + 0.5, (0, SIDE), self.spans[0])

    def panel(self, title: str = "") -> Panel:
        data = self.work.data
        x, y = Axis(data.prepared.columns[0], self.spans[0]), Axis(data.target, self.spans[1])
        legend = (Key("Network", ACCENT, "line"), *self._test_key)
        figure = axes(title or "The fitted curve", x, y, legend, equal=data.origin.on_plane)
        points = self._points(MUTED, np.zeros(len(self.y), int))
        return Panel(plane.KEY, figure, over=points, description="The data and the fitted curve")

    def layer(self, outputs: Floats) -> Layer:
        assert self.work.units
        return Lines(self._across, self.work.units.undo(outputs[0, :SIDE]), ACCENT, width=3)


def picture_of(work: Work, view: plane.Plane) -> Picture:
    if not work.units:
        return Decisions(work, view)
    return FittedCurve(work, view) if view.flat else Heights(work, view)
