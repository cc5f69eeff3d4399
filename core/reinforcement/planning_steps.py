"""The steps of value iteration and policy iteration."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Floats, Ints
from core.notation import count, num, term
from core.reinforcement.model import Model
from core.reinforcement.world import ARROWS, MOVES
from core.run import Explanation, Step


@dataclass(frozen=True)
class PlanningStep(Step):
    """`policy` is None in value iteration, which keeps none."""

    model: Model
    values: Floats
    policy: Ints | None
    start_value: float

    @property
    def q(self) -> Floats:
        return np.zeros((len(self.values), len(self.model.chance)))

    @property
    def focus(self) -> int | None:
        """The state whose working is written out."""
        return None


@dataclass(frozen=True)
class Begin(PlanningStep):
    def explain(self) -> Explanation:
        policy = "" if self.policy is None else " The first policy is to go left everywhere."
        return Explanation(
            f"Every value starts at 0, except that an end is worth its reward.{policy}",
            ("V(s) = 0",),
        )


@dataclass(frozen=True)
class Sweep(PlanningStep):
    before: Floats
    sweep: int
    change: float

    @classmethod
    def of(
        cls,
        model: Model,
        before: Floats,
        values: Floats,
        sweep: int,
        change: float,
        policy: Ints | None = None,
    ) -> Self:
        return cls(model, values, policy, values[model.start], before, sweep, change)

    @property
    def q(self) -> Floats:
        return self.model.look_ahead(self.before)

    @property
    def focus(self) -> int:
        changes = np.abs(self.values - self.before)
        return int(changes.argmax()) if self.change else self.model.start

    @property
    def action(self) -> int:
        """The move that gave the state in focus its value."""
        return int(self.q[self.focus].argmax() if self.policy is None else self.policy[self.focus])

    def outcomes(self) -> list[tuple[float, float, float]]:
        """The chance, the reward and the old value of each place where that move can land."""
        model, state, chances = self.model, self.focus, self.model.chance[self.action]
        return [
            (chances[way], model.pays[state, way], self.before[model.lands[state, way]])
            for way in np.argsort(-chances, kind="stable")
            if chances[way]
        ]

    def explain(self) -> Explanation:
        cell, gamma = self.model.world.cell(self.focus), num(self.model.discount)
        terms = [
            f"{num(p)} × ({num(r)} + {gamma} × {term(v, 3)})"
            if p < 1
            else f"{num(r)} + {gamma} × {term(v)}"
            for p, r, v in self.outcomes()
        ]
        which = "its best move" if self.policy is None else "the policy's move"
        most = f"{cell} changes most, by {num(self.change, 3)}" if self.change else "None changes"
        rule = "max Σ p × (r + γ V(s′))" if self.policy is None else "Σ p × (r + γ V(s′))"
        return Explanation(
            f"Sweep {self.sweep:,}: each cell takes the value of {which}. {most}.",
            (
                f"V(s) = {rule}, here by going {MOVES[self.action]}",
                f"V{cell} = {' + '.join(terms)} = {num(self.values[self.focus])}",
            ),
        )


@dataclass(frozen=True)
class Improve(PlanningStep):
    old: Ints
    switched: int

    @classmethod
    def of(cls, model: Model, values: Floats, old: Ints, policy: Ints) -> Self:
        return cls(model, values, policy, values[model.start], old, int((old != policy).sum()))

    @property
    def q(self) -> Floats:
        return self.model.look_ahead(self.values)

    @property
    def focus(self) -> int:
        return int(np.argmax(self.old != self.policy)) if self.switched else self.model.start

    def explain(self) -> Explanation:
        assert self.policy is not None
        told = f"the policy switches to a better move in {count(self.switched, 'cell')}"
        cell, best = self.model.world.cell(self.focus), ARROWS[self.policy[self.focus]]
        return Explanation(
            f"Improve: {told if self.switched else 'no cell has a better move than its own'}.",
            (f"π{cell} = best of {listed(self.q[self.focus])} = {best}",),
        )


def listed(q: Floats) -> str:
    """One state's Q values, each after its arrow."""
    return "(" + ", ".join(f"{ARROWS[a]} {num(value)}" for a, value in enumerate(q)) + ")"
