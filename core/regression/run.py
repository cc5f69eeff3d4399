"""Sets up a descent, and reads its path back as steps."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, positive_number, real_number, whole_number
from core.errors import InputError
from core.notation import sub
from core.regression import loop
from core.regression.model import LARGEST_TERM, Model, without_dust
from core.regression.problem import FEW_ROWS, Problem
from core.regression.steps import Fit, Move, Start, Update
from core.run import ColumnRun, Reason, Step
from core.sampling import sample_steps

MOST_KEPT = 6_000_000
"""Numbers in the path, and rows in the shuffled orders."""

MOST_WORK = 150_000_000
"""Steps times rows times weights. The loop cannot be interrupted, so it has to be short."""

EXPLOSION = 1e6
"""J has diverged once it is this many times what it was at the start, and at θ = 0."""

REASONS = {
    loop.GOING: Reason.LIMIT_REACHED,
    loop.CONVERGED: Reason.CONVERGED,
    loop.GOOD_ENOUGH: Reason.TARGET_REACHED,
    loop.DIVERGED: Reason.DIVERGED,
}


@dataclass(frozen=True)
class Schedule:
    """The rows to learn from, their order in each epoch, and how many make one step."""

    table: Floats
    orders: Ints
    size: int

    def batch(self, t: int) -> Ints:
        """The rows that step `t` used."""
        epoch, place = divmod(t - 1, math.ceil(len(self.table) / self.size))
        return self.orders[epoch % len(self.orders), place * self.size : (place + 1) * self.size]


class Descent(ColumnRun[Fit]):
    """Step t holds w and b after t updates. Costs and slopes are worked out when asked for."""

    def __init__(self, path: Floats, schedule: Schedule, fit: Fit, test: Problem | None) -> None:
        super().__init__(loop.descend, len(path), self._read_step, self._all_columns, fit)
        self.path, self.problem, self.test, self._schedule = path, fit.problem, test, schedule

    def model(self, t: int) -> Model:
        """The model at step `t`, or at the last step if the run is shorter."""
        return Model(self.problem.terms, self.path[self.kept(t)])

    def rows(self, t: int) -> Ints:
        """The examples from which step `t` found its slopes."""
        whole_table = self.result.batch == self.problem.m
        return np.arange(self.problem.m) if whole_table else self._schedule.batch(t)

    def curve(self, name: str, until: int) -> tuple[Floats, Floats]:
        """Some of the steps up to `until`, and the "cost" or the "test_cost" at each."""
        steps = sample_steps(self.kept(until))
        problem = self.test if name == "test_cost" and self.test else self.problem
        return steps.astype(float), problem.costs(self.path[steps])

    @cached_property
    def _subscripts(self) -> list[str]:
        n = self.problem.n
        return [sub(j + 1) if n > 1 else "" for j in range(n)] + [""]

    def _all_columns(self) -> dict[str, Any]:
        names = ["w"] if self.problem.n == 1 else [f"w{j + 1}" for j in range(self.problem.n)]
        columns = dict(zip([*names, "b"], self.path.T, strict=True))
        columns["cost"] = self.problem.costs(self.path)
        return columns | ({"test_cost": self.test.costs(self.path)} if self.test else {})

    def _read_step(self, t: int) -> Step:
        problem, fit, theta = self.problem, self.result, self.path[t]
        if t == 0:
            cost, penalty = float(problem.costs(theta)), float(theta**2 @ problem.decay) / 2
            return Start(tuple(theta[:-1].tolist()), float(theta[-1]), cost, penalty, problem.m)
        furthest = int(np.abs(theta - self.path[t - 1])[:-1].argmax())
        w, b = self._move(t, furthest), self._move(t, problem.n)
        before, after = problem.costs(self.path[t - 1 : t + 1]).tolist()
        rows = len(self.rows(t))
        return Update(w, b, fit.rate, rows, problem.m, fit.simultaneous, before, after)

    def _move(self, t: int, j: int) -> Move:
        before, after, decay = self.path[t - 1], self.path[t], self.problem.decay
        seen = before if self.result.simultaneous else np.append(after[:j], before[j:])
        table, rows, slopes = self._schedule.table, self._schedule.batch(t), np.empty_like(seen)
        loop.find_slopes(table, rows, (0, len(rows)), decay, seen, slopes)
        slope = without_dust(slopes[j], np.abs(table[rows, j] * table[rows, -1]).mean())
        numbers = before[j], slope, decay[j] * before[j], after[j]
        return Move(self._subscripts[j], *map(float, numbers))


def gradient_descent(
    x: ArrayLike,
    y: ArrayLike,
    rate: float | None = None,
    steps: int = 10_000,
    *,
    degree: int = 1,
    ridge: float = 0,
    standardise: bool = False,
    start: ArrayLike | None = None,
    batch: int | None = None,
    shuffle: bool = True,
    simultaneous: bool = True,
    tolerance: float = 1e-9,
    target: float | None = None,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    seed: int = 0,
) -> Descent:
    """Fit f(x) = w·x + b by walking down J, from zero or from `start` = (w₁ … wₙ, b).

    With no `rate`, one is chosen that cannot diverge. `batch` is the rows in each step: all of
    them by default, and 1 for stochastic descent. It stops early when J is down to `target`, or
    when every slope of the whole table is within `tolerance`, measured against the sizes of y and
    of its column. `test` is a pair (x, y) on which J is measured but nothing is learned.

    >>> run = gradient_descent([1, 2], [300, 500], rate=0.01)
    >>> run[1].updates()
    ('w = 0 − 0.01 × (−650) = 6.5', 'b = 0 − 0.01 × (−400) = 4')
    """
    problem = Problem(x, y, degree, ridge, standardise)
    batch = problem.m if batch is None else min(whole_number(batch, "The batch size", 1), problem.m)
    if rate is None:
        rate = problem.suited_rate(whole_table=batch == problem.m)
    rate, simultaneous = positive_number(rate, "The learning rate"), bool(simultaneous)
    most = affordable_steps(problem, batch, simultaneous)
    steps = whole_number(steps, "The number of steps", 0, most)
    target = -1.0 if target is None else real_number(target, "The acceptable cost")
    schedule = _schedule(problem, batch, steps, shuffle, whole_number(seed, "The seed"))
    path = np.empty((steps + 1, problem.n + 1))
    path[0] = _starting_point(start, problem.n)
    rules = _rules(problem, path[0], batch, real_number(tolerance, "The tolerance", 0, 1), target)

    plan = schedule.table, schedule.orders, schedule.size
    last, ending = loop.descend(*plan, rate, problem.decay, simultaneous, rules, path)

    last, reason = _verdict(problem, path[: last + 1], REASONS[ending], target)
    if reason is Reason.LIMIT_REACHED and batch == problem.m and simultaneous and last:
        before, after = problem.costs(path[last - 1 : last + 1])
        if after > before and rate > problem.rate_limit():
            reason = Reason.DIVERGED  # too slowly to have reached the ceiling yet
    path = path if last == steps else path[: last + 1].copy()
    fit = Fit(problem.terms, path[-1], problem, reason, last, rate, batch, simultaneous)
    return Descent(path, schedule, fit, _test_set(test, problem))


def affordable_steps(problem: Problem, batch: int, simultaneous: bool = True) -> int:
    """The most steps that one run may take."""
    if not isinstance(problem, Problem):
        raise InputError("There is no problem to size. Give Problem(x, y).")
    batch = whole_number(batch, "The batch size", 1)
    width, whole_table = problem.n + 1, batch >= problem.m
    rows = min(problem.m, max(FEW_ROWS, width + 1)) if whole_table else batch
    work = rows * width * (1 if simultaneous else width + 1)
    return min(MOST_WORK // work, MOST_KEPT // (width if whole_table else max(width, rows)))


def _schedule(problem: Problem, batch: int, steps: int, shuffle: bool, seed: int) -> Schedule:
    if batch == problem.m:
        return Schedule(problem.digest, np.arange(len(problem.digest))[None], len(problem.digest))
    orders = np.arange(problem.m)[None]
    if shuffle:
        orders = np.tile(orders, (steps // math.ceil(problem.m / batch) + 1, 1))
        np.random.default_rng(seed).permuted(orders, axis=1, out=orders)
    return Schedule(problem.table, orders, batch)


def _starting_point(start: ArrayLike | None, n: int) -> Floats:
    theta = np.zeros(n + 1) if start is None else as_points(start, "The start").ravel()
    if len(theta) != n + 1 or np.abs(theta).max() >= LARGEST_TERM:
        raise InputError(
            f"The start does not suit this model. Give {n + 1} numbers of ordinary size: "
            "each weight, and then b."
        )
    return theta


def _rules(
    problem: Problem, start: Floats, batch: int, tolerance: float, target: float
) -> loop.Rules:
    y = problem.y
    errors = problem.table[:, :-1] @ start - y if start.any() else y
    worst = max(errors @ errors, y @ y) / batch + start**2 @ problem.decay
    ceiling = float(EXPLOSION * worst / 2)
    if batch < problem.m:  # one batch cannot tell whether the whole table is fitted
        return loop.Rules(ceiling, -1.0, np.full(len(start), -1.0))
    sizes = np.sqrt(problem.curvature.diagonal()) * problem.spread
    return loop.Rules(ceiling, target, tolerance * sizes)


def _verdict(problem: Problem, path: Floats, reason: Reason, target: float) -> tuple[int, Reason]:
    """The last step worth keeping, and why."""
    last = len(path) - 1
    while not np.abs(path[last]).max() < 1e85:  # any more, and J would overflow
        last, reason = last - 1, Reason.DIVERGED
    if target >= 0 and reason is not Reason.TARGET_REACHED:
        reached = np.flatnonzero(problem.costs(path[: last + 1]) <= target)
        if len(reached):
            return int(reached[0]), Reason.TARGET_REACHED
    return last, reason


def _test_set(test: tuple[ArrayLike, ArrayLike] | None, problem: Problem) -> Problem | None:
    if test is None:
        return None
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise InputError("test is not a pair. Give test=(x, y), or leave it out.")
    x = as_points(test[0], "The test set", problem.x.shape[1])
    problem.terms.of(x)  # refuses values that are too large now, not while the run is shown
    return Problem(x, test[1], terms=problem.terms)
