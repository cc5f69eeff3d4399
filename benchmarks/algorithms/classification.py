"""Decision maps, errors for every k, and logistic descent."""

import numpy as np
from scipy.spatial import KDTree
from scipy.special import expit
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.neighbors import KernelDensity, KNeighborsClassifier

from benchmarks.race import Race
from core.classification import Method, gaussian_classifier, kernel_classifier, sweep
from core.datasets import load
from core.logistic import logistic_regression
from core.neighbors import knn
from core.slices import Slice

K, BANDWIDTH, STEPS = 5, 0.3, 300


def moons(rows, side=200):
    def make(seed):
        frame, line = load("moons", rows, 0.4, seed), np.linspace(-6, 6, side)
        x, y = np.ascontiguousarray(frame[["x", "y"]]), (frame["class"] == "B").to_numpy(int)
        return x, y, Slice.of(line, line)

    return make


def tree_map(given):
    x, y, grid = given
    return (y[KDTree(x).query(grid.points(), K)[1]].sum(axis=1) > K / 2).astype(int)


def knn_race(rows):
    peers = {
        "scikit-learn": lambda g: KNeighborsClassifier(K).fit(*g[:2]).predict(g[2].points()),
        "SciPy": tree_map,
    }
    ours = lambda g: knn(*g[:2], K).map(g[2]).winners  # noqa: E731
    return Race("k-NN map", f"{rows:,} points, 200x200", moons(rows), ours, peers, np.array_equal)


def kernel_race(kernel, rows, side=200, large=False):
    def theirs(given):
        x, y, grid = given
        estimate = KernelDensity(bandwidth=BANDWIDTH, kernel=kernel.replace("box", "tophat"))
        logs = [estimate.fit(x[y == c]).score_samples(grid.points()) for c in (0, 1)]
        return np.exp(logs).T * np.bincount(y)

    def agree(ours, sums):
        # scikit-learn's running totals lose their digits where the density is very low.
        clear = sums.sum(axis=1) > 1e-4
        expected = sums[clear] / sums[clear].sum(axis=1, keepdims=True)
        return np.allclose(ours.shares[clear], expected, atol=1e-4)

    return Race(
        f"Kernel map, {kernel}",
        f"{rows:,} points, {side}x{side}",
        moons(rows, side),
        lambda g: kernel_classifier(*g[:2], BANDWIDTH, kernel).map(g[2]),
        {"scikit-learn": theirs},
        agree,
        large,
    )


def every_k_race(rows):
    def ours(given):
        x, y, _ = given
        run = sweep(Method(), x[::2], y[::2], (x[1::2], y[1::2]), 25)
        return [[trial.train_error, trial.test_error] for trial in run.result.trials[::2]]

    def theirs(given):
        x, y, _ = given
        search, errors = KNeighborsClassifier(25).fit(x[::2], y[::2]), []
        for some in (slice(0, None, 2), slice(1, None, 2)):
            votes = y[::2][search.kneighbors(x[some], return_distance=False)].cumsum(axis=1)
            errors.append(((2 * votes > np.arange(1, 26)) != y[some, None]).mean(axis=0))
        return np.transpose(errors)[::2]

    peers = {"scikit-learn, one query": theirs}
    return Race("Errors for k = 1 to 25", f"{rows:,} points", moons(rows), ours, peers, np.allclose)


def gaussian_race(rows):
    def theirs(given):
        return QuadraticDiscriminantAnalysis().fit(*given[:2]).predict(given[2].points())

    return Race(
        "Gaussian map",
        f"{rows:,} points, 200x200",
        moons(rows),
        lambda g: gaussian_classifier(*g[:2]).map(g[2]).winners,
        {"scikit-learn": theirs},
        lambda ours, theirs: np.mean(ours == theirs) > 0.995,
    )


def numpy_descent(given):
    """The same updates, keeping the same cost and error at each."""
    x, y = np.c_[given[0], np.ones(len(given[0]))], given[1]
    theta, history = np.zeros(3), []
    for _ in range(STEPS):
        z = x @ theta
        history.append((np.mean(np.logaddexp(0, z) - y * z), np.mean((z > 0) != y)))
        theta = theta - 0.1 * (expit(z) - y) @ x / len(y)
    return theta


def logistic_race(rows):
    return Race(
        "Logistic descent",
        f"{rows:,} points, {STEPS} steps",
        moons(rows),
        lambda g: logistic_regression(*g[:2], 0.1, STEPS).result.model.theta[0],
        {"NumPy loop": numpy_descent},
        np.allclose,
    )


RACES = [
    *map(knn_race, (500, 5000, 50_000)),
    kernel_race("gaussian", 500),
    kernel_race("box", 500),
    kernel_race("epanechnikov", 500),
    kernel_race("epanechnikov", 5000),
    # scikit-learn needs over a minute for the Gaussian kernel's 200x200 map.
    kernel_race("gaussian", 50_000, side=50, large=True),
    kernel_race("box", 50_000, large=True),
    kernel_race("epanechnikov", 50_000, large=True),
    *map(every_k_race, (500, 5000)),
    *map(gaussian_race, (500, 50_000)),
    *map(logistic_race, (500, 5000, 50_000)),
]
