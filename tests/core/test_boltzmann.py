import itertools
import math

import numpy as np
import pytest
from scipy.special import expit, logsumexp, softmax
from sklearn.neural_network import BernoulliRBM

from core import InputError
from core.boltzmann import Restricted, machine, sample, train_restricted

PAIR = machine([[0, 1], [1, 0]])
BARS = np.array([[1, 1, 0, 0, 0, 0], [0, 0, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1]])


def states(units):
    return np.array(list(itertools.product([0, 1], repeat=units)))


def random_machine(seed, units=4):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.normal(size=(units, units)), 1)
    return machine(upper + upper.T, rng.normal(size=units))


def energy(m, s):
    pairs = itertools.combinations(range(len(s)), 2)
    return -sum(m.weights[i, j] * s[i] * s[j] for i, j in pairs) - m.biases @ s


def visible_log_probabilities(m):
    """By summing over every state of both layers."""
    v, h = states(len(m.visible_biases)), states(len(m.hidden_biases))
    joint = v @ m.weights.T @ h.T + (v @ m.visible_biases)[:, None] + h @ m.hidden_biases
    return logsumexp(joint, axis=1) - logsumexp(joint)


def test_two_units():
    expected = [0.174878, 0.174878, 0.174878, 0.475367]
    assert PAIR.distribution(1) == pytest.approx(expected, abs=1e-6)
    assert sample(PAIR, steps=200_000).result.shares() == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("seed", "temperature"), [(0, 0.7), (1, 1), (2, 2), (3, 5)])
def test_samples_approach_the_enumerated_distribution(seed, temperature):
    m = random_machine(seed, units=2 + seed)
    exact = softmax([-energy(m, s) / temperature for s in states(2 + seed)])
    np.testing.assert_allclose(m.distribution(temperature), exact)
    samples = sample(m, temperature, 300_000, seed).result
    assert np.abs(samples.shares() - exact).sum() / 2 == pytest.approx(samples.distance())
    assert samples.distance() < 0.015 < samples.distance(50)


def test_each_toss_follows_the_energy_gap_while_cooling():
    m, s = random_machine(0), np.zeros(4, int)
    run = sample(m, 4, 101, cool_to=0.25)
    for step in list(run)[1:]:
        off, on = (energy(m, np.where(np.arange(4) == step.unit, v, s)) for v in (0, 1))
        chance = expit((off - on) / step.temperature)
        s[step.unit] = step.draw < chance
        assert m.name(step.state) == "".join(map(str, s))
        shown = step.explain().formula[1].rpartition("= ")[2]
        assert "×" in shown or float(shown) == pytest.approx(chance, rel=0.01)
    assert [run[t].temperature for t in (1, 51, 101)] == pytest.approx([4, 1, 0.25])


def test_slow_cooling_finds_the_lowest_state_more_often_than_quenching():
    m = machine(
        [[0, 2, -1, -1], [2, 0, -1, -1], [-1, -1, 0, 4], [-1, -1, 4, 0]], [0, 0, -0.5, -0.5]
    )
    slow, quick = (
        [sample(m, hot, steps, seed, 0.05).result for seed in range(40)]
        for hot, steps in [(3, 10_000), (0.1, 100)]
    )
    assert sum(r.states[-1] == 0b0011 for r in slow) > 30
    assert sum(r.states[-1] == 0b0011 for r in quick) < 5
    assert all(("no state is lower" in r.summary()) == (r.states[-1] == 3) for r in slow + quick)


def test_extremes_stay_finite():
    run = sample(machine([[0, -1e6], [-1e6, 0]], [1e6, -1e6]), 1e-6, 10)
    assert run.result.machine.distribution(1e-6).tolist() == [0, 0, 1, 0]
    assert not any("undefined" in str(step.explain()) for step in run)
    learnt = train_restricted(BARS, rate=1000, epochs=50).result.machine
    assert np.isfinite(learnt.dreams()).all() and np.isfinite(learnt.weights).all()


@pytest.mark.parametrize(("k", "batch"), [(1, 10), (3, 2)])
def test_contrastive_divergence_matches_plain_numpy(k, batch):
    run, rng = train_restricted(BARS, 3, 0.5, 20, k, batch, seed=1), np.random.default_rng(1)
    w, a, b = rng.normal(0, 0.1, (3, 6)), np.full(6, math.log(1 / 2)), np.zeros(3)
    for epoch in range(1, 21):
        for v in np.split(BARS, range(batch, 3, batch)):
            old, h = w, expit(v @ w.T + b)
            h_dream = h
            for _ in range(k):
                chances = expit((rng.random(h.shape) < h_dream) @ w + a)
                dream = 1.0 * (rng.random(v.shape) < chances)
                h_dream = expit(dream @ w.T + b)
            w = w + 0.5 * (h.T @ v - h_dream.T @ dream) / len(v)
            a, b = a + 0.5 * (v - dream).mean(axis=0), b + 0.5 * (h - h_dream).mean(axis=0)
        step = run[epoch]
        for ours, theirs in zip(vars(step.machine).values(), (w, a, b), strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-7)
        change = 0.5 * (step.on_data - step.in_dream)
        assert change == pytest.approx((w - old)[step.link], abs=1e-7)
        assert abs(change) == pytest.approx(np.abs(w - old).max(), abs=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_learning_gives_the_patterns_most_of_the_probability(seed):
    run = train_restricted(BARS, 4, 0.3, 1500, k=10, seed=seed)
    numbers = BARS @ 2 ** np.arange(6)[::-1]
    before, after = (np.exp(visible_log_probabilities(run[t].machine))[numbers] for t in (0, -1))
    assert before.sum() < 0.1 and after.sum() > 0.8
    assert run.result.rebuilt == 3


def test_chances_match_scikit_learn_and_dreams_match_enumeration():
    rng = np.random.default_rng(0)
    m = Restricted(rng.normal(size=(3, 6)), rng.normal(size=6), rng.normal(size=3))
    oracle = BernoulliRBM(3)
    oracle.components_, oracle.intercept_hidden_ = m.weights, m.hidden_biases
    np.testing.assert_allclose(m.hidden_chances(BARS), oracle.transform(BARS))
    exact = np.exp(visible_log_probabilities(m)) @ states(6)
    assert m.dreams(5000, 15).mean(axis=0) == pytest.approx(exact, abs=0.015)


def test_repeated_and_blank_patterns_are_learned():
    assert train_restricted([[1, 0, 1]] * 2 + [[0, 0, 0]], rate=0.5).result.rebuilt == 3


@pytest.mark.parametrize(
    "call",
    [
        *(
            lambda weights=weights: machine(weights)
            for weights in ([], [[0, 1], [2, 0]], [[1]], [0, 0], [[np.nan]], np.zeros((17, 17)))
        ),
        lambda: machine([[0, 1e9], [1e9, 0]]),
        lambda: machine([[0]], [1, 2]),
        lambda: PAIR.distribution(0),
        lambda: sample(None),
        lambda: sample(PAIR, -1),
        lambda: sample(PAIR, 1, cool_to=2),
        lambda: sample(PAIR, steps=10**9),
        lambda: sample(PAIR).result.shares(-1),
        lambda: train_restricted([]),
        lambda: train_restricted([[0.5, 1]]),
        lambda: train_restricted(BARS, hidden=0),
        lambda: train_restricted(BARS, rate=math.inf),
        lambda: train_restricted(BARS, k=0),
        lambda: train_restricted(np.ones((100, 100)), hidden=1000, k=1000),
        lambda: train_restricted(BARS)[0].machine.rebuild([[1, 0]]),
        lambda: train_restricted(BARS)[0].machine.dreams(0),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
