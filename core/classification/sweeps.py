"""Trying a method's main setting at many values, and counting the errors at each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points, whole_number
from core.classes import Classifier, Decisions, as_classes, places_among
from core.classification.bayes import kernel_classifier
from core.classification.methods import Method
from core.logistic import logistic_regression
from core.neighbors import Neighbours
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

BANDWIDTHS = 25


class Examples(NamedTuple):
    x: Floats
    codes: Ints

    def wrong(self, decisions: Decisions) -> tuple[int, int]:
        """How many rows were decided wrongly, or not at all, and out of how many."""
        return int(np.count_nonzero(decisions.winners != self.codes)), len(self.codes)


@dataclass(frozen=True)
class Trial(Step):
    """One value of the setting called `symbol`. A method with nothing to tune has no symbol."""

    model: Classifier
    symbol: str
    setting: float
    train_error: float
    test_error: float
    counts: tuple[tuple[int, int], tuple[int, int]]

    def explain(self) -> Explanation:
        sentence = "A Gaussian is fitted in one go, with no setting to tune."
        if self.symbol == "k":
            sentence = f"k = {self.setting:.0f}: " + (
                "each training row is its own nearest neighbour, so only the test is fair."
                if self.setting == 1
                else "the more rows vote, the smoother the border."
            )
        elif self.symbol:
            sentence = f"h = {num(self.setting)}: the wider the bumps, the smoother the border."
        errors = (
            f"{name} error = {wrong:,} / {rows:,} = {wrong / rows:.1%}"
            for name, (wrong, rows) in zip(("training", "test"), self.counts, strict=True)
        )
        return Explanation(sentence, ("    ".join(errors),))


def trial(
    model: Classifier, symbol: str, setting: float, train: tuple[int, int], test: tuple[int, int]
) -> Trial:
    return Trial(model, symbol, setting, train[0] / train[1], test[0] / test[1], (train, test))


@dataclass(frozen=True)
class Tuned:
    trials: Sequence[Trial]
    reason: Reason = Reason.COMPLETED

    @property
    def best(self) -> Trial:
        """The trial with the fewest test errors or, of several, the smoothest."""
        return min(reversed(self.trials), key=lambda tried: tried.test_error)

    def summary(self) -> str:
        best = self.best
        error = f"{best.test_error:.1%} of {count(best.counts[1][1], 'row')}"
        if not best.symbol:
            return f"The test error is {error}."
        return f"The lowest test error is {error}, at {best.symbol} = {num(best.setting)}."


def every_k(
    model: Neighbours,
    train: Examples,
    test: Examples,
    most: int,
) -> Steps[Tuned]:
    """Find the neighbours once, then let more of them vote."""
    seen = model.every_k(train.x, most)
    unseen = model.every_k(test.x, most)
    trials = []
    for k in range(1, most + 1):
        model = replace(model, k=k)
        old = train.wrong(seen[k - 1])
        new = test.wrong(unseen[k - 1])
        trials.append(trial(model, "k", k, old, new))
        yield trials[-1]
    return Tuned(trials)


def every_bandwidth(
    kernel: str,
    y: NDArray[Any],
    train: Examples,
    test: Examples,
) -> Steps[Tuned]:
    """Widen the bumps, from spikes to broad hills."""
    trials = []
    for h in bandwidths(train.x):
        model = kernel_classifier(train.x, y, h, kernel)
        old = train.wrong(model.decide(train.x))
        new = test.wrong(model.decide(test.x))
        trials.append(trial(model, "h", h, old, new))
        yield trials[-1]
    return Tuned(trials)


def only_fit(
    model: Classifier,
    train: Examples,
    test: Examples,
) -> Steps[Tuned]:
    """Count the errors of a model with nothing to tune."""
    old = train.wrong(model.decide(train.x))
    new = test.wrong(model.decide(test.x))
    only = trial(model, "", 1, old, new)
    yield only
    return Tuned([only])


def bandwidths(x: Floats) -> list[float]:
    """Round values, from a fortieth of the rows' typical distance from their mean to twice it."""
    spread = float(np.clip(np.sqrt((x - x[0]).var(axis=0).sum()) or 1, 1e-90, 1e90))
    return [float(f"{h:.2g}") for h in np.geomspace(spread / 40, 2 * spread, BANDWIDTHS)]


def sweep(
    method: Method,
    x: ArrayLike,
    labels: ArrayLike,
    test: tuple[ArrayLike, ArrayLike],
    most_k: int = 50,
) -> RecordedRun[Any]:
    """Training and test errors for each k, each bandwidth or each iteration of descent.

    The models in the steps work on the columns as `method.scaling(x)` leaves them.

    >>> sweep(Method("knn"), [0, 1, 5], [*"aab"], test=([4], ["b"])).table()["test_error"].tolist()
    [0.0, 0.0, 1.0]
    """
    points = as_points(x)
    scaling, others = method.scaling(points), as_points(test[0], "The test rows", points.shape[1])
    classes, codes = as_classes(labels, len(points))
    train = Examples(scaling.apply(points), codes)
    held_out = Examples(
        as_points(scaling.apply(others)), places_among(classes, test[1], len(others))
    )
    if method.name == "logistic":
        return logistic_regression(
            train.x, labels, method.rate, method.steps, (held_out.x, test[1])
        )
    model = replace(method, k=1).fit(points, labels).model
    if isinstance(model, Neighbours):
        most = min(whole_number(most_k, "The largest k", 1), len(points))
        return record(every_k, model, train, held_out, most)
    if method.name == "kernel":
        return record(every_bandwidth, method.kernel, classes[codes], train, held_out)
    return record(only_fit, model, train, held_out)
