"""The steps of backpropagation by hand, each written out with its numbers."""

import math
from abc import abstractmethod
from dataclasses import dataclass

from core.network.model import Network
from core.network.rounds import NUDGE, Link, Round
from core.notation import count, num, sub, term
from core.run import Explanation, Reason, Step

_FUNCTIONS = {
    "sigmoid": "1 / (1 + e⁻ᶻ)",
    "tanh": "tanh z",
    "relu": "max(0, z)",
    "linear": "z",
}
SLOPES = {
    "sigmoid": "a(1 − a)",
    "tanh": "1 − a²",
    "relu": "1 if z > 0, else 0",
    "linear": "1",
}


@dataclass(frozen=True, eq=False)
class Working(Step):
    """A step of the round `now`."""

    now: Round
    round: int

    def explain(self) -> Explanation:
        return self.written(4)

    @abstractmethod
    def written(self, digits: int) -> Explanation:
        """The step, with its numbers to this many significant figures."""

    def _name(self, neuron: int | None) -> str:
        return "1" if neuron is None else self.now.rule.wiring.names[neuron]


@dataclass(frozen=True, eq=False)
class Start(Working):
    error: float

    def written(self, digits: int) -> Explanation:
        return Explanation(
            "In each round, an example's inputs pass forward to the outputs, the error passes "
            "back, and every weight moves a little to make the error smaller.",
            ("z = b + Σ w·a,   a = f(z),   E = Σ(a − t)²/2", "δ = ∂E/∂z,   w ← w − α·∂E/∂w"),
        )


@dataclass(frozen=True, eq=False)
class Forward(Working):
    neuron: int

    def written(self, digits: int) -> Explanation:
        now, j, wiring = self.now, self.neuron, self.now.rule.wiring
        products = "".join(
            f" + {term(now.before.w[link.place], digits)} × {term(now.signal(link), digits)}"
            for link in wiring.into(j)
        )
        name = self._name(j)
        return Explanation(
            f"Forward pass. Neuron {name} adds its weighted inputs to its bias, then applies its "
            "activation function to the sum z.",
            (
                f"z({name}) = {num(now.bias(j), digits)}{products} = {num(now.z(j), digits)}",
                f"a({name}) = {_FUNCTIONS[wiring.function(j)]} = {num(now.a[j], digits)}",
            ),
        )


@dataclass(frozen=True, eq=False)
class Error(Working):
    example_error: float

    def written(self, digits: int) -> Explanation:
        now = self.now
        squares = " + ".join(
            f"({num(now.a[j], digits)} − {term(now.target(j), digits)})²/2"
            for j in now.rule.wiring.layers[-1]
        )
        return Explanation(
            "The error compares each output a with its target t. Squaring makes every miss count "
            "as positive, and halving makes the derivative simply a − t.",
            (f"E = Σ(a − t)²/2 = {squares} = {num(self.example_error, digits)}",),
        )


@dataclass(frozen=True, eq=False)
class Delta(Working):
    neuron: int
    delta: float

    def written(self, digits: int) -> Explanation:
        now, j, name = self.now, self.neuron, self._name(self.neuron)
        if links := now.rule.wiring.out_of(j):
            how = f"{name} affects E only through the next layer, so it collects that layer's δs."
            symbols = " + ".join(f"{k.name}·δ({self._name(k.target)})" for k in links)
            numbers = " + ".join(
                f"{term(now.before.w[k.place], digits)} × {term(now.delta[k.target], digits)}"
                for k in links
            )
        else:
            how = f"δ({name}) says how fast E grows with this output's sum z."
            symbols = f"a − t{sub(j - now.rule.wiring.layers[-1][0] + 1)}"
            numbers = f"{num(now.a[j], digits)} − {term(now.target(j), digits)}"
        slope = num(now.slope(j), digits)
        return Explanation(
            f"Backward pass. {how} The slope ∂a/∂z is {SLOPES[now.rule.wiring.function(j)]}, "
            f"which here is {slope}.",
            (
                f"δ({name}) = ∂E/∂a × ∂a/∂z = ({symbols}) × slope",
                f"= ({numbers}) × {slope} = {num(self.delta, digits)}",
            ),
        )


@dataclass(frozen=True, eq=False)
class Change(Working):
    link: Link
    gradient: float
    weight: float
    """Its new value."""

    def written(self, digits: int) -> Explanation:
        now, link = self.now, self.link
        name, into, numerical = link.name, self._name(link.target), now.numerical(link)
        source = "1" if link.source is None else f"a({self._name(link.source)})"
        check = (
            f"As a check, nudging it by {num(NUDGE)} each way and watching E gives a gradient of "
            f"{num(numerical, digits)}"
        )
        if not math.isclose(numerical, self.gradient, rel_tol=1e-3, abs_tol=1e-7):
            check += ", which differs because E bends sharply within the nudge"
        delta, old = now.delta[link.target], now.before.w[link.place]
        return Explanation(
            f"Update. {name} moves against its gradient, ∂E/∂{name}. {check}.",
            (
                f"∂E/∂{name} = δ({into}) × {source} = {num(delta, digits)} × "
                f"{term(now.signal(link), digits)} = {num(self.gradient, digits)}",
                f"{name} ← {num(old, digits)} − {num(now.rule.rate)} × "
                f"{term(self.gradient, digits)} = {num(self.weight, digits)}",
            ),
        )


@dataclass(frozen=True, eq=False)
class Check(Working):
    error: float
    error_before: float

    def written(self, digits: int) -> Explanation:
        rule, change = self.now.rule, self.error - self.error_before
        rows = len(rule.examples.x)
        name, total = ("ΣE", f", summed over all {rows} examples,") if rows > 1 else ("E", "")
        went = "fell" if change < 0 else "rose" if change > 0 else "stayed the same"
        verdict = "acceptable" if self.error <= rule.goal else "not yet acceptable"
        return Explanation(
            f"End of round {self.round:,}. With the new weights the error{total} {went}. "
            f"It is {verdict}: the goal is {num(rule.goal)}.",
            (f"{name}: {num(self.error_before, digits)} → {num(self.error, digits)}",),
        )


@dataclass(frozen=True, eq=False)
class Learnt:
    """How backpropagation ended. If it diverged, this is the round before it did."""

    network: Network
    error: float
    rounds: int
    reason: Reason

    @property
    def state(self) -> str:
        return f"After {count(self.rounds, 'round')} the error is {num(self.error)}"

    def summary(self) -> str:
        state = self.state
        return {
            Reason.TARGET_REACHED: f"{state}, which is acceptable. Try a smaller goal.",
            Reason.LIMIT_REACHED: f"{state}. Try more rounds or another learning rate.",
            Reason.CONVERGED: f"{state}, and no weight moves any more, as every gradient is 0 or "
            "too small to count. Try other starting weights.",
            Reason.DIVERGED: f"{state}, and in the next the numbers explode: the updates "
            "overshoot. Try a smaller learning rate.",
        }[self.reason]
