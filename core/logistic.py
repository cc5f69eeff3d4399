"""Logistic regression by batch gradient descent. More than two classes use the softmax."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from core.arrays import LARGEST, Floats, Ints, as_points, positive_number, whole_number
from core.classes import Classifier, Decisions, as_classes, places_among
from core.cross_entropy import cross_entropy
from core.notation import count, num, percent, term
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

FLAT = 1e-9
"""Descent has converged when no derivative is above this share of its column's size."""


@dataclass(frozen=True)
class Logistic(Classifier):
    """`theta` has a row (w₁, w₂, …, b) for each class or, with two, for the second alone."""

    classes: NDArray[Any]
    theta: Floats

    @property
    def weights(self) -> Floats:
        return self.theta[:, :-1]

    @property
    def intercepts(self) -> Floats:
        return self.theta[:, -1]

    def scores(self, queries: ArrayLike) -> Floats:
        """z = w·x + b for each query and class. Of two classes, the first always scores 0."""
        points = as_points(queries, "queries", self.weights.shape[1])
        z = np.zeros((len(self.classes), len(points)))
        z[-len(self.theta) :] = self.weights @ points.T + self.intercepts[:, None]
        return z.T

    def decide(self, queries: ArrayLike) -> Decisions:
        return Decisions.from_logs(self.scores(queries))


@dataclass(frozen=True)
class Iteration(Step):
    """The model after an update, and the gradient that led to it."""

    model: Logistic
    iteration: int
    cost: float
    train_error: float
    test_error: float
    rate: float
    gradient: Floats

    def explain(self) -> Explanation:
        cost = f"J = mean of −ln P(right class) = {num(self.cost)}"
        squash = "1 / (1 + e⁻ᶻ)" if len(self.model.theta) == 1 else "eᶻ / Σeᶻ"
        if not self.iteration:
            return Explanation(
                "Every weight starts at 0, so all the classes are equally likely everywhere.",
                (f"z = w·x + b, and P = {squash}", cost),
            )
        updates = [
            f"{name} = {num(new + self.rate * slope, 6)} − {num(self.rate)} × {term(slope)} = "
            f"{num(new, 6)}"
            for name, i in (("w₁", 0), ("b", -1))
            for new, slope in [(self.model.theta[-1, i], self.gradient[-1, i])]
        ]
        whose = f" For class “{self.model.classes[-1]}”:" if len(self.model.theta) > 1 else ""
        return Explanation(f"Move every weight downhill: w ← w − α·∂J/∂w.{whose}", (*updates, cost))


@dataclass(frozen=True)
class Fitted:
    model: Logistic
    last: Iteration
    overshot: bool
    reason: Reason

    def summary(self) -> str:
        state = (
            f"after {count(self.last.iteration, 'iteration')}: J = {num(self.last.cost)}, with "
            f"{percent(1 - self.last.train_error)} of the training rows right."
        )
        if self.reason is Reason.CONVERGED:
            return f"Converged {state}"
        if self.overshot or self.reason is Reason.DIVERGED:
            return f"Stopped {state} The updates overshoot: lower α, or standardise the columns."
        return f"Stopped {state} More iterations, or a larger α, may lower J further."


class Rows(NamedTuple):
    """Examples as a column each, ending in a 1 that multiplies b."""

    columns: Floats
    codes: Ints


class Watch:
    """Describes each iteration, and says when to stop."""

    def __init__(self, train: Rows, test: Rows | None, rate: float, steps: int) -> None:
        self._test, self._rate, self._steps = test, rate, steps
        self._taken, self._least, self._overshot = 0, math.inf, False
        self._flat, self._used = FLAT * np.abs(train.columns).max(axis=1), np.empty((0, 0))

    def report(self, model: Logistic, cost: float, error: float) -> Iteration:
        unseen = measure(model, self._test)[1] if self._test else 0.0
        self._last = Iteration(model, self._taken, cost, error, unseen, self._rate, self._used)
        self._overshot |= cost > self._least * (1 + FLAT)
        self._least = min(cost, self._least)
        return self._last

    def stop(self, gradient: Floats, theta: Floats) -> Fitted | None:
        self._taken, self._used = self._taken + 1, gradient
        flat, finite = _check(gradient, self._flat, theta)
        if finite and not flat and self._taken <= self._steps:
            return None
        reason = Reason.CONVERGED if flat else Reason.LIMIT_REACHED if finite else Reason.DIVERGED
        return Fitted(self._last.model, self._last, self._overshot, reason)


def descend(
    model: Logistic,
    train: Rows,
    rate: float,
    make_watch: Callable[[], Watch],
) -> Steps[Fitted]:
    """Move the weights against the gradient of the cost."""
    watch = make_watch()
    while True:
        cost, error, gradient = measure(model, train)
        yield watch.report(model, cost, error)
        theta = model.theta - rate * gradient
        if ending := watch.stop(gradient, theta):
            return ending
        model = Logistic(model.classes, theta)


def measure(model: Logistic, rows: Rows) -> tuple[float, float, Floats]:
    """The cost J, the share of rows that are wrong, and ∂J/∂θ = mean of (P − y) x."""
    return cross_entropy(model.theta, rows.columns, rows.codes, len(model.classes))


def logistic_regression(
    x: ArrayLike,
    labels: ArrayLike,
    rate: float = 0.1,
    steps: int = 1000,
    test: tuple[ArrayLike, ArrayLike] | None = None,
) -> RecordedRun[Fitted]:
    """Descent from zero. `test` holds rows and labels that are scored but never learned from.

    >>> logistic_regression([1, 2, 5, 6], [*"aabb"]).result.model.predict([0, 9]).tolist()
    ['a', 'b']
    """
    points = as_points(x)
    classes, codes = as_classes(labels, len(points))
    train, held_out = _rows(points, codes), None
    if test is not None:
        others = as_points(test[0], "The test rows", points.shape[1])
        held_out = _rows(others, places_among(classes, test[1], len(others)))
    theta = np.zeros((1 if len(classes) == 2 else len(classes), points.shape[1] + 1))
    rate, steps = positive_number(rate, "The learning rate"), whole_number(steps, "steps")
    watch = partial(Watch, train, held_out, rate, steps)
    return record(descend, Logistic(classes, theta), train, rate, watch)


def _rows(points: Floats, codes: Ints) -> Rows:
    return Rows(np.ascontiguousarray(np.vstack([points.T, np.ones(len(points))])), codes)


@njit(cache=True, nogil=True)
def _check(gradient: Floats, flat: Floats, theta: Floats) -> tuple[bool, bool]:
    level = finite = True
    for c in range(len(theta)):
        for j in range(len(flat)):
            level &= abs(gradient[c, j]) <= flat[j]
            finite &= abs(theta[c, j]) < LARGEST
    return level, finite
