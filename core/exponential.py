"""eᶻ in plain arithmetic, so that a compiled loop can work out several at once.

The library's exp and tanh take one number at a time, and would be most of an epoch's work.
"""

import math

from numba import njit

_SERIES = tuple(1 / math.factorial(k) for k in range(10, -1, -1))

compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract", "reassoc"})


@compiled
def exp_fraction(z: float) -> tuple[float, float]:
    """eᶻ as the top and bottom of a fraction, with z held within ±40, where tanh is long flat.

    This is Padé's approximation to the eighth root. It is quicker than `exp`, and rougher far from
    0, but gives tanh and the sigmoid to 14 places.
    """
    s = min(max(z, -40.0), 40.0) / 8
    square = s * s
    even = 665_280 + square * (75_600 + square * (840 + square))
    odd = s * (332_640 + square * (10_080 + square * 42))
    top, bottom = even + odd, even - odd
    for _ in range(3):
        top, bottom = top * top, bottom * bottom
    return top, bottom


@compiled
def exp(z: float) -> float:
    """eᶻ to 13 digits, with z held within ±40."""
    small = min(max(z, -40.0), 40.0) / 256
    power = 0.0
    for k in range(len(_SERIES)):
        power = power * small + _SERIES[k]
    for _ in range(8):
        power *= power
    return power
