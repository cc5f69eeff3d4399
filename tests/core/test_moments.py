import numpy as np
import pytest

from core.moments import column_moments, moments, squared_lengths

shapes = pytest.mark.parametrize("shape", [(1, 2), (256, 1), (257, 16), (1000, 17), (30, 50)])


@shapes
@pytest.mark.parametrize("offset", [0, 2.0**40])
def test_moments_keep_their_digits_far_from_zero(shape, offset):
    near = np.sort(np.random.default_rng(0).integers(-999, 999, shape), axis=0) / 1024
    (mean, covariance), columns = moments(near + offset), column_moments(near + offset)
    expected = np.atleast_2d(np.cov(near, rowvar=False, bias=True))
    np.testing.assert_allclose(covariance, expected, rtol=1e-12)
    np.testing.assert_allclose(columns[1], expected.diagonal(), rtol=1e-12)
    for found in (mean, columns[0]):
        np.testing.assert_allclose(found, near.mean(axis=0) + offset, rtol=1e-15, atol=1e-13)


@shapes
def test_a_constant_column_has_exactly_no_variance(shape):
    x = np.random.default_rng(0).normal(size=shape)
    x[:, 0] = 0.1
    for mean, spread in (moments(x), column_moments(x)):
        assert mean[0] == 0.1 and not spread[0].any()


@shapes
def test_squared_lengths_match_numpy_and_overflow_to_infinity(shape):
    rng = np.random.default_rng(0)
    x, matrix = rng.normal(size=shape), rng.normal(size=(shape[1], shape[1]))
    origin = rng.normal(size=shape[1])
    expected = (((x - origin) @ matrix) ** 2).sum(axis=1)
    np.testing.assert_allclose(squared_lengths(x, origin, matrix), expected)
    assert np.isposinf(squared_lengths(x * 1e149, origin, matrix * 1e200)).all()
