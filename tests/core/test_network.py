import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier, MLPRegressor

from core import InputError
from core.datasets import DATASETS, load
from core.network import ACTIVATIONS, OPTIMISERS, regress, train
from core.network.descent import shuffled
from core.run import Reason

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def split(name, seed=0):
    """Standardised training points and labels, and 30% held out."""
    table = load(name, seed=seed).sample(frac=1, random_state=seed)
    x, labels = table[list(DATASETS[name].features)], table[DATASETS[name].target].to_numpy(str)
    x, cut = ((x - x.mean()) / x.std()).to_numpy(), len(x) * 7 // 10
    return x[:cut], labels[:cut], (x[cut:], labels[cut:])


def follow(oracle_class, run, x, y, hidden, activation, optimiser="sgd", **fit):
    """scikit-learn's network, given the same start and the same batches as three epochs of ours."""
    oracle = oracle_class(
        hidden_layer_sizes=hidden,
        activation={"sigmoid": "logistic", "linear": "identity"}.get(activation, activation),
        solver="adam" if optimiser == "adam" else "sgd",
        alpha=0,
        batch_size=16,  # 210 rows leave a short last batch
        learning_rate_init=0.03,
        momentum=0.9 if optimiser == "momentum" else 0,
        nesterovs_momentum=False,
        shuffle=False,
    ).partial_fit(x, y, **fit)
    del oracle._optimizer  # it remembers the call that made the layers
    oracle.coefs_ = [w.copy() for w in run[0].network.weights]
    oracle.intercepts_ = [b.copy() for b in run[0].network.biases]
    for epoch in (1, 2, 3):
        order = shuffled(len(x), 0, epoch)
        oracle.partial_fit(x[order], y[order])
    ours = run[3].network.weights + run[3].network.biases
    for mine, theirs in zip(ours, oracle.coefs_ + oracle.intercepts_, strict=True):
        np.testing.assert_allclose(mine, theirs, atol=1e-10)
    return oracle


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_regression_with_two_outputs_matches_scikit_learn(optimiser):
    x = split("moons")[0]
    y = np.column_stack([np.sin(x[:, 0]), x[:, 0] * x[:, 1]])
    run = regress(x, y, (5, 3), batch=16, epochs=3, optimiser=optimiser)
    oracle = follow(MLPRegressor, run, x, y, (5, 3), "tanh", optimiser)
    np.testing.assert_allclose(run.result.predict(x), oracle.predict(x), atol=1e-9)
    assert run[3].train_loss == pytest.approx(((oracle.predict(x) - y) ** 2).sum() / 2 / len(x))


def test_a_network_splits_at_any_layer():
    x = split("iris")[0]
    network = regress(x, x, (5, 2, 5), ("tanh", "linear", "relu"), epochs=3).result.network
    codes = network.part(0, 2).outputs(x)
    (w1, w2, *_), (b1, b2, *_) = network.weights, network.biases
    np.testing.assert_allclose(codes, np.tanh(x @ w1 + b1) @ w2 + b2, atol=1e-12)
    np.testing.assert_allclose(network.part(2).outputs(codes), network.outputs(x), atol=1e-12)
    with pytest.raises(InputError, match="last layer"):
        network.part(2, 2)


@pytest.mark.parametrize("hidden", [(), (5, 3)])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_training_matches_scikit_learn_from_the_same_weights(activation, hidden):
    x, labels, (test_x, test_labels) = split("clusters")
    run = train(x, labels, hidden, activation, batch=16, epochs=3, test=(test_x, test_labels))
    oracle = follow(MLPClassifier, run, x, labels, hidden, activation, classes=list("ABCD"))
    last = run[3]
    np.testing.assert_allclose(last.network.probabilities(x), oracle.predict_proba(x), atol=1e-10)
    np.testing.assert_array_equal(run.result.predict(x), oracle.predict(x))
    assert last.train_loss == pytest.approx(log_loss(labels, oracle.predict_proba(x)))
    assert last.test_loss == pytest.approx(log_loss(test_labels, oracle.predict_proba(test_x)))
    assert last.train_accuracy == pytest.approx(oracle.score(x, labels))
    assert last.test_accuracy == pytest.approx(oracle.score(test_x, test_labels))


def test_activations_are_each_layers_values():
    x, labels, _ = split("moons")
    network = train(x, labels, (4, 3), epochs=5).result.network
    expected = [x]
    for w, b in zip(network.weights[:-1], network.biases[:-1], strict=True):
        expected.append(np.tanh(expected[-1] @ w + b))
    for ours, theirs in zip(network.activations(x)[:-1], expected, strict=True):
        np.testing.assert_allclose(ours, theirs.T, atol=1e-12)


def test_the_seed_alone_decides_the_run():
    x, labels, test = split("circle")
    run = train(x, labels, epochs=20)
    assert [step.epoch for step in run] == list(range(21))
    assert [step.train_loss for step in run] == list(run.table()["train_loss"])
    weights = run.result.network.w
    assert np.array_equal(weights, train(x, labels, epochs=20, test=test).result.network.w)
    assert not np.allclose(weights, train(x, labels, epochs=20, seed=1).result.network.w)
    assert np.isnan([run[20].test_loss, run[20].test_accuracy]).all()
    assert run.result.reason is Reason.LIMIT_REACHED
    with pytest.raises(ValueError, match="read-only"):
        run[0].network.weights[0][0, 0] = 1


def test_an_endless_run_goes_only_as_far_as_asked():
    run = train(CORNERS, "abba", epochs=10**9)
    assert (run[30].epoch, run.recorded, run.finished) == (30, 31, False)
    source = run.source(30)
    assert max(map(len, source.text.splitlines())) <= 75
    assert any("learn(" in source.text.splitlines()[line] for line in source.marked)


@pytest.mark.parametrize("seed", range(6))
def test_the_formula_is_a_real_update_of_the_weight_that_it_names(seed):
    x, labels, _ = split("moons", seed)
    run = train(x, labels, (3, 4), rate=0.5, batch=len(x), epochs=1, seed=seed)
    title, (formula,) = run[1].explain().sentence, run[1].explain().formula
    numbers = re.findall(r"(?<![\d.])−?\d[\d.]*", formula)
    before, rate, gradient, after = (float(n.replace("−", "-")) for n in numbers)
    ends = re.search(r"from \w+ (\d)(?: of hidden layer (\d))? to \w+ (\d)", title)
    i, layer, j = map(int, ends.groups("0"))
    assert before == pytest.approx(run[0].network.weights[layer][i - 1, j - 1], rel=1e-3)
    assert after == pytest.approx(run[1].network.weights[layer][i - 1, j - 1], rel=1e-3)
    assert after == pytest.approx(before - rate * gradient, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("name", "hidden", "epochs"), [("circle", (4,), 150), ("spiral", (8, 8), 1500)]
)
def test_it_learns(name, hidden, epochs, seed):
    x, labels, test = split(name, seed)
    last = train(x, labels, hidden, epochs=epochs, seed=seed, test=test).result.last
    assert last.test_accuracy >= 0.95


@pytest.mark.parametrize("rate", [10, 1e6, 1e300])
def test_divergence_is_named_and_never_shown(rate):
    x, labels, test = split("circle")
    run = train(x, labels, activation="linear", rate=rate, test=test)
    assert run.result.reason is Reason.DIVERGED
    assert re.search("diverged.*too large.*Try a rate", run.result.summary())


def test_overshooting_that_never_explodes_is_named_too():
    x, labels, _ = split("circle")
    wild, calm = (train(x, labels, rate=rate, epochs=20) for rate in (10, 0.03))
    assert "overshooting" in wild[20].explain().sentence
    assert "overshooting" in wild.result.summary()
    assert not any("overshooting" in step.explain().sentence for step in calm)


@pytest.mark.parametrize("scale", [0, 1, 1e6, 1e140])
@pytest.mark.parametrize("rate", [1e-300, 3, 1e300])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_step_is_finite_and_explains_itself(activation, rate, scale):
    x = scale * np.array(CORNERS)
    run = train(x, "abba", (8,) * 6, activation, rate, 1, epochs=10, test=(x, "baab"))
    for step in run:
        assert np.isfinite([step.train_loss, step.test_loss, *step.network.w]).all()
        np.testing.assert_allclose(step.network.probabilities(x).sum(axis=1), 1)
        assert not re.search("undefined|nan|∞", str(step.explain()) + run.result.summary())


@pytest.mark.parametrize("pair", [(True, False), (7, -1), ("é", "NA"), (1, "1"), ((0, 1), (1, 0))])
def test_labels_come_back_as_they_were_given(pair):
    labels = [pair[0], pair[1], pair[1], pair[0]]
    result = train(pd.DataFrame(CORNERS), pd.Series(labels), rate=0.3).result
    assert result.predict(CORNERS).tolist() == labels


def test_a_class_may_appear_only_in_the_test_set():
    last = train(CORNERS, "abba", test=([[0, 0]], "c")).result.last
    assert (last.network.classes, last.test_accuracy) == (("a", "b", "c"), 0)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"labels": "aaaa"}, "same class"),
        ({"labels": "aba"}, "4 rows but 3 labels"),
        ({"labels": ["a", None, "b", "b"]}, "Row 2 of x has no label"),
        ({"labels": np.array([0, 1, np.nan, 1])}, "Row 3 of x has no label"),
        ({"labels": np.eye(4)}, "single column"),
        ({"labels": pd.DataFrame(np.eye(4))}, "single column"),
        ({"x": np.arange(300), "labels": range(300)}, "300 different values"),
        ({"x": [[0, np.nan]] * 4}, "missing"),
        ({"x": np.zeros((2000, 1)), "labels": "ab" * 1000, "hidden": [128] * 6}, "too slow"),
        ({"hidden": (8,) * 7}, "number of hidden layers"),
        ({"hidden": (0,)}, "layer's size"),
        ({"hidden": (10**6,)}, "layer's size"),
        ({"hidden": 8}, "size of each layer"),
        ({"activation": "step"}, "Choose one of"),
        ({"rate": 0}, "learning rate"),
        ({"batch": 0}, "batch size"),
        ({"epochs": -1}, "epochs"),
        ({"test": ([[1, 2, 3]], "a")}, "3 columns"),
        ({"test": CORNERS}, "not a pair"),
        ({"activation": ["tanh"]}, "do not match"),
        ({"optimiser": "newton"}, "optimiser"),
        ({"weights": "ones"}, "initial weights"),
        ({"l1": -1}, "L1"),
        ({"l2": np.nan}, "L2"),
        ({"target": -1}, "target"),
        ({"rates": {5: 0}}, "learning rate"),
        ({"edits": {(0, 10**6): 1}}, "place"),
        ({"edits": {(0, 0): np.inf}}, "edited weight"),
        ({"x": np.eye(4000, 64), "labels": "ab" * 2000, "hidden": [128], "batch": 1}, "batch"),
    ],
)
def test_bad_input_is_refused_at_once(settings, cause):
    with pytest.raises(InputError, match=cause):
        train(**{"x": CORNERS, "labels": "abba", **settings})


def test_queries_need_the_right_columns():
    with pytest.raises(InputError, match="3 columns"):
        train(CORNERS, "abba", epochs=0).result.predict([[1, 2, 3]])
