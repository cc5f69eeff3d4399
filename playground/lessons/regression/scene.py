"""The fit, the cost's bowl and the falling cost, side by side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core import InputError
from core.arrays import Floats
from core.notation import num
from core.regression import Update
from core.run import Explanation
from playground.charts.curves import Curve, CurveChart
from playground.charts.theme import INK
from playground.lessons.kit import plane
from playground.lessons.kit.dials import dials
from playground.lessons.regression import tables
from playground.lessons.regression.bowl import Contours, Surface
from playground.lessons.regression.complexity import Degrees, Weights
from playground.lessons.regression.fit import RUN_COLOURS, FitChart, redrawn
from playground.lessons.regression.settings import RATES, VIEWS, Settings
from playground.lessons.regression.work import Regression, script
from playground.player.gestures import Action, Edit, NeedsText, Pointer
from playground.player.scene import Board, Changes, Download, Frame, Scene, Table, Tip

COST, RATE = "cost", "rate"
PACES = ((2, 30), (10, 500), (30, 3000), (100, 20_000), (1000, np.inf))
"""The opening speed, for runs of up to so many steps."""

_PEN, _ERASER = plane.drawing_tools(0)
DRAWING_TOOLS = (replace(_PEN, label="Add"), _ERASER)


class RegressionScene(Scene):
    speeds = (0.5, 1, 2, 5, 10, 30, 100, 1000, 10_000)

    def __init__(self, work: Regression, settings: Settings) -> None:
        self._work, self._settings = work, settings
        self.runs, self.names = work.runs, list(work.options)
        longest = max(run.recorded for run in work.runs)
        self.speed = next(speed for speed, most in PACES if longest < most)
        self._query, self._query_problem = self._read_query()
        self._fit, self._cost = FitChart(work, self._query), self._cost_chart()

        views = VIEWS if work.problem.n == 1 else {"flat": "Weights", "degrees": "Degrees"}
        view = settings.view if settings.view in views else "flat"
        flat = Contours if work.problem.n == 1 else Weights
        charts: dict[str, Any] = {"flat": flat, "bowl": Surface, "degrees": Degrees}
        self._middle: Contours | Weights | Degrees = charts[view](work)

        drawing = work.data.origin.on_plane
        self.tools = (*(DRAWING_TOOLS if drawing else ()), *self._middle.tools)
        self.actions = (
            *(Action(key, label, pressed=key == view) for key, label in views.items()),
            *([plane.CLEAR_POINTS] if drawing else []),
        )
        self.caption = " ".join([work.data.caption, *work.notes])

    def _read_query(self) -> tuple[Floats | None, str]:
        if not self._settings.predict.strip():
            return None, ""
        try:
            query = tables.read_query(self._settings.predict, self._work.data.prepared)
            for model in (self._work.run.result, self._work.problem.best):
                model.predict(query)
        except InputError as problem:
            return None, f"No prediction. {problem}"
        return query, ""

    def _cost_chart(self) -> CurveChart:
        runs: list[Any] = self._work.runs
        curves = [
            Curve(run, "cost", name or "Training", colour)
            for run, name, colour in zip(runs, self.names, RUN_COLOURS, strict=False)
        ]
        if len(self._work.test) and len(runs) == 1:
            curves.append(Curve(runs[0], "test_cost", "Test", INK, dashed=True))
        return CurveChart(COST, "J by step", "Step", "Cost, J", curves)

    def board(self) -> Board:
        panels = [self._fit.panel(), self._middle.panel(), self._cost.panel()]
        return Board(panels, columns=(5, 4.8, 3.5))

    def frame(self, t: int) -> Frame:
        middle = self._middle
        curves, (across, up) = self._cost.at(t)
        if len(self.runs) > 1:  # one run that explodes must not flatten the others
            first = float(self._work.problem.costs(self._work.run.path[0]))
            up = (0, min(up[1], 2 * first) or 1)
        label = f"α = {num(self._work.run.result.rate)}"
        curves.append(dials([0.7 * across[1]], [0.93 * up[1]], [label], RATE))
        working = tables.row_working(self._work, max(t, 1))
        return Frame(
            {plane.KEY: self._fit.layers(t), middle.key: middle.layers(t), COST: curves},
            ranges={COST: (across, up)},
            restyle={middle.key: middle.traces(t)} if isinstance(middle, Surface) else {},
            tables=[working] if working else [],
            status=self._status(t),
        )

    def _status(self, t: int) -> str:
        run, problem = self._work.run, self._work.problem
        if self._settings.predict.strip():
            return self._prediction(t)
        theta = run.model(t).theta
        status = f"J = {num(float(problem.costs(theta)))}."
        status += f" The least possible is {num(problem.least_cost)}."
        status = f"{self.names[0]}: {status}" if len(self.runs) > 1 else status
        return status + (f" Test J = {num(float(run.test.costs(theta)))}." if run.test else "")

    def _prediction(self, t: int) -> str:
        if self._query is None:
            return self._query_problem
        ours, best = (
            num(model.predict(self._query)[0], 6)
            for model in (self._work.run.model(t), self._work.problem.best)
        )
        x = self._work.problem.x
        outside = ((self._query < x.min(axis=0)) | (self._query > x.max(axis=0))).any()
        warning = " This is outside the data, so take care." if outside else ""
        return f"Prediction: ŷ = {ours}. Least squares predicts {best}.{warning}"

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """Runs that are compared share the box, so each shows only its updates."""
        if len(self.runs) == 1 or t == 0:
            return [("", self._work.run.at(t).explain())]
        told, last = [], t >= max(run.recorded for run in self.runs) - 1
        for name, run in zip(self.names, self._work.runs, strict=True):
            step = run.at(t)
            if t >= run.recorded or not isinstance(step, Update):
                if not last:  # where the outcome says the same
                    told.append((name, Explanation(run.result.headline())))
            else:
                roomy = len(self.runs) == 2 or not any(said.formula for _, said in told)
                told.append((name, Explanation(step.change(), step.updates() if roomy else ())))
        if last and len(told) > 2:  # three outcomes leave no room for the arithmetic
            return [(name, Explanation(said.sentence)) for name, said in told]
        return told or [("", self._work.run.at(t).explain())]

    def outcome(self) -> Sequence[tuple[str, str]]:
        runs = self._work.runs
        said = [run.result.headline() if len(runs) > 1 else run.result.summary() for run in runs]
        prediction = self._prediction(self._work.run.recorded)
        return [*zip(self.names, said, strict=True), *([("", prediction)] if prediction else [])]

    def tables(self) -> Sequence[Table]:
        return [tables.answers(self._work)]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == plane.KEY:
            return self._fit.hover(pointer)
        return (self._cost if pointer.panel == COST else self._middle).hover(pointer)

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in VIEWS:
            return {"view": edit.tool}
        if edit.tool == RATE:
            if edit.text is None:
                raise NeedsText("Learning rate, α", RATES.format(self._work.run.result.rate))
            return {"rate": edit.text.strip().replace(",", ".")}
        if edit.tool in [tool.key for tool in self._middle.tools]:
            assert not isinstance(self._middle, Weights)
            return self._middle.edit(edit)
        return redrawn(self._work, self._settings, edit)

    def downloads(self) -> Sequence[Download]:
        def predictions(t: int) -> Any:
            work, x = self._work, self._work.data.prepared.x
            is_test = np.isin(np.arange(len(x)), work.test)
            return work.data.with_results(
                {
                    "descent's prediction": work.run.result.predict(x),
                    "least-squares prediction": work.problem.best.predict(x),
                    "used for": np.where(is_test, "testing", "training"),
                }
            )

        return [Download("Predictions (CSV)", "predictions.csv", predictions)]

    def script(self, t: int) -> str:
        return script(self._work)
