import numpy as np

from core.exponential import exp


def test_exp_agrees_with_the_library_to_14_places():
    z = np.r_[np.linspace(-60, 0, 6001), -np.inf]
    np.testing.assert_allclose([exp(value) for value in z], np.exp(z), rtol=0, atol=1e-14)
