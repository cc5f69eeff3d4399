"""DBSCAN, agglomerative clustering and Gaussian mixtures against scikit-learn and SciPy."""

import tracemalloc

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from core import InputError
from core.clustering import agglomerative, dbscan, gaussian_mixture, kmeans, suggest_radius
from core.clustering.density import BORDER, CORE, NOISE, UNSEEN
from core.datasets import load
from core.gaussians import gaussian
from core.run import Reason

LINKAGES = ["single", "complete", "average", "ward"]
METHODS = {
    "kmeans": lambda x, k: kmeans(x, k, show_picks=True),
    "dbscan": lambda x, k: dbscan(x, min_points=k),
    "mixture": gaussian_mixture,
    "mixture from random points": lambda x, k: gaussian_mixture(x, k, start="random"),
    **{name: lambda x, k, name=name: agglomerative(x, k, name) for name in LINKAGES},
}


def blobs(seed, most_columns=8):
    """Multiples of 2⁻¹⁶, which can be moved 10⁹ from the origin without rounding."""
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(150, 600), rng.integers(1, most_columns + 1)
    x = rng.normal(size=(rows, columns)) + 3 * rng.normal(size=(3, columns))[np.arange(rows) % 3]
    return np.round(x * 2**16) / 2**16


def lattice(seed):
    """Full of duplicates and tied distances."""
    return np.random.default_rng(seed).integers(0, 9, (70, 2)).astype(float)


@pytest.mark.parametrize("seed", range(12))
def test_dbscan_is_scikit_learns(seed):
    x, need = (blobs(seed), 1 + seed) if seed < 9 else (lattice(seed), 4)
    eps = 1.0001 * np.quantile(suggest_radius(x, max(need, 2)).distances, 0.6) if seed < 9 else 1
    theirs = DBSCAN(eps, min_samples=need, algorithm="kd_tree").fit(x)
    for offset in (0, 1e9):
        ours = dbscan(x + offset, eps, need).result
        assert ours.labels.tolist() == theirs.labels_.tolist()
        assert np.flatnonzero(ours.core).tolist() == theirs.core_sample_indices_.tolist()


def test_dbscan_grows_point_by_point_and_takes_back_noise():
    run = dbscan([0, 1, 2, 3, 9], 1, 3)
    kinds = ["Begin", "Noise", "Founder", "Border", "Core", "Border", "Noise"]
    assert run.table()["kind"].tolist() == kinds
    assert [part.tolist() for part in run.state(1)] == [[-1] * 5, [NOISE, *[UNSEEN] * 4]]
    assert run.state(2)[0].tolist() == [0, 0, 0, -1, -1]
    assert run.state(99)[1].tolist() == [BORDER, CORE, CORE, BORDER, NOISE]
    assert "starts cluster 1. 2 more points join" in run[2].explain().sentence
    assert run[3].explain().formula == ("points with ‖x − x⁽¹⁾‖ ≤ 1: 2 < 3",)
    for t, name in enumerate(kinds[1:], 1):
        source = run.source(t)
        assert name.upper() in source.text.splitlines()[source.marked[-1]]


@pytest.mark.parametrize("name", ["clusters", "circle", "moons", "stripes"])
@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_radius_comes_from_the_data_whatever_its_units(name, unit):
    table = load(name)
    labels = dbscan(table[["x", "y"]] * unit).result.labels
    assert adjusted_rand_score(table["class"], labels) > 0.9


def test_the_radius_joins_neighbouring_answers_on_a_whole_numbered_scale():
    answers = np.repeat([1, 2, 3, 8, 9, 10], 20)
    assert dbscan(answers).result.labels.tolist() == [0] * 60 + [1] * 60


def test_k_distances_count_the_point_itself():
    x = blobs(0)
    assert suggest_radius(x, 4).distances == pytest.approx(np.sort(np.sort(cdist(x, x))[:, 3]))


def test_all_noise_is_explained():
    assert "Try a larger radius" in dbscan([0, 5, 10], 1, 2).result.summary()
    assert "there are only 3" in dbscan([0, 5, 10], 99, 4).result.summary()


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", [0, 1, 2, 3])
def test_the_tree_is_scipys(linkage, seed):
    x = blobs(seed)
    theirs = hierarchy.linkage(x, linkage)
    for offset in (0, 1e9):
        tree = agglomerative(x + offset, 1, linkage).result.tree
        assert tree.heights == pytest.approx(theirs[:, 2], rel=1e-9)
        for k in (2, 3, 7):
            assert adjusted_rand_score(tree.cut(k), hierarchy.fcluster(theirs, k, "maxclust")) == 1
            assert tree.clusters_at(np.mean(tree.gap(k))) == k


def apart(a, b, linkage):
    if linkage == "ward":
        rise = sum(
            sign * len(c) * c.var(axis=0).sum() for sign, c in [(1, np.r_[a, b]), (-1, a), (-1, b)]
        )
        return np.sqrt(max(2 * rise, 0))
    return {"single": np.min, "complete": np.max, "average": np.mean}[linkage](cdist(a, b))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_among_ties_every_merge_is_still_of_a_closest_pair(linkage):
    x = lattice(1)[:18] // 2
    clusters = {frozenset([row]) for row in range(len(x))}
    for step in list(agglomerative(x, 2, linkage))[1:-1]:
        every = [x[list(cluster)] for cluster in clusters]
        least = min(apart(a, b, linkage) for i, a in enumerate(every) for b in every[:i])
        assert step.height == pytest.approx(least, abs=1e-6)
        assert step.height == pytest.approx(apart(x[step.first], x[step.second], linkage), abs=1e-6)
        clusters.remove(frozenset(step.first))
        clusters.remove(frozenset(step.second))
        clusters.add(frozenset([*step.first, *step.second]))


def test_merges_show_their_working():
    assert agglomerative([0, 2, 7], 1)[2].explain().formula == (
        "rise = mn / (m + n) × ‖mean A − mean B‖² = 2 / 3 × 36 = 24",
        "d(A, B) = √(2 × 24) = 6.928",
    )
    assert agglomerative([0, 2, 7], 1, "average")[2].explain().formula[0].endswith("12 / 2 = 6")
    assert "merges tie" in agglomerative([0, 1, 2], 2, "single").result.summary()


@pytest.mark.parametrize("method", [lambda x: dbscan(x, 10), lambda x: agglomerative(x, 2)])
def test_memory_is_linear_in_rows(method):
    x = np.random.default_rng(0).normal(size=(3000, 2))
    method(x[:50])
    tracemalloc.start()
    method(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * len(x)


@pytest.mark.filterwarnings("ignore:Best performing initialization did not converge")
@pytest.mark.parametrize("seed", range(6))
def test_the_mixture_is_scikit_learns_from_the_same_start(seed):
    x = blobs(seed, 5)
    precisions = np.tile(np.diag(1 / x.var(axis=0)), (3, 1, 1))
    start = {"weights_init": [1 / 3] * 3, "means_init": x[:3], "precisions_init": precisions}
    theirs = GaussianMixture(3, tol=0, reg_covar=0, max_iter=4, **start).fit(x)
    for offset in (0, 1e9):
        ours = gaussian_mixture(x + offset, 3, start=x[:3] + offset, tolerance=0, limit=4).result
        assert ours.reason is Reason.LIMIT_REACHED
        assert ours.mixture.weights == pytest.approx(theirs.weights_)
        assert ours.mixture.means - offset == pytest.approx(theirs.means_, abs=1e-6)
        assert ours.mixture.covariances == pytest.approx(theirs.covariances_)
        assert ours.responsibilities == pytest.approx(theirs.predict_proba(x), abs=1e-9)
        assert ours.log_likelihood == pytest.approx(theirs.score(x))


@pytest.mark.parametrize("seed", range(8))
def test_the_likelihood_never_falls_even_as_gaussians_collapse(seed):
    x = blobs(seed) + 1e9 if seed % 2 else lattice(seed)[:25]
    run = gaussian_mixture(x, 5, seed, "random", limit=60)
    assert (run.table()["log_likelihood"].dropna().diff()[1:] > -1e-7).all()


def test_the_likelihood_is_that_of_the_gaussians_shown():
    x = blobs(2)
    step = gaussian_mixture(x, 3)[3]
    parts = zip(step.mixture.weights, step.mixture.means, step.mixture.covariances, strict=True)
    logs = [np.log(weight) + gaussian(mean, shape).log_density(x) for weight, mean, shape in parts]
    assert step.log_likelihood == pytest.approx(logsumexp(logs, axis=0).mean())


def test_a_collapsed_or_empty_gaussian_is_named():
    x = [0, 1, 2, 3, 4, 50]
    assert "Gaussian 2 collapsed" in gaussian_mixture(x, 2, start=[2, 50]).result.summary()
    assert "Gaussian 2 lost every point" in gaussian_mixture(x, 2, start=[2, 1e5]).result.summary()
    constant = gaussian_mixture(np.c_[blobs(0)[:, 0], np.ones(len(blobs(0)))], 2).result.summary()
    assert "constant or repeated columns" in constant
    assert "collapsed" not in constant


AWKWARD = {
    "one row": ([[1, 2]], 1),
    "identical rows": ([[0.1, 2]] * 40, 1),
    "duplicates": ([[0, 0]] * 40 + [[9, 9]] * 40, 2),
    "a constant column": ([[3, v] for v in (0, 0.1, 0.2, 9, 9.1, 9.2)], 2),
    "more columns than rows": (np.repeat([0, 0.1, 9, 9.1], 30).reshape(4, 30), 2),
    "enormous": (np.array([0, 0.1, 9, 9.1]) * 1e140, 2),
    "tiny": (np.array([0, 0.1, 9, 9.1]) * 1e-140, 2),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize("method", [name for name in METHODS if "random" not in name])
def test_awkward_points_are_split_rightly_and_explained(method, case):
    x, k = AWKWARD[case]
    run = METHODS[method](x, k)
    assert adjusted_rand_score(run.result.labels, np.arange(len(x)) * k // len(x)) == 1
    assert run.result.labels.min() == 0
    told = str([step.explain() for step in run]) + run.result.summary()
    assert "undefined" not in told
    assert "∞" not in told


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("x", "k"),
    [([], 1), ([1, np.inf], 1), ([["a"]], 1), ([[1], [2, 3]], 1), ([1, 2], 0), ([0, 1e-200], 2)],
)
def test_bad_points_are_refused(method, x, k):
    with pytest.raises(InputError):
        METHODS[method](x, k)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dbscan([1, 2], 0), "eps is 0"),
        (lambda: agglomerative([1, 1], 2), "only 1 distinct point"),
        (lambda: agglomerative([1, 2], 2, "median"), "Choose one of"),
        (lambda: agglomerative(np.arange(7001), 2, "average"), "too many for average linkage"),
        (lambda: agglomerative([1, 2], 2).result.tree.cut(3), "from 1 to 2"),
        (lambda: gaussian_mixture(np.eye(2, 6000), 2), "too large for a mixture"),
        (lambda: gaussian_mixture([1, 2], 2, start=[1, 1e99]), "enormously far"),
        (lambda: gaussian_mixture([1, 2], 2, tolerance=-1), "tolerance is -1"),
    ],
)
def test_bad_options_are_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
