"""A chart of some of a run's numbers against its steps, which grows as the run plays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.arrays import Floats
from core.notation import num
from playground.charts.figures import Axis, Key, axes
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Panel, Span, Tip


class Plottable(Protocol):
    """A recorded run, or anything else that has a number for each step."""

    def curve(self, name: str, until: int) -> tuple[Floats, Floats]:
        """Some of the steps up to `until`, and the field `name` at each."""


@dataclass(frozen=True)
class Curve:
    """The field of a run's steps to plot."""

    run: Plottable
    field: str
    label: str
    colour: str
    dashed: bool = False


@dataclass(frozen=True)
class CurveChart:
    key: str
    title: str
    x_title: str
    y_title: str
    curves: Sequence[Curve]
    steps: int = 10
    """The x axis is at least this long."""
    from_zero: bool = True

    def panel(self) -> Panel:
        keys = tuple(Key(c.label, c.colour, "dash" if c.dashed else "line") for c in self.curves)
        x, y = Axis(self.x_title, (0, self.steps)), Axis(self.y_title, (0, 1))
        figure = axes(self.title, x, y, keys if len(keys) > 1 else ())
        return Panel(self.key, figure, description=f"{self.y_title} by {self.x_title}")

    def at(self, t: int) -> tuple[list[Layer], tuple[Span, Span]]:
        """The curves up to step `t`, and axis ranges that hold them."""
        layers: list[Layer] = []
        low, high = (0.0, 0.0) if self.from_zero else (math.inf, -math.inf)
        sent: dict[bytes, Floats] = {}
        for curve in self.curves:
            steps, values = curve.run.curve(curve.field, until=t)
            if len(steps):
                steps = sent.setdefault(steps.tobytes(), steps)  # one array is packed only once
                dash = (5, 4) if curve.dashed else ()
                layers.append(Lines(steps, values, curve.colour, width=2.5, dash=dash))
                layers.append(Points([steps.item(-1)], [values.item(-1)], curve.colour))
                low = min(low, values.item(values.argmin()))
                high = max(high, values.item(values.argmax()))
        right = self.steps if t <= self.steps else round_up(t)
        return layers, ((0, right * 1.03), _stepped_span(low, high) if low < high else _around(low))

    def hover(self, pointer: Pointer) -> Tip | None:
        lines = []
        for curve in self.curves:
            steps, values = curve.run.curve(curve.field, until=pointer.step)
            if len(steps):
                i = np.abs(steps - pointer.x).argmin()
                lines.append(
                    f"{curve.label} at {self.x_title.lower()} {steps[i]:,.0f}: {num(values[i])}"
                )
        return Tip(lines) if lines else None


def round_up(value: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * m for m in (1, 2, 5, 10, 20) if power * m >= value)


def _stepped_span(low: float, high: float) -> Span:
    notch = round_up(max((high - low) / 5, 1e-300))
    return math.floor(low / notch) * notch, (math.floor(high / notch + 0.1) + 1) * notch


def _around(value: float) -> Span:
    if not math.isfinite(value) or value == 0:
        return 0, 1
    return _stepped_span(value - abs(value) / 10, value + abs(value) / 10)
