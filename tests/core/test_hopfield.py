import re

import numpy as np
import pytest

from core import InputError
from core.hopfield import capacity, damage, expected_stable, recall, store
from core.run import Reason


def bits(text):
    return [int(c) for c in text]


def random_case(seed):
    rng = np.random.default_rng(seed)
    units = rng.integers(1, 30)
    patterns = rng.choice([-1, 1], (rng.integers(1, 9), units))
    weights = sum(np.outer(p, p) - np.eye(units) for p in patterns)
    return patterns, weights, rng.choice([-1, 1], units)


@pytest.mark.parametrize("updates", ["async", "sync"])
@pytest.mark.parametrize(("cue", "pattern"), [("0101010111", 0), ("1111100100", 1)])
def test_ten_units(cue, pattern, updates):
    memory = store([bits("0101010101"), bits("1111100000")])
    for seed in range(5):
        assert recall(memory, bits(cue), updates, seed).result.pattern == pattern


def test_a_small_network_writes_out_the_whole_sum():
    run = recall(store([bits("0101010101"), bits("1111100000")]), bits("0101010111"))
    for step in list(run)[1:]:
        *_, written, total = step.explain().formula[0].replace("−", "-").split(" = ")
        factors = np.array(re.findall(r"-?\d+", written), int).reshape(9, 2)
        assert factors.prod(axis=1).sum() == int(total)


def test_two_units_oscillate_only_when_updated_together():
    memory = store([[1, -1]])
    together = recall(memory, [-1, -1], "sync")
    assert [step.state.tolist() for step in together] == [[-1, -1], [1, 1], [-1, -1]]
    assert (together.result.period, together.result.pattern) == (2, None)
    in_turn = recall(memory, [-1, -1]).result
    assert (in_turn.reason, in_turn.state.sum()) == (Reason.CONVERGED, 0)


@pytest.mark.parametrize("seed", range(25))
def test_each_visit_follows_the_rule_and_energy_never_rises(seed):
    patterns, w, s = random_case(seed)
    run = recall(store(patterns), s, seed=seed)
    np.testing.assert_array_equal(run.result.memory.weights, w)
    energies = [-s @ w @ s / 2]
    for step in list(run)[1:]:
        h = w[step.unit] @ s
        s[step.unit] = np.sign(h) or s[step.unit]
        energies.append(-s @ w @ s / 2)
        assert (step.state.tolist(), step.h, step.energy) == (s.tolist(), h, energies[-1])
    assert (np.diff(energies) <= 0).all()
    assert run.table()["energy"].tolist() == energies
    assert (s * (w @ s) >= 0).all() and (run.result.state == s).all()


@pytest.mark.parametrize("seed", range(15))
def test_updating_together_ends_settled_or_with_period_two(seed):
    patterns, w, s = random_case(seed)
    run = recall(store(patterns), s, "sync")
    for step in list(run)[1:]:
        s = np.where(w @ s == 0, s, np.sign(w @ s))
        assert (step.state.tolist(), step.energy) == (s.tolist(), -s @ w @ s / 2)
    assert run.result.period in (1, 2)
    assert (run[-1 - run.result.period].state == s).all()


def test_capacity_of_100_units():
    result = capacity(100, trials=60).result
    stable = [result.loads[p - 1].stable for p in (5, 10, 14, 20, 30)]
    assert stable == pytest.approx([1, 0.97, 0.8, 0.41, 0.04], abs=0.04)
    assert [expected_stable(100, p) for p in (5, 10, 14, 20, 30)] == pytest.approx(stable, abs=0.1)
    assert 12 <= result.most() <= 17


def test_spurious_states_are_named():
    patterns = np.random.default_rng(0).choice([-1, 1], (3, 200))
    memory = store(patterns)
    assert "pattern 2 with every unit reversed" in recall(memory, -patterns[1]).result.summary()
    mixture = np.sign(patterns[0] - patterns[1] + patterns[2])
    assert "mixture of patterns 1, 2 and 3" in recall(memory, mixture).result.summary()


@pytest.mark.parametrize("again", ["1100", "0011"])
def test_a_repeated_pattern_counts_twice_and_is_named(again):
    memory = store([bits("1100"), bits(again)])
    np.testing.assert_array_equal(memory.weights, 2 * store([bits("1100")]).weights)
    assert "counts twice" in recall(memory, bits("1100")).result.summary()


def test_damage_flips_that_share_and_leaves_the_original():
    picture = np.ones((10, 10))
    less, more = damage(picture, 0.1) < 0, damage(picture, 0.3) < 0
    assert (less.sum(), more.sum(), (less & more).sum(), picture.sum()) == (10, 30, 10, 100)


@pytest.mark.parametrize(
    "call",
    [
        *(
            lambda patterns=patterns: store(patterns)
            for patterns in ([], [[]], None, [[1, 0], [1]], [[2, 0]], [[np.nan]], "ab", [1] * 2501)
        ),
        lambda: store(np.ones((2001, 2))),
        lambda: recall(None, [1]),
        lambda: recall(store([[1, 0]]), [1, 0, 1]),
        lambda: recall(store([[1, 0]]), [1, 0], "both"),
        lambda: recall(store([[1, 0]]), [1, 0], seed=-1),
        lambda: damage([1, 0], 1.5),
        lambda: capacity(units=10**6),
        lambda: capacity(trials=0),
        lambda: expected_stable(10, 0),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
