import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KernelDensity

from core import InputError
from core.density import build_up, choose_bandwidth, histogram, knn_density
from core.run import Reason

KERNELS = {"gaussian": "gaussian", "box": "tophat", "epanechnikov": "epanechnikov"}
one_and_two = pytest.mark.parametrize("columns", [1, 2])


def points(columns, rows=25):
    return np.random.default_rng(columns).standard_normal((rows, columns))


def test_three_points_by_hand():
    run = build_up([0, 1, 3], at=1, bandwidth=1)
    assert [round(step.height, 4) for step in list(run)[1:]] == [0.2420, 0.3989, 0.0540]
    assert run.result.density == pytest.approx(0.231635, abs=1e-6)


@one_and_two
@pytest.mark.parametrize("kernel", KERNELS)
def test_each_partial_sum_agrees_with_scikit_learn(kernel, columns):
    x, at = points(columns), np.full((1, columns), 0.2)
    for step in list(build_up(x + 1e6, at + 1e6, 0.9, kernel))[1:]:
        oracle = KernelDensity(bandwidth=0.9, kernel=KERNELS[kernel]).fit(x[: step.i])
        assert step.density == pytest.approx(np.exp(oracle.score(at)) * step.i / len(x))


@one_and_two
def test_held_out_likelihood_agrees_with_cross_validation(columns):
    x = points(columns, 12)
    result = choose_bandwidth(x, bandwidths=[2.5, 0.3, 0.8]).result
    for trial in result.trials:
        oracle = KernelDensity(bandwidth=trial.bandwidth)
        assert trial.held_out == pytest.approx(cross_val_score(oracle, x, cv=LeaveOneOut()).mean())
        assert trial.seen == pytest.approx(oracle.fit(x).score(x) / len(x))
    assert result.best.held_out == max(trial.held_out for trial in result.trials)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_the_chosen_bandwidth_follows_the_units(kernel, scale):
    x = points(1)
    plain, scaled = (choose_bandwidth(x * s, kernel).result for s in (1, scale))
    assert scaled.bandwidth == pytest.approx(plain.bandwidth * scale, abs=0, rel=1e-6)
    assert plain.reason is Reason.COMPLETED


def test_endings_that_need_a_warning():
    assert "Repeated values" in choose_bandwidth([1, 1, 2, 2]).result.summary()
    assert "widest" in choose_bandwidth([0, 5], bandwidths=[1, 2]).result.summary()
    unreached = choose_bandwidth([0, 1, 50], "box", bandwidths=[2])
    assert "1 point is beyond" in unreached[0].explain().sentence
    assert "Gaussian kernel" in unreached.result.summary()
    assert "beyond the reach" in build_up([0, 1], at=9, kernel="box").result.summary()


@one_and_two
def test_histogram_agrees_with_numpy_even_on_the_edges(columns):
    x = np.random.default_rng(0).integers(0, 9, (200, columns))
    bars, heights = histogram(x, 4), np.histogramdd(x, 4, density=True)[0]
    np.testing.assert_allclose(bars.heights, heights)
    corners = bars.density([[0] * columns, [8] * columns, [8.1] * columns])
    assert corners == pytest.approx([heights.flat[0], heights.flat[-1], 0])


def test_one_point_makes_a_histogram_of_area_one():
    bars = histogram([1e12], 3)
    assert bars.heights @ np.diff(bars.edges[0]) == pytest.approx(1)


@one_and_two
def test_knn_density_is_count_over_volume(columns):
    x, queries = points(columns), points(columns, 40)[25:]
    radius = np.sort(cdist(queries, x))[:, 3]
    volume = 2 * radius if columns == 1 else np.pi * radius**2
    np.testing.assert_allclose(knn_density(x, 4, queries), 4 / (25 * volume))
    assert knn_density(x, 1, x[:1]) == np.inf


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: build_up([], 0), "at least one row"),
        (lambda: build_up([0, 1], [1, 2]), "2 places"),
        (lambda: build_up([0, 1], np.nan), "missing"),
        (lambda: build_up([0, 1], 0, bandwidth=-1), "bandwidth"),
        (lambda: choose_bandwidth([3]), "one place"),
        (lambda: choose_bandwidth([0, 1], "cosine"), "Choose one of"),
        (lambda: choose_bandwidth([0, 1], bandwidths=[0, 1]), "bandwidth"),
        (lambda: histogram([0, 1], 0), "bins"),
        (lambda: histogram(np.eye(9)), "fewer bins"),
        (lambda: histogram([[0, 0], [1e-200, 1e-200]]), "Rescale"),
        (lambda: knn_density([0, 1], 3, [0]), "k"),
        (lambda: knn_density([0, 1], 1, None), "queries"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
