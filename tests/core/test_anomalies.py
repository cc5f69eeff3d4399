import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp
from sklearn.linear_model import LinearRegression
from sklearn.metrics import precision_recall_curve, precision_recall_fscore_support
from sklearn.neighbors import NearestNeighbors

from core import InputError
from core.anomalies import METHODS, Flag, detect, fit_detector
from core.anomalies.scales import DENSITY, DISTANCE
from core.datasets import load, outliers

every_method = pytest.mark.parametrize("method", METHODS)


def rows(seed=0, columns=3):
    rng = np.random.default_rng(seed)
    return rng.standard_t(4, (60, columns)) @ rng.standard_normal((columns, columns))


def oracle(x, method):
    if method == "features":
        return -stats.norm.logpdf(x, x.mean(axis=0), x.std(axis=0)).sum(axis=1)
    if method == "gaussian":
        return -stats.multivariate_normal(x.mean(axis=0), np.cov(x.T, bias=True)).logpdf(x)
    if method == "knn":
        return NearestNeighbors(n_neighbors=5).fit(x).kneighbors()[0][:, -1]
    bumps = [stats.norm.logpdf(np.delete(x, i, axis=0), row, 0.7).sum(1) for i, row in enumerate(x)]
    return np.log(len(x) - 1) - logsumexp(bumps, axis=1)


@every_method
@pytest.mark.parametrize(("columns", "offset"), [(1, 0), (2, 1e8), (5, 0)])
def test_scores_agree_with_libraries_and_with_the_surface(method, columns, offset):
    x = rows(columns, columns)
    detector = fit_detector(x + offset, method, bandwidth=0.7)
    np.testing.assert_allclose(detector.scores, oracle(x, method), rtol=1e-5)
    np.testing.assert_allclose(detector.surface(x + offset), detector.scores)


@pytest.mark.parametrize("length", [40, 900])
@pytest.mark.parametrize("k", [1, 4, 30])
def test_distances_among_many_copies(length, k):
    x = np.random.default_rng(k).standard_t(2, (length, 2)).round()
    theirs = NearestNeighbors(n_neighbors=k).fit(x).kneighbors()[0][:, -1]
    np.testing.assert_allclose(fit_detector(x, "knn", k=k).scores, theirs)


@pytest.mark.parametrize(
    ("rows", "columns", "k"), [(3, 1, 2), (25, 2, 24), (777, 1, 5), (1500, 5, 9), (600, 40, 300)]
)
def test_distances_from_any_place_match_measuring_every_row(rows, columns, k):
    rng = np.random.default_rng(rows)
    x, places = rng.standard_t(2, (rows, columns)), rng.normal(0, 5, (50, columns))
    every = np.sort(np.linalg.norm(places[:, None] - x, axis=2))
    for table in (x, x[x[:, 0].argsort()]):
        np.testing.assert_allclose(fit_detector(table, "knn", k=k).surface(places), every[:, k])


def test_rows_that_tie_are_ranked_in_their_own_order():
    order = detect(fit_detector([0, 9] * 40 + [4], "knn", k=1)).result.ranking.order
    assert order.tolist() == [80, *range(80)]


def test_a_copy_is_a_neighbour_but_the_row_itself_is_not():
    assert fit_detector([0, 0, 5], "knn", k=1).scores.tolist() == [0, 0, 5]
    alone = fit_detector([0, 0, 500], "kernel", bandwidth=1).scores[2]
    assert alone == pytest.approx(-stats.norm.logpdf(500))


@every_method
def test_the_column_that_was_spoiled_is_blamed(method):
    x = np.random.default_rng(0).standard_normal((80, 4))
    x[17, 2] = 9
    detector = fit_detector(x, method)
    assert detect(detector).result.ranking.order[0] == 17
    expected, surprise = detector.expected(np.array([17]))
    assert surprise.argmax() == 2
    assert abs(expected[0, 2]) < 3


def test_a_full_gaussian_expects_what_regression_on_the_other_columns_predicts():
    x = rows()
    expected = fit_detector(x, "gaussian").expected(np.arange(len(x)))[0]
    np.testing.assert_allclose(
        expected[:, 0], LinearRegression().fit(x[:, 1:], x[:, 0]).predict(x[:, 1:])
    )


@pytest.mark.parametrize("seed", range(4))
def test_marks_and_the_best_f1_agree_with_scikit_learn(seed):
    x = rows(seed).round()  # rounded, so that scores tie
    detector = fit_detector(x, "knn", k=2)
    labels = detector.scores + np.random.default_rng(seed).random(len(x)) > 2.6
    run = detect(detector, "best", labels=labels, stages=6)
    flags = [step for step in run if isinstance(step, Flag)]
    assert len(flags) <= 6
    assert [step.flagged for step in flags] == sorted({step.flagged for step in flags})
    for step in flags:
        marks = precision_recall_fscore_support(
            labels, detector.scores > step.cut, average="binary"
        )
        assert step.marks[:3] == pytest.approx(marks[:3])
    precision, recall, _ = precision_recall_curve(labels, detector.scores)
    assert flags[-1].marks.f1 == pytest.approx(
        (2 * precision * recall / (precision + recall + 1e-15)).max()
    )
    assert (run.result.flagged == (detector.scores > flags[-1].cut)).all()


def test_a_threshold_is_a_density_or_a_share():
    x = rows()
    detector, p = fit_detector(x), np.exp(-oracle(x, "gaussian"))
    assert (detect(detector, 0.01).result.flagged == (p < 0.01)).all()
    assert (detect(detector, share=0.1).result.flagged == (p <= np.sort(p)[5])).all()
    assert not detect(detector, share=0).result.flagged.any()
    assert detect(detector, "1e900").result.flagged.all()


@pytest.mark.parametrize(
    ("scale", "score"), [(DENSITY, 3), (DENSITY, -900), (DENSITY, 5000), (DISTANCE, 2e-7)]
)
def test_a_written_threshold_reads_back(scale, score):
    assert scale.read(scale.write(score)) == pytest.approx(score, rel=1e-3)


AWKWARD = {
    "constant and collinear": np.column_stack(
        [[*range(19), 60], np.full(20, 0.1), [*range(0, 38, 2), 120]]
    ),
    "huge": np.r_[np.arange(19.0), 60] * 1e12,
    "tiny": np.r_[np.arange(19.0), 60] * 1e-12,
    "copies": np.r_[np.zeros(19), 1],
}


@every_method
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_rows_still_rank_the_stray_first(method, name):
    run = detect(fit_detector(AWKWARD[name], method))
    assert np.flatnonzero(run.result.flagged).tolist() == [19]
    assert "undefined" not in str([step.explain() for step in run])


@every_method
def test_identical_rows_are_not_flagged(method):
    result = detect(fit_detector([[0.1, 7]] * 20, method), share=0.5).result
    assert not result.flagged.any()
    assert "same score" in result.summary()


@pytest.mark.parametrize("method", ["features", "kernel", "knn"])
def test_more_columns_than_rows(method):
    x = np.random.default_rng(0).standard_normal((10, 900))
    x[4] *= 3
    run = detect(fit_detector(x, method), share=0.1)
    assert np.flatnonzero(run.result.flagged).tolist() == [4]
    assert "ε = 0 " not in run.result.summary()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_detector([]), "at least one row"),
        (lambda: fit_detector([1, 2]), "only 2 rows"),
        (lambda: fit_detector([1, 2, np.inf]), "infinite"),
        (lambda: fit_detector(rows(), "forest"), "Choose one of"),
        (lambda: fit_detector(rows().T), "equally likely"),
        (lambda: fit_detector([1, 2, 3], "knn", k=3), "only 2 other rows"),
        (lambda: fit_detector(rows(), "kernel", bandwidth=0), "bandwidth"),
        (lambda: fit_detector([0, 0, 1e-200], "features"), "close together"),
        (lambda: detect(rows()), "fit_detector"),
        (lambda: detect(fit_detector(rows()), 0), "above 0"),
        (lambda: detect(fit_detector(rows(), "knn"), np.nan), "at least 0"),
        (lambda: detect(fit_detector(rows()), "best"), "known anomalies"),
        (lambda: detect(fit_detector(rows()), share=2), "share"),
        (lambda: detect(fit_detector(rows()), labels=[1, 0]), "60 in all"),
        (lambda: detect(fit_detector(rows()), labels=[0] * 60), "No row is labelled"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("name", [name for name, about in outliers.SETS.items() if about.on_plane])
def test_made_up_points_fit_the_drawing_pad(name):
    assert 3 < load(name)[["x", "y"]].abs().max().max() < 6
