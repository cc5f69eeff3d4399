"""Logistic regression's cost and gradient. `x` has a column for each example.

NumPy's exp is several times quicker than Numba's, so it runs between two compiled halves.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats, Ints

FAINTEST = -200.0
"""exp is slow where its result is near 0, so it is given nothing lower."""

compiled = njit(cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")


def cross_entropy(
    theta: Floats, x: Floats, codes: Ints, classes: int
) -> tuple[float, float, Floats]:
    """The cost J, the share of examples that are wrong, and ∂J/∂θ."""
    z = theta @ x
    if classes == 2:
        powers, shortfall, wrong = _margins(z, codes)
        logs = _sigmoid_errors(z, np.exp(powers, out=powers), codes)
    else:
        shortfall, wrong = _below_best(z, codes)
        logs = _softmax_errors(np.exp(z, out=z), codes)
    return (shortfall + logs) / len(codes), wrong / len(codes), z @ x.T


@compiled
def _margins(z: Floats, codes: Ints) -> tuple[Floats, float, int]:
    """Each −|z|, the total of |z| over the wrong examples, and how many are wrong."""
    lower, shortfall, wrong = np.empty(len(codes)), 0.0, 0
    for i in range(len(codes)):
        missed = (z[0, i] > 0) != (codes[i] == 1)
        lower[i] = max(-abs(z[0, i]), FAINTEST)
        shortfall += abs(z[0, i]) * missed
        wrong += missed
    return lower, shortfall, wrong


@compiled
def _sigmoid_errors(z: Floats, powers: Floats, codes: Ints) -> float:
    """Turn each z into (P − y) / m, and give the total of ln(1 + exp(−|z|))."""
    m = len(codes)
    for i in range(m):
        above = 1.0 if z[0, i] > 0 else powers[i]
        powers[i] += 1
        z[0, i] = (above / powers[i] - (codes[i] == 1)) * (1 / m)
    return _sum_of_logs(powers)


@compiled
def _below_best(z: Floats, codes: Ints) -> tuple[float, int]:
    """Take each example's largest z from all of its own. Give the total shortfall, and errors."""
    shortfall, wrong = 0.0, 0
    for i in range(len(codes)):
        top, best = z[0, i], 0
        for c in range(1, len(z)):
            best, top = c if z[c, i] > top else best, max(top, z[c, i])
        shortfall += top - z[codes[i], i]
        wrong += best != codes[i]
        for c in range(len(z)):
            z[c, i] = max(z[c, i] - top, FAINTEST)
    return shortfall, wrong


@compiled
def _softmax_errors(powers: Floats, codes: Ints) -> float:
    """Turn each eᶻ into (P − y) / m, and give the total of ln Σeᶻ."""
    m, totals = len(codes), np.empty(len(codes))
    for c in range(len(powers)):
        for i in range(m):
            totals[i] = powers[c, i] + (totals[i] if c else 0.0)
    for c in range(len(powers)):
        for i in range(m):
            powers[c, i] = (powers[c, i] / totals[i] - (codes[i] == c)) * (1 / m)
    return _sum_of_logs(totals)


@compiled
def _sum_of_logs(values: Floats) -> float:
    """ln a + ln b = ln ab, so one logarithm serves many values. Each is from 1 to 1,000."""
    logs = 0.0
    for start in range(0, len(values), 64):
        product = 1.0
        for i in range(min(64, len(values) - start)):
            product *= values[start + i]
        logs += math.log(product)
    return logs
