"""A unit beside its line, its truth table and its mistakes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Ints
from core.notation import count, num, sub
from core.perceptron import Units
from core.perceptron.steps import RowStep
from core.run import Explanation
from playground.charts.figures import Axis, axes
from playground.charts.theme import ACCENT
from playground.lessons.kit import plane
from playground.lessons.kit.dials import turned
from playground.lessons.kit.drawings import Cells
from playground.lessons.perceptron import diagram
from playground.lessons.perceptron.settings import OWN_TABLE, WEIGHT, Settings
from playground.lessons.perceptron.spaces import Cubes, Scatter, Space, Square
from playground.lessons.perceptron.work import Work
from playground.player.gestures import Action, Edit, Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Table, Tip

TRUTH, EPOCHS = "truth", "epochs"


class PerceptronScene(Scene):
    speeds = (0.5, 1, 2, 5, 10, 30, 100, 1000)

    def __init__(self, work: Work, settings: Settings) -> None:
        self._work, self._k, self.runs = work, work.unit(settings), [work.run]
        x, targets, outputs = work.x, work.targets, work.targets.shape[1]
        self._names = [f"x{sub(i + 1)}" for i in range(x.shape[1])]
        self._outputs = [sub(k + 1) * (outputs > 1) for k in range(outputs)]
        self._view, self.speed = None, 1
        self.actions = [
            Action(f"show{k + 1}", f"y{name}", pressed=k == self._k)
            for k, name in enumerate(self._outputs)
            if name
        ]
        self._space: Space
        if work.data:
            self._space = Scatter(work.data, settings, targets, self._k)
            self._view, self._names = self._space.view, list(work.data.prepared.columns)
            self.tools, self.speed = self._view.tools(classes=2), 30
            self.actions += self._view.actions()
        else:
            self._space = (Square if x.shape[1] <= 2 else Cubes)(x, targets, self._k)
            self.caption = "Press a target, t, to change it. Press or drag a weight to set it."
        self._diagram = diagram.Diagram(self._names, self._k)

    def board(self) -> Board:
        panels = [self._diagram.panel(), self._space.panel()]
        if self._view:
            areas, columns = ["unit plane", "epochs plane"], [2.0, 3]
        else:
            panels.append(Panel(TRUTH, description="The truth table"))
            areas, columns = ["unit plane truth", "unit plane epochs"], [3.4, 3.5, 3.1]
        if learned := self._work.learned:
            epochs, most = len(learned.mistakes), max(learned.mistakes.max(), 4)
            x, y = (
                Axis("Epoch", (0.5, max(epochs, 5) + 0.5)),
                Axis("Mistakes", (-most / 9, most * 1.15)),
            )
            panels.append(Panel(EPOCHS, axes("", x, y), description="Mistakes in each epoch"))
            rows = (2, 1) if self._view or len(self._work.x) > 4 else (1, 1)
            return Board(panels, areas=areas, columns=columns, rows=rows)
        return Board(panels, columns=columns)

    def frame(self, t: int) -> Frame:
        work, step, learned = self._work, self._work.step(t), self._work.learned
        marked = [step.row] if isinstance(step, RowStep) else []
        space = self._space.border(step.units)
        layers = {diagram.KEY: self._diagram.layers(step), plane.KEY: space}
        if learned:
            layers[EPOCHS] = _mistakes(learned.mistakes[: t // len(work.x)])
            stuck = t >= learned.steps - 1 and learned.obstacle
            if stuck and stuck[0] == self._k:
                space += self._space.proof(stuck[1])
        space += map(self._space.ring, marked)
        right = step.units.rows_right(work.x, work.targets)
        return Frame(
            layers,
            tables=[] if self._view else [self._truth_table(step.units, marked)],
            status=f"The weights now get {right:,} of {count(len(work.x), 'row')} right.",
        )

    def _truth_table(self, units: Units, marked: list[int]) -> Table:
        x, targets = self._work.x, self._work.targets
        z = units.net(x)
        y, right = units.activate(z), (z > 0) == targets
        k, name = self._k, self._outputs[self._k]
        rows = [
            [
                *map(num, [*x[n], *targets[n]]),
                num(z[n, k], 3),
                f"{num(round(y[n, k], 2))}\N{NO-BREAK SPACE}{'✓' if right[n, k] else '✗'}",
            ]
            for n in range(len(x))
        ]
        columns = [*self._names, *(f"t{name}" for name in self._outputs), f"z{name}", f"y{name}"]
        title = "Truth table, with the weights now"
        return Table(TRUTH, title, columns, rows, marked=marked, tool="target")

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        return [("", self._work.step(t).explain_unit(self._k))]

    def tables(self) -> Sequence[Table]:
        if not self._work.learned:
            return []
        units = self._work.learned.units
        columns, values = [f"y{o}" for o in self._outputs], np.c_[units.weights, units.biases]
        if (data := self._work.data) and (data.prepared.x != data.prepared.z).any():
            weights = units.weights / data.prepared.scaling.spread
            biases = units.biases - weights @ data.prepared.scaling.centre
            values = np.r_[np.c_[weights, biases], values]
            columns = [f"{y}, {how}" for how in ("your units", "standardised") for y in columns]
        rows = [
            [name, *(num(value, 6) for value in row)]
            for name, row in zip([*self._names, "bias"], values.T, strict=True)
        ]
        return [Table("final", "Final weights", ["Input", *columns], rows)]

    def hover(self, pointer: Pointer) -> Tip | None:
        work = self._work
        if pointer.panel == diagram.KEY:
            return Tip([self._diagram.name_at(pointer.y), "Press or drag its number to set it."])
        if pointer.panel == EPOCHS and work.learned:
            epoch = round(pointer.x)
            if not 1 <= epoch <= min(pointer.step // len(work.x), len(work.learned.mistakes)):
                return None
            return Tip([f"Epoch {epoch}: {count(work.learned.mistakes[epoch - 1], 'mistake')}"])
        x, y = self._space.places.T
        if (row := pointer.nearest(x, y, within=18)) is None:
            return None
        units = work.step(pointer.step).units
        z = units.net(work.x[row])[0]
        about = self._view.describe(row) if self._view else [f"Row {row + 1}"]
        values = f"z = {num(z[self._k])}, y = {num(units.activate(z)[self._k])}"
        return Tip([*about, values, f"Target {work.targets[row, self._k]}"])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool.startswith("show"):
            return {"shown": edit.tool.removeprefix("show")}
        if edit.tool == "dial":
            return self._turn_dial(edit)
        if self._view:
            return self._view.edit(edit)
        return self._flip_target(edit) if edit.tool == "target" and edit.points else {}

    def _turn_dial(self, edit: Edit) -> Changes:
        """The weights on screen, with one changed, become the starting weights."""
        units = self._work.step(edit.step).units
        weights, bias = (
            np.clip(values, WEIGHT.low, WEIGHT.high).round(6)
            for values in (units.weights, units.biases)
        )
        if 0 <= edit.index < self._diagram.inputs:
            at = self._k, edit.index
            weights[at] = turned(weights[at], edit, f"Weight w{sub(edit.index + 1)}", WEIGHT)
        else:
            bias[self._k] = turned(bias[self._k], edit, "Bias b", WEIGHT)
        return {"weights": tuple(weights.ravel()), "bias": tuple(bias)}

    def _flip_target(self, edit: Edit) -> Changes:
        targets, inputs = self._work.targets.copy(), self._work.x.shape[1]
        column, row = round(edit.points[0][0]) - inputs, round(edit.points[0][1])
        if not (0 <= column < targets.shape[1] and 0 <= row < len(targets)):
            return {}
        targets[row, column] ^= 1
        size = {"inputs": inputs, "outputs": targets.shape[1]}
        return {"data": OWN_TABLE, "targets": Cells.of(targets), **size}

    def downloads(self) -> Sequence[Download]:
        def rows(_: int) -> Any:
            import pandas as pd

            work = self._work
            fired = work.run.result.units.predict(work.x)
            results = {f"y{k + 1}": column for k, column in enumerate(fired.T)}
            if work.data:
                return work.data.with_results(results)
            given = {f"x{i + 1}": column.astype(int) for i, column in enumerate(work.x.T)}
            wanted = {f"t{k + 1}": column for k, column in enumerate(work.targets.T)}
            return pd.DataFrame(given | wanted | results)

        return [Download("Outputs (CSV)", "outputs.csv", rows)]

    def script(self, t: int) -> str:
        return self._work.script()


def _mistakes(counts: Ints) -> list[Layer]:
    epochs = np.arange(1, len(counts) + 1)
    size = 9 if len(counts) <= 30 else 4
    return [Lines(epochs, counts, ACCENT), Points(epochs, counts, ACCENT, size=size)]
