"""Value iteration and policy iteration, which are told the rules of the world."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, whole_number
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.reinforcement.model import NO_END, UNBOUNDED, Model, are_best, taken
from core.reinforcement.planning_steps import Begin, Improve, Sweep
from core.reinforcement.world import World
from core.run import Reason

TOLERANCE = 1e-6
PATIENCE = 20
"""The most sweeps spent on one policy. With γ = 1, the values of one that circles never settle."""
HOPELESS = 60
"""Enough sweeps to see values that will never settle running away."""


@dataclass(frozen=True, eq=False)
class Plan:
    """`values` and `policy` are by row and column, and `q` by row, column and move."""

    model: Model
    by_state: Floats
    sweeps: int
    settled: bool

    @property
    def values(self) -> Floats:
        return self.model.on_grid(self.by_state)

    @property
    def q(self) -> Floats:
        return self.model.look_ahead(self.by_state).reshape(*self.model.world.kinds.shape, -1)

    @cached_property
    def policy(self) -> Ints:
        best = are_best(self.model.look_ahead(self.by_state))
        return self.model.heading_for_an_end(best).reshape(self.model.world.kinds.shape)

    @property
    def circles(self) -> bool:
        """Whether the policy may go on for ever from the start."""
        return not self.model.sure_to_end(self.policy.ravel())[self.model.start]

    @property
    def reason(self) -> Reason:
        if not self.model.can_end:
            return Reason.NO_ROUTE
        if self.settled:
            return Reason.CONVERGED
        return Reason.DIVERGED if self.model.unbounded else Reason.LIMIT_REACHED

    def summary(self) -> str:
        if self.reason in (Reason.NO_ROUTE, Reason.DIVERGED):
            return UNBOUNDED if self.model.can_end else NO_END
        sweeps = count(self.sweeps, "sweep")
        if not self.settled:
            return f"The values are still changing after {sweeps}. Lower γ to settle them sooner."
        told = f"Settled after {sweeps}. The start is worth {num(self.by_state[self.model.start])}."
        if self.circles:
            told += " The best policy circles for ever, as no end pays more. Raise the reward."
        return told


def value_iteration(world: World, discount: float = 0.9, sweeps: int = 3000) -> RecordedRun[Plan]:
    """Sweep until no value changes by a millionth.

    >>> rover = World.from_text("100 . . S . 40")
    >>> value_iteration(rover, discount=0.5).result.values.tolist()
    [[100.0, 50.0, 25.0, 12.5, 20.0, 40.0]]
    """
    model = Model.of(world, discount)
    return record(sweep_values, model, _limit(model, sweeps))


def policy_iteration(world: World, discount: float = 0.9, sweeps: int = 3000) -> RecordedRun[Plan]:
    """Start by always going left, then evaluate and improve in turn."""
    model = Model.of(world, discount)
    return record(evaluate_and_improve, model, _limit(model, sweeps))


def sweep_values(model: Model, limit: int) -> Steps[Plan]:
    """Give every cell the value of its best move, over and over."""
    values = model.prize
    yield Begin(model, values, None, values[model.start])
    for sweep in range(1, limit + 1):
        q = model.look_ahead(values)  # Σ p × (r + γ V)
        before, values = values, q.max(axis=1)
        change = np.abs(values - before).max()
        yield Sweep.of(model, before, values, sweep, change)
        if change < TOLERANCE:
            return Plan(model, values, sweep, settled=True)
    return Plan(model, values, limit, settled=False)


def evaluate_and_improve(model: Model, limit: int) -> Steps[Plan]:
    """Find what the policy is worth, then switch to better moves."""
    values, policy = model.prize, always_left(model)
    yield Begin(model, values, policy, values[model.start])
    for sweep in range(1, limit + 1):
        q = model.look_ahead(values)  # Σ p × (r + γ V)
        before, values = values, taken(q, policy)
        change = np.abs(values - before).max()
        yield Sweep.of(model, before, values, sweep, change, policy)
        if change < TOLERANCE or sweep % PATIENCE == 0:
            q = model.look_ahead(values)
            old, policy = policy, model.improved(policy, q)
            yield Improve.of(model, values, old, policy)
            if change < TOLERANCE and (policy == old).all():
                return Plan(model, values, sweep, settled=True)
    return Plan(model, values, limit, settled=False)


def always_left(model: Model) -> Ints:
    return np.zeros(len(model.lands), dtype=np.int64)


def _limit(model: Model, sweeps: int) -> int:
    sweeps = whole_number(sweeps, "The number of sweeps", 1, 1_000_000)
    hopeless = model.discount == 1 and model.optimum is None
    return min(sweeps, HOPELESS) if hopeless else sweeps
