import numpy as np
import pytest
from scipy.special import expit, log_softmax

from core.network import ACTIVATIONS, Layout, Network, regress, train
from core.network import propagation as p

FUNCTIONS = {
    "tanh": np.tanh,
    "sigmoid": expit,
    "relu": lambda z: np.maximum(z, 0),
    "linear": np.array,
}


def plain_loss(network, x, y, l1, l2):
    """J and its penalties, in nothing but NumPy and SciPy."""
    for w, b, name in zip(network.weights, network.biases, network.layout.functions, strict=True):
        x = log_softmax(x @ w + b, axis=1) if name == "softmax" else FUNCTIONS[name](x @ w + b)
    loss = -(y * x).sum() if name == "softmax" else ((x - y) ** 2).sum() / 2
    return loss / len(x) + sum(l1 * abs(w).sum() + l2 * (w**2).sum() / 2 for w in network.weights)


@pytest.mark.parametrize("output", ["softmax", "sigmoid", "linear"])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(
    ("sizes", "l1", "l2"), [((3, 2), 0, 0), ((2, 5, 1, 4, 3), 0.2, 0), ((3, 4, 4, 2), 0, 0.3)]
)
def test_gradients_match_finite_differences(sizes, l1, l2, activation, output):
    rng = np.random.default_rng(0)
    x, labels = rng.normal(size=(19, sizes[0])), np.arange(19) % sizes[-1]
    y, w = np.eye(sizes[-1])[labels], rng.normal(size=np.dot(sizes[:-1], sizes[1:]) + sum(sizes))
    options = {"l1": l1, "l2": l2, "edits": {(0, place): value for place, value in enumerate(w)}}
    if output == "softmax":
        run = train(x, labels, sizes[1:-1], activation, 1, 19, **options)
    else:
        run = regress(x, y, sizes[1:-1], activation, 1, 19, output=output, **options)

    def numerical(*penalties):
        def nudged(h):
            return plain_loss(Network(run.layout, w + h), x, y, *penalties)

        return np.array([(nudged(h) - nudged(-h)) / 2e-5 for h in 1e-5 * np.eye(len(w))])

    np.testing.assert_allclose(w - run[1].network.w, numerical(l1, l2), rtol=1e-6, atol=1e-7)
    plain = Network(run.layout, numerical(0, 0))
    np.testing.assert_allclose(run[0].network.backpropagate(x, y).gradient / 19, plain.w, atol=1e-6)
    sizes = [abs(layer).mean() for layer in plain.weights]
    np.testing.assert_allclose(run[1].gradient_sizes(), sizes, atol=1e-6)


@pytest.mark.parametrize("activation", ["tanh", "sigmoid"])
def test_activations_match_the_libraries(activation):
    z = np.r_[np.linspace(-50, 50, 10_001), -1e140, 1e140, 1e-9]
    neuron = Network(Layout((1, 1), (activation,)), np.array([1.0, 0, 0]))
    np.testing.assert_allclose(neuron.predict(z), FUNCTIONS[activation](z), rtol=0, atol=1e-13)


def test_a_confident_mistake_costs_its_full_loss():
    assert p.judge(np.array([[900.0], [-100.0]]), np.array([[0.0, 1.0]]), p.SOFTMAX) == (1000, 0)
