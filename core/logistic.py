"""Logistic regression by batch gradient descent. More than two classes use the softmax."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from core.arrays import LARGEST, Floats, Ints, as_points, positive_number, whole_number
from core.classes import Classifier, Decisions, as_classes, places_among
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

    def decide(self, queries: ArrayLike) -> Decisions:
        points = as_points(queries, "queries", self.weights.shape[1])
        z = np.zeros((len(self.classes), len(points)))
        z[-len(self.theta) :] = self.weights @ points.T + self.intercepts[:, None]
        return Decisions.from_logs(z.T)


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
            f"{name} = {num(new + self.rate * slope)} − {num(self.rate)} × {term(slope)} = "
            f"{num(new)}"
            for name, i in (("w₁", 0), ("b", -1))
            for new, slope in [(self.model.theta[-1, i], self.gradient[-1, i])]
        ]
        return Explanation(
            f"Move every weight downhill, w ← w − α·∂J/∂w. For {self.model.classes[-1]}:",
            ("    ".join(updates), cost),
        )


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


def descend(model: Logistic, train: Rows, test: Rows, rate: float, steps: int) -> Steps[Fitted]:
    """Move the weights against the gradient of the cost."""
    watch, used = Watch(train, steps), np.zeros_like(model.theta)
    while True:
        cost, error, gradient = measure(model, train)
        held_out = measure(model, test)[1]
        step = Iteration(model, watch.taken, cost, error, held_out, rate, used)
        yield step
        theta = model.theta - rate * gradient
        if reason := watch.stop(cost, gradient, theta):
            return Fitted(model, step, watch.overshot, reason)
        model, used = Logistic(model.classes, theta), gradient


class Watch:
    """Counts the updates, and says when to stop."""

    def __init__(self, train: Rows, steps: int) -> None:
        self.taken, self.overshot = 0, False
        self._steps, self._least = steps, math.inf
        self._flat = FLAT * np.abs(train.columns).max(axis=1)

    def stop(self, cost: float, gradient: Floats, theta: Floats) -> Reason | None:
        self.overshot |= cost > self._least * (1 + FLAT)
        self._least = min(cost, self._least)
        flat, finite = _check(gradient, self._flat, theta)
        if flat or not finite:
            return Reason.CONVERGED if flat else Reason.DIVERGED
        self.taken += 1
        return Reason.LIMIT_REACHED if self.taken > self._steps else None


def measure(model: Logistic, rows: Rows) -> tuple[float, float, Floats]:
    """The cost J, the share of rows that are wrong, and ∂J/∂θ = mean of (P − y) x."""
    if not len(rows.codes):
        return 0, 0, model.theta
    z, shortfall, wrong = _scores(model.theta, *rows, len(model.classes))
    gradient, logs = _slopes(np.exp(z, out=z), *rows, len(model.theta))
    return (shortfall + logs) / len(rows.codes), wrong / len(rows.codes), gradient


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
    held_out = _rows(points[:0], codes[:0])
    if test is not None:
        others = as_points(test[0], "The test rows", points.shape[1])
        held_out = _rows(others, places_among(classes, test[1], len(others)))
    theta = np.zeros((1 if len(classes) == 2 else len(classes), points.shape[1] + 1))
    rate, steps = positive_number(rate, "The learning rate"), whole_number(steps, "steps")
    return record(descend, Logistic(classes, theta), _rows(points, codes), held_out, rate, steps)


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


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _scores(theta: Floats, x: Floats, codes: Ints, classes: int) -> tuple[Floats, float, int]:
    """Each z less its row's largest, the total of the right classes' shortfall, and the errors."""
    m, first = len(codes), classes - len(theta)
    z, top, best = np.zeros((classes, m)), np.empty(m), np.empty(m, np.int64)
    for i in range(m):
        top[i], best[i] = -np.inf, 0
    for c in range(classes):
        for j in range(len(x) if c >= first else 0):
            weight = theta[c - first, j]
            for i in range(m):
                z[c, i] += weight * x[j, i]
        for i in range(m):
            best[i] += (c - best[i]) & -np.int64(z[c, i] > top[i])
            top[i] = max(top[i], z[c, i])
    shortfall, wrong = 0.0, 0
    for i in range(m):
        shortfall += top[i] - z[codes[i], i]
        wrong += best[i] != codes[i]
    for c in range(classes):
        for i in range(m):
            z[c, i] = max(z[c, i] - top[i], -200.0)  # exp is slow where its result is near 0
    return z, shortfall, wrong


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def _slopes(powers: Floats, x: Floats, codes: Ints, outputs: int) -> tuple[Floats, float]:
    """The gradient, and the total over the rows of ln Σeᶻ."""
    m, first = len(codes), len(powers) - outputs
    totals, gradient = np.zeros(m), np.empty((outputs, len(x)))
    for c in range(len(powers)):
        for i in range(m):
            totals[i] += powers[c, i]
    for c in range(first, len(powers)):
        for i in range(m):
            powers[c, i] = powers[c, i] / totals[i] - (codes[i] == c)
        for j in range(len(x)):
            slope = 0.0
            for i in range(m):
                slope += powers[c, i] * x[j, i]
            gradient[c - first, j] = slope / m
    logs = 0.0
    for start in range(0, m, 64):
        product = 1.0  # ln a + ln b = ln ab, so one logarithm serves many rows
        for total in totals[start : start + 64]:
            product *= total
        logs += math.log(product)
    return gradient, logs
