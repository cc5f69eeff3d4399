"""One query, which can be dragged, and how each method decides about it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.classes import NO_CLASS, Classifier
from core.classification import Scaled
from core.classification.vote_steps import Ask, Measure, some
from core.logistic import Iteration
from core.notation import percent
from core.run import Explanation
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Key
from playground.charts.theme import ACCENT, INK, PAPER
from playground.lessons.classification.features import write_query
from playground.lessons.classification.marks import Marks
from playground.lessons.classification.planes import LABELS, PlaneScene
from playground.lessons.classification.query_tables import step_table
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.space import snapped
from playground.lessons.classification.work import Work
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Points
from playground.player.scene import Board, Changes, Download, Frame, Panel, Tip

QUERY = "query"


class QueryScene(PlaneScene):
    speed: float = 1

    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self._marks = marks = Marks(work, self.space)
        self.tools = self.tools or [Tool(QUERY, "", self.keys, "point")]
        self._trains = [side.method.name == "logistic" for side in work.sides]
        self._scaling, self._cost = self.problem.data.prepared.scaling, None
        if any(self._trains):
            self.speeds = (1, 3, 10, 30, 100, 300, 1000)
            self.speed = 30 if settings.steps <= 1000 else 300
        if self._trains == [True]:
            self.unit, cost = "Iteration", Curve(work.runs[0], "cost", "J", ACCENT)
            self._cost = CurveChart("cost", "Cost", "Iteration", "Cross-entropy, J", [cost], 50)
        spans = zip((marks.x, marks.y), self.space.spans, strict=True)
        if not all(low <= at <= high for at, (low, high) in spans):
            self.caption = f"The query is off the picture. {self.caption}"

    def board(self) -> Board:
        x, y = self._marks.x, self._marks.y
        star = Points([x], [y], INK, shape="star", size=20, outline=PAPER, handle=QUERY)
        planes = self.planes([self.space.points(), star], [Key("Query", INK, "star")])
        if len(planes) == 2:
            return Board(planes)
        beside = self._cost.panel() if self._cost else Panel("working0", description="The working")
        return Board([*planes, beside], columns=(3, 2))

    def frame(self, t: int) -> Frame:
        steps = [run.at(t) for run in self.runs]
        layers = {key: self._marks.layers(i, steps[i]) for i, key in enumerate(self.keys)}
        names = self.names or [""]
        tables = [step_table(f"working{i}", s, self.work, names[i]) for i, s in enumerate(steps)]
        if self._cost is None:
            status = "Step on to see how the query is classed."
            return Frame(layers, tables=tables, status=status)
        layers["cost"], ranges = self._cost.at(t)
        return Frame(layers, tables=tables, ranges={"cost": ranges}, status=self._chance(0, t))

    def model_at(self, side: int, t: int) -> Classifier:
        step, of = self.runs[side].at(t), self.work.sides[side]
        return Scaled(self._scaling, step.model) if isinstance(step, Iteration) else of.fitted

    def _chance(self, side: int, t: int) -> str:
        [shares], [winner] = self.model_at(side, t).decide(self.work.query[None])
        return (
            f"The query is classed as “{self.problem.names[winner]}” ({percent(shares[winner])})."
        )

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """The query is named in the table's own words and units."""
        if not all(isinstance(run.at(t), Ask) for run in self.runs):
            return super().explain(t)
        values = some(self.space.describe(self.work.query), most=5)
        return [("", Explanation(self.runs[0].at(t).explain().sentence, (values,)))]

    def outcome(self) -> Sequence[tuple[str, str]]:
        return [
            (name, f"{self._chance(i, self.runs[i].recorded)} {text}" if self._trains[i] else text)
            for i, (name, text) in enumerate(super().outcome())
        ]

    def hover(self, pointer: Pointer) -> Tip | None:
        if self._cost and pointer.panel == "cost":
            return self._cost.hover(pointer)
        return super().hover(pointer)

    def edit(self, edit: Edit) -> Changes:
        if edit.tool != QUERY or not edit.points:
            return super().edit(edit)
        moves = zip(self.space.axes, edit.points[-1], self.space.spans, edit.pixel, strict=False)
        places = {axis.name: snapped(axis, at, span, pixel) for axis, at, span, pixel in moves}
        return {"query": write_query(self.work.given | places, self.problem.features)}

    def downloads(self) -> Sequence[Download]:
        def results(t: int) -> Any:
            problem, columns = self.problem, {}
            for i in range(len(self.runs)):
                winners = self.model_at(i, t).decide(problem.x).winners
                names = np.array(problem.names)[winners]
                columns[self.headed("predicted")[i]] = np.where(winners == NO_CLASS, "", names)
                if isinstance(step := self.runs[i].at(1), Measure):
                    columns[self.headed("distance")[i]] = step.distances
            return problem.data.with_results(columns)

        return [Download("Predictions (CSV)", "predictions.csv", results)]

    def script(self, t: int) -> str:
        calls = [
            f"logistic_regression(data.z, labels, {method.rate}, {method.steps})"
            if method.name == "logistic"
            else f"classify({method!r}.fit(data.x, labels), query)"
            for method in (side.method for side in self.work.sides)
        ]
        return (
            "from core.classification import Method, classify\n"
            f"from core.logistic import logistic_regression\n\n{LABELS}"
            f"query = [{self.work.query.tolist()}]\n{self.assign(calls)}"
        )
