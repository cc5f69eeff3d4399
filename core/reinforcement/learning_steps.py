"""The steps of Q-learning and SARSA: one move, or one whole episode."""

from dataclasses import dataclass, field
from typing import Self

from core.arrays import Floats
from core.notation import count, num, sup, term
from core.reinforcement.trace import Trace
from core.reinforcement.world import ARROWS, CLIFF, MOVES, OFFSETS
from core.run import Explanation, Step


@dataclass(frozen=True)
class LearningStep(Step):
    trace: Trace = field(repr=False, compare=False)
    moves: int
    """How many moves have been made when this step is over."""


@dataclass(frozen=True)
class Ready(LearningStep):
    marker = "begin_episode"

    def explain(self) -> Explanation:
        how = (
            "Steer it with the arrow keys or buttons, and it learns from your moves."
            if self.trace.steered
            else "It must find out by trying moves."
        )
        first = num(self.trace.first_q[self.trace.model.start, 0])
        return Explanation(
            f"The agent knows nothing about this world. {how}", (f"Q(s, a) = {first}",)
        )


@dataclass(frozen=True)
class Move(LearningStep):
    marker = "note"

    state: int
    action: int
    way: int
    reward: float
    landing: int
    old: float
    onward: Floats
    """The Q values of the state landed in, before this update."""
    next_action: int
    """The move whose value went into the target."""
    new: float

    @classmethod
    def of(cls, trace: Trace, moves: int) -> Self:
        log, model, i = trace.log, trace.model, moves - 1
        state, action, way = int(log.state[i]), int(log.action[i]), int(log.way[i])
        q, landing = trace.after(i)[0], int(model.lands[state, way])
        aim = int(log.next_action[i] if trace.on_policy else q[landing].argmax())
        operands = (float(model.pays[state, way]), landing, float(q[state, action]), q[landing])
        return cls(trace, moves, state, action, way, *operands, aim, float(log.q[i]))

    @property
    def ahead(self) -> float:
        return float(self.onward[self.next_action])

    @property
    def name(self) -> str:
        return f"Q({self.trace.model.world.cell(self.state)}, {ARROWS[self.action]})"

    @property
    def event(self) -> str:
        """Where the move led."""
        model, world = self.trace.model, self.trace.model.world
        slip = f"slips {MOVES[self.way]} and " if self.way != self.action else ""
        row, column = OFFSETS[self.way] + world.cell(self.state)
        inside = 0 <= row < world.kinds.shape[0] and 0 <= column < world.kinds.shape[1]
        if inside and world.kinds[row, column] == CLIFF:
            return f"{slip}falls off the cliff, back to the start"
        if model.is_end[self.landing]:
            return f"{slip}reaches an end worth {num(self.ahead)}"
        if self.landing == self.state:
            return f"{slip}bumps into a wall"
        return f"{slip}lands on {world.cell(self.landing)}"

    def explain(self) -> Explanation:
        trace = self.trace
        why = "at random" if trace.log.explored[self.moves - 1] else "a best guess"
        ahead = "Q(s′, a′)" if trace.on_policy else "max Q(s′, a′)"
        gamma, alpha = num(trace.model.discount), num(trace.rate)
        target = f"{num(self.reward)} + {gamma} × {term(self.ahead)}"
        then = ""
        if trace.on_policy and not trace.model.is_end[self.landing]:
            then = f" Its next move will be {MOVES[self.next_action]}."
        return Explanation(
            f"Episode {trace.episode_of(self.moves - 1) + 1:,}: it goes {MOVES[self.action]} "
            f"({'your choice' if trace.steered else why}). It {self.event}.{then}",
            (
                f"Q(s, a) ← Q(s, a) + α × (r + γ × {ahead} − Q(s, a))",
                f"{self.name} = {num(self.old)} + {alpha} × ({target} − {term(self.old)}) "
                f"= {num(self.new)}",
            ),
        )


@dataclass(frozen=True)
class Episode(LearningStep):
    marker = "goes_on"

    episode: int

    def explain(self) -> Explanation:
        trace, model, index = self.trace, self.trace.model, self.episode - 1
        which = slice(trace.bounds[index], self.moves)
        rewards, last = list(trace.rewards(which)), trace.landings(which)[-1]
        moves = f"{count(len(rewards), 'move')}, {trace.log.explored[which].sum():,} at random"
        ending = f"is stopped after {moves}"
        if model.is_end[last]:
            ending = f"reaches an end worth {num(model.prize[last])} in {moves}"
            rewards.append(model.prize[last])
        ages = range(len(rewards)) if len(rewards) < 5 else (0, 1, None, len(rewards) - 1)
        terms = [
            "…" if age is None else _discounted(rewards[age], model.discount, age) for age in ages
        ]
        epsilon = trace.epsilons[index]
        decayed = f" (ε = {num(epsilon, 2)})" if epsilon < trace.epsilons[0] else ""
        return Explanation(
            f"Episode {self.episode:,}{decayed} {ending}.",
            (f"return = {' + '.join(terms)} = {num(trace.returns[index])}",),
        )


def _discounted(reward: float, discount: float, age: int) -> str:
    if age == 0:
        return num(reward)
    weight = "" if discount == 1 else f"{num(discount)}{sup(age) if age > 1 else ''} × "
    return weight + term(reward)
