import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.datasets import load
from core.network import OPTIMISERS, regress, train
from core.network.descent import shuffled
from core.network.features import FEATURES, Features, expand
from core.network.handwriting import as_digit
from core.network.troubles import dead_neurons
from core.run import Reason

MOONS = load("moons", rows=60)
X, LABELS = MOONS[["x", "y"]].to_numpy() / 2, MOONS["class"].to_numpy(str)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("reached", [3, 40])
def test_a_revised_run_is_the_run_from_scratch(optimiser, reached):
    options = {"epochs": 40, "optimiser": optimiser, "test": (X[:9], LABELS[:9])}
    plain = train(X, LABELS, **options)
    plain.advance(until=reached)
    changes = {"rates": {10: 0.01}, "edits": {(20, 5): 2.0}}
    revised, scratch = plain.revised(0.03, **changes), train(X, LABELS, **options, **changes)
    assert revised.recorded == min(reached + 1, 10)
    pd.testing.assert_frame_equal(revised.table(), scratch.table())
    np.testing.assert_array_equal(revised[10].network.w, plain[10].network.w)
    assert [revised[t].learned.update.rate for t in (10, 11)] == [0.03, 0.01]
    assert revised[20].network.w[5] == 2 != revised[21].network.w[5]
    pd.testing.assert_frame_equal(revised.revised(0.03).table(), plain.table())


def test_revising_a_thinned_run_again_and_again_stays_exact_and_small():
    options = {"hidden": (64, 64), "optimiser": "adam", "epochs": 10**6, "batch": 60}
    run, rates = train(X, LABELS, **options), {}
    for t in (150, 301, 450):
        run.advance(until=t + 20)
        rates = rates | {t: 1 / t}
        run = run.revised(0.03, rates)
    scratch = train(X, LABELS, rates=rates, **options)
    np.testing.assert_array_equal(run[460].network.w, scratch[460].network.w)
    assert len({run.kept(t) for t in range(460)}) <= 1.5 * len(
        {scratch.kept(t) for t in range(460)}
    )


def test_it_stops_at_the_first_epoch_that_reaches_the_target():
    run = train(X, LABELS, target=0.2)
    assert run.result.reason is Reason.TARGET_REACHED
    assert run[-1].train_loss <= 0.2 < run.table()["train_loss"][:-1].min()


def test_shuffles_are_fair():
    orders = np.array([shuffled(3, 0, epoch) for epoch in range(3000)])
    kinds, counts = np.unique(orders, axis=0, return_counts=True)
    assert [sorted(kind) for kind in kinds] == [[0, 1, 2]] * 6
    assert abs(counts - 500).max() < 70


def test_dead_neurons_are_those_whose_sum_is_never_positive():
    now = train(X, LABELS, (8,), "relu", rate=2, optimiser="adam", epochs=10).result.last
    dead = (X @ now.network.weights[0] + now.network.biases[0]).max(axis=0) <= 0
    assert dead.any()
    assert dead_neurons(now).tolist() == [False] * 2 + dead.tolist() + [False] * 2


def test_unscaled_inputs_are_named():
    assert "unscaled inputs" in train(X * 500 + 4000, LABELS, epochs=5).result.summary()


@pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
def test_healthy_training_is_never_blamed(activation):
    moons = load("moons")
    x, labels = moons[["x", "y"]].to_numpy() / 2, moons["class"].to_numpy(str)
    run = train(x[90:], labels[90:], (8, 8), activation, 0.1, epochs=60, test=(x[:90], labels[:90]))
    assert [step.trouble for step in run if step.trouble] == []


@pytest.mark.parametrize(
    ("y", "cause"), [([1, 2], "3 rows but y has 2"), ([1, np.nan, 2], "missing"), ([], "shape")]
)
def test_bad_targets_are_refused(y, cause):
    with pytest.raises(InputError, match=cause):
        regress([1, 2, 3], y)


def test_features():
    expected = [[2, -3, 4, 9, -6, np.sin(2), np.sin(-3)]]
    np.testing.assert_allclose(expand([[2, -3]], list(FEATURES)), expected)
    scaled = Features.of(X, ["xx", "sinx"], standardise=True).apply(X)
    np.testing.assert_allclose(
        [scaled.mean(axis=0), scaled.std(axis=0)], [[0, 0], [1, 1]], atol=1e-12
    )
    for names in ([], ["z"]):
        with pytest.raises(InputError):
            expand(X, names)


def test_a_drawing_is_read_alike_at_any_size_and_place():
    seven = np.zeros((8, 5))
    seven[0] = seven[:, -1] = 1
    large = np.pad(np.kron(seven, np.ones((3, 3))), ((1, 7), (9, 2)))
    assert as_digit(seven).tolist() == as_digit(large).tolist()
    assert as_digit(seven).sum() == 16 * seven.sum()
    assert not as_digit([[0]]).any()


def test_landscapes_have_the_heights_that_they_claim():
    exact, noisy = (load("slope", noise=noise) for noise in (0, 0.4))
    np.testing.assert_allclose(exact["height"], (exact["x"] + exact["y"]) / 10)
    assert (noisy["height"] - exact["height"]).std() == pytest.approx(0.2, rel=0.15)
