import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron, SGDClassifier

from core import InputError
from core.perceptron import GATES, check_by_hand, overlap, perceptron, truth_table
from core.run import Reason

SQUARE = truth_table(2)


def noisy(seed, rows=40, columns=3):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns))
    targets = (x[:, 0] + rng.normal(size=rows) > 0).astype(int)
    targets[0] = 1  # at z = 0, scikit-learn updates whatever the target
    return x, targets


@pytest.mark.parametrize(
    ("gate", "weights", "bias", "mistakes"),
    [("and", [2, 1], -2, [1, 3, 3, 2, 1, 0]), ("or", [1, 1], 0, [1, 2, 1, 0])],
)
def test_known_gates(gate, weights, bias, mistakes):
    learned = perceptron(SQUARE, GATES[gate]).result
    assert (learned.units.weights.tolist(), learned.units.biases.tolist()) == ([weights], [bias])
    assert learned.mistakes.tolist() == mistakes


def test_xor_cycles_and_says_why():
    for_ever = perceptron(SQUARE, GATES["xor"], epochs=9, stop_on_cycle=False).result
    assert for_ever.mistakes.tolist() == [2, 3] + [4] * 7
    learned = perceptron(SQUARE, GATES["xor"]).result
    assert (learned.cycle, learned.reason) == (1, Reason.LIMIT_REACHED)
    for part in ("cycle", "(0.5, 0.5)", "rows 2 and 3", "rows 1 and 4", "hidden layer"):
        assert part in learned.summary()


@pytest.mark.parametrize(("inputs", "threshold_functions"), [(1, 4), (2, 14), (3, 104)])
def test_learns_exactly_the_threshold_functions(inputs, threshold_functions):
    x, learnt = truth_table(inputs), 0
    for targets in itertools.product([0, 1], repeat=len(x)):
        learned = perceptron(x, targets).result
        solved = learned.predict(x).ravel().tolist() == list(targets)
        assert solved == (learned.reason is Reason.CONVERGED) == (not learned.cycle)
        assert solved == (overlap(x, targets) is None)
        learnt += solved
    assert learnt == threshold_functions


@pytest.mark.parametrize("seed", range(4))
def test_matches_scikit_learn(seed):
    x, targets = noisy(seed)
    plainly = {"eta0": 0.3, "max_iter": 7, "tol": None, "shuffle": False}
    logistic = SGDClassifier("log_loss", penalty=None, learning_rate="constant", **plainly)
    for activation, oracle in [("step", Perceptron(**plainly)), ("sigmoid", logistic)]:
        units = perceptron(x, targets, 0.3, 7, activation).result.units
        oracle.fit(x, targets)
        np.testing.assert_allclose(units.weights, oracle.coef_, atol=1e-8)
        np.testing.assert_allclose(units.biases, oracle.intercept_, atol=1e-8)


@pytest.mark.parametrize("seed", range(20))
def test_every_step_matches_exact_fractions(seed):
    """Tenths are not exact in binary, and a z of 0 on paper must not fire here."""
    rng, x = np.random.default_rng(seed), truth_table(3)
    targets, tenths = rng.integers(0, 2, 8), rng.integers(-5, 6, 4)
    run = perceptron(x, targets, 0.1, 20, weights=tenths[:3] / 10, bias=tenths[3] / 10)
    w, table = np.array([Fraction(int(t), 10) for t in tenths]), run.table()
    columns = table[["w1", "w2", "w3", "b"]].to_numpy()
    for t in range(1, len(run)):
        row = (t - 1) % 8
        inputs = np.array([*x[row].tolist(), 1], object)
        fires = w @ inputs > 0
        w = w + Fraction(int(targets[row]) - fires, 10) * inputs
        step = run[t]
        np.testing.assert_allclose(np.r_[step.units.weights[0], step.units.biases], w.astype(float))
        np.testing.assert_allclose(columns[t], w.astype(float))
        assert step.before.predict(x[row]).item() == fires


def test_outputs_are_independent():
    x, first = noisy(0)
    second = noisy(1)[1]
    both = perceptron(x, np.c_[first, second], epochs=5).result.units
    for k, targets in enumerate([first, second]):
        alone = perceptron(x, targets, epochs=5).result.units
        np.testing.assert_array_equal(both.weights[k], alone.weights[0])


@pytest.mark.parametrize("seed", range(12))
def test_overlap_agrees_with_a_linear_programme(seed):
    x, targets = noisy(seed, rows=12)
    signed = np.c_[x, np.ones(12)] * (2 * targets - 1)[:, None]
    separable = linprog(np.zeros(4), -signed, -np.ones(12), bounds=(None, None)).success
    found = overlap(x * [1e9, 1, 1e-9], targets)
    assert (found is None) == separable
    if found:
        assert targets[found.firing].all() and not targets[found.silent].any()


def test_summaries_name_the_cause():
    assert "exists" in perceptron(SQUARE, GATES["and"], epochs=2).result.summary()
    assert "confirm" in perceptron(SQUARE, GATES["and"], epochs=5).result.summary()
    assert "4 of 4 rows right. Some outputs" in (
        perceptron(SQUARE, GATES["and"], epochs=10, activation="sigmoid").result.summary()
    )
    assert "standardise" in perceptron([[1000], [1001]], [0, 1]).result.summary()
    assert "same inputs" in perceptron([[1, 2], [1, 2]], [0, 1]).result.summary()
    adder = perceptron(SQUARE, np.c_[GATES["and"], GATES["xor"]])
    assert "for y₂" in adder.result.summary()


def test_a_step_shows_its_working_beside_its_line():
    run = perceptron(SQUARE, GATES["and"])
    assert run[4].explain().formula == (
        "z = 0×1 + 0×1 + 0 = 0 ≤ 0, so y = 0",
        "w = (0, 0) + 1×(1 − 0)×(1, 1) = (1, 1)",
        "b = 0 + 1×(1 − 0) = 1",
    )
    source = run.source(4)
    marked = "".join(source.text.splitlines()[line] for line in source.marked)
    assert "b[k] +=" in marked and "w[k, i] +=" in marked


def test_by_hand():
    assert check_by_hand(SQUARE, GATES["and"], [1, 1], -1.5).result.right == 4
    assert check_by_hand(SQUARE, GATES["and"], [1, 1], -0.5).result.right == 2
    assert check_by_hand([[1, 1]], [0], [0.1, 0.2], -0.3).result.right == 1
    output = check_by_hand([[1]], [1], [2], -1, "sigmoid")[0].outputs
    assert output == pytest.approx(1 / (1 + np.exp(-1)))


@pytest.mark.parametrize("activation", ["step", "sigmoid"])
def test_huge_inputs_and_rate_stay_finite(activation):
    x, targets = noisy(0)
    run = perceptron(x * 1e48, targets, 1e6, 5, activation)
    assert np.isfinite(run.table().to_numpy(float)).all()
    assert "undefined" not in str(run[-1].explain()) + run.result.summary()


@pytest.mark.parametrize(
    "changes",
    [
        *({"x": x} for x in ([], [[1, 2], [3]], [[np.nan, 1]] * 4, [[1e60, 1]] * 4, SQUARE[:3])),
        *({"targets": targets} for targets in ([0, 1, 2, 1], list("abab"), None)),
        *({"weights": weights} for weights in ([1], [[1, 2], [3, 4]], [np.inf, 0])),
        *({"bias": bias} for bias in ([1, 2], "x", [[1], [2, 3]])),
        *({"rate": rate} for rate in (0, np.nan, 1e99)),
        {"epochs": 0},
        {"activation": "relu"},
        {"x": np.ones((1000, 1)), "targets": np.ones(1000), "epochs": 100_000},
    ],
)
def test_bad_input(changes):
    with pytest.raises(InputError):
        perceptron(**{"x": SQUARE, "targets": GATES["and"]} | changes)
