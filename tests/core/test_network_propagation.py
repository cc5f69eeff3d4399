import numpy as np
import pytest
from scipy.special import expit

from core.network import ACTIVATIONS
from core.network import propagation as p
from core.network.model import first_neurons


def loss(first, w, b, hidden, output, x, y):
    return p.judge(p.evaluate(first, w, b, hidden, output, x, first[-2]), y, output)[0]


@pytest.mark.parametrize("output", [p.SOFTMAX, p.SIGMOID, p.LINEAR])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("sizes", [(3, 2), (2, 5, 1, 4, 3), (3, 4, 4, 2)])
def test_gradients_match_finite_differences(sizes, activation, output):
    rng, first, hidden = np.random.default_rng(0), first_neurons(sizes), ACTIVATIONS[activation]
    w, b = rng.normal(size=np.dot(sizes[:-1], sizes[1:])), rng.normal(size=sum(sizes))
    x, y = rng.normal(size=(19, sizes[0])), np.eye(sizes[-1])[rng.integers(sizes[-1], size=19)]
    new_w, new_b = w.copy(), b.copy()
    p.descend(first, new_w, new_b, hidden, output, x, y, np.arange(19), 19, 1.0)

    def nudged(nudge):
        return loss(first, w + nudge[: len(w)], b + nudge[len(w) :], hidden, output, x, y)

    numerical = [(nudged(h) - nudged(-h)) / 2e-5 for h in 1e-5 * np.eye(len(w) + len(b))]
    np.testing.assert_allclose(np.r_[w - new_w, b - new_b], numerical, rtol=1e-6, atol=1e-7)


def test_mazurs_worked_example():
    first, kinds = first_neurons((2, 2, 2)), (p.SIGMOID, p.SIGMOID)
    w = np.array([0.15, 0.25, 0.20, 0.30, 0.40, 0.50, 0.45, 0.55])
    b = np.array([0, 0, 0.35, 0.35, 0.60, 0.60])
    x, y = np.array([[0.05, 0.10]]), np.array([[0.01, 0.99]])
    before, trained_b = loss(first, w, b, *kinds, x, y), b.copy()
    p.descend(first, w, trained_b, *kinds, x, y, np.arange(1), 1, 0.5)
    after = [loss(first, w, biases, *kinds, x, y) for biases in (b, trained_b)]
    assert [before, w[4], w[0], *after] == pytest.approx(
        [0.298371109, 0.358916480, 0.149780716, 0.291027774, 0.280471447], abs=5e-10
    )


@pytest.mark.parametrize(("activation", "oracle"), [(p.TANH, np.tanh), (p.SIGMOID, expit)])
def test_activations_match_the_libraries(activation, oracle):
    z = np.r_[np.linspace(-50, 50, 10_001), -1e300, 1e300, 1e-9]
    p.activate(a := z.copy(), activation)
    np.testing.assert_allclose(a, oracle(z), rtol=0, atol=1e-13)


def test_a_confident_mistake_costs_its_full_loss():
    assert p.judge(np.array([[900.0], [-100.0]]), np.array([[0.0, 1.0]]), p.SOFTMAX) == (1000, 0)
