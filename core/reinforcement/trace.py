"""A learner's moves, and what it knew after any number of them."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.reinforcement.loops import Log
from core.reinforcement.model import Model

STRETCH = 8192
"""The Q table is kept after every so many moves, and rebuilt from the log in between."""


@dataclass(frozen=True, eq=False)
class Trace:
    model: Model
    log: Log
    first_q: Floats
    rate: float
    epsilons: Floats
    on_policy: bool
    steered: bool
    _kept: dict[int, tuple[Floats, Ints]] = field(default_factory=dict, repr=False)

    @property
    def moves(self) -> int:
        return len(self.log.q)

    @cached_property
    def bounds(self) -> Ints:
        """Episode e, counting from 0, has the moves from bounds[e] up to bounds[e + 1]."""
        return np.append(self.log.first, self.moves)

    def episode_of(self, move: int) -> int:
        return int(np.searchsorted(self.log.first, move, side="right")) - 1

    def landings(self, which: slice | Ints) -> Ints:
        return self.model.lands[self.log.state[which], self.log.way[which]]

    def rewards(self, which: slice) -> Floats:
        return self.model.pays[self.log.state[which], self.log.way[which]]

    def route(self, moves: int) -> Ints:
        """The states of the latest episode, up to this many moves. The agent is in the last."""
        first = self.bounds[self.episode_of(moves - 1)] if moves else 0
        return np.append(self.model.start, self.landings(slice(first, moves)))

    @cached_property
    def returns(self) -> Floats:
        """Each episode's r₁ + γ r₂ + γ² r₃ + …, with the end's reward as the last term."""
        if not self.moves:
            return np.empty(0)
        model, lengths = self.model, np.diff(self.bounds)
        weights = model.discount ** np.arange(lengths.max() + 1)
        ages = np.arange(self.moves) - np.repeat(self.log.first, lengths)
        on_the_way = np.add.reduceat(self.rewards(slice(None)) * weights[ages], self.log.first)
        at_the_end = model.prize[self.landings(self.bounds[1:] - 1)]
        return np.asarray(on_the_way + weights[lengths] * at_the_end)

    def after(self, moves: int) -> tuple[Floats, Ints]:
        """The Q table, and how many moves had been made from each state."""
        known = (self.first_q, np.zeros(len(self.first_q), dtype=np.int64))
        whole = moves - moves % STRETCH
        for first in range(0, whole, STRETCH):
            if first not in self._kept:
                self._kept[first] = self._replay(*known, slice(first, first + STRETCH))
            known = self._kept[first]
        return self._replay(*known, slice(whole, moves))

    def _replay(self, q: Floats, visits: Ints, which: slice) -> tuple[Floats, Ints]:
        q, states = q.copy(), self.log.state[which]
        q.put(states * q.shape[1] + self.log.action[which], self.log.q[which])  # the last wins
        return q, visits + np.bincount(states, minlength=len(q))
