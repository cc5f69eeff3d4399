"""The Q-learning and SARSA loops, and the log that they write.

They share a file because Numba's cache does not notice a change to a helper in another one.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints

_NO_COUNTING: dict[str, Any] = {"_nrt": False}  # nothing here allocates
compiled = njit(None, cache=True, nogil=True, **_NO_COUNTING)


class Rules(NamedTuple):
    """The world. The agent never looks inside: it only finds out where each move takes it."""

    start: int
    lands: Ints
    pays: Floats
    is_end: Bools
    slip: float
    longest: int  # moves in an episode


class Agent(NamedTuple):
    q: Floats
    rate: float
    discount: float
    epsilons: Floats  # for each episode
    orders: Ints  # the moves to make, if someone is steering


class Log(NamedTuple):
    """An entry for each move. `explored` has one more, for SARSA's next choice."""

    state: NDArray[np.int16]
    action: NDArray[np.int8]
    explored: Bools
    way: NDArray[np.int8]  # the direction really taken
    next_action: NDArray[np.int8]
    q: Floats  # the updated value
    first: Ints  # each episode's first move
    used: Ints  # how many moves, and how many episodes


@compiled
def learn_q(
    world: Rules,
    agent: Agent,
    log: Log,
    rng: Generator,
) -> None:
    """Aim at the best next move, whichever is really made."""
    q, alpha, gamma = agent.q, agent.rate, agent.discount
    while begin_episode(agent, log):
        s = world.start
        while goes_on(world, s, log):
            a = epsilon_greedy(agent, s, log, 0, rng)
            r, s2 = move(world, s, a, log, rng)
            target = r + gamma * highest(q, s2)
            q[s, a] += alpha * (target - q[s, a])
            note(log, s, a, q[s, a])
            s = s2


@compiled
def learn_sarsa(
    world: Rules,
    agent: Agent,
    log: Log,
    rng: Generator,
) -> None:
    """Aim at the next move that is really made, good or bad."""
    q, alpha, gamma = agent.q, agent.rate, agent.discount
    while begin_episode(agent, log):
        s = world.start
        a = epsilon_greedy(agent, s, log, 0, rng)
        while goes_on(world, s, log):
            r, s2 = move(world, s, a, log, rng)
            a2 = epsilon_greedy(agent, s2, log, 1, rng)
            target = r + gamma * q[s2, a2]
            q[s, a] += alpha * (target - q[s, a])
            note(log, s, a, q[s, a])
            s, a = s2, a2


@compiled
def begin_episode(agent: Agent, log: Log) -> bool:
    moves, episodes = log.used[0], log.used[1]
    if episodes == len(agent.epsilons) or moves == len(log.q):
        return False
    log.first[episodes] = moves
    log.used[1] += 1
    return True


@compiled
def goes_on(world: Rules, state: int, log: Log) -> bool:
    moves = log.used[0]
    in_time = moves - log.first[log.used[1] - 1] < world.longest and moves < len(log.q)
    return bool(in_time and not world.is_end[state])


@compiled
def epsilon_greedy(agent: Agent, state: int, log: Log, ahead: int, rng: Generator) -> int:
    """With chance ε any move, and otherwise one of the best, for the move `ahead` of this one."""
    q, entry = agent.q, log.used[0] + ahead
    if entry < len(agent.orders):
        log.explored[entry] = False
        return int(agent.orders[entry])
    log.explored[entry] = exploring = rng.random() < agent.epsilons[log.used[1] - 1]
    bar = -np.inf if exploring else highest(q, state)
    choice, candidates = 0, 0
    for action in range(q.shape[1]):
        if q[state, action] >= bar:
            candidates += 1
            if candidates == 1 or rng.random() * candidates < 1:  # each is as likely to be kept
                choice = action
    if ahead:
        log.next_action[entry - 1] = choice
    return choice


@compiled
def move(world: Rules, state: int, action: int, log: Log, rng: Generator) -> tuple[float, int]:
    way = action
    if world.slip:
        luck = rng.random()
        if luck < world.slip:
            way = (2 if action < 2 else 0) + (1 if luck < world.slip / 2 else 0)
    log.way[log.used[0]] = way
    return world.pays[state, way], world.lands[state, way]


@compiled
def highest(q: Floats, state: int) -> float:
    best: float = q[state, 0]
    for action in range(1, q.shape[1]):
        best = max(best, q[state, action])
    return best


@compiled
def note(log: Log, state: int, action: int, value: float) -> None:
    entry = log.used[0]
    log.state[entry], log.action[entry], log.q[entry] = state, action, value
    log.used[0] += 1
