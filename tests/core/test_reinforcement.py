import itertools

import numpy as np
import pytest

from core import InputError
from core.reinforcement import (
    World,
    optimal_values,
    policy_iteration,
    policy_values,
    q_learning,
    sarsa,
    steer,
    value_iteration,
)
from core.reinforcement.learning import MOST_MOVES
from core.run import Reason

FOUR_BY_THREE = World.from_text(". . . +1 / . # . -1 / S . . .", slip=0.2, step_cost=0.04)
ROVER = World.from_text("100 . . S . 40")
CLIFF = World.from_text((". " * 12 + "/") * 3 + "S " + "C-100 " * 10 + "0", step_cost=1)
PLANNERS, LEARNERS = (value_iteration, policy_iteration), (q_learning, sarsa)
STEPS = [(0, -1), (0, 1), (-1, 0), (1, 0)]


def random_words(seed, shape=(3, 4)):
    rng = np.random.default_rng(seed)
    words = rng.choice([".", ".", ".", ".", "#", "-3", "C-9", "o0.5"], shape).astype(object)
    words[0, 0], words[-1, -1] = "S", "5"
    return words


def world_of(words, **costs):
    return World.from_text("/".join(map(" ".join, words)), **costs)


def outcome(words, cell, way, cost):
    """The rules, written out again from their description."""
    row, column = cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]
    if not (0 <= row < len(words) and 0 <= column < len(words[0])) or words[row, column] == "#":
        return cell, -cost
    word = words[row, column]
    if word[0] == "C":
        return (0, 0), float(word[1:])
    return (row, column), (float(word[1:]) if word[0] == "o" else 0) - cost


def solve(words, policy, slip, cost, discount):
    cells = list(np.ndindex(words.shape))
    system, paid = np.eye(len(cells)), np.zeros(len(cells))
    for i, cell in enumerate(cells):
        if words[cell] in ("5", "-3"):
            paid[i] = float(words[cell])
            continue
        sideways = (2, 3) if policy[cell] < 2 else (0, 1)
        for way, chance in [(policy[cell], 1 - slip), *((way, slip / 2) for way in sideways)]:
            after, reward = outcome(words, cell, way, cost)
            system[i, cells.index(after)] -= discount * chance
            paid[i] += chance * reward
    return np.linalg.solve(system, paid).reshape(words.shape)


@pytest.mark.parametrize("planner", PLANNERS)
def test_published_values(planner):
    plan = planner(FOUR_BY_THREE, discount=1).result
    book = [[0.812, 0.868, 0.918, 1], [0.762, np.nan, 0.660, -1], [0.705, 0.655, 0.611, 0.388]]
    np.testing.assert_allclose(plan.values, book, atol=5e-4)
    assert plan.policy[2].tolist() == [2, 0, 0, 0]
    q = planner(ROVER, discount=0.5).result.q[0, 1:5]
    np.testing.assert_allclose(q, [[50, 12.5], [25, 6.25], [12.5, 10], [6.25, 20]])
    assert planner(CLIFF, discount=1).result.values[3, 0] == -13


def test_the_cliff_as_published():
    q, on_policy = ([f(CLIFF, discount=1, seed=s).result for s in range(20)] for f in LEARNERS)
    assert {learned.greedy_return for learned in q} == {-13}
    assert np.mean([r.returns[-100:] for r in q]) == pytest.approx(-51, abs=4)
    assert np.mean([r.returns[-100:] for r in on_policy]) == pytest.approx(-28, abs=4)
    circling = [r for r in on_policy if r.circles]
    assert circling
    assert all(r.reason is Reason.LIMIT_REACHED and "circle" in r.summary() for r in circling)


@pytest.mark.parametrize("discount", [0, 0.5, 0.999])
def test_only_cells_where_the_agent_never_stands_have_no_value(discount):
    values = policy_values(World.from_text("S . 1 # ."), [[0] * 5], discount)
    assert np.isnan(values).tolist() == [[False, False, False, True, True]]


@pytest.mark.parametrize("seed", range(8))
def test_values_match_a_linear_solve(seed):
    words, policy = random_words(seed), np.random.default_rng(seed).integers(4, size=(3, 4))
    world = world_of(words, slip=0.3, step_cost=0.2)
    ours = policy_values(world, policy, 0.9)
    known = ~np.isnan(ours)
    assert known[0, 0]
    np.testing.assert_allclose(ours[known], solve(words, policy, 0.3, 0.2, 0.9)[known])
    for planner in PLANNERS:
        plan = planner(world, 0.9).result
        exact = solve(words, plan.policy, 0.3, 0.2, 0.9)[known]
        np.testing.assert_allclose(plan.values[known], exact, atol=1e-4)
        np.testing.assert_allclose(optimal_values(world, 0.9)[known], exact, atol=1e-4)


def test_no_policy_beats_the_optimum():
    words = np.array([["S", "o0.5", "C-9"], [".", ".", "5"]], dtype=object)
    starts = [
        solve(words, np.array([[a, b, 0], [c, d, 0]]), 0.4, 0.3, 0.8)[0, 0]
        for a, b, c, d in itertools.product(range(4), repeat=4)
    ]
    best = optimal_values(world_of(words, slip=0.4, step_cost=0.3), 0.8)
    assert best[0, 0] == pytest.approx(max(starts))


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("seed", range(3))
def test_every_update_replays_by_hand(learner, seed):
    words = random_words(seed)
    world = world_of(words, slip=0.2, step_cost=0.2)
    run = learner(world, discount=0.8, rate=0.3, epsilon=0.3, episodes=12, longest=25, first_q=1)
    q = np.array([[[float(w) if w in ("5", "-3") else 1.0] * 4 for w in row] for row in words])
    rows, returns = list(run.table().itertuples())[1:], {}
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        step, cell = run[row.step], (row.row, row.column)
        after, reward = outcome(words, cell, step.way, 0.2)
        assert (after, reward) == ((row.next_row, row.next_column), pytest.approx(row.reward))
        if learner is q_learning:
            assert row.explored or q[cell][step.action] == pytest.approx(q[cell].max())
        if following and following.episode == row.episode:
            assert (following.row, following.column) == after
            assert learner is q_learning or run[following.step].action == step.next_action
        ahead = q[after].max() if learner is q_learning else q[after][step.next_action]
        assert (step.old, step.ahead) == pytest.approx((q[cell][step.action], ahead))
        q[cell][step.action] += 0.3 * (reward + 0.8 * ahead - q[cell][step.action])
        assert row.new_q == pytest.approx(q[cell][step.action])
        ending = [float(words[after])] if words[after] in ("5", "-3") else []
        returns.setdefault(row.episode, []).extend([reward, *ending])
    np.testing.assert_allclose(run.result.q, q)
    by_hand = [np.polyval(rewards[::-1], 0.8) for rewards in returns.values()]
    np.testing.assert_allclose(run.result.returns, by_hand)


def test_q_learning_approaches_value_iteration():
    best = value_iteration(FOUR_BY_THREE, 0.9).result.q

    def gap(episodes):
        learned = q_learning(FOUR_BY_THREE, rate=0.01, epsilon=1, episodes=episodes).result
        return np.abs(learned.q - best).mean()

    assert gap(10_000) < 0.02 < gap(1000) < gap(100)


def test_chances_are_as_stated():
    world = World.from_text("S . / . .", slip=0.3)
    log = q_learning(world, rate=0, epsilon=0.25, episodes=40).result.trace.log
    assert log.explored.mean() == pytest.approx(0.25, abs=0.01)
    np.testing.assert_allclose(np.bincount(log.action) / len(log.action), 0.25, atol=0.01)
    ways = np.bincount(log.way[log.action == 0], minlength=4)
    np.testing.assert_allclose(ways / ways.sum(), [0.7, 0, 0.15, 0.15], atol=0.02)
    fading = sarsa(ROVER, epsilon=0.8, decay=0.5, episodes=3, by="episode").table()
    assert fading["epsilon"][1:].tolist() == [0.8, 0.4, 0.2]


def test_any_step_of_a_long_run_can_be_rebuilt():
    long, short = (sarsa(CLIFF, episodes=episodes).result for episodes in (2000, 1000))
    q, visits = long.trace.after(short.trace.moves)
    assert visits.sum() == short.trace.moves > 16_384
    np.testing.assert_array_equal(q.reshape(short.q.shape), short.q)


def test_steering_learns_from_the_given_moves():
    run = steer(ROVER, "RRRRL", discount=0.5, rate=0.5)
    assert run.table()["new_q"][1:].tolist() == [0, 10, 2.5, 15, 0]
    assert len(steer(ROVER, "")) == 1


@pytest.mark.parametrize("method", PLANNERS + LEARNERS)
@pytest.mark.parametrize(
    ("text", "discount", "reason", "advice"),
    [
        ("S . # 1", 0.9, Reason.NO_ROUTE, "Draw a reward"),
        ("S . # 1", 1, Reason.NO_ROUTE, "Draw a reward"),
        ("S", 1, Reason.NO_ROUTE, "Draw a reward"),
        ("S o1 . 1", 1, Reason.DIVERGED, "Lower γ"),
    ],
)
def test_hopeless_worlds_end_with_a_reason(method, text, discount, reason, advice):
    result = method(World.from_text(text, step_cost=0.1), discount=discount).result
    assert result.reason is reason
    assert advice in result.summary()


def test_circling_and_limits_are_named():
    assert "circles" in value_iteration(World.from_text("S o1 . 1")).result.summary()
    assert not value_iteration(World.from_text("S . . 1"), discount=1).result.circles
    assert np.isnan(policy_values(ROVER, [[0, 0, 1, 0, 1, 0]], discount=1)[0, 2:4]).all()
    assert value_iteration(FOUR_BY_THREE, sweeps=2).result.reason is Reason.LIMIT_REACHED
    busy = q_learning(World.from_text("S o1 . 1"), episodes=100_000, epsilon=0.01).result
    assert busy.trace.moves == MOST_MOVES
    assert "fewer" in busy.summary()


@pytest.mark.parametrize(
    "call",
    [
        *(lambda t=t: World.from_text(t) for t in ("", ". 1", "S S", "S ./.", "S x", "S 1e999")),
        lambda: World.from_text("S" + " ." * 20),
        lambda: World.from_text("S 1", slip=np.nan),
        lambda: World(np.zeros((1, 2), int), np.zeros((1, 2)), (0, 5)),
        lambda: value_iteration("S 1"),
        lambda: policy_iteration(ROVER, discount=1.1),
        lambda: policy_values(ROVER, [[2] * 6]),
        lambda: policy_values(ROVER, [0]),
        lambda: optimal_values(World.from_text("S o1 1"), 1),
        lambda: q_learning(ROVER, episodes=0),
        lambda: sarsa(ROVER, rate=np.inf),
        lambda: sarsa(ROVER, by="week"),
        lambda: steer(ROVER, "RU"),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(InputError, match=r"\. \w.*\.$"):
        call()
