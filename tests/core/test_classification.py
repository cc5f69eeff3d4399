import tracemalloc

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_iris, load_wine
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import InputError
from core.classification import (
    METHODS,
    Method,
    classify,
    gaussian_classifier,
    kernel_classifier,
    sweep,
)
from core.evaluation import SCHEMES, Fold, evaluate
from core.kernels import KERNELS
from core.logistic import logistic_regression
from core.run import Reason
from core.slices import Slice


def overlapping(classes=3, rows=90, columns=3):
    rng = np.random.default_rng(classes)
    y = rng.integers(classes, size=rows)
    return rng.normal(size=(rows, columns)) + rng.normal(size=(classes, columns))[y] * 0.7, y


def test_gaussians_match_scikit_learn_and_the_known_answer():
    x, y = load_iris(return_X_y=True)
    full = gaussian_classifier(x, y)
    assert np.sum(full.predict(x) == y) == 147
    assert (full.predict(x) == QuadraticDiscriminantAnalysis().fit(x, y).predict(x)).all()
    x, y = overlapping()
    shares = gaussian_classifier(x, y, diagonal=True).decide(x).shares
    assert shares == pytest.approx(GaussianNB(var_smoothing=0).fit(x, y).predict_proba(x))


@pytest.mark.parametrize("kernel", KERNELS)
def test_kernel_classifier_matches_scikit_learn(kernel):
    x, y = overlapping()
    theirs = KernelDensity(bandwidth=1.1, kernel=kernel.replace("box", "tophat"))
    sums = np.exp([theirs.fit(x[y == c]).score_samples(x) for c in range(3)]).T * np.bincount(y)
    shares = kernel_classifier(x, y, 1.1, kernel).decide(x).shares
    assert shares == pytest.approx(sums / sums.sum(axis=1, keepdims=True), abs=1e-9)


@pytest.mark.parametrize(
    "method",
    [
        *(Method(name, steps=20, standardise=True) for name in METHODS),
        Method("kernel", bandwidth=0.02),
        Method("kernel", kernel="box"),
        Method("knn", k=4, weighted=True, metric="manhattan"),
        Method("knn", k=2, metric="mahalanobis"),
    ],
    ids=repr,
)
@pytest.mark.parametrize("rounded", [False, True])
def test_a_map_equals_asking_at_each_point(method, rounded):
    x, y = overlapping(rows=400)
    model = method.fit(x.round() if rounded else x, y)
    grid = Slice.of(np.linspace(-6, 6, 49), np.linspace(-5, 5, 41), (2, 0), [0, 0.4, 0])
    mapped, asked = model.map(grid), model.decide(grid.points())
    assert (mapped.winners == asked.winners).all()
    np.testing.assert_allclose(mapped.shares, asked.shares, atol=1e-9)


@pytest.mark.parametrize("metric", ["euclidean", "mahalanobis", "manhattan"])
@pytest.mark.parametrize(("k", "weighted", "digits"), [(1, False, 9), (4, False, 0), (30, True, 1)])
def test_a_flat_knn_map_equals_asking_at_each_point(metric, k, weighted, digits):
    x, y = overlapping(rows=300, columns=2)
    model = Method(k=k, metric=metric, weighted=weighted).fit((x + y[:, None]).round(digits), y)
    for up in (np.linspace(-5, 5, 41), [0.5]):
        grid = Slice.of(np.linspace(-6, 6, 49), up, (1, 0))
        mapped, asked = model.map(grid), model.decide(grid.points())
        assert (mapped.winners == asked.winners).all()
        np.testing.assert_allclose(mapped.shares, asked.shares, atol=1e-9)


def test_a_query_beyond_every_kernel():
    assert kernel_classifier([0, 1], [*"ab"], 0.01).predict([1e6]).tolist() == ["b"]
    with pytest.raises(InputError, match="beyond the reach"):
        kernel_classifier([0, 1], [*"ab"], 1, "box").predict([5])
    scores = evaluate(Method("kernel", kernel="box"), [0, 0.5, 9], [*"aab"], "loo").result
    assert scores.confusion.tolist() == [[2, 0, 0], [0, 0, 1]]
    assert "No bump reached 1 row" in scores.summary()


@pytest.mark.parametrize(
    ("x", "labels", "k", "winner", "why"),
    [
        ([1, 2], "BA", 2, "B", "has the nearer row"),
        ([1, -1, 9], "ABB", 1, "B", "more rows in all"),
        ([[1, 0], [0, 1]], "AB", 1, "A", "sorts first"),
        ([[0, 1], [1, 0]], "BA", 1, "A", "sorts first"),
    ],
)
def test_ties_are_reported_with_the_rule_that_settled_them(x, labels, k, winner, why):
    run = classify(Method(k=k).fit(x, [*labels]), np.zeros_like(x[:1]))
    assert f"“{winner}”, with 50% of the vote, after a tie" in run.result.summary()
    assert why in run[3].explain().sentence
    assert ("tie for the last place" in run[2].explain().sentence) == (k == 1)


def test_logistic_regression_as_in_ngs_course():
    x = [[0.5, 1.5], [1, 1], [1.5, 0.5], [3, 0.5], [2, 2], [1, 2.5]]
    model = logistic_regression(x, [0, 0, 0, 1, 1, 1], 0.1, 10_000).result.model
    assert model.theta[0] == pytest.approx([5.281230, 5.078156, -14.222410], abs=1e-6)


@pytest.mark.parametrize("classes", [2, 4])
def test_logistic_regression_ends_where_scikit_learn_does(classes):
    x, y = overlapping(classes, rows=1500)
    result = logistic_regression(x, y, 1, 5000).result
    theirs = LogisticRegression(C=1e12, tol=1e-10, max_iter=1000).fit(x, y)
    assert result.reason is Reason.CONVERGED
    assert result.model.decide(x).shares == pytest.approx(theirs.predict_proba(x), abs=1e-5)
    assert result.last.cost == pytest.approx(metrics.log_loss(y, theirs.predict_proba(x)))
    assert result.last.train_error == pytest.approx(np.mean(result.model.predict(x) != y))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_logistic_gradient_matches_finite_differences(classes):
    x, y = overlapping(classes)
    run = logistic_regression(x, y, 0.3, 3)
    model = run[2].model

    def cost(theta):
        return metrics.log_loss(y, type(model)(model.classes, theta).decide(x).shares)

    nudges = np.eye(model.theta.size).reshape(-1, *model.theta.shape) * 1e-6
    slopes = [(cost(model.theta + d) - cost(model.theta - d)) / 2e-6 for d in nudges]
    assert run[3].gradient.ravel() == pytest.approx(slopes, abs=1e-7)


@pytest.mark.parametrize("size", [1e12, 1e149])
def test_overshooting_is_named(size):
    result = logistic_regression(np.array([1, 2, 3, 4]) * size, [*"abab"], 1e3, 20).result
    assert "overshoot" in result.summary()
    assert np.isfinite(result.last.cost)


def test_every_k_matches_scikit_learn():
    x, y = overlapping(2)
    table = sweep(Method(), x[:60], y[:60], (x[60:], y[60:]), 15).table().set_index("setting")
    for k in (1, 7, 15):
        theirs = KNeighborsClassifier(k).fit(x[:60], y[:60])
        expected = 1 - theirs.score(x[:60], y[:60]), 1 - theirs.score(x[60:], y[60:])
        assert table.loc[k, ["train_error", "test_error"]].tolist() == pytest.approx(expected)


def test_ten_folds_match_a_scikit_learn_pipeline():
    x, y = load_wine(return_X_y=True)
    run = evaluate(Method(k=1, standardise=True), x, y)
    folds, scores = [step for step in run if isinstance(step, Fold)], run.result
    tests = [fold.test for fold in folds]
    assert sorted(np.concatenate(tests)) == list(range(len(y)))
    assert np.ptp([np.bincount(y[test]) for test in tests], axis=0).max() == 1
    splits = [(np.delete(np.arange(len(y)), test), test) for test in tests]
    assert folds[0].model.scaling.centre == pytest.approx(x[splits[0][0]].mean(axis=0))
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    theirs = cross_val_predict(pipeline, x, y, cv=splits)
    assert (scores.predicted == theirs).all()
    assert (scores.confusion[:, :-1] == metrics.confusion_matrix(y, theirs)).all()
    assert scores.kappa == pytest.approx(metrics.cohen_kappa_score(y, theirs))
    assert scores.precision == pytest.approx(metrics.precision_score(y, theirs, average=None))
    assert scores.recall == pytest.approx(metrics.recall_score(y, theirs, average=None))
    assert scores.baseline == 71 / 178


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e12), (1e-12, 0)])
def test_a_lone_class_and_constant_collinear_extreme_columns(name, scale, shift):
    v = np.array([0, 1, 2, 3, 20, 21, 22, 23, 50])
    x, labels = np.c_[v, 2 * v, v * 0] * scale + shift, [*"bbbbcccca"]
    method = Method(name, k=1, bandwidth=0.2, rate=1, steps=100, standardise=True)
    assert evaluate(method, x, labels, "loo").result.wrong_rows.tolist() == [8]
    assert method.fit(x[:1], ["z"]).predict(x[:2]).tolist() == ["z", "z"]


def test_leave_one_out_does_not_keep_a_copy_of_the_table_for_every_row():
    x, y = overlapping(rows=200, columns=300)
    tracemalloc.start()
    run = evaluate(Method(), x, y, "loo")
    assert run.result.tested == 200
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 40 * x.nbytes


@pytest.mark.parametrize("scheme", SCHEMES)
def test_one_class_has_no_kappa(scheme):
    scores = evaluate(Method(k=1), range(5), ["a"] * 5, scheme).result
    assert (scores.accuracy, scores.kappa) == (1, None)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Method("forest"),
        lambda: evaluate(Method(k=1), [1], ["a"]),
        lambda: evaluate(Method(k=2), [1, 2], [*"ab"], "loo"),
        lambda: evaluate(Method(k=1), [1, 2], [*"ab"], "holdout"),
        lambda: evaluate(Method(k=1), [1, 2], [*"ab"], "guess"),
        lambda: sweep(Method(), [1, 2], [*"ab"], ([1], ["c"])),
        lambda: classify(Method(k=1).fit([1], ["a"]), [1, 2]),
        lambda: classify(Method("logistic").fit([1], ["a"]), [1]),
        lambda: logistic_regression([1, 2], [*"ab"], rate=0),
        lambda: logistic_regression([1, np.nan], [*"ab"]),
        lambda: logistic_regression([1, 2], [*"ab"], test=([[1, 2]], ["a"])),
        lambda: gaussian_classifier([1, 2], ["a"]),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
