"""A world as a Markov decision process, and exact answers to measure the methods against."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats, Ints, real_number
from core.errors import InputError
from core.reinforcement.world import CLIFF, COIN, END, OFFSETS, WALL, World

ROUNDING = 1e-9
ENDLESS = 1e14
"""A value this large comes from a loop that is as good as never left."""

NO_END = "No end can be reached from the start. Draw a reward, or erase what is in the way."
UNBOUNDED = (
    "With γ = 1, going round a rewarding loop earns more each time, so no policy is best. "
    "Lower γ, or make the loop pay less than it costs."
)
_SIDEWAYS = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [1, 1, 0, 0], [1, 1, 0, 0]])


@dataclass(frozen=True, eq=False)
class Model:
    """Where each move can lead, how likely that is and what it pays."""

    world: World
    discount: float
    start: int
    lands: Ints  # by state and direction
    pays: Floats  # by state and direction
    chance: Floats  # by action and direction
    is_end: Bools
    prize: Floats  # an end's value, and 0 elsewhere

    @classmethod
    def of(cls, world: World, discount: float) -> Self:
        if not isinstance(world, World):
            raise InputError("That is not a World. Make one with World.from_text.")
        discount = real_number(discount, "The discount", 0, 1)
        shape, kinds = world.kinds.shape, world.kinds.ravel()
        rewards, here = world.rewards.ravel().astype(float), np.arange(kinds.size)[:, None]
        start = int(world.start[0] * shape[1] + world.start[1])
        rows, columns = np.divmod(here, shape[1])
        beside = (rows + OFFSETS[:, 0], columns + OFFSETS[:, 1])
        aim = np.ravel_multi_index(beside, shape, mode="clip")
        aim = np.where(kinds[aim] == WALL, here, aim)
        coins = np.where((kinds[aim] == COIN) & (aim != here), rewards[aim], 0)
        falls = kinds[aim] == CLIFF
        chance = (1 - world.slip) * np.eye(4) + world.slip / 2 * _SIDEWAYS
        return cls(
            world,
            discount,
            start,
            lands=np.where(falls, start, aim),
            pays=np.where(falls, rewards[aim], coins - world.step_cost),
            chance=chance[: world.moves],
            is_end=kinds == END,
            prize=np.where(kinds == END, rewards, 0.0),
        )

    @cached_property
    def live(self) -> Bools:
        """The states in which the agent can ever have to choose a move."""
        lands, seen, queue = self.lands.tolist(), np.zeros_like(self.is_end), [self.start]
        while queue:
            state = queue.pop()
            if not seen[state] and not self.is_end[state]:
                seen[state] = True
                queue += lands[state]
        return seen

    @cached_property
    def can_end(self) -> bool:
        return bool(self.is_end[self.lands[self.live]].any())

    @cached_property
    def unbounded(self) -> bool:
        """Whether some loop pays for ever, with no discount to keep the total finite."""
        return self.discount == 1 and self.can_end and self.optimum is None

    def look_ahead(self, values: Floats) -> Floats:
        """Q(s, a) = Σ p × (r + γ V(s′)). An end keeps its own value."""
        q = (self.pays + self.discount * values[self.lands]) @ self.chance.T
        return np.where(self.live[:, None], q, self.prize[:, None])

    def improved(self, policy: Ints, q: Floats) -> Ints:
        """The best moves. A tie keeps the old one, or the policy might never settle."""
        return np.where(taken(are_best(q), policy), policy, q.argmax(axis=1))

    def heading_for_an_end(self, allowed: Bools) -> Ints:
        """An allowed move for each state: where there is one, a move that leads to an end."""
        policy, settled = allowed.argmax(axis=1), self.is_end.copy()
        while True:
            nearer = allowed * (settled[self.lands] @ self.chance.T)
            new = self.live & ~settled & (nearer.max(axis=1) > ROUNDING)
            if not new.any():
                return np.asarray(policy)
            policy[new], settled[new] = nearer[new].argmax(axis=1), True

    def sure_to_end(self, policy: Ints) -> Bools:
        """The states from which a policy cannot end up circling for ever."""
        stuck = self.live & ~self._leading_to(self.is_end, policy)
        return self.live & ~self._leading_to(stuck, policy)

    def evaluate(self, policy: Ints) -> Floats:
        """Solve V = r + γ P V. With γ = 1, states that may circle for ever get NaN."""
        known = self.live if self.discount < 1 else self.sure_to_end(policy)
        chance, states = self.chance[policy], len(policy)
        moves = np.zeros((states, states))
        np.add.at(moves, (np.arange(states)[:, None], self.lands), self.discount * chance)
        paid = (chance * self.pays).sum(axis=1) + moves @ self.prize
        values = np.where(self.live, np.nan, self.prize)
        try:
            system = np.eye(int(known.sum())) - moves[np.ix_(known, known)]
            values[known] = np.linalg.solve(system, paid[known])
        except np.linalg.LinAlgError:
            return values
        return np.where(np.abs(values) < ENDLESS, values, np.nan)

    @cached_property
    def optimum(self) -> Floats | None:
        """The best values, if they are finite. With γ = 1, the best of the policies that end.

        Improving a policy that ends can only give one that circles if the circle pays.
        """
        policy = self.heading_for_an_end(np.ones((len(self.lands), len(self.chance)), dtype=bool))
        for _ in self.lands:
            values = self.evaluate(policy)
            if np.isnan(values).any():
                return None
            before, policy = policy, self.improved(policy, self.look_ahead(values))
            if (before == policy).all():
                break
        return values

    def on_grid(self, values: Floats) -> Floats:
        """Values by row and column, with NaN where the agent can never be."""
        shown = np.where(self.live | self.is_end, values, np.nan)
        return shown.reshape(self.world.kinds.shape)

    def _leading_to(self, goals: Bools, policy: Ints) -> Bools:
        possible = (self.chance[policy] > ROUNDING) & self.live[:, None]
        while True:
            wider = goals | (goals[self.lands] & possible).any(axis=1)
            if (wider == goals).all():
                return goals
            goals = wider


def taken(table: Floats | Bools, policy: Ints) -> Floats:
    """Each state's entry for the move that the policy makes there."""
    return np.asarray(table[np.arange(len(policy)), policy])


def are_best(q: Floats) -> Bools:
    best = q.max(axis=1, keepdims=True)
    return np.asarray(q >= best - ROUNDING * (1 + np.abs(best)))


def policy_values(world: World, policy: ArrayLike, discount: float = 0.9) -> Floats:
    """The exact value of each cell under a grid of moves: 0 left, 1 right, 2 up and 3 down.

    A cell where the agent can never stand is NaN: a wall, a cliff, or one cut off from the start.
    With γ = 1, so is a cell from which the policy may circle for ever.
    """
    model, moves = Model.of(world, discount), np.asarray(policy, dtype=object)
    if moves.shape != world.kinds.shape or not np.isin(moves, range(world.moves)).all():
        raise InputError(
            f"The policy does not fit the world. Give each cell a move from 0 to {world.moves - 1}."
        )
    return model.on_grid(model.evaluate(moves.astype(np.int64).ravel()))


def optimal_values(world: World, discount: float = 0.9) -> Floats:
    """The exact value of each cell under the best policy."""
    model = Model.of(world, discount)
    if model.optimum is None:
        raise InputError(UNBOUNDED if model.can_end else NO_END)
    return model.on_grid(model.optimum)
