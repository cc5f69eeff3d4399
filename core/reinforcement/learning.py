"""Q-learning and SARSA, which find out about the world by moving in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints, one_of, real_number, whole_number
from core.errors import InputError
from core.notation import count, num
from core.reinforcement.learning_steps import Episode, Move, Ready
from core.reinforcement.loops import Agent, Log, Rules, learn_q, learn_sarsa
from core.reinforcement.model import NO_END, UNBOUNDED, Model
from core.reinforcement.planning import Plan
from core.reinforcement.trace import Trace
from core.reinforcement.world import LARGEST_REWARD, MOVES, World
from core.run import ColumnRun, Reason, Step

MOST_MOVES = 500_000
MOST_EPISODES = 100_000
LETTERS = "LRUD"


class Options(TypedDict, total=False):
    """ε is multiplied by `decay` after each episode, and an episode stops after `longest` moves.

    `by` says whether one step of the run is a "move" or an "episode".
    """

    discount: float
    rate: float
    epsilon: float
    decay: float
    episodes: int
    longest: int
    first_q: float
    seed: int
    by: str


@dataclass(frozen=True, eq=False)
class Learned:
    """`values` and `policy` are by row and column, and `q` by row, column and move."""

    trace: Trace
    q: Floats

    @property
    def returns(self) -> Floats:
        return self.trace.returns

    @property
    def values(self) -> Floats:
        return self.trace.model.on_grid(self.q.max(axis=2).ravel())

    @property
    def policy(self) -> Ints:
        """The greedy policy. A tie goes to the first of left, right, up and down."""
        return np.asarray(self.q.argmax(axis=2))

    @cached_property
    def circles(self) -> bool:
        """Whether the greedy policy may go on for ever from the start."""
        model = self.trace.model
        return not model.sure_to_end(self.policy.ravel())[model.start]

    @cached_property
    def greedy_return(self) -> float:
        """The exact mean return of the greedy policy. With γ = 1 it is NaN if that circles."""
        model = self.trace.model
        return float(model.evaluate(self.policy.ravel())[model.start])

    @property
    def reason(self) -> Reason:
        if not self.trace.model.can_end:
            return Reason.NO_ROUTE
        if self.trace.model.unbounded:
            return Reason.DIVERGED
        return Reason.LIMIT_REACHED if self.circles or self._cut_short else Reason.COMPLETED

    @property
    def _cut_short(self) -> bool:
        return self.trace.moves == MOST_MOVES

    def summary(self) -> str:
        trace, model = self.trace, self.trace.model
        if model.optimum is None or not model.can_end:
            return UNBOUNDED if model.can_end else NO_END
        done = count(trace.moves, "move") if trace.steered else count(len(self.returns), "episode")
        best = model.optimum[model.start]
        told = f"After {done}, its arrows"
        if not self.circles and np.isfinite(self.greedy_return):
            told += f" earn {num(self.greedy_return, 3)}. The best possible is {num(best, 3)}."
        elif trace.steered and not trace.moves:
            told = "It has no arrows yet. Steer it to an end."
        elif trace.steered:
            told += " do not yet lead to an end. Keep steering."
        elif Plan(model, model.optimum, 0, settled=True).circles:
            told += " circle for ever. So does the best policy here: make an end pay more."
        else:
            told += " can circle for ever. Try more episodes or a lower α."
        if self._cut_short:
            told += f" It used all {MOST_MOVES:,} moves: ask for fewer or shorter episodes."
        return told


def q_learning(world: World, **options: Unpack[Options]) -> ColumnRun[Learned]:
    """Learn the values of the best policy, while following an ε-greedy one.

    >>> run = q_learning(World.from_text("100 . . S . 40"), discount=0.5, rate=1, epsilon=1)
    >>> run.result.q[0, 4].tolist()
    [6.25, 20.0]
    """
    return _learn(learn_q, world, None, **options)


def sarsa(world: World, **options: Unpack[Options]) -> ColumnRun[Learned]:
    """Learn the values of the ε-greedy policy that is being followed."""
    return _learn(learn_sarsa, world, None, **options)


def steer(world: World, moves: str, **options: Unpack[Options]) -> ColumnRun[Learned]:
    """Q-learning from given moves, such as "UURR". After an end, the next is from the start."""
    letters = LETTERS[: world.moves] if isinstance(world, World) else LETTERS
    if not isinstance(moves, str) or set(moves) - set(letters) or len(moves) > MOST_EPISODES:
        raise InputError(
            f"Those moves cannot be made here. Give up to {MOST_EPISODES:,} of the letters "
            f"{', '.join(letters)}."
        )
    orders = np.array([letters.index(letter) for letter in moves], dtype=np.int64)
    enough = max(1, len(orders))
    options = options | {"episodes": enough, "longest": enough, "epsilon": 0}
    return _learn(learn_q, world, orders, **options)


def _learn(
    loop: Callable[..., None],
    world: World,
    orders: Ints | None,
    discount: float = 0.9,
    rate: float = 0.5,
    epsilon: float = 0.1,
    decay: float = 1,
    episodes: int = 500,
    longest: int = 1000,
    first_q: float = 0,
    seed: int = 0,
    by: str = "move",
) -> ColumnRun[Learned]:
    model = Model.of(world, discount)
    rate = real_number(rate, "The learning rate", 0, 1)
    episodes = whole_number(episodes, "The number of episodes", 1, MOST_EPISODES)
    longest = whole_number(longest, "The longest episode", 1, MOST_MOVES)
    fading = real_number(decay, "The decay", 0, 1) ** np.arange(episodes)
    epsilons = real_number(epsilon, "ε", 0, 1) * fading
    first_q = real_number(first_q, "The starting Q", -LARGEST_REWARD, LARGEST_REWARD)
    read, columns = one_of(by, "by", {"move": (_move, _moves), "episode": (_episode, _episodes)})
    rng = np.random.default_rng(whole_number(seed, "The seed"))

    table = (
        np.where(model.is_end, model.prize, first_q).repeat(world.moves).reshape(-1, world.moves)
    )
    given = np.empty(0, np.int64) if orders is None else orders
    agent = Agent(table.copy(), rate, model.discount, epsilons, given)
    rules = Rules(model.start, model.lands, model.pays, model.is_end, float(world.slip), longest)
    log = _blank_log(
        min(episodes * longest, MOST_MOVES) if orders is None else len(orders), episodes
    )
    loop(rules, agent, log, rng)

    trace = Trace(
        model, _trimmed(log), table, rate, epsilons, loop is learn_sarsa, orders is not None
    )
    steps = 1 + (trace.moves if by == "move" else len(trace.log.first))
    result = Learned(trace, agent.q.reshape(*world.kinds.shape, -1))
    return ColumnRun(loop, steps, partial(read, trace), partial(columns, trace), result)


def _blank_log(moves: int, episodes: int) -> Log:
    return Log(
        state=np.empty(moves, np.int16),
        action=np.empty(moves, np.int8),
        explored=np.empty(moves + 1, np.bool_),
        way=np.empty(moves, np.int8),
        next_action=np.zeros(moves, np.int8),
        q=np.empty(moves),
        first=np.empty(episodes, np.int64),
        used=np.zeros(2, np.int64),
    )


def _trimmed(log: Log) -> Log:
    moves, episodes = log.used
    lengths = {"first": episodes, "used": 2}
    return Log._make(
        column[: lengths.get(name, moves)].copy() for name, column in log._asdict().items()
    )


def _move(trace: Trace, t: int) -> Step:
    return Move.of(trace, t) if t else Ready(trace, 0)


def _episode(trace: Trace, t: int) -> Step:
    return Episode(trace, int(trace.bounds[t]), t) if t else Ready(trace, 0)


def _moves(trace: Trace) -> dict[str, Any]:
    log, width = trace.log, trace.model.world.kinds.shape[1]
    landings = trace.landings(slice(None))
    return _after_step_0(
        episode=np.repeat(np.arange(len(log.first)) + 1, np.diff(trace.bounds)),
        row=log.state // width,
        column=log.state % width,
        action=np.array(MOVES, dtype=object)[log.action],
        explored=log.explored,
        reward=trace.rewards(slice(None)),
        next_row=landings // width,
        next_column=landings % width,
        new_q=log.q,
    )


def _episodes(trace: Trace) -> dict[str, Any]:
    epsilons = trace.epsilons[: len(trace.returns)]
    return _after_step_0(epsilon=epsilons, moves=np.diff(trace.bounds), **{"return": trace.returns})


def _after_step_0(**columns: NDArray[Any]) -> dict[str, Any]:
    """Nothing has happened at step 0, so its row is blank."""
    import pandas as pd

    return {
        name: pd.array(values).take(np.arange(-1, len(values)), allow_fill=True)
        for name, values in columns.items()
    }
