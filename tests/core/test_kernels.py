import numpy as np
import pytest
from sklearn.neighbors import KernelDensity

from core import InputError
from core.density.bandwidth import leave_one_out
from core.kernels import KERNELS, kernel_density
from core.slices import Slice

every_kernel = pytest.mark.parametrize("kernel", KERNELS)


@every_kernel
@pytest.mark.parametrize("columns", [1, 2, 4])
def test_matches_scikit_learn(kernel, columns):
    x, queries = np.random.default_rng(columns).normal(size=(2, 60, columns))
    theirs = KernelDensity(bandwidth=1.2, kernel=kernel.replace("box", "tophat")).fit(x)
    ours = kernel_density(x, 1.2, kernel)
    assert ours.density(queries) == pytest.approx(np.exp(theirs.score_samples(queries)))
    assert ours.bumps(queries).mean(axis=1) == pytest.approx(ours.density(queries))


@every_kernel
def test_leave_one_out_is_a_fit_without_the_point(kernel):
    x = np.random.default_rng(0).normal(size=(300, 2))
    scores = leave_one_out(kernel_density(x, 0.4, kernel))
    for i in range(0, 300, 23):
        others = kernel_density(np.delete(x, i, axis=0), 0.4, kernel)
        assert scores[i] == pytest.approx(others.log_density(x[i])[0])


@every_kernel
@pytest.mark.parametrize("bandwidth", [0.02, 0.7, 30])
def test_a_slice_equals_asking_at_each_point(kernel, bandwidth):
    estimate = kernel_density(np.random.default_rng(0).normal(size=(600, 3)), bandwidth, kernel)
    grid = Slice.of(np.linspace(-5, 5, 21), np.linspace(-3, 4, 15), (2, 0), [0, 0.3, 0])
    assert estimate.log_grid(grid).ravel() == pytest.approx(estimate.log_density(grid.points()))


@every_kernel
def test_the_volume_is_one(kernel):
    side = np.linspace(-6, 6, 241)
    heights = kernel_density([[0, 0.013], [1.01, 2]], 0.9, kernel).grid(side, side)
    assert heights.sum() * 0.05**2 == pytest.approx(1, abs=0.01)


def test_the_rim_of_a_box_is_inside_it_and_far_queries_keep_their_order():
    assert kernel_density([0.1], 0.3, "box").density([0.4, 0.41]) == pytest.approx([1 / 0.6, 0])
    near, far = kernel_density([0], 1).log_density([1e3, 1e4])
    assert -np.inf < far < near


@pytest.mark.parametrize(
    "call",
    [
        lambda: kernel_density([]),
        lambda: kernel_density([1], 0),
        lambda: kernel_density([1], 1e-300),
        lambda: kernel_density([1], 1, "cone"),
        lambda: kernel_density([1]).density([np.inf]),
        lambda: kernel_density([1]).grid([1], [1]),
        lambda: kernel_density([[1, 2]]).grid([2, 1], [1]),
    ],
)
def test_bad_input(call):
    with pytest.raises(InputError):
        call()
