"""The data, with the model's predictions and errors drawn on it."""

from dataclasses import replace

import numpy as np

from core import InputError
from core.arrays import Floats
from core.notation import num
from core.regression import Model
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, PINK, RED, tint
from playground.lessons.kit.data import MOST_DOTS
from playground.lessons.kit.drawings import Dots
from playground.lessons.kit.plane import KEY, PAD, Pad
from playground.lessons.regression.settings import Settings
from playground.lessons.regression.work import Regression
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Changes, Panel, Tip

RUN_COLOURS = (ORANGE, GREEN, PINK)
ERROR_COLOUR = tint(RED, 0.55)
POINT_COLOURS, POINT_SHAPES = (BLUE, INK), ("circle", "diamond")
"""For training rows, and then for test rows."""

MOST_ERROR_LINES = 120
MOST_MOVING = 500
"""With several columns the points themselves move, so each frame has to carry them."""


class FitChart:
    """y against x for one column. For several, the prediction ŷ against y."""

    def __init__(self, work: Regression, query: Floats | None) -> None:
        self._work, self._query, x = work, query, work.data.prepared.x
        self._single = x.shape[1] == 1
        order = np.random.default_rng(0).permutation(len(x))
        self._rows = np.sort(order[: MOST_DOTS if self._single else MOST_MOVING])
        self._x, self._y = x[self._rows], work.y[self._rows]
        self._is_test = np.isin(self._rows, work.test).astype(int)
        self._size = 10 if len(x) <= 100 else 7 if len(x) <= 600 else 5
        self._across = self._x[:, 0] if self._single else self._y
        heights = np.append(work.y, work.problem.best.predict(work.problem.x))
        if heights.min() > 0 and heights.max() < 100 * np.ptp(heights):
            heights = np.append(heights, 0)  # where a model that starts from zero is
        self._spans = span_of(x if self._single else work.y, 0.1), span_of(heights, 0.1)
        if work.data.origin.on_plane:
            self._spans = PAD, PAD
        elif query is not None and self._single:
            guess = work.problem.best.predict(query)
            self._spans = span_of(np.append(x, query), 0.1), span_of(np.append(heights, guess), 0.1)
        self._grid = np.linspace(*self._spans[0], 2 if work.problem.n == 1 else 160)

    def panel(self) -> Panel:
        work, has_test = self._work, len(self._work.test) > 0
        legend = [Key("Training", BLUE), Key("Test", INK, "diamond")] if has_test else []
        over: list[Layer] = []
        if self._single:
            titles = work.data.prepared.columns[0], work.data.target
            guide = Lines(self._grid, self._heights(work.problem.best), INK, width=1.5, dash=(5, 4))
            legend += [Key("Descent", ORANGE, "line")] if len(work.runs) == 1 else []
            legend += [Key("Least squares", INK, "dash")]
            if self._shows_errors and not has_test:
                legend.append(Key("Error", ERROR_COLOUR, "line"))
            over = [guide, self._points(self._y)]
        else:
            titles = f"Actual {work.data.target}", "Predicted, ŷ"
            over = [Lines(self._spans[0], self._spans[0], MUTED, width=1.5, dash=(5, 4))]
            legend += [Key("ŷ = y", MUTED, "dash")]
        title = "The fit" if self._single else "Predictions"
        if len(self._rows) < len(work.y):
            title += f" ({len(self._rows):,} rows drawn)"
        across, up = map(Axis, titles, self._spans)
        figure = axes(title, across, up, tuple(legend))
        return Panel(KEY, figure, over=over, description="The data and the model's predictions")

    @property
    def _shows_errors(self) -> bool:
        return len(self._rows) <= MOST_ERROR_LINES

    def _points(self, heights: Floats) -> Points:
        handle = "point" if self._work.data.origin.on_plane else ""
        return Points(
            *(self._across, heights, POINT_COLOURS),
            group=self._is_test,
            shape=POINT_SHAPES,
            size=self._size,
            outline=PAPER,
            handle=handle,
        )

    def _heights(self, model: Model, x: Floats | None = None) -> Floats:
        """Predictions, held near enough to the picture for a canvas to draw them."""
        low, high = self._spans[1]
        room = 1000 * (high - low)
        return np.clip(model.predict(self._grid if x is None else x), low - room, high + room)

    def layers(self, t: int) -> list[Layer]:
        run, layers = self._work.run, list[Layer]()
        predicted = self._heights(run.model(t), self._x)
        if self._shows_errors:
            ends = np.column_stack([self._across] * 2), np.column_stack([self._y, predicted])
            layers.append(Lines(*ends, ERROR_COLOUR, width=1.5))
        if self._single:
            for other, colour in list(zip(self._work.runs, RUN_COLOURS, strict=False))[::-1]:
                layers.append(Lines(self._grid, self._heights(other.model(t)), colour, width=3))
        else:
            layers.append(self._points(predicted))
        if 0 < t < run.recorded and run.result.batch < run.problem.m:
            used = np.isin(self._rows, self._work.training[run.rows(t)])
            heights = self._y if self._single else predicted
            layers.append(Points(self._across[used], heights[used], RED, size=20, hollow=True))
        if self._query is not None and self._single:
            x, y = self._query[0], self._heights(run.model(t), self._query)
            label = [f"ŷ = {num(run.model(t).predict(self._query)[0])}"]
            layers.append(Points(x, y, ORANGE, shape="star", size=20, outline=INK))
            layers.append(Texts(x, y, label, INK, align="right", shift=(-8, -18), background=PAPER))
        return layers

    def hover(self, pointer: Pointer) -> Tip | None:
        work, model = self._work, self._work.run.model(pointer.step)
        predicted = model.predict(self._x)
        i = pointer.nearest(self._across, self._y if self._single else predicted)
        if i is None:
            if not self._single:
                return None
            return Tip([f"f({num(pointer.x)}) = {num(model.predict([pointer.x])[0])}"])
        values = zip(work.data.prepared.columns[:5], self._x[i], strict=False)
        return Tip(
            [
                work.data.name_of(int(self._rows[i])) + (" (test)" if self._is_test[i] else ""),
                *(f"{name}: {num(value, 6)}" for name, value in values),
                f"y = {num(self._y[i], 6)}, ŷ = {num(predicted[i], 6)}",
                f"Error ŷ − y = {num(predicted[i] - self._y[i])}",
            ]
        )


def redrawn(work: Regression, settings: Settings, edit: Edit) -> Changes:
    """The drawing after a gesture. A point follows a drag, and a click on it deletes it."""
    if not work.data.origin.on_plane:
        return {}
    dots = np.column_stack([work.data.prepared.x, work.y, np.zeros(len(work.y))])
    if edit.tool == "point":
        if not edit.points or not 0 <= edit.index < len(dots):
            raise InputError("That point is no longer there. Try again.")
        dots[edit.index, :2] = np.clip(edit.points[-1], *PAD)
        dots = dots if len(edit.points) > 1 else np.delete(dots, edit.index, axis=0)
        edit = Edit("pen0")  # a stroke with no points leaves the drawing as it is
    return Pad(replace(settings, points=Dots.of(dots)), classes=0).edit(edit)
