from itertools import pairwise

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from core import InputError
from core.projection import Found, Heading, Turn, compress, direction, pca, trade_off
from core.projection.autoencoder import autoencoder, encoder, even_scaling

SHAPES = [(50, 1), (2, 2), (40, 6), (6, 40), (30, 30), (2, 9), (260, 220)]


def table(shape, seed=0):
    rng = np.random.default_rng(seed)
    return rng.standard_normal(shape) @ rng.standard_normal((shape[1], shape[1]))


def test_iris_shares_are_the_published_ones():
    x = load_iris().data
    assert pca(x).result.explained[:2] == pytest.approx([0.924619, 0.053066], abs=1e-6)
    assert pca(x / x.std(axis=0)).result.explained[:2] == pytest.approx(
        [0.729624, 0.228508], abs=1e-6
    )


@pytest.mark.parametrize("offset", [0, 1e8])
@pytest.mark.parametrize("shape", SHAPES)
def test_agrees_with_scikit_learn_and_rebuilds_every_row(shape, offset):
    x = table(shape) + offset
    ours, theirs = pca(x).result, PCA(svd_solver="full").fit(x)
    np.testing.assert_allclose(ours.explained, theirs.explained_variance_ratio_, atol=1e-9)
    k = min(shape[0] - 1, shape[1], 3)
    np.testing.assert_allclose(ours.project(x, k), theirs.transform(x)[:, :k], atol=1e-5)
    np.testing.assert_allclose(ours.components @ ours.components.T, np.eye(min(shape)), atol=1e-7)
    np.testing.assert_allclose(ours.rebuild(ours.project(x)), x, rtol=0, atol=1e-6)
    lost = ((ours.rebuild(ours.project(x, 1)) - x) ** 2).sum(axis=1).mean()
    assert ours.error(1) == pytest.approx(lost, abs=1e-6)


@pytest.mark.parametrize("shape", [(300, 210), (210, 300), (5, 40)])
def test_a_few_components_are_the_first_of_all(shape):
    x = table(shape)
    few, every = pca(x, keep=2).result, pca(x).result
    np.testing.assert_allclose(few.explained, every.explained[:2])
    np.testing.assert_allclose(few.components, every.components[:2], atol=1e-7)


@pytest.mark.parametrize("shape", [(20, 5), (5, 20), (250, 240)])
@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_constant_and_collinear_columns_leave_one_component(shape, scale):
    x = np.outer(np.arange(shape[0]), np.arange(shape[1])) * scale + 0.1 * scale
    run = pca(x, keep=3, follow=3)
    assert run.result.explained == pytest.approx([1, 0, 0], abs=1e-12)
    assert run.result.error(1) == 0
    np.testing.assert_allclose(
        run.result.components @ run.result.components.T, np.eye(3), atol=1e-9
    )
    assert all("undefined" not in str(step.explain()) for step in run)


@pytest.mark.parametrize("seed", range(5))
def test_turning_never_loses_variance_and_closes_in_on_each_component(seed):
    x = table((200, 4), seed) @ pca(table((200, 4), seed)).result.components.T
    x = x / x.std(axis=0) * [8, 4, 2, 1] @ np.linalg.qr(table((4, 4), seed))[0]
    steps = [step for step in pca(x, follow=3) if isinstance(step, Heading)]
    for before, step in pairwise(steps):
        assert step.variance == pytest.approx((x @ step.u).var())
        if isinstance(step, Turn | Found):
            assert step.variance >= before.variance - 1e-9
    found = [step for step in steps if isinstance(step, Found)]
    assert [step.variance for step in found] == pytest.approx([64, 16, 4])
    assert max(step.degrees for step in found) < 0.1


def test_a_start_on_the_wrong_eigenvector_is_owned_up_to():
    run = pca([[0, 0], [4, 0], [0, 2], [4, 2]], follow=1, start=[0, 1])
    assert "stopped 90° away" in run[-2].explain().sentence
    assert run.result.components[0].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pca([]), "at least one row"),
        (lambda: compress(np.eye(3), k=0), "k is 0"),
        (lambda: compress(np.eye(3), k=1, row=3), "row"),
        (lambda: trade_off(np.eye(3), 0), "3 columns"),
        (lambda: trade_off(np.eye(2), degrees=[[1], [1, 2]]), "angle"),
        (lambda: direction(np.nan), "angle"),
        (lambda: autoencoder(np.eye(3), k=0), "k is 0"),
        (lambda: pca([[1, 2]]), "Every row is the same"),
        (lambda: pca([[0.1, 2]] * 7), "Every row is the same"),
        (lambda: pca([0, 1e-200]), "close together"),
        (lambda: pca([[1, np.nan], [2, 3]]), "missing"),
        (lambda: pca([1, 2], keep=0), "keep"),
        (lambda: pca(np.eye(2), start=[0, 0]), "direction"),
        (lambda: pca(np.eye(2)).result.project([[1, 2, 3]]), "3 columns"),
        (lambda: pca(np.eye(2)).result.project([[1, 2]], 3), "components"),
        (lambda: pca(np.eye(2)).result.rebuild([[1, 2, 3]]), "components"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_line_trades_variance_for_error():
    x, degrees = table((60, 2)) + 1e6, np.arange(0, 180, 15)
    variance, error = trade_off(x, degrees)
    for u, kept, lost in zip(direction(degrees), variance, error, strict=True):
        centred = x - x.mean(axis=0)
        assert kept == pytest.approx((centred @ u).var())
        assert lost == pytest.approx(((centred - np.outer(centred @ u, u)) ** 2).sum(1).mean())
    assert variance.max() <= pca(x).result.variances[0]


def test_each_step_of_compression_is_scikit_learn_with_that_many_components():
    x = table((40, 6))
    run = compress(x, k=9, row=7)
    assert len(run) == 7
    for k in range(1, 7):
        oracle = PCA(k).fit(x)
        rebuilt = oracle.inverse_transform(oracle.transform(x))
        np.testing.assert_allclose(run[k].rebuilt, rebuilt[7])
        assert run[k].error == pytest.approx(((rebuilt - x) ** 2).sum(axis=1).mean())
    assert "keep 100%" in run.result.summary()


def test_a_linear_autoencoder_finds_the_plane_of_the_first_two_components():
    raw = table((200, 4), seed=3) * 50 + 1000
    x = even_scaling(raw).apply(raw)
    assert x.var(axis=0).mean() == pytest.approx(1)
    found, trained = pca(x).result, autoencoder(x, 2, hidden=0, epochs=300).result
    np.testing.assert_allclose(found.explained, pca(raw).result.explained)
    assert found.error(2) <= 2 * trained.last.train_loss < 1.05 * found.error(2)
    assert np.degrees(subspace_angles(trained.network.weights[1].T, found.components[:2].T)[0]) < 3
    assert encoder(trained.network).outputs(x).shape == (200, 2)
