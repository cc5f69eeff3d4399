"""Training a network by stochastic gradient descent."""

import math
from collections.abc import Hashable, Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Ints, one_of, positive_number, whole_number
from core.errors import InputError
from core.network.examples import Examples, classes_among, labelled_points, one_hot
from core.network.model import Network, first_neurons, random_network
from core.network.propagation import ACTIVATIONS, SOFTMAX, descend, judge
from core.network.steps import Epoch, Trained, Update
from core.recorder import RecordedRun, Steps, record
from core.run import Reason

MOST_LAYERS = 6
MOST_NEURONS = 128
LARGEST_BATCH = 10_000
MOST_WORK = 100_000_000
"""Rows times weights. An epoch cannot be interrupted, so it has to be short."""

EXPLOSION = 1e6
"""A weight this large, or a loss this many times the untrained one, has exploded."""


def gradient_descent(
    network: Network,
    data: Examples,
    test: Examples | None,
    rate: float,
    batch: int,
    epochs: int,
    seed: int,
) -> Steps[Trained]:
    """Show the network its examples again and again."""
    rng = np.random.default_rng(seed)
    start = latest = measure(network, data, test)
    yield start
    try:
        for epoch in range(1, epochs + 1):
            order = rng.permutation(len(data.x))
            # For each batch: pass forward to find the loss J,
            # pass back to find ∂J/∂w, then w ← w − α·∂J/∂w.
            network, update = learn(network, data, order, batch, rate)
            now = measure(network, data, test, epoch, update)
            latest = unless_exploded(now, start)
            yield latest
    except OverflowError:
        return Trained(latest, Reason.DIVERGED, rate)
    return Trained(latest, Reason.LIMIT_REACHED, rate)


def learn(
    network: Network, data: Examples, order: Ints, batch: int, rate: float
) -> tuple[Network, Update]:
    """The network after one pass through the examples, and one of the updates that made it."""
    w, b, hidden = network.w.copy(), network.b.copy(), ACTIVATIONS[network.activation]
    last = descend(first_neurons(network.sizes), w, b, hidden, SOFTMAX, *data, order, batch, rate)
    update = Update(*last, rate, math.ceil(len(order) / batch))
    return Network(network.sizes, network.activation, network.classes, w, b), update


def measure(
    network: Network,
    data: Examples,
    test: Examples | None,
    epoch: int = 0,
    update: Update | None = None,
) -> Epoch:
    """The network's loss and accuracy on the training set and the test set."""
    on_training = judge(network.scores(data.x), data.y, SOFTMAX)
    on_test = judge(network.scores(test.x), test.y, SOFTMAX) if test else (math.nan, math.nan)
    return Epoch(epoch, *on_training, *on_test, network, update)


def unless_exploded(now: Epoch, start: Epoch) -> Epoch:
    """`now`, unless its loss or weights have run away. NaN fails every comparison, so it counts."""
    w, b = now.network.w, now.network.b
    if now.train_loss < EXPLOSION * max(1, start.train_loss) and w @ w + b @ b < EXPLOSION**2:
        return now
    raise OverflowError


def train(
    x: ArrayLike,
    labels: Iterable[Hashable],
    hidden: Iterable[int] = (8, 8),
    activation: str = "tanh",
    rate: float = 0.03,
    batch: int = 10,
    epochs: int = 500,
    seed: int = 0,
    test: tuple[ArrayLike, Iterable[Hashable]] | None = None,
) -> RecordedRun[Trained]:
    """Train a classifier. Step t is the network after t epochs, and step 0 is untrained.

    `hidden` gives the neurons in each hidden layer. `test` is a pair of points and labels on which
    the network is marked but never trained. Inputs are not scaled, so standardise large ones first.

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> train(corners, [0, 1, 1, 0], rate=0.3).result.predict(corners).tolist()
    [0, 1, 1, 0]
    """
    one_of(activation, "The activation", ACTIVATIONS)
    rate = positive_number(rate, "The learning rate")
    batch = whole_number(batch, "The batch size", 1, LARGEST_BATCH)
    epochs = whole_number(epochs, "The number of epochs")
    seed = whole_number(seed, "The seed")
    points, names = labelled_points(x, labels, "x")
    test_points, test_names = points[:0], list[Hashable]()
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise InputError("test is not a pair. Give test=(points, labels), or leave it out.")
        test_points, test_names = labelled_points(*test, "the test set", points.shape[1])
    classes = classes_among(names, test_names)
    sizes = (points.shape[1], *_hidden_sizes(hidden), len(classes))
    _check_work(sizes, len(points) + len(test_points))

    data = Examples(points, one_hot(names, classes))
    held_out = Examples(test_points, one_hot(test_names, classes)) if test_names else None
    # A stream of its own, so that the weights have nothing in common with the shuffles.
    network = random_network(sizes, activation, classes, np.random.default_rng(seed).spawn(1)[0])
    return record(gradient_descent, network, data, held_out, rate, batch, epochs, seed)


def _hidden_sizes(hidden: Iterable[int]) -> list[int]:
    if not isinstance(hidden, Iterable):
        raise InputError(
            f"hidden is {hidden}. Give the size of each layer, such as (8, 8) or (4,)."
        )
    sizes = [whole_number(size, "A hidden layer's size", 1, MOST_NEURONS) for size in hidden]
    whole_number(len(sizes), "The number of hidden layers", 0, MOST_LAYERS)
    return sizes


def _check_work(sizes: tuple[int, ...], rows: int) -> None:
    weights = sum(inputs * outputs for inputs, outputs in pairwise(sizes))
    if rows * weights > MOST_WORK:
        raise InputError(
            f"A network with {weights:,} weights would be too slow on {rows:,} rows. "
            f"Use fewer neurons or columns, or at most {MOST_WORK // weights:,} rows."
        )
