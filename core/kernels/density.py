"""The kernel density estimate, P(x) = 1/N Σ K(x, xᵢ)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, one_of, positive_number
from core.errors import InputError
from core.kernels.grids import FAINT, compact_sums, gaussian_sums
from core.kernels.shapes import BOX, GAUSSIAN, KERNELS, Kernel
from core.slices import Slice

BLOCK = 60_000
"""How many distances are held at once: few enough to stay in the processor's cache."""


@dataclass(frozen=True)
class KernelDensity:
    points: Floats
    bandwidth: float
    kernel: Kernel

    @property
    def log_peak(self) -> float:
        """ln K(x, x): the height that gives one bump a volume of 1."""
        columns = len(self.points[0])
        return -self.kernel.log_volume(columns) - columns * math.log(self.bandwidth)

    def density(self, queries: ArrayLike) -> Floats:
        return _exp(self.log_density(queries))

    def log_density(self, queries: ArrayLike) -> Floats:
        """ln P(x). It is −∞ where no box or Epanechnikov bump reaches."""
        return self._log_sums(self._checked(queries)) + self._log_share(len(self.points))

    def bumps(self, queries: ArrayLike) -> Floats:
        """K(x, xᵢ), with a row for each query and a column for each point."""
        with np.errstate(divide="ignore"):
            heights = self.kernel.profile(self.u_squared(queries))
            return _exp(np.log(heights) + self.log_peak)

    def u_squared(self, queries: ArrayLike) -> Floats:
        """(distance / bandwidth)², laid out as `bumps` is."""
        return self._u_squared(self._checked(queries))

    def grid(self, across: ArrayLike, up: ArrayLike) -> Floats:
        """The density of two columns on a grid, with a row for each value of `up`."""
        return _exp(self.log_grid(Slice.of(across, up), tails=False))

    def log_grid(self, grid: Slice, tails: bool = True) -> Floats:
        """ln P(x) on a slice, many times faster than asking at each of its points.

        Without `tails`, Gaussian values below 10⁻¹³⁰ of a bump's peak may be too low.
        """
        aside = self._aside(grid)
        x, y = (np.ascontiguousarray(self.points[:, column]) for column in grid.columns)
        with np.errstate(divide="ignore", over="ignore"):
            where = x, y, grid.across, grid.up, self.bandwidth
            if self.kernel is GAUSSIAN:
                sums = gaussian_sums(*where, aside - aside.min())
                logs = np.log(sums) - aside.min() / 2
                if tails and (faint := sums < FAINT).any():
                    logs[faint] = self._log_sums(grid.points()[faint.ravel()])
            else:
                logs = np.log(compact_sums(*where, aside, self.kernel is BOX))
        return np.asarray(logs + self._log_share(len(self.points)))

    def log_floor(self, grid: Slice) -> float:
        """Any bump that `log_grid` drops without `tails` is negligible beside this ln P(x)."""
        if self.kernel is not GAUSSIAN:
            return -math.inf
        return math.log(FAINT) + self.log_peak - float(self._aside(grid).min()) / 2

    def _aside(self, grid: Slice) -> Floats:
        """The part of each point's u² that lies in the columns which the slice holds still."""
        others = self.points - self._checked(grid.through[None])
        others[:, grid.columns] = 0
        with np.errstate(over="ignore"):
            others /= self.bandwidth
            return np.asarray(np.minimum(np.einsum("ij,ij->i", others, others), 1e300))

    def _checked(self, queries: ArrayLike) -> Floats:
        return as_points(queries, "queries", self.points.shape[1])

    def _log_share(self, bumps: int) -> float:
        return self.log_peak - math.log(bumps)

    def _u_squared(self, queries: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        squares: Floats = cdist(queries, self.points, "sqeuclidean")
        with np.errstate(over="ignore"):
            squares *= self.bandwidth**-2
        return np.minimum(squares, 1e300, out=squares)

    def _log_sums(self, queries: Floats) -> Floats:
        """ln Σ profile."""
        logs, rows = np.empty(len(queries)), max(1, BLOCK // len(self.points))
        for first in range(0, len(queries), rows):
            u2, nearest = self._u_squared(queries[first : first + rows]), np.zeros(1)
            if self.kernel is GAUSSIAN:
                # Heights relative to the nearest bump's cannot all round to 0.
                nearest = u2.min(axis=1)
                u2 -= nearest[:, None]
                np.minimum(u2, 200, out=u2)
            with np.errstate(divide="ignore"):
                logs[first : first + rows] = np.log(self.kernel.profile(u2).sum(1)) - nearest / 2
        return logs


def kernel_density(x: ArrayLike, bandwidth: float = 1.0, kernel: str = "gaussian") -> KernelDensity:
    """A bump on each row of `x`. `kernel` is "gaussian", "box" or "epanechnikov".

    The bandwidth is a Gaussian bump's standard deviation, and the radius of the other two.

    >>> kernel_density([0, 1, 3], bandwidth=1).density([1]).round(6).tolist()
    [0.231635]
    """
    width = positive_number(bandwidth, "The bandwidth")
    if not 1e-100 <= width <= 1e100:
        raise InputError(f"The bandwidth is {width}. Give one from 1e-100 to 1e100.")
    return KernelDensity(as_points(x), width, one_of(kernel, "The kernel", KERNELS))


def _exp(logs: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(logs)
