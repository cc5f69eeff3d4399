"""From the settings and the data to the runs of whichever view is on show."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from core import InputError
from core.arrays import Floats, Ints
from core.classes import as_classes
from core.classification import Method, Scaled, classify, sweep
from core.classification.costs import scaling_costs
from core.evaluation import evaluate, held_out
from core.kernels import KERNELS
from core.logistic import logistic_regression
from core.neighbors import METRICS
from core.notation import num
from core.recorder import RecordedRun
from playground.lessons.classification.features import features_of, read_query, typical
from playground.lessons.classification.settings import NOTHING, Settings
from playground.lessons.kit.data import CLASS_NAMES, Data
from playground.lessons.kit.lesson import Inputs
from playground.player.scene import END

MOST_ROWS = 3000
MOST_COLUMNS = 300
MOST_PRODUCTS = 600_000_000
"""How much arithmetic one step of a run may need, as a step cannot be interrupted."""
RANK = 2


class Problem:
    """The data as the page uses it. It lasts for as long as the data does."""

    def __init__(self, data: Data) -> None:
        assert data.prepared.target is not None
        self.data, self.x = data, data.prepared.x
        if self.x.shape[1] > MOST_COLUMNS:
            raise InputError(
                f"These features make {self.x.shape[1]:,} columns. Choose at most {MOST_COLUMNS}."
            )
        self.labels = data.prepared.target.to_numpy()
        classes, self.codes = as_classes(self.labels, len(self.x))
        self.names = [str(name) for name in classes]
        drawn = data.origin.on_plane
        self.colours: Ints = np.array(
            [CLASS_NAMES.index(name) if drawn else i for i, name in enumerate(self.names)]
        )
        """Each class's place in SERIES. A drawn class keeps its pen's colour."""
        self.features = features_of(data.prepared)
        self.typical = typical(self.features, self.x)


@dataclass(frozen=True, eq=False)
class Side:
    """One of the methods on show. What is costly here is kept while the query is dragged."""

    method: Method
    problem: Problem
    maps: dict[Any, Any] = field(default_factory=dict)

    @cached_property
    def fitted(self) -> Scaled:
        return self.method.fit(self.problem.x, self.problem.labels)

    @cached_property
    def training(self) -> RecordedRun[Any]:
        z, method = self.problem.data.prepared.z, self.method
        return logistic_regression(z, self.problem.labels, method.rate, method.steps)

    def parts(self, swept: bool) -> list[str]:
        """The method's name, then its settings. One that is `swept` has no single value."""
        method = self.method
        if method.name == "knn":
            name = f"{'k' if swept else method.k}-NN"
            return [name, METRICS[method.metric].split()[0], *["weighted"] * method.weighted]
        if method.name == "kernel":
            width = [] if swept else [f"h = {num(method.bandwidth)}"]
            return [f"{KERNELS[method.kernel].title} kernel", *width]
        if method.name == "logistic":
            return ["Logistic", f"α = {num(method.rate)}"]
        return ["Diagonal Gaussians" if method.name == "diagonal" else "Full Gaussians"]


@dataclass(frozen=True, eq=False)
class Work:
    settings: Settings
    runs: list[RecordedRun[Any]]
    sides: list[Side] = field(default_factory=list)
    given: dict[str, float] = field(default_factory=dict)
    """The features of the query that the user has set."""
    note: str = ""
    opening: int = 0

    @property
    def problem(self) -> Problem:
        return self.sides[0].problem

    @cached_property
    def query(self) -> Floats:
        point = self.problem.typical.copy()
        for feature in self.problem.features:
            if feature.name in self.given:
                feature.put(point, self.given[feature.name])
        return point

    @cached_property
    def split(self) -> tuple[Ints, Ints]:
        return held_out(self.problem.codes, self.settings.test_share, self.settings.seed)


def start(inputs: Inputs[Settings]) -> Work:
    settings, before = inputs.settings, inputs.previous
    if settings.show == "cost":
        return Work(settings, scaling_costs(settings.seed))
    same_data = before and before.sides and before.problem.data is inputs.data
    problem = before.problem if same_data else Problem(inputs.data)
    dragged = (
        same_data
        and replace(before.settings, query=settings.query, across=settings.across, up=settings.up)
        == settings
    )
    sides = before.sides if dragged else [Side(m, problem) for m in _methods(settings, problem)]
    work, x, labels = Work(settings, [], sides), problem.x, problem.labels
    if settings.show == "query":
        return _asked(work, inputs.step if dragged else None)
    for side in sides:
        _check_affordable(side.method, problem, settings)
    if settings.show == "sweep":
        train, test = work.split
        rest = x[train], labels[train], (x[test], labels[test]), settings.most_k
        return replace(work, runs=[sweep(side.method, *rest) for side in sides])
    options = settings.scheme, settings.test_share, settings.seed
    return replace(work, runs=[evaluate(s.method, x, labels, *options) for s in sides], opening=END)


def _asked(work: Work, step_on_screen: int | None) -> Work:
    """A query that does not fit, perhaps left over from other data, gives way to a typical one."""
    try:
        work = replace(work, given=read_query(work.settings.query, work.problem.features))
    except InputError as cure:
        work = replace(work, note=f"The query does not fit, so a typical one is shown. {cure}")
    trains = [side.method.name == "logistic" for side in work.sides]
    runs = [
        side.training if training else classify(side.fitted, work.query[None])
        for side, training in zip(work.sides, trains, strict=True)
    ]
    if step_on_screen is None:
        return replace(work, runs=runs, opening=0 if all(trains) else END)
    # A query that is being dragged should show its neighbours.
    return replace(work, runs=runs, opening=max(step_on_screen, 0 if all(trains) else RANK))


def _methods(settings: Settings, problem: Problem) -> list[Method]:
    prepared, s = problem.data.prepared, settings
    shared: dict[str, Any] = {"standardise": prepared.standardised}
    if prepared.nominal.any():
        shared["sources"] = prepared.sources

    def method(name: str, second: bool) -> Method:
        own: dict[str, dict[str, Any]] = {
            "knn": {
                "k": s.k2 if second else s.k,
                "metric": s.metric2 if second else s.metric,
                "weighted": (s.votes2 if second else s.votes) == "weighted",
            },
            "kernel": {
                "bandwidth": s.bandwidth2 if second else s.bandwidth,
                "kernel": s.kernel2 if second else s.kernel,
            },
            "logistic": {"rate": s.rate2 if second else s.rate, "steps": s.steps},
        }
        return Method(name, **own.get(name, {}), **shared)

    others = [] if s.compare == NOTHING else [method(s.compare, s.compare == s.method)]
    return [method(s.method, False), *others]


def _check_affordable(method: Method, problem: Problem, settings: Settings) -> None:
    rows, columns = problem.x.shape
    in_one_step = settings.show == "sweep" or settings.scheme in ("holdout", "training")
    if method.name in ("knn", "kernel") and in_one_step and rows**2 * columns > MOST_PRODUCTS:
        raise InputError(
            f"Measuring between all {rows:,} rows at once would take too long. Choose features "
            f"that make at most {MOST_PRODUCTS // rows**2} columns, or use the 10-fold evaluation."
        )
    # An exponential costs about as much as twenty products.
    each = rows * (columns + 20) * max(len(problem.names) - 1, 1)
    refitted = method.name == "logistic" and settings.show == "evaluate"
    if refitted and method.steps * each > MOST_PRODUCTS:
        raise InputError(
            f"{method.steps:,} iterations for every test would take too long on this table. Under "
            f"More settings, lower Iterations to {MOST_PRODUCTS // each:,} or fewer."
        )
