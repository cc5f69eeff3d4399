"""P(x) = 1/N Σ K(x, xᵢ), added up one bump at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points
from core.errors import InputError
from core.kernels import KernelDensity, kernel_density
from core.kernels.shapes import GAUSSIAN
from core.notation import count, num, sub
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step


@dataclass(frozen=True)
class Begin(Step):
    """The sum starts from nothing."""

    n: int

    def explain(self) -> Explanation:
        return Explanation(
            f"How thickly do points fall at the place x? Each of the N points gets a bump K, and "
            f"the answer is the mean of their heights at x. Here N = {self.n:,}.",
            ("P(x) = 1/N Σ K(x, xᵢ)", "With no bumps added yet, P(x) = 0"),
        )


@dataclass(frozen=True)
class Add(Step):
    """The bump on point `i`, counted from 1, joins the sum at the place x."""

    i: int
    u: float
    height: float
    density: float
    estimate: KernelDensity

    def explain(self) -> Explanation:
        estimate, i, n = self.estimate, sub(self.i), len(self.estimate.points)
        if self.u < 1 and self.height:
            effect = "x is close to it, so it adds a good deal there."
        elif self.u > 3 and estimate.kernel is GAUSSIAN:
            effect = "x is far from it, so it adds almost nothing there."
        elif self.height:
            effect = "x is at least h from it, so it adds less there."
        else:
            effect = "It does not reach x, so it adds nothing there."
        shape, before = estimate.kernel.profile(np.array(self.u**2)), self.density - self.height / n
        peak = num(np.exp(min(estimate.log_peak, 700)))
        return Explanation(
            f"Put a bump of width h = {num(estimate.bandwidth)} on point {self.i:,} of {n:,}. "
            f"{effect}",
            (
                f"u = ‖x − x{i}‖ / h = {num(self.u)}, and the shape is {estimate.kernel.formula}",
                f"K(x, x{i}) = peak × shape = {peak} × {num(float(shape))} = {num(self.height)}",
                f"P(x) ← P(x) + K / N = {num(max(before, 0))} + {num(self.height)} / {n:,} = "
                + num(self.density),
            ),
        )


@dataclass(frozen=True)
class Built:
    """The whole estimate, and its value at x."""

    estimate: KernelDensity
    density: float
    reason: Reason = Reason.COMPLETED

    def summary(self) -> str:
        """The density at x, and the cure if no bump gets there."""
        bumps = count(len(self.estimate.points), "bump")
        if self.density:
            return f"With {bumps}, the density at x is P(x) = {num(self.density, 6)}."
        return f"With {bumps}, P(x) = 0, as x is beyond the reach of them all. Try a larger h."


def add_bumps(
    estimate: KernelDensity,
    x: Floats,
) -> Steps[Built]:
    """Give every point an equal say in the density at x."""
    n, density = len(estimate.points), 0.0
    yield Begin(n)
    distances = np.sqrt(estimate.u_squared(x)[0])
    heights = estimate.bumps(x)[0]
    for i in range(n):
        u, height = float(distances[i]), float(heights[i])
        density += height / n
        yield Add(i + 1, u, height, density, estimate)
    return Built(estimate, density)


def build_up(
    points: ArrayLike, at: ArrayLike, bandwidth: float = 1.0, kernel: str = "gaussian"
) -> RecordedRun[Built]:
    """The kernel density at the one place `at`. Step t adds the t-th bump.

    >>> round(build_up([0, 1, 3], at=1, bandwidth=1).result.density, 6)
    0.231635
    """
    estimate = kernel_density(points, bandwidth, kernel)
    x = as_points(np.atleast_1d(at) if np.isscalar(at) else at, "at", estimate.points.shape[1])
    if len(x) > 1:
        raise InputError(f"at holds {len(x):,} places. Give one.")
    return record(add_bumps, estimate, x)
