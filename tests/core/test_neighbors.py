import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale

from core import InputError
from core.neighbors import METRICS, knn, kth_distances, nearest_neighbours


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("metric", [m for m in METRICS if m != "hamming"])
@pytest.mark.parametrize("columns", [2, 14])
def test_matches_scikit_learn(columns, metric, weighted):
    rng = np.random.default_rng(columns)
    x, queries = rng.normal(size=(2, 120, columns)) @ rng.normal(size=(columns, columns))
    labels = rng.integers(3, size=120)
    name, given = {
        "standardised": ("seuclidean", {"V": x.var(axis=0)}),
        "mahalanobis": ("mahalanobis", {"VI": np.linalg.inv(np.cov(x.T, bias=True))}),
    }.get(metric, (metric, None))
    weights = "distance" if weighted else "uniform"
    theirs = KNeighborsClassifier(7, weights=weights, metric=name, metric_params=given)
    theirs.fit(x, labels)
    ours = knn(x, labels, 7, metric, weighted)
    assert ours.decide(queries).shares == pytest.approx(theirs.predict_proba(queries))
    assert np.sort(ours.distances(queries))[:, :7] == pytest.approx(theirs.kneighbors(queries)[0])


def by_hand(distances, labels, k):
    voters = [
        (d, c) for d, c in zip(distances, labels, strict=True) if d <= sorted(distances)[k - 1]
    ]
    of = {c: [d for d, other in voters if other == c] for _, c in voters}
    return min(of, key=lambda c: (-len(of[c]), min(of[c]), -sum(labels == c), c))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "hamming"])
def test_ties_follow_the_stated_rule_in_any_row_order(metric):
    rng = np.random.default_rng(1)
    x, labels = rng.integers(9, size=(400, 2)), rng.choice([*"ABC"], 400)
    queries, order = rng.integers(-1, 10, size=(40, 2)), rng.permutation(400)
    exact = cdist(queries, x, metric.replace("manhattan", "cityblock"))
    sweep = knn(x / 10, labels, 1, metric).every_k(queries / 10, 8)
    for k in (1, 2, 8):
        expected = [by_hand(row.tolist(), labels, k) for row in exact]
        model = knn(x[order] / 10, labels[order], k, metric)
        assert model.predict(queries / 10).tolist() == expected
        assert model.classes[sweep[k - 1].winners].tolist() == expected


def right_when_left_out(x, y, k):
    models = (knn(np.delete(x, i, axis=0), np.delete(y, i), k) for i in range(len(x)))
    return sum(model.predict(x[i])[0] == y[i] for i, model in enumerate(models))


def test_iris_as_published():
    x, y = load_iris(return_X_y=True)
    assert [right_when_left_out(x, y, k) for k in (1, 3, 5)] == [144, 144, 145]
    x[[34, 37]] = [4.9, 3.1, 1.5, 0.1]  # the two rows that differ in Weka's copy
    assert [right_when_left_out(minmax_scale(x), y, k) for k in (1, 3, 5)] == [143, 143, 143]


@pytest.mark.parametrize("metric", ["euclidean", "standardised", "manhattan", "hamming"])
def test_a_differing_category_counts_once(metric):
    x = [[1, 0, 0, 5], [0, 1, 0, 5], [0, 0, 1, 5]]
    model = knn(x, [*"abc"], 1, metric, sources=["pet", "pet", "pet", "age"])
    assert model.distances(x[0])[0] == pytest.approx([0, 1, 1])


def test_exact_matches_take_a_weighted_vote():
    shares = knn([0, 1e-6, 1e-6], [*"abb"], 3, weighted=True).decide([0]).shares
    assert shares.tolist() == [[1, 0]]


@pytest.mark.parametrize("metric", [m for m in METRICS if m != "hamming"])
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e12), (1e-12, 0)])
def test_awkward_columns(metric, scale, shift):
    x, queries = (np.c_[v, v, [7] * len(v)] * scale + shift for v in ([0, 1, 8, 9], [2, 6]))
    assert knn(x, [*"aabb"], 1, metric).predict(queries).tolist() == ["a", "b"]
    assert knn(x[:1], ["a"], 1, metric).predict(queries).tolist() == ["a", "a"]


@pytest.mark.parametrize("rows", [12, 200])
def test_a_point_is_never_its_own_neighbour(rows):
    x = np.random.default_rng(0).integers(5, size=(rows, 2))
    every = cdist(x, x) + np.diag([np.inf] * rows)
    distances, found = nearest_neighbours(x, 3)
    assert np.take_along_axis(every, found, axis=1) == pytest.approx(distances)
    assert kth_distances(x, 3) == pytest.approx(np.sort(every)[:, 2])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("values", [1, 4, 10**6])
@pytest.mark.parametrize("k", [1, 7, 60])
def test_the_tree_lists_different_rows_however_many_tie(metric, values, k):
    rng = np.random.default_rng(k)
    x, queries = rng.integers(values, size=(700, 3)), rng.integers(-2, values + 2, size=(50, 3))
    every = cdist(queries, x, metric.replace("manhattan", "cityblock"))
    distances, found = nearest_neighbours(x, k, queries, metric)
    assert distances == pytest.approx(np.sort(every)[:, :k])
    assert distances == pytest.approx(np.take_along_axis(every, found, axis=1))
    assert all(len(set(rows)) == k for rows in found.tolist())


@pytest.mark.parametrize(
    "call",
    [
        lambda: knn([], []),
        lambda: knn([1, 2], [1, 2], 3),
        lambda: knn([1, 2], [1, 2], 0),
        lambda: knn([1, 2], [1], 1),
        lambda: knn([1, 2], ["a", None], 1),
        lambda: knn([1, 2], [1, np.nan], 1),
        lambda: knn([1, 2], [1, 2], 1, "cosine"),
        lambda: knn([1, 2], [1, 2], 1, sources=["a", "b"]),
        lambda: knn([1, 2], [1, 2], 1).predict([[1, 2]]),
        lambda: knn([1, 2], [1, 2], 1).every_k([1], 3),
        lambda: knn([0, 1e-100], [1, 2], 1, "standardised").predict([1e100]),
        lambda: kth_distances([1], 1),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
