"""Sums of bumps over a grid. `aside` is the part of each point's u² that lies off the grid."""

import numpy as np
from numba import njit

from core.arrays import Floats
from core.kernels.shapes import RIM

FAINT = 1e-130
"""Gaussian sums below this have lost bumps that matter."""
POINTS_AT_ONCE = 512


def gaussian_sums(
    x: Floats, y: Floats, across: Floats, up: Floats, bandwidth: float, aside: Floats
) -> Floats:
    """exp(−(a² + b²)/2) = exp(−a²/2) exp(−b²/2), so the whole grid is one matrix product."""
    sums = np.zeros((len(up), len(across)))
    for first in range(0, len(x), POINTS_AT_ONCE):
        some = slice(first, first + POINTS_AT_ONCE)
        rows = _heights(y[some], up, bandwidth, aside[some, None])
        sums += rows.T @ _heights(x[some], across, bandwidth, 0)
    return sums


def _heights(centres: Floats, places: Floats, bandwidth: float, aside: Floats | float) -> Floats:
    u2 = np.subtract.outer(centres, places)
    u2 /= bandwidth
    u2 *= u2
    u2 += aside
    # Processors are many times slower on numbers near 10⁻³⁰⁸, so no product may get there.
    near = u2 < 700
    np.minimum(u2, 700, out=u2)
    u2 *= -0.5
    return np.asarray(np.exp(u2, out=u2) * near)


@njit(cache=True, nogil=True)
def compact_sums(
    x: Floats, y: Floats, across: Floats, up: Floats, bandwidth: float, aside: Floats, box: bool
) -> Floats:
    """Each point adds its box or Epanechnikov bump to only the cells that it can reach."""
    sums, squares = np.zeros((len(up), len(across))), np.empty(len(across))
    for i in range(len(x)):
        left = _count_below(across, x[i] - bandwidth * RIM)
        width = 0
        while left + width < len(across) and across[left + width] <= x[i] + bandwidth * RIM:
            squares[width] = ((across[left + width] - x[i]) / bandwidth) ** 2
            width += 1
        row = _count_below(up, y[i] - bandwidth * RIM)
        while row < len(up) and up[row] <= y[i] + bandwidth * RIM:
            rest, cells = aside[i] + ((up[row] - y[i]) / bandwidth) ** 2, sums[row, left:]
            for j in range(width):
                cells[j] += compact_height(rest + squares[j], box)
            row += 1
    return sums


@njit(cache=True, nogil=True)
def compact_height(u2: float, box: bool) -> float:
    """The box or Epanechnikov profile, for compiled loops."""
    edge, slope = (RIM, 0.0) if box else (2 - RIM, 1.0)
    return 1 - slope * u2 if u2 <= edge else 0.0


@njit(cache=True, nogil=True)
def _count_below(rising: Floats, limit: float) -> int:
    below = 0
    for i in range(len(rising)):
        below += rising[i] < limit
    return below
