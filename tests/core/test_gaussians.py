import numpy as np
import pytest
from scipy.stats import multivariate_normal

from core import InputError
from core.gaussians import fit_gaussian, gaussian
from playground.charts.ellipses import ellipse


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("columns", [1, 2, 5])
def test_matches_scipy(columns, diagonal):
    rng = np.random.default_rng(columns)
    x = rng.normal(size=(40, columns)) @ rng.normal(size=(columns, columns))
    covariance = np.atleast_2d(np.cov(x.T, bias=True))
    covariance = np.diag(covariance.diagonal()) if diagonal else covariance
    fitted, queries = fit_gaussian(x, diagonal), rng.normal(size=(9, columns))
    assert fitted.covariance == pytest.approx(covariance)
    expected = multivariate_normal(x.mean(axis=0), covariance).logpdf(queries)
    assert fitted.log_density(queries) == pytest.approx(expected)
    assert not fitted.singular


def test_distances_do_not_depend_on_units_or_origin():
    x = np.random.default_rng(0).integers(0, 1000, (30, 2)).astype(float)
    moved = x * [1, 1e-12] + [1e12, 0]
    expected = fit_gaussian(x).mahalanobis(x)
    assert fit_gaussian(moved).mahalanobis(moved) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("x", "rank"), [([[1, 2]], 0), ([[0.1, i] for i in range(7)], 1), ([[1, 2], [2, 4], [4, 8]], 1)]
)
def test_a_singular_covariance_is_widened(x, rank):
    fitted = fit_gaussian(x)
    assert (fitted.singular, fitted.rank) == (True, rank)
    on, off = fitted.log_density([x[0], [5, -5]])
    assert -np.inf < off < on < np.inf


@pytest.mark.parametrize(
    "call",
    [
        lambda: fit_gaussian([]),
        lambda: fit_gaussian([1, np.nan]),
        lambda: fit_gaussian([0, 1e-200]),
        lambda: fit_gaussian([1, 2], scale=[1, 2]),
        lambda: fit_gaussian([[1, 2]]).density([[1, 2, 3]]),
        lambda: gaussian([0, 0], [[1, 2], [2, 1]]),
        lambda: gaussian([0, 0], [[1, 0], [0.5, 1]]),
        lambda: gaussian([0], [[-1]]),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()


def test_ellipses_lie_at_their_radius():
    mean, covariance = [3, -1e6], [[2, -900], [-900, 1e6]]
    for radius, x, y in zip([1, 2], *ellipse(mean, covariance, [1, 2]), strict=True):
        assert gaussian(mean, covariance).mahalanobis(np.c_[x, y]) == pytest.approx(radius)
