import re
from unicodedata import normalize

import numpy as np
import pytest

from core import InputError
from core.network import ACTIVATIONS, regress, train
from core.network.by_hand import backpropagate, small_network
from core.network.round_steps import Change, Check, Delta, Error, Forward
from core.run import Reason

MAZUR = small_network(
    [2, 2, 2], np.array([15, 20, 25, 30, 40, 45, 50, 55]) / 100, [0.35, 0.35, 0.6, 0.6]
)
EXAMPLE = [0.05, 0.10], [0.01, 0.99]


def random_run(activation, **options):
    rng = np.random.default_rng(3)
    network = small_network(
        [2, 3, 3, 2], rng.normal(size=21), rng.normal(size=8), activation, "tanh"
    )
    return backpropagate(network, rng.normal(size=(3, 2)), rng.normal(size=(3, 2)), **options)


def test_mazurs_worked_example():
    steps = list(backpropagate(MAZUR, *EXAMPLE, rounds=1, train_biases=False))
    changes = {step.link.name: step for step in steps if isinstance(step, Change)}
    (error,) = (step.example_error for step in steps if isinstance(step, Error))
    trained = backpropagate(MAZUR, *EXAMPLE, rounds=1).result.error
    w5, w1 = changes["w₅"], changes["w₁"]
    assert [error, w5.gradient, w5.weight, w1.weight, steps[-1].error, trained] == pytest.approx(
        [0.298371109, 0.082167041, 0.358916480, 0.149780716, 0.291027774, 0.280471447], abs=5e-10
    )
    kinds = [Forward] * 4 + [Error] + [Delta] * 4 + [Change] * 8 + [Check]
    assert [type(step) for step in steps[1:]] == kinds


def test_it_learns_as_the_large_network_does():
    edits = {(0, place): w for place, w in enumerate(MAZUR.w)}
    x, y = ([row] for row in EXAMPLE)
    large = regress(x, y, (2,), "sigmoid", 0.5, epochs=50, output="sigmoid", edits=edits)
    for detailed in (True, False):
        small = backpropagate(MAZUR, x, y, rounds=50, goal=0, detailed=detailed)
        np.testing.assert_array_equal(small.result.network.w, large.result.network.w)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_gradient_matches_its_numerical_one(activation):
    changes = [step for step in random_run(activation, rounds=3) if isinstance(step, Change)]
    assert len(changes) == 3 * 29
    for step in changes:
        assert step.gradient == pytest.approx(step.now.numerical(step.link), abs=1e-6)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_sum_on_screen_comes_to_its_answer(activation):
    checked = 0
    for step in random_run(activation, rounds=2):
        for line in step.written(9).formula:
            line = re.sub(r"×10⁻([⁰¹²³⁴-⁹]+)", lambda m: f"e-{normalize('NFKC', m[1])}", line)
            line = line.replace("−", "-").replace("×", "*").replace("²", "**2")
            if found := re.search(r"[=←] ([-\d.e+*/() ]+) = ([-\d.e]+)$", line):
                assert eval(found[1]) == pytest.approx(float(found[2]), rel=1e-6, abs=1e-8)
                checked += 1
    assert checked >= 2 * (8 + 1 + 8 + 2 * 29)


def test_a_relus_corner_is_owned_up_to():
    run = backpropagate(small_network([1, 1], [0], [0], output="relu"), [1], [1])
    assert "bends sharply" in run[4].explain().sentence
    assert run.result.reason is Reason.CONVERGED


def test_it_stops_as_soon_as_the_error_is_acceptable():
    run = backpropagate(MAZUR, *EXAMPLE, goal=0.01, detailed=False)
    assert run.result.reason is Reason.TARGET_REACHED
    assert run[-1].error <= 0.01 < run[-2].error


@pytest.mark.parametrize("rate", [10, 1e300])
def test_divergence_is_named_and_never_shown(rate):
    network = small_network([1, 1, 1], [1000, 1000], [0, 0], "linear", "linear")
    run = backpropagate(network, [1000], [1], rate)
    assert "explode" in run.result.summary()
    assert not re.search("undefined|∞", str([step.explain() for step in run]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: small_network([2], [1], [1]), "number of layers"),
        (lambda: small_network([2, 0], [1], [1]), "layer's size"),
        (lambda: small_network([2, 1], [1], [1]), "Give 2"),
        (lambda: small_network([1, 1], [np.nan], [1]), "missing"),
        (lambda: small_network([1, 1], [1], [1], output="softmax"), "Choose one"),
        (lambda: backpropagate(MAZUR, [[1, 2, 3]], [0, 1]), "3 columns"),
        (lambda: backpropagate(MAZUR, [[1, 2]] * 3, [0, 1]), "3 rows"),
        (lambda: backpropagate(MAZUR, *EXAMPLE, rate=0), "learning rate"),
        (lambda: backpropagate(train([0, 1], "ab")[0].network, [0], [0, 1]), "are numbers"),
        (
            lambda: backpropagate(small_network([1, 1], [1e140], [0], output="relu"), [1e99], [0]),
            "large",
        ),
    ],
)
def test_bad_input_is_refused_at_once(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
