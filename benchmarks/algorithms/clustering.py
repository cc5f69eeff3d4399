"""The four clustering methods against scikit-learn, SciPy, faiss and fastcluster."""

import warnings
from functools import partial

import faiss
import fastcluster
import numpy as np
from scipy.cluster import hierarchy
from sklearn.cluster import DBSCAN, KMeans
from sklearn.mixture import GaussianMixture

from benchmarks.race import Race
from core.clustering import agglomerative, dbscan, gaussian_mixture, kmeans

ROUNDS = 20


def blobs(rows, columns, k, seed):
    """Clusters that overlap a little, so that no method finishes at once."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(k, columns)) * 5 / columns**0.5
    return centres[rng.integers(k, size=rows)] + rng.normal(size=(rows, columns))


def size(rows, columns, rest=""):
    return f"{rows:,}x{columns}{rest}"


def k_means(rows, columns, k, large=False):
    """From the same start, for at most the same number of moves. faiss is in single precision."""

    def make(seed):
        x = blobs(rows, columns, k, seed)
        return x, kmeans(x, k, start=x[:k], limit=ROUNDS).result.moves

    def with_faiss(given):
        x, moves = given
        model = faiss.Kmeans(
            columns, k, niter=moves, min_points_per_centroid=1, max_points_per_centroid=rows
        )
        single = x.astype(np.float32)
        model.train(single, init_centroids=single[:k])
        return model.assign(single)[1]

    def with_sklearn(given):
        return KMeans(k, init=given[0][:k], n_init=1, tol=0, max_iter=ROUNDS).fit(given[0]).labels_

    return Race(
        "k-means",
        size(rows, columns, f", k {k}"),
        make,
        lambda given: kmeans(given[0], k, start=given[0][:k], limit=ROUNDS).result.labels,
        {"scikit-learn": with_sklearn, "faiss": with_faiss},
        lambda ours, theirs: np.mean(ours == theirs) > 0.99,
        large,
    )


def mixture(rows, columns, k, large=False):
    def with_sklearn(x):
        precisions = np.tile(np.diag(1 / x.var(axis=0)), (k, 1, 1))
        start = {
            "weights_init": np.full(k, 1 / k),
            "means_init": x[:k],
            "precisions_init": precisions,
        }
        model = GaussianMixture(k, tol=0, reg_covar=0, max_iter=ROUNDS, **start)
        with warnings.catch_warnings(action="ignore"):
            return model.fit_predict(x)

    return Race(
        "Gaussian mixture",
        size(rows, columns, f", k {k}"),
        partial(blobs, rows, columns, k),
        lambda x: gaussian_mixture(x, k, start=x[:k], tolerance=0, limit=ROUNDS).result.labels,
        {"scikit-learn": with_sklearn},
        np.array_equal,
        large,
    )


def density(rows, columns, eps, large=False):
    return Race(
        "DBSCAN",
        size(rows, columns, f", ε {eps}"),
        partial(blobs, rows, columns, 5),
        lambda x: dbscan(x, eps).result.labels,
        {"scikit-learn": lambda x: DBSCAN(eps).fit(x).labels_},
        np.array_equal,
        large,
    )


def merging(linkage, rows, columns, large=False):
    theirs = fastcluster.linkage_vector if linkage in ("ward", "single") else fastcluster.linkage
    return Race(
        f"Agglomerative, {linkage}",
        size(rows, columns),
        partial(blobs, rows, columns, 5),
        lambda x: agglomerative(x, 5, linkage).result.tree.heights,
        {
            "SciPy": lambda x: hierarchy.linkage(x, linkage)[:, 2],
            "fastcluster": lambda x: theirs(x, linkage)[:, 2],
        },
        np.allclose,
        large,
    )


RACES = [
    k_means(150, 4, 3),
    k_means(300, 2, 4),
    k_means(3000, 2, 4),
    k_means(100_000, 2, 4),
    k_means(5000, 64, 10),
    k_means(1_000_000, 8, 8, large=True),
    mixture(300, 2, 3),
    mixture(3000, 8, 4),
    mixture(50_000, 2, 4, large=True),
    density(300, 2, 0.6),
    density(3000, 2, 0.3),
    density(3000, 8, 1.9),
    density(100_000, 2, 0.1, large=True),
    density(20_000, 8, 1.5, large=True),
    merging("ward", 300, 2),
    merging("ward", 3000, 2),
    merging("single", 3000, 2),
    merging("average", 2000, 2),
    merging("ward", 10_000, 2, large=True),
]
