"""Backpropagation on screen: the diagram, beside the gradients or the falling error."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from core import InputError
from core.network.round_steps import Change, Check, Start, Working
from core.notation import num, sub
from core.run import Explanation, Reason
from playground.charts.curves import Curve, CurveChart
from playground.charts.theme import ACCENT
from playground.lessons.backprop import diagram
from playground.lessons.backprop.settings import LARGEST, MOST_EXAMPLES, PACES, Settings, flat
from playground.lessons.backprop.work import Work, script
from playground.lessons.kit.typed import typed_number
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Table, Tip

COLUMNS = ("Weight", "Old", "∂E/∂w", "Numerical", "New")


class BackpropScene(Scene):
    caption = "Click a weight, a bias, an input or a target to change it."

    def __init__(self, work: Work, settings: Settings) -> None:
        self._work, self._settings, self._rule = work, settings, work.rule
        self.runs, self.opening = [work.run], work.opening
        self._diagram = diagram.Diagram(work.rule, settings.digits)
        name = "ΣE over the examples" if len(work.rule.examples.x) > 1 else "E = Σe²/2"
        errors = Curve(work.run, "error", "Error", ACCENT)
        self._curve = CurveChart("error", "Error", "Round", name, [errors])
        self.speed, self.live = 1, not self._rule.detailed
        if not self._rule.detailed:
            self.unit, self.speeds, self.speed = "Round", (1, 3, 10, 60, 300, 1200), 60
        self.tools = (Tool("set", "", (diagram.KEY,), "point"),)
        self.actions = (
            *(Action(key, label, pressed=key == settings.pace) for key, label in PACES.items()),
            Action("shuffle", "New weights"),
        )

    def board(self) -> Board:
        network = self._diagram.panel("Network")
        wide = len(self._settings.layers) > 3
        if not self._rule.detailed:
            return Board([network, self._curve.panel()], columns=(16, 4) if wide else (13, 7))
        table = Panel("gradients", description="Each weight's gradient and update")
        return Board([network]) if wide else Board([network, table], columns=(5, 3))

    def frame(self, t: int) -> Frame:
        step = self._work.step(t)
        layers, ranges = {diagram.KEY: self._diagram.layers(step)}, {}
        if not self._rule.detailed:
            layers["error"], ranges["error"] = self._curve.at(t)
        tables = [gradients(step, self._settings.digits), self._examples(step)]
        return Frame(layers, ranges=ranges, tables=tables, status=self._status(step))

    def _status(self, step: Working) -> str:
        rows = len(self._rule.examples.x)
        status = f"Round {step.now.number:,}"
        status += f", example {step.now.row + 1} of {rows}." if rows > 1 else "."
        if isinstance(step, Check):
            status += f" The total error is now {num(step.error, self._settings.digits)}."
        return status

    def _examples(self, step: Working) -> Table:
        """The last column removes an example, and the last row adds one."""
        x, y = self._rule.examples
        network = step.now.after if isinstance(step, Check) else step.now.before
        outputs = network.values(x, y.shape[1]).T
        hidden = isinstance(step, Start) or not diagram.known_at(step).error
        rows = [
            [*map(num, given), "" if hidden else ", ".join(num(a, 3) for a in got), "Remove"]
            for given, got in zip(np.hstack([x, y]), outputs, strict=True)
        ]
        columns = [*self._columns(), "Outputs", "Edit"]
        rows.append([*[""] * (len(columns) - 1), "Add"])
        return Table("examples", "Examples", columns, rows, marked=[step.now.row], tool="example")

    def _columns(self) -> list[str]:
        inputs, *_, outputs = self._settings.layers
        return [*self._rule.wiring.names[:inputs], *(f"t{sub(k + 1)}" for k in range(outputs))]

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        return [("", self._work.step(t).written(self._settings.digits))]

    def outcome(self) -> Sequence[tuple[str, str]]:
        result = self._work.run.result
        if result.reason is Reason.LIMIT_REACHED and result.rounds < self._settings.rounds:
            return [("", f"{result.state}. Choose Whole rounds to go further.")]
        return super().outcome()

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel != diagram.KEY:
            return self._curve.hover(pointer)
        if spot := self._diagram.spot_at(pointer, self._work.step(pointer.step).now.row):
            value = num(self._work.numbers[spot.setting].flat[spot.place], 9)
            return Tip([f"{spot.name} starts at {value}", "Click to change it."])
        return None

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in PACES:
            return {"pace": edit.tool}
        if edit.tool == "shuffle":
            examples = {key: flat(self._work.numbers[key]) for key in ("inputs", "targets")}
            return {
                "weights": (),
                "biases": (),
                "seed": (self._settings.seed + 1) % 10**6,
                **examples,
            }
        if not (edit.done and edit.points):
            return {}
        if edit.tool == "example":
            return self._edit_example(edit, *map(int, edit.points[0]))
        spot = self._diagram.spot_at(edit.pointer(0), self._work.step(edit.step).now.row)
        return self._set(spot, edit) if spot else {}

    def _set(self, spot: diagram.Spot, edit: Edit) -> Changes:
        values = self._work.numbers[spot.setting].flatten()
        label = f"Starting {spot.name}" if spot.setting in ("weights", "biases") else spot.name
        values[spot.place] = typed_number(edit, label, values[spot.place], LARGEST)
        return {spot.setting: flat(values)}

    def _edit_example(self, edit: Edit, column: int, row: int) -> Changes:
        (x, y), names = self._rule.examples, self._columns()
        rows = list(range(len(x)))
        if row not in rows:
            rows.append(rows[-1])
        elif column > len(names):
            rows.remove(row)
        elif 0 <= column < x.shape[1]:
            return self._set(diagram.Spot(names[column], "inputs", row * x.shape[1] + column), edit)
        elif 0 <= column < len(names):
            place = row * y.shape[1] + column - x.shape[1]
            return self._set(diagram.Spot(names[column], "targets", place), edit)
        if not 0 < len(rows) <= MOST_EXAMPLES:
            raise InputError(
                f"There must be from 1 to {MOST_EXAMPLES} examples. Click a number to change it."
            )
        return {"inputs": flat(x[rows]), "targets": flat(y[rows])}

    def downloads(self) -> Sequence[Download]:
        def weights(t: int) -> pd.DataFrame:
            now = self._work.step(t).now
            rows = [
                (
                    k.name,
                    now.before.w[k.place],
                    now.found.gradient[k.place],
                    now.numerical(k),
                    now.after.w[k.place],
                )
                for k in self._rule.trained
            ]
            return pd.DataFrame(rows, columns=COLUMNS)

        return [Download("This round's weights (CSV)", "weights.csv", weights)]

    def script(self, t: int) -> str:
        return script(self._work, self._settings, t)


def gradients(step: Working, digits: int) -> Table:
    """Each weight's gradient by the chain rule and by nudging it, once it has been reached."""
    now, updated = step.now, diagram.known_at(step).updated
    rows = []
    for link in now.rule.trained:
        cells = [now.before.w[link.place]]
        if link in updated:
            cells += [now.found.gradient[link.place], now.numerical(link), now.after.w[link.place]]
        rows.append([link.name, *(num(cell, digits) for cell in cells), *[""] * (4 - len(cells))])
    table = Table("gradients", "Gradients", COLUMNS, rows)
    return replace(table, marked=[len(updated) - 1]) if isinstance(step, Change) else table
