"""One unit as a diagram: inputs, weights, the sum and the output."""

from collections.abc import Sequence

import numpy as np

from core.notation import num, sub
from core.perceptron import Example, UnitStep
from core.perceptron.steps import RowStep
from playground.charts.figures import Axis, axes
from playground.charts.theme import INK, MARKER, MUTED, PAPER, WASH
from playground.lessons.kit.dials import dials, links
from playground.lessons.perceptron.settings import MOST_INPUTS
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel

KEY = "unit"
INPUT_X, DIAL_X, UNIT_X, OUTPUT_X = 1.0, 3.4, 7.2, 9.2


class Diagram:
    """The bias is drawn as the weight of an input that is always 1. It is the last dial."""

    def __init__(self, names: Sequence[str], unit: int) -> None:
        self._names, self._unit = names, unit
        self.inputs = min(len(names), MOST_INPUTS)
        reach = min(1, 0.4 + 0.2 * self.inputs)
        self._y = np.linspace(reach, -reach, self.inputs + 1)

    def panel(self) -> Panel:
        title = "The unit"
        if self.inputs < len(self._names):
            title += f" ({self.inputs} of {len(self._names)} inputs)"
        figure = axes(title, Axis("", (-0.6, 10)), Axis("", (-1.22, 1.22)))
        return Panel(KEY, figure, description="The unit's inputs, weights, bias and output")

    def name_at(self, y: float) -> str:
        i = int(np.abs(self._y - y).argmin())
        return "The bias, b" if i == self.inputs else f"The weight of {self._names[i]}"

    def layers(self, step: UnitStep) -> list[Layer]:
        """After an update, the signal is the one that the old weights gave."""
        k, n, y = self._unit, self.inputs, self._y
        now = np.r_[step.units.weights[k, :n], step.units.biases[k]]
        used = step.before if isinstance(step, Example) else step.units
        old = np.r_[used.weights[k, :n], used.biases[k]]
        symbols = [*(f"w{sub(i + 1)}" for i in range(n)), "b"]
        labels = [
            f"{symbol}: {num(was, 3)} → {num(value, 3)}"
            if was != value
            else f"{symbol} = {num(value, 3)}"
            for symbol, was, value in zip(symbols, old, now, strict=True)
        ]
        values, total, output, fires = [""] * n, "z", "", False
        if isinstance(step, RowStep):
            z = used.net(step.inputs)[0]
            values = [num(value, 2) for value in step.inputs[:n]]
            total, fires = f"z = {num(z[k], 2)}", z[k] > 0
            output = num(round(used.activate(z)[k], 2))
        left, ends = np.full(n + 1, INPUT_X), np.column_stack([y, 0 * y])
        along = (DIAL_X - INPUT_X) / (UNIT_X - INPUT_X)
        return [
            links(np.tile([INPUT_X, UNIT_X], (n + 1, 1)), ends, now),
            Lines([UNIT_X, OUTPUT_X], [0, 0], MUTED, arrow=True, inset=17),
            Points(left, y, WASH, size=34, outline=MUTED),
            Points([UNIT_X], [0], PAPER, size=66, outline=INK, outline_width=2),
            Points([OUTPUT_X], [0], MARKER if fires else WASH, size=34, outline=MUTED),
            Texts([*left, UNIT_X, OUTPUT_X], [*y, 0, 0], [*values, "1", total, output], INK),
            Texts(left[:n], y[:n], [f"x{sub(i + 1)}" for i in range(n)], MUTED, shift=(-29, 0)),
            Texts([OUTPUT_X], [0], ["y"], MUTED, shift=(0, -29)),
            Texts([UNIT_X], [0], ["sigmoid" if used.sigmoid else "step"], MUTED, shift=(0, 45)),
            dials(np.full(n + 1, DIAL_X), y * (1 - along), labels, "dial"),
        ]
