"""Choosing the bandwidth under which points that were held out are likeliest."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points
from core.density.crowding import held_out_density
from core.errors import InputError
from core.kernels import KernelDensity, kernel_density
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

CANDIDATES = np.geomspace(0.02, 4, 28)
"""In standard deviations of the data."""


@dataclass(frozen=True)
class Trial(Step):
    """The mean of ln P(xᵢ) under one bandwidth, without each point's own bump and with it."""

    bandwidth: float
    held_out: float
    seen: float
    unreached: int
    is_best: bool

    def explain(self) -> Explanation:
        verdict = "That is the best so far." if self.is_best else "An earlier h did better."
        if self.unreached:
            lost = count(self.unreached, "point is", "points are")
            verdict = f"{lost} beyond every other bump's reach, so this h is ruled out."
        return Explanation(
            f"Try h = {num(self.bandwidth, 3)}. Hold out each point in turn, and ask how likely "
            f"the bumps on the others make it. {verdict}",
            (
                f"held out: mean of ln P(xᵢ) = {num(self.held_out)}",
                f"with its own bump left in: {num(self.seen)}",
            ),
        )


@dataclass(frozen=True)
class Choose(Step):
    """The bandwidth with the highest held-out score is kept."""

    bandwidth: float
    held_out: float

    def explain(self) -> Explanation:
        return Explanation(
            "Keep the h under which the held-out points were likeliest. Narrower bumps leave gaps "
            "where new points would fall, and wider ones spread the density too thinly.",
            (f"h = {num(self.bandwidth, 3)}, with mean of ln P(xᵢ) = {num(self.held_out)}",),
        )


@dataclass(frozen=True)
class Bandwidths:
    """Every trial, narrowest first, and the best of them."""

    trials: tuple[Trial, ...]
    best: Trial

    @property
    def bandwidth(self) -> float:
        return self.best.bandwidth

    @property
    def reason(self) -> Reason:
        at_an_end = self.best is self.trials[0] or self.best is self.trials[-1]
        return Reason.LIMIT_REACHED if at_an_end else Reason.COMPLETED

    def summary(self) -> str:
        """The best bandwidth, and a warning if a better one may not have been tried."""
        if self.best.unreached:
            return (
                "Under every h tried, some point is beyond all the other bumps. "
                "Use the Gaussian kernel, which reaches everywhere."
            )
        text = (
            f"Held-out points are likeliest with h = {num(self.bandwidth, 3)}: their mean ln P is "
            f"{num(self.best.held_out)}."
        )
        if self.reason is Reason.COMPLETED:
            return text
        if self.best is self.trials[0]:
            return (
                f"{text} That is the narrowest tried. Repeated values or one far point can cause "
                "this, so choose h by hand."
            )
        return f"{text} That is the widest tried, so try a wider one by hand."


def try_bandwidths(
    x: Floats,
    kernel: str,
    bandwidths: list[float],
) -> Steps[Bandwidths]:
    """Mark each bandwidth on points that it has not seen."""
    trials: list[Trial] = []
    for h in bandwidths:
        estimate = kernel_density(x, h, kernel)
        log_p = leave_one_out(estimate)
        score = float(log_p.mean())
        is_best = all(score > t.held_out for t in trials)
        seen = with_own_bumps(estimate, log_p)
        trial = Trial(h, score, seen, zeros(log_p), is_best)
        yield trial
        trials.append(trial)
    best = max(trials, key=lambda t: (t.held_out, t.bandwidth))
    yield Choose(best.bandwidth, best.held_out)
    return Bandwidths(tuple(trials), best)


def leave_one_out(estimate: KernelDensity) -> Floats:
    """ln P(xᵢ) for each point, from the bumps on all the others."""
    return held_out_density(estimate, estimate.points)


def with_own_bumps(estimate: KernelDensity, log_p: Floats) -> float:
    """The mean of ln P(xᵢ) with nothing held out, which a narrow enough h always raises."""
    n = len(log_p)
    return float(np.logaddexp(log_p + math.log(n - 1), estimate.log_peak).mean() - math.log(n))


def zeros(log_p: Floats) -> int:
    return int(np.isneginf(log_p).sum())


def typical_spread(x: Floats) -> float:
    """The root of the columns' mean variance."""
    return math.sqrt((x - x[0]).var(axis=0).mean())


def choose_bandwidth(
    x: ArrayLike, kernel: str = "gaussian", bandwidths: ArrayLike | None = None
) -> RecordedRun[Bandwidths]:
    """Leave-one-out likelihood for each of `bandwidths`, or for a range that suits the data.

    >>> choose_bandwidth([0, 1, 3], bandwidths=[0.5, 2, 8]).result.bandwidth
    2.0
    """
    points = as_points(x)
    if (points == points[0]).all():
        raise InputError(
            "The points are all in one place, so a narrower bump is always better. "
            "Give at least two different points."
        )
    if bandwidths is None:
        bandwidths = CANDIDATES * typical_spread(points)
    widths: list[float] = np.unique(as_points(bandwidths, "bandwidths")).tolist()
    for extreme in (widths[0], widths[-1]):
        kernel_density(points[:1], extreme, kernel)
    return record(try_bandwidths, points, kernel, widths)
