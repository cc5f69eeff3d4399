"""One query, which can be dragged, and how each method decides about it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.classes import NO_CLASS, Classifier
from core.classification import Scaled
from core.classification.bayes import GaussianClassifier, KernelClassifier
from core.classification.density_steps import AddUp, Compare, Fit, Locate, Reach, Weigh
from core.classification.vote_steps import Ask, Measure, Rank, Vote, some
from core.logistic import Iteration
from core.neighbors import Neighbours
from core.notation import num, percent
from core.run import Explanation, Step
from playground.charts.curves import Curve, CurveChart
from playground.charts.ellipses import ellipse
from playground.charts.figures import Key
from playground.charts.theme import ACCENT, INK, PAPER, SERIES, tint
from playground.lessons.classification.features import write_query
from playground.lessons.classification.planes import LABELS, PlaneScene
from playground.lessons.classification.query_tables import step_table
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.space import snapped
from playground.lessons.classification.work import Work
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points, Raster, Texts
from playground.player.scene import Board, Changes, Download, Frame, Panel, Table, Tip

QUERY = "query"
SIDE, TRAINING_SIDE = 128, 56
MOST_SPOKES = 300


class QueryScene(PlaneScene):
    speed: float = 1

    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self._x, self._y = map(float, self.space.place(work.query))
        self.tools = self.tools or [Tool(QUERY, "", self.keys, "point")]
        self._trains = [side.method.name == "logistic" for side in work.sides]
        self._scaling, self._cost = self.problem.data.prepared.scaling, None
        if any(self._trains):
            self.speeds, self.speed = (1, 3, 10, 30, 100, 300, 1000), 30
        if self._trains == [True]:
            self.unit, cost = "Iteration", Curve(work.runs[0], "cost", "J", ACCENT)
            self._cost = CurveChart("cost", "Cost", "Iteration", "Cross-entropy, J", [cost], 50)
        spans = zip((self._x, self._y), self.space.spans, strict=True)
        if not all(low <= at <= high for at, (low, high) in spans):
            self.caption = f"The query is off the picture. {self.caption}"

    def board(self) -> Board:
        star = Points([self._x], [self._y], INK, shape="star", size=20, outline=PAPER, handle=QUERY)
        planes = self.planes([self.space.points(), star], [Key("Query", INK, "star")])
        if len(planes) == 2:
            return Board(planes)
        beside = self._cost.panel() if self._cost else Panel("working0", description="The working")
        return Board([*planes, beside], columns=(3, 2))

    def frame(self, t: int) -> Frame:
        steps = [run.at(t) for run in self.runs]
        layers = {key: self._layers(i, steps[i]) for i, key in enumerate(self.keys)}
        tables = [self._table(i, step) for i, step in enumerate(steps)]
        if self._cost is None:
            return Frame(layers, tables=tables)
        layers["cost"], ranges = self._cost.at(t)
        return Frame(layers, tables=tables, ranges={"cost": ranges}, status=self._chance(0, t))

    def _table(self, side: int, step: Step) -> Table:
        key, prefix = f"working{side}", ("Left: ", "Right: ")[side] if self.names else ""
        if not isinstance(step, Iteration):
            return step_table(key, step, self.work, prefix)
        model = step.model
        names = [*self.problem.data.prepared.columns[:12], "b"]
        rows = [
            [str(label), *map(num, np.r_[theta[:-1][:12], theta[-1]], [6] * len(names))]
            for label, theta in zip(model.classes[-len(model.theta) :], model.theta, strict=True)
        ]
        return Table(key, f"{prefix}Weights", ["Class", *names], rows)

    def model_at(self, side: int, t: int) -> Classifier:
        step, of = self.runs[side].at(t), self.work.sides[side]
        return Scaled(self._scaling, step.model) if isinstance(step, Iteration) else of.fitted

    def _chance(self, side: int, t: int) -> str:
        [shares], [winner] = self.model_at(side, t).decide(self.work.query[None])
        return (
            f"The query is classed as “{self.problem.names[winner]}” ({percent(shares[winner])})."
        )

    def _layers(self, side: int, step: Step) -> list[Layer]:
        space, of = self.space, self.work.sides[side]
        match step:
            case Iteration(model=model):
                return [space.map(Scaled(self._scaling, model), space.cells(TRAINING_SIDE, True))]
            case Measure() | Reach():
                return [self._spokes(np.arange(len(space.x))[:MOST_SPOKES], tint(INK, 0.18), 1)]
            case Rank(model=model, order=order, voters=voters, radius=radius):
                return self._neighbours(of.fitted, model, order[:voters], radius)
            case Vote(model=model, voters=voters, distances=distances):
                radius = distances[voters].max()
                marks = self._neighbours(of.fitted, model, voters, radius)
                return [self._map(side), *_unshaded(marks)]
            case Weigh(model=model):
                return self._weights(of.fitted, model)
            case AddUp(model=model):
                return [self._map(side), *_unshaded(self._weights(of.fitted, model))]
            case Fit(model=model):
                return self._gaussians(of.fitted, model)
            case Locate(model=model, distances=distances):
                return self._gaussians(of.fitted, model, distances)
            case Compare(model=model):
                return [self._map(side), *self._gaussians(of.fitted, model)]
        return []

    def _map(self, side: int) -> Raster:
        space, of = self.space, self.work.sides[side]
        if of.maps.get("key") != space.key:
            cells = space.cells(SIDE, quick=isinstance(of.fitted.model, GaussianClassifier))
            of.maps.update(map=space.map(of.fitted, cells), key=space.key)
        raster: Raster = of.maps["map"]
        return raster

    def _spokes(self, rows: Ints, colour: str, width: float) -> Lines:
        x, y = (
            np.column_stack([np.full(len(rows), at), places[rows]])
            for at, places in ((self._x, self.space.x), (self._y, self.space.y))
        )
        return Lines(x, y, colour, width=width)

    def _neighbours(
        self, fitted: Scaled, model: Neighbours, rows: Ints, radius: float
    ) -> list[Layer]:
        space, metric = self.space, model.index.metric
        query = metric.place(fitted.scale(self.work.query[None]))

        def distances(points: Floats) -> Floats:
            return np.asarray(metric.between(query, metric.place(fitted.scale(points)))[0])

        shape = space.outline(distances, radius) if metric.power else self._cross(distances, radius)
        return [*shape, self._spokes(rows[:MOST_SPOKES], tint(INK, 0.55), 1.2), space.rings(rows)]

    def _cross(self, distances: Any, radius: float) -> list[Layer]:
        """By Hamming distance, a number is near only where it is exactly the same."""
        space = self.space
        layers: list[Layer] = [space.cells_within(distances, radius)]
        if space.numeric and radius == 1:
            x = np.array([space.spans[0], [self._x] * 2])
            layers.append(Lines(x, np.array([[self._y] * 2, space.spans[1]]), INK, width=1.5))
        return layers

    def _weights(self, fitted: Scaled, model: KernelClassifier) -> list[Layer]:
        space, bump = self.space, model.densities[0]
        query = fitted.scale(self.work.query[None])
        weights = bump.kernel.profile(model.u_squared(query))
        rows = np.flatnonzero(weights > 0.02)
        halos = Points(
            space.x[rows],
            space.y[rows],
            [tint(colour, 0.4) for colour in SERIES],
            group=self.problem.colours[self.problem.codes[rows]],
            size=space.plane.size + 20 * np.sqrt(weights[rows]),
        )
        rim = space.outline(
            lambda points: np.linalg.norm(fitted.scale(points) - query, axis=1), bump.bandwidth
        )
        return [*rim, halos]

    def _gaussians(
        self, fitted: Scaled, model: GaussianClassifier, distances: Floats | None = None
    ) -> list[Layer]:
        """Each class's mean, and its ellipses at one and two standard deviations."""
        space, colours = self.space, self.problem.colours
        x, y = space.place(fitted.scaling.undo([g.mean for g in model.densities]))
        layers: list[Layer] = []
        if space.numeric:
            columns = [int(axis.columns[0]) for axis in space.axes]
            units = np.outer(*[fitted.scaling.spread[columns]] * 2)
            shadows = [g.covariance[np.ix_(columns, columns)] * units for g in model.densities]
            for radius, dash in ((1, ()), (2, (6, 4))):
                outlines = ellipse(np.c_[x, y], shadows, radius)
                layers.append(Lines(*outlines, SERIES, group=colours, dash=dash))
        if distances is not None:
            ends = np.c_[x * 0 + self._x, x], np.c_[y * 0 + self._y, y]
            labels = [num(distance, 3) for distance in distances]
            layers.append(Lines(*ends, INK, width=1.5))
            layers.append(Texts(ends[0].mean(1), ends[1].mean(1), labels, INK, background=PAPER))
        return [*layers, Points(x, y, SERIES, group=colours, shape="x", size=16, outline=INK)]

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
                columns[f"class by {self.titles[i]}"] = np.where(winners == NO_CLASS, "", names)
                if isinstance(step := self.runs[i].at(1), Measure):
                    columns[f"distance by {self.titles[i]}"] = step.distances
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


def _unshaded(layers: list[Layer]) -> list[Layer]:
    """Shaded cells would muddy the colours of a map beneath them."""
    return [layer for layer in layers if not isinstance(layer, Raster)]
