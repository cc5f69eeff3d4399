"""Learning and planning against plain Python loops over Gymnasium's worlds."""

import random
from functools import partial

import numpy as np

from benchmarks.race import Race
from core.reinforcement import World, policy_iteration, q_learning, sarsa, value_iteration

CLIFF = World.from_text((". " * 12 + "/") * 3 + "S " + "C-100 " * 10 + "0", step_cost=1)
RATE, EPSILON = 0.5, 0.1


def ours(learner, episodes, seed):
    run = learner(CLIFF, discount=1, rate=RATE, epsilon=EPSILON, episodes=episodes, seed=seed)
    return run.result.returns


def over_gymnasium(on_policy, episodes, seed):
    """Lists and the random module, which are quicker than NumPy one number at a time."""
    from gymnasium.envs.toy_text import CliffWalkingEnv

    env, rng, returns = CliffWalkingEnv(), random.Random(seed), []
    q = [[0.0] * 4 for _ in range(48)]

    def choose(state):
        if rng.random() < EPSILON:
            return rng.randrange(4)
        best = max(q[state])
        return rng.choice([a for a in range(4) if q[state][a] == best])

    for _ in range(episodes):
        state, done, total = env.reset()[0], False, 0
        action = choose(state)
        while not done:
            after, reward, done, _, _ = env.step(action)
            following = choose(after)
            ahead = q[after][following] if on_policy else max(q[after])
            q[state][action] += RATE * (reward + ahead - q[state][action])
            state, action, total = after, following, total + reward
        returns.append(total)
    return np.array(returns)


def same_late_returns(ours, theirs):
    """The random moves differ, so the second halves need only agree within their noise."""
    a, b = ours[len(ours) // 2 :], theirs[len(theirs) // 2 :]
    return abs(a.mean() - b.mean()) < 3 + 4 * np.sqrt((a.var() + b.var()) / len(a))


def lake(side, seed):
    from gymnasium.envs.toy_text.frozen_lake import FrozenLakeEnv, generate_random_map

    rows = generate_random_map(side, p=0.9, seed=seed)
    words = {"S": "S", "F": ".", "H": "0", "G": "1"}
    text = "/".join(" ".join(words[letter] for letter in row) for row in rows)
    return World.from_text(text, slip=2 / 3), FrozenLakeEnv(desc=rows).P


def sweep_gymnasium(given, discount=0.95):
    """Gymnasium pays on the move into an end, which is one discount sooner than here."""
    table = given[1]
    values = [0.0] * len(table)
    while True:
        before = values
        values = [
            max(
                sum(p * (r + discount * before[s]) for p, s, r, _ in ways)
                for ways in moves.values()
            )
            for moves in table.values()
        ]
        if max(abs(a - b) for a, b in zip(values, before, strict=True)) < 1e-6:
            return discount * values[0]


RACES = [
    Race(
        name,
        f"cliff, {episodes:,} episodes",
        int,
        partial(ours, learner, episodes),
        {"Python over Gymnasium": partial(over_gymnasium, learner is sarsa, episodes)},
        same_late_returns,
        large=episodes > 5000,
    )
    for name, learner in (("Q-learning", q_learning), ("SARSA", sarsa))
    for episodes in (500, 5000, 20_000)
] + [
    Race(
        name,
        f"frozen lake, {side}x{side}",
        partial(lake, side),
        lambda given, planner=planner: planner(given[0], 0.95).result.values[0, 0],
        {"Python over Gymnasium's table": sweep_gymnasium},
        lambda ours, theirs: abs(ours - theirs) < 1e-4,
    )
    for name, planner in (
        ("Value iteration", value_iteration),
        ("Policy iteration", policy_iteration),
    )
    for side in (6, 20)
]
