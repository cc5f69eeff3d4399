import numpy as np

from core.exponential import exp


def test_exp_agrees_with_the_library_within_its_range():
    z = np.linspace(-40, 40, 6001)
    np.testing.assert_allclose([exp(value) for value in z], np.exp(z), rtol=1e-12)
