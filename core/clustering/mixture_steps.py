"""The steps of expectation-maximisation, in words and numbers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.clustering.components import Mixture
from core.clustering.working import SHOWN
from core.notation import count, num, sub
from core.run import Explanation, Step
from core.vectors import vector

LOOKED_AT = 1000


@dataclass(frozen=True)
class MixtureStep(Step):
    """The Gaussians after a step."""

    mixture: Mixture


@dataclass(frozen=True)
class Guess(MixtureStep):
    """The starting Gaussians."""

    def explain(self) -> Explanation:
        weights, means = self.mixture.weights, self.mixture.means
        return Explanation(
            f"Start with {count(len(weights), 'Gaussian')}. Each has a weight π, a mean μ, and a "
            "covariance Σ that gives its ellipse a shape.",
            tuple(
                f"π{sub(c + 1)} = {num(weights[c], 3)}, μ{sub(c + 1)} = {vector(mean)}"
                for c, mean in enumerate(means[:SHOWN])
            ),
        )


class Shared(NamedTuple):
    """A point whose working is shown, and each component's share of it."""

    row: int
    shares: Floats


def least_sure(shares: Floats) -> Shared:
    """The most evenly shared of the first points."""
    row = int(shares[:, :LOOKED_AT].max(axis=0).argmin())
    return Shared(row, shares[:, row].copy())


@dataclass(frozen=True)
class Expect(MixtureStep):
    """Every point is shared among the components."""

    log_likelihood: float
    example: Shared

    def explain(self) -> Explanation:
        row, shares = self.example
        largest = ", ".join(
            f"r{sub(c + 1)} = {num(round(shares[c], 3))}" for c in np.argsort(-shares)[:2]
        )
        return Explanation(
            "Expectation: share each point among the Gaussians, in proportion to each one's "
            f"weight × density there. These are the largest shares of point {row + 1:,}.",
            (
                f"r = π N(x; μ, Σ) / p(x), so {largest}",
                f"mean log-likelihood = Σ ln p(x) / n = {num(self.log_likelihood, 6)}",
            ),
        )


@dataclass(frozen=True)
class Maximise(MixtureStep):
    """Every Gaussian is fitted to its shares of the `points`."""

    before: Mixture
    points: int

    def explain(self) -> Explanation:
        weights, means = self.mixture.weights, self.mixture.means
        moved = np.linalg.norm(means - self.before.means, axis=1)
        c = int(np.where(weights > 0, moved, -1).argmax())
        total, name = weights[c] * self.points, sub(c + 1)
        return Explanation(
            "Maximisation: refit each Gaussian's weight, mean and covariance, counting each point "
            f"by its share r. Gaussian {c + 1} moves furthest: {num(moved[c], 3)}.",
            (
                f"π{name} = Σr / n = {num(total)} / {self.points:,} = {num(weights[c])}",
                f"μ{name} = Σrx / Σr = {vector(means[c] * total)} / {num(total)} = "
                + vector(means[c]),
            ),
        )
