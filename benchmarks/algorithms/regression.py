"""Descent steps against NumPy loops and scikit-learn, and least squares against both."""

from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, SGDRegressor

from benchmarks.race import Race
from core.descent import minimise
from core.regression import gradient_descent, least_squares

RATE = 0.001
agree = partial(np.allclose, rtol=1e-6, atol=1e-8)


def table(rows, columns, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns))
    return x, x @ rng.normal(size=columns) + rng.normal(2, 1, rows)


def ours(steps, batch, data):
    run = gradient_descent(*data, RATE, steps, batch=batch, shuffle=False, tolerance=0)
    return run.result.unscaled


def numpy_loop(steps, batch, data):
    x, y = data
    rows, batch = np.column_stack([x, np.ones(len(x))]), batch or len(x)
    theta = np.zeros(rows.shape[1])
    for t in range(steps):
        first = t * batch % len(x)
        some = rows[first : first + batch]
        theta -= RATE / batch * ((some @ theta - y[first : first + batch]) @ some)
    return theta


def numpy_gram_loop(steps, data):
    """The quickest way in NumPy: sum over the rows once, not at each step."""
    rows = np.column_stack([data[0], np.ones(len(data[0]))])
    gram, pull = RATE * rows.T @ rows / len(rows), RATE * data[1] @ rows / len(rows)
    theta = np.zeros(rows.shape[1])
    for _ in range(steps):
        theta -= gram @ theta - pull
    return theta


def sgd_regressor(epochs, data):
    peer = SGDRegressor(
        penalty=None, learning_rate="constant", eta0=RATE, max_iter=epochs, tol=None, shuffle=False
    ).fit(*data)
    return np.append(peer.coef_, peer.intercept_)


def linear_regression(data):
    peer = LinearRegression().fit(*data)
    return np.append(peer.coef_, peer.intercept_)


def regression_races(rows, columns, epochs, large=False):
    def race(name, detail, runner, peers):
        size = f"{rows:,} x {columns}{detail}"
        return Race(name, size, partial(table, rows, columns), runner, peers, agree, large)

    return [
        race(
            "Batch descent",
            ", 2,000 steps",
            partial(ours, 2000, None),
            {
                "NumPy loop": partial(numpy_loop, 2000, None),
                "NumPy loop on XᵀX": partial(numpy_gram_loop, 2000),
            },
        ),
        race(
            "Mini-batch descent",
            ", 2,000 steps of 10",
            partial(ours, 2000, 10),
            {"NumPy loop": partial(numpy_loop, 2000, 10)},
        ),
        race(
            "Stochastic descent",
            f", {epochs} epochs",
            partial(ours, epochs * rows, 1),
            {"SGDRegressor": partial(sgd_regressor, epochs)},
        ),
        race(
            "Least squares",
            "",
            lambda data: least_squares(*data).unscaled,
            {"LinearRegression": linear_regression},
        ),
    ]


def numpy_momentum(steps, start):
    x, v = start.copy(), np.zeros(2)
    for _ in range(steps):
        wall = x[1] - x[0] ** 2
        v = 0.9 * v + np.array([2 * (x[0] - 1) - 40 * x[0] * wall, 20 * wall])
        x -= RATE * v
    return x


def valley_race(steps):
    return Race(
        "Momentum in a valley",
        f"{steps:,} steps",
        lambda seed: np.random.default_rng(seed).uniform(-1, 1, 2),
        lambda x: minimise("valley", x, "momentum", RATE, steps, tolerance=0).result.position,
        {"NumPy loop": partial(numpy_momentum, steps)},
        agree,
    )


RACES = [
    *regression_races(100, 1, epochs=10),
    *regression_races(1000, 10, epochs=10),
    *regression_races(10_000, 10, epochs=10, large=True),
    *map(valley_race, (200, 2000, 20_000)),
]
