"""Training a network, against scikit-learn from the same weights and in the same batches."""

import warnings
from itertools import count
from unittest.mock import patch

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.race import Race
from core.datasets import load
from core.network import train
from core.network.descent import shuffled


def points(rows):
    """Four classes, because for two scikit-learn has one output where we have two."""

    def make(seed):
        table = load("clusters", rows, noise=0.5, seed=seed)
        return table[["x", "y"]].to_numpy() / 3, table["class"].to_numpy(str)

    return make


def digits(seed):
    table = load("digits").sample(frac=0.7, random_state=seed)
    return table.iloc[:, :64].to_numpy() / 16, table["digit"].to_numpy(str)


def race(name, make, hidden, epochs, batch=10, rate=0.03, optimiser="sgd", large=False):
    def with_start(seed):
        x, labels = make(seed)
        return x, labels, train(x, labels, hidden, epochs=0).result.network

    def ours(given):
        run = train(*given[:2], hidden, "tanh", rate, batch, epochs, optimiser=optimiser)
        return run.result.network.weights

    def theirs(given):
        x, labels, start = given
        layers, epoch = zip(start.weights, start.biases, strict=True), count(1)
        peer = MLPClassifier(
            hidden,
            "tanh",
            solver=optimiser,
            alpha=0,
            batch_size=batch,
            learning_rate_init=rate,
            momentum=0,
            max_iter=epochs,
            n_iter_no_change=epochs,
        )
        peer._init_coef = lambda *_: tuple(part.copy() for part in next(layers))
        same_order = patch(
            "sklearn.neural_network._multilayer_perceptron.shuffle",
            lambda *_, **__: shuffled(len(x), 0, next(epoch)),
        )
        with same_order, warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return peer.fit(x, labels).coefs_

    def agree(mine, other):
        return all(np.allclose(a, b, atol=1e-6) for a, b in zip(mine, other, strict=True))

    rows = len(make(0)[0])
    size = f"{rows:,} rows, {'-'.join(map(str, hidden))} hidden, batch {batch}, {epochs} epochs"
    return Race(name, size, with_start, ours, {"scikit-learn": theirs}, agree, large)


RACES = [
    race("Network", points(210), (4, 2), 100),
    race("Network", points(210), (8, 8), 100),
    race("Network", points(210), (8,) * 6, 50),
    race("Network", points(2100), (8, 8), 10),
    race("Network on digits", digits, (32,), 10),
    race("Network on digits, Adam", digits, (48, 24), 10, 20, 0.003, "adam"),
    race("Network", points(20_000), (64, 64), 3, large=True),
]
