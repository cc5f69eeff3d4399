"""What each step of the descent says about itself, and how it ended."""

from dataclasses import dataclass
from typing import NamedTuple

from core.notation import count, num, term
from core.regression.model import Model
from core.regression.problem import Problem
from core.run import Explanation, Reason, Step

DIGITS = 5
CLOSE = 0.01
"""J counts as near its least when it is within this share of the variation in y."""


@dataclass(frozen=True)
class Start(Step):
    marker = "theta"

    w: tuple[float, ...]
    b: float
    cost: float
    penalty: float
    m: int

    def explain(self) -> Explanation:
        if len(self.w) == 1:
            where = f"w = {num(self.w[0], DIGITS)} and b = {num(self.b, DIGITS)}"
            model = f"ŷ = f(x) = wx + b = {line(self.w[0], self.b)}"
        else:
            where = "the weights that were given" if any(self.w) or self.b else "every weight at 0"
            model = f"ŷ = f(x) = w·x + b, with {len(self.w)} weights in w"
        squares = f"{num(2 * self.m * (self.cost - self.penalty))} / {2 * self.m:,}"
        formula = "Σ(ŷ⁽ⁱ⁾ − y⁽ⁱ⁾)² / 2m"
        if self.penalty:
            formula, squares = f"{formula} + λΣw² / 2m", f"{squares} + {num(self.penalty)}"
        return Explanation(
            f"Start with {where}. The cost J says how badly this fits the "
            f"m = {count(self.m, 'example')}.",
            (model, f"J = {formula} = {squares} = {num(self.cost)}"),
        )


class Move(NamedTuple):
    """One parameter's update. `penalty` is the ridge term's part of its slope."""

    subscript: str
    """Empty for b, and for a weight that is the only one."""
    before: float
    slope: float
    penalty: float
    after: float


@dataclass(frozen=True)
class Update(Step):
    """Of several weights, `w` is the one that moved furthest."""

    marker = "rate"

    w: Move
    b: Move
    rate: float
    rows: int
    m: int
    simultaneous: bool
    cost_before: float
    cost: float

    def change(self) -> str:
        """What happened to J, with enough digits to show it."""
        for digits in range(4, 10):
            before, after = num(self.cost_before, digits), num(self.cost, digits)
            if before != after:
                verb = "falls" if self.cost < self.cost_before else "rises"
                return f"J {verb} from {before} to {after}."
        return f"J stays at {num(self.cost)}."

    def explain(self) -> Explanation:
        if not self.simultaneous:
            how = "Move w, and only then find b's slope."
        elif self.w.subscript:
            how = f"Every weight moves, w{self.w.subscript} the most."
        else:
            how = "Find both slopes, then move both."
        if self.rows < self.m:
            how = f"Using {self.rows:,} of the {self.m:,} examples. {how}"
        return Explanation(f"{how} {self.change()}", (*self.derivatives(), *self.updates()))

    def derivatives(self) -> tuple[str, str]:
        w, b, rows = self.w, self.b, self.rows
        over = "m" if rows == self.m else f"{rows:,}"
        formula = f"Σ(ŷ⁽ⁱ⁾ − y⁽ⁱ⁾)x{w.subscript}⁽ⁱ⁾ / {over}"
        numbers = f"{num((w.slope - w.penalty) * rows, DIGITS)} / {rows:,}"
        if w.penalty:
            formula, numbers = f"{formula} + λw{w.subscript}/m", f"{numbers} + {term(w.penalty)}"
        return (
            f"∂J/∂w{w.subscript} = {formula} = {numbers} = {num(w.slope, DIGITS)}",
            f"∂J/∂b = Σ(ŷ⁽ⁱ⁾ − y⁽ⁱ⁾) / {over} = {num(b.slope * rows, DIGITS)} / {rows:,} = "
            f"{num(b.slope, DIGITS)}",
        )

    def updates(self) -> tuple[str, ...]:
        return tuple(
            f"{name} = {num(move.before, DIGITS)} − {num(self.rate)} × "
            f"{term(move.slope, DIGITS)} = {num(move.after, DIGITS)}"
            for name, move in ((f"w{self.w.subscript}", self.w), ("b", self.b))
        )


@dataclass(frozen=True, eq=False)
class Fit(Model):
    """The model at which the descent stopped."""

    problem: Problem
    reason: Reason
    steps: int
    rate: float
    batch: int
    simultaneous: bool

    @property
    def cost(self) -> float:
        return float(self.problem.costs(self.theta))

    def headline(self) -> str:
        """How it ended, in one line."""
        steps = count(self.steps, "step")
        if self.reason is Reason.DIVERGED:
            if self.batch < self.problem.m:
                safe = num(self.problem.suited_rate(whole_table=False))
                return f"Diverged after {steps}: single batches overshoot. α = {safe} is safe."
            limit = num(self.problem.rate_limit(self.simultaneous), 6)
            if not self.simultaneous:
                return f"Diverged after {steps}: in this order, any α below {limit} is safe."
            return f"Diverged after {steps}: this data needs α below {limit}."
        ending = {
            Reason.CONVERGED: "Converged" if self._is_close() else "Stalled",
            Reason.TARGET_REACHED: "Reached an acceptable cost",
            Reason.LIMIT_REACHED: "Stopped at the limit",
        }
        return f"{ending[self.reason]} after {steps}, with J = {num(self.cost)}."

    def summary(self) -> str:
        if self.reason is Reason.DIVERGED:
            return f"{self.headline()} At α = {num(self.rate)} the overshoots grow, so lower it."
        found = f"ŷ = {line(self.weights[0], self.intercept, 7)}." if self.problem.n == 1 else ""
        least = f"Least squares gives J = {num(self.problem.least_cost)}."
        return " ".join(filter(None, [self.headline(), found, least, self._advice()]))

    def _is_close(self) -> bool:
        return self.cost - self.problem.least_cost <= CLOSE * self.problem.spread**2 / 2

    def _advice(self) -> str:
        if self.reason is Reason.TARGET_REACHED:
            return "Ask for a lower cost to go further."
        if self.batch < self.problem.m:
            close = self._is_close()
            return "A lower α would wander less." if close else "Try more epochs, or another α."
        if self.reason is Reason.CONVERGED and self._is_close():
            return ""
        limit = self.problem.rate_limit(self.simultaneous)
        if self.rate < limit / 10 and self.reason is Reason.LIMIT_REACHED:
            return f"Try a larger α, below {num(limit)}."
        if self.rate > limit * 0.99:
            return f"α is too near its limit of {num(limit)}, so lower it."
        if not self.problem.is_narrow:
            return "Allow more steps."
        cure = "add a ridge penalty" if self.terms.before else "standardise the columns"
        return f"The bowl is a long, narrow valley: {cure}."


def line(w: float, b: float, digits: int = DIGITS) -> str:
    """wx + b with its numbers.

    >>> line(2, -0.5)
    '2x − 0.5'
    """
    return f"{num(w, digits)}x {'−' if b < 0 else '+'} {num(abs(b), digits)}"
