"""The perceptron, Hopfield networks and Boltzmann machines."""

import math

import numpy as np
from scipy.special import expit
from sklearn.linear_model import Perceptron
from sklearn.neural_network import BernoulliRBM

from benchmarks.race import Race
from core.boltzmann import Restricted, machine, sample, train_restricted
from core.hopfield import damage, recall, store
from core.perceptron import perceptron


def perceptron_race(rows, columns, epochs, large=False):
    def make(seed):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=(rows, columns))
        targets = (x[:, 0] + rng.normal(0, 0.5, rows) > 0).astype(int)
        targets[0] = 1  # at z = 0, scikit-learn updates whatever the target
        return x, targets

    def ours(given):
        return perceptron(*given, epochs=epochs).result.units.weights

    def theirs(given):
        return Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(*given).coef_

    size = f"{rows:,} x {columns}, {epochs} epochs"
    return Race("Perceptron", size, make, ours, {"scikit-learn": theirs}, np.allclose, large)


def hopfield_race(units, large=False):
    def make(seed):
        patterns = np.random.default_rng(seed).choice([-1.0, 1.0], (units // 20, units))
        return patterns, damage(patterns[0], 0.2, seed)

    def ours(given):
        return recall(store(given[0]), given[1]).result.state

    def plain(given):
        patterns, s = given[0].astype(np.float32), given[1].copy()
        w = patterns.T @ patterns
        np.fill_diagonal(w, 0)
        order, changed = np.random.default_rng(0).permutation(units).tolist(), True
        while changed:
            changed = False
            for i in order:
                if w[i] @ s * s[i] < 0:
                    s[i], changed = -s[i], True
        return s

    name, peers = "Hopfield, store and recall", {"NumPy loop": plain}
    return Race(name, f"{units:,} units", make, ours, peers, np.array_equal, large)


def gibbs_race(units, steps, large=False):
    def make(seed):
        rng = np.random.default_rng(seed)
        upper = np.triu(rng.normal(size=(units, units)), 1)
        return upper + upper.T, rng.normal(size=units)

    def ours(given):
        return sample(machine(*given), steps=steps).result.states[1:]

    def plain(given):
        (w, b), s, states = given, np.zeros(units), np.empty((steps, units))
        for t, draw in enumerate(np.random.default_rng(0).random(steps).tolist()):
            i = t % units
            s[i] = draw < 1 / (1 + math.exp(-(w[i] @ s + b[i])))
            states[t] = s
        return states @ 2 ** np.arange(units)[::-1]

    size, peers = f"{units} units, {steps:,} steps", {"NumPy loop": plain}
    return Race("Gibbs sampling", size, make, ours, peers, np.array_equal, large)


def restricted_race(rows, visible, hidden, epochs, k=1, large=False):
    """scikit-learn has only k = 1 and keeps its dreams between batches, so errors are compared."""

    def make(seed):
        rng = np.random.default_rng(seed)
        return rng.integers(0, 2, (4, visible))[np.arange(rows) % 4].astype(float)

    def ours(data):
        return data, train_restricted(data, hidden, 0.1, epochs, k).result.machine

    def theirs(data):
        fitted = BernoulliRBM(hidden, batch_size=min(rows, 10), n_iter=epochs, random_state=0)
        fitted.fit(data)
        return data, Restricted(
            fitted.components_, fitted.intercept_visible_, fitted.intercept_hidden_
        )

    def plain(data):
        rng, on = np.random.default_rng(0), data.mean(axis=0).clip(0.02, 0.98)
        w, a, b = rng.normal(0, 0.1, (hidden, visible)), np.log(on / (1 - on)), np.zeros(hidden)
        for v in [data[first : first + 10] for first in range(0, rows, 10)] * epochs:
            h = h_dream = expit(v @ w.T + b)
            for _ in range(k):
                chances = expit((rng.random(h.shape) < h_dream) @ w + a)
                dream = (rng.random(v.shape) < chances).astype(float)
                h_dream = expit(dream @ w.T + b)
            rate = 0.1 / len(v)
            w += rate * (h.T @ v - h_dream.T @ dream)
            a += rate * (v - dream).sum(axis=0)
            b += rate * (h - h_dream).sum(axis=0)
        return data, Restricted(w, a, b)

    def agree(*answers):
        our_error, their_error = (np.square(v - fitted.rebuild(v)).mean() for v, fitted in answers)
        return our_error <= their_error + 0.02

    size = f"{rows:,} x {visible}, {hidden} hidden, {epochs} epochs, k = {k}"
    peers = {"NumPy loop": plain} | ({"scikit-learn": theirs} if k == 1 else {})
    return Race("Restricted Boltzmann machine", size, make, ours, peers, agree, large)


RACES = [
    perceptron_race(300, 2, 100),
    perceptron_race(3000, 2, 100),
    perceptron_race(2000, 64, 200, large=True),
    hopfield_race(100),
    hopfield_race(1000),
    hopfield_race(2500, large=True),
    gibbs_race(4, 10_000),
    gibbs_race(4, 100_000),
    gibbs_race(16, 1_000_000, large=True),
    restricted_race(4, 100, 12, 300, k=10),
    restricted_race(4, 100, 12, 300),
    restricted_race(40, 100, 12, 300),
    restricted_race(2000, 144, 64, 20, large=True),
]
