"""Gradient descent on J, compiled. Its caller has checked every size."""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Floats, Ints

GOING, CONVERGED, GOOD_ENOUGH, DIVERGED = range(4)


class Rules(NamedTuple):
    """When to stop: J above `ceiling`, J down to `target`, or every slope within `flat`."""

    ceiling: float
    target: float
    flat: Floats


@njit(nogil=True, cache=True, error_model="numpy")
def descend(
    table: Floats,
    orders: Ints,
    size: int,
    rate: float,
    decay: Floats,
    simultaneous: bool,
    rules: Rules,
    path: Floats,
) -> tuple[int, int]:
    """Walk down J, keeping each step's w and b in `path`."""
    theta = path[0].copy()  # w₁ … wₙ, and then b
    dJ, t, m = np.empty_like(theta), 0, len(table)
    for epoch in range(len(path)):
        order = orders[epoch % len(orders)]
        for first in range(0, m, size):
            batch = first, min(first + size, m)
            J = find_slopes(table, order, batch, decay, theta, dJ)
            ending = reason_to_stop(J, dJ, rules)
            if ending or t == len(path) - 1:
                return t, ending
            t += 1
            for j in range(len(theta)):
                # dJ was found before anything moved.
                theta[j] = theta[j] - rate * dJ[j]
                path[t, j] = theta[j]
                if not simultaneous:  # the usual slip
                    find_slopes(table, order, batch, decay, theta, dJ)
    return t, GOING


@njit(nogil=True, cache=True, error_model="numpy", forceinline=True)
def find_slopes(
    table: Floats, order: Ints, batch: tuple[int, int], decay: Floats, theta: Floats, slope: Floats
) -> float:
    """Fill `slope` with each ∂J/∂θⱼ over a batch of rows, and return their J."""
    first, last = batch
    share, squares, penalty = 1 / (last - first), 0.0, 0.0
    for place in range(first, last):
        i, prediction = order[place], 0.0
        for j in range(len(theta)):
            prediction += theta[j] * table[i, j]
        error = prediction - table[i, len(theta)]
        squares += error * error
        for j in range(len(theta)):
            so_far = slope[j] if place > first else decay[j] * theta[j]
            slope[j] = so_far + share * error * table[i, j]
    if decay[0]:
        for j in range(len(theta)):
            penalty += decay[j] * theta[j] ** 2
    cost = share * squares + penalty
    return cost / 2


@njit(nogil=True, cache=True, error_model="numpy", forceinline=True)
def reason_to_stop(cost: float, slope: Floats, rules: Rules) -> int:
    if not cost <= rules.ceiling:  # written so that NaN counts too
        return DIVERGED
    if cost <= rules.target:
        return GOOD_ENOUGH
    for j in range(len(slope)):
        if abs(slope[j]) > rules.flat[j]:
            return GOING
    return CONVERGED
