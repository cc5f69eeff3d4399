"""Updating one unit at a time, compiled."""

import numpy as np
from numba import njit

from core.arrays import Ints
from core.hopfield.memory import Signs

# The sums are exact, so their order cannot matter.
compiled = njit(cache=True, nogil=True, fastmath={"reassoc"})


@compiled
def net_input(w: Signs, s: Signs, i: int) -> np.float32:
    """hᵢ = Σ wᵢⱼsⱼ."""
    h = np.float32(0)
    for j in range(len(s)):
        h += w[i, j] * s[j]
    return h


@compiled
def flip(s: Signs, i: int) -> None:
    s[i] = -s[i]


@compiled
def settle(w: Signs, s: Signs, order: Ints, log: Signs) -> int:
    """Update until none flips, or −1 if out of time."""
    visits = quiet = 0
    while visits < len(log):
        for i in order:
            h = log[visits] = net_input(w, s, i)
            visits += 1
            quiet += 1
            if h * s[i] < 0:  # they disagree
                flip(s, i)
                quiet = 1
            if quiet == len(s):
                return visits
    return -1
