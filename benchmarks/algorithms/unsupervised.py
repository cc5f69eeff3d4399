"""PCA, anomaly scores and density estimates."""

import numpy as np
from scipy import stats
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.covariance import EmpiricalCovariance
from sklearn.decomposition import PCA
from sklearn.neighbors import KernelDensity, NearestNeighbors

from benchmarks.race import Race
from core.anomalies import fit_detector
from core.density import choose_bandwidth
from core.projection import pca

WIDTHS = np.geomspace(0.1, 2, 10)


def table(rows, columns):
    def make(seed):
        rng = np.random.default_rng(seed)
        mixed = rng.standard_normal((rows, columns)) / np.sqrt(1 + np.arange(columns))
        return mixed + 0.3 * mixed[:, ::-1] + 5

    return make


def races(name, sizes, ours, peers):
    """The last size is the largest that the page accepts."""
    return [
        Race(
            name,
            f"{size[0]:,}x{size[1]:,}",
            table(*size),
            ours,
            peers,
            np.allclose,
            size == sizes[-1],
        )
        for size in sizes
    ]


def scores(method):
    return lambda x: fit_detector(x, method, bandwidth=0.5).scores


def mahalanobis(x):
    fitted = EmpiricalCovariance().fit(x)
    return (fitted.mahalanobis(x) + np.linalg.slogdet(2 * np.pi * fitted.covariance_)[1]) / 2


def held_out_by_scipy(x, h=0.5):
    squares = cdist(x, x, "sqeuclidean")
    np.fill_diagonal(squares, np.inf)
    volume = (len(x) - 1) * (2 * np.pi * h * h) ** (x.shape[1] / 2)
    return logsumexp(squares / (-2 * h * h), axis=1) - np.log(volume)


def held_out_by_scikit_learn(x, h=0.5):
    """Its own bump is taken off each point's sum, which is far quicker than refitting."""
    sums = np.exp(KernelDensity(bandwidth=h).fit(x).score_samples(x)) * len(x)
    return np.log((sums - (2 * np.pi * h * h) ** (-x.shape[1] / 2)) / (len(x) - 1))


RACES = [
    *races(
        "PCA",
        [(150, 4), (1797, 64), (100, 2000), (200_000, 8)],
        lambda x: pca(x).result.explained,
        {"scikit-learn": lambda x: PCA().fit(x).explained_variance_ratio_},
    ),
    *races(
        "Anomalies, Gaussian for each column",
        [(300, 2), (3000, 8), (200_000, 8)],
        scores("features"),
        {"SciPy": (lambda x: -stats.norm.logpdf(x, x.mean(0), x.std(0)).sum(1))},
    ),
    *races(
        "Anomalies, full Gaussian",
        [(300, 2), (3000, 8), (200_000, 8)],
        scores("gaussian"),
        {
            "SciPy": (
                lambda x: -stats.multivariate_normal.logpdf(x, x.mean(0), np.cov(x.T, bias=True))
            ),
            "scikit-learn": (mahalanobis),
        },
    ),
    *races(
        "Anomalies, kernel density",
        [(300, 2), (3000, 2), (7000, 2)],
        scores("kernel"),
        {
            "SciPy": (lambda x: -held_out_by_scipy(x)),
            "scikit-learn": (lambda x: -held_out_by_scikit_learn(x)),
        },
    ),
    *races(
        "Anomalies, k-NN distance",
        [(300, 2), (3000, 8), (100_000, 2)],
        scores("knn"),
        {
            "SciPy": (lambda x: KDTree(x).query(x, 6)[0][:, -1]),
            "scikit-learn": (lambda x: NearestNeighbors().fit(x).kneighbors()[0][:, -1]),
        },
    ),
    *races(
        "Bandwidth by held-out likelihood",
        [(40, 1), (400, 2), (1000, 2)],
        lambda x: [
            trial.held_out for trial in choose_bandwidth(x, bandwidths=WIDTHS).result.trials
        ],
        {"SciPy": lambda x: [held_out_by_scipy(x, h).mean() for h in WIDTHS]},
    ),
]
