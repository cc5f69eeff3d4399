"""A mixture of Gaussians, fitted by expectation-maximisation."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, one_of, real_number, whole_number
from core.clustering.centres import lay_out
from core.clustering.checks import check_measurable, cluster_count, given_centres
from core.clustering.components import Cloud, Mixture, cloud_of, expect, maximise, shaped
from core.clustering.k_means import kmeans
from core.clustering.mixture_steps import Expect, Guess, Maximise, least_sure
from core.clustering.starts import random_points
from core.clustering.working import listed
from core.errors import InputError
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.run import Reason

MOST_NUMBERS = 50_000_000
UNFITTED = -math.inf
FURTHEST = 1e6
"""How many standard deviations from the data a starting mean may be."""


@dataclass(frozen=True)
class SoftClusters:
    """Each point's likeliest component, numbered from 0, and its share in every component."""

    labels: Ints
    responsibilities: Floats
    mixture: Mixture
    log_likelihood: float
    """The mean over the points."""
    rounds: int
    reason: Reason
    flat: int
    """In how many directions the data itself has no spread."""

    def summary(self) -> str:
        """How the run ended, and what to do about a component that collapsed or emptied."""
        weights, rounds = self.mixture.weights, count(self.rounds, "round")
        found = f"{count(len(weights), 'Gaussian')}, mean log-likelihood {num(self.log_likelihood)}"
        if self.reason is Reason.CONVERGED:
            text = f"Settled after {rounds}: {found}."
        else:
            text = f"Stopped at the limit of {rounds}: {found}. Allow more, or try another start."
        if collapsed := _named((self.mixture.flat > self.flat) & (weights > 0)):
            text += (
                f" {collapsed} collapsed on to points with no spread in some direction, which "
                "inflates the likelihood. Try a smaller k."
            )
        elif self.flat:
            text += (
                " The points have no spread in some direction, which inflates the likelihood. "
                "Leave out constant or repeated columns, or add rows."
            )
        if empty := _named(weights == 0):
            text += f" {empty} lost every point: try another start."
        return text


def em(
    cloud: Cloud,
    mixture: Mixture,
    tolerance: float,
    limit: int,
) -> Steps[SoftClusters]:
    """Share out and refit until the likelihood stops rising."""
    yield Guess(mixture)
    likelihood, rounds = UNFITTED, 0
    while True:
        previous = likelihood
        shares, likelihood = expect(cloud, mixture)
        yield Expect(mixture, likelihood, least_sure(shares))
        settled = likelihood - previous < tolerance
        if settled or rounds == limit:
            fit = mixture, shares, likelihood
            return _ending(cloud, *fit, rounds, settled)
        before, mixture = mixture, maximise(cloud, shares)
        yield Maximise(mixture, before, shares.shape[1])
        rounds += 1


def gaussian_mixture(
    x: ArrayLike,
    k: int,
    seed: int = 0,
    start: str | ArrayLike = "k-means",
    tolerance: float = 1e-5,
    limit: int = 500,
    trial_rows: int | None = None,
) -> RecordedRun[SoftClusters]:
    """`k` Gaussians with full covariances, improved until a round gains less than `tolerance`.

    "k-means" starts from the clusters of `kmeans(x, k, seed, trial_rows=trial_rows)`. "random", or
    `k` given means, starts with equal weights and each column's own variance.

    >>> fit = gaussian_mixture([0, 2, 100, 104], 2, start=[0, 100]).result.mixture
    >>> fit.means.round(6).tolist(), fit.covariances.round(6).tolist()
    ([[1.0], [102.0]], [[[1.0]], [[4.0]]])
    """
    rows = as_points(x)
    k, seed, (n, d) = cluster_count(k, rows), whole_number(seed, "seed"), rows.shape
    tolerance, limit = real_number(tolerance, "tolerance"), whole_number(limit, "limit", 1)
    check_measurable(rows)
    if k * max(n, d * d) > MOST_NUMBERS:
        raise InputError(
            f"{count(n, 'row')} of {count(d, 'column')} are too large for a mixture of {k}. "
            "Use fewer rows, columns or components, or use k-means."
        )
    cloud = cloud_of(rows)
    if not isinstance(start, str):
        first = _around(cloud, given_centres(start, k, d))
    elif one_of(start, "start", {"k-means": False, "random": True}):
        first = _around(cloud, random_points(lay_out(rows), k, np.random.default_rng(seed)))
    else:
        labels = kmeans(rows, k, seed, trial_rows=trial_rows).result.labels
        first = maximise(cloud, (labels == np.arange(k)[:, None]).astype(float))
    return record(em, cloud, first, tolerance, limit)


def _around(cloud: Cloud, means: Floats) -> Mixture:
    k, d = means.shape
    if (np.abs(means - cloud.origin) > FURTHEST * cloud.scale).any():
        raise InputError("A starting mean is enormously far from the points. Put it among them.")
    centres = (means - cloud.origin) / cloud.scale
    return shaped(cloud, np.full(k, 1 / k), centres, np.tile(np.eye(d), (k, 1, 1)))


def _ending(
    cloud: Cloud, mixture: Mixture, shares: Floats, likelihood: float, rounds: int, settled: bool
) -> SoftClusters:
    why = Reason.CONVERGED if settled else Reason.LIMIT_REACHED
    flat = int(maximise(cloud, np.ones((1, shares.shape[1]))).flat[0])
    return SoftClusters(shares.argmax(axis=0), shares.T, mixture, likelihood, rounds, why, flat)


def _named(chosen: ArrayLike) -> str:
    numbers = (np.flatnonzero(chosen) + 1).tolist()
    return f"Gaussian{'s' * (len(numbers) > 1)} {listed(numbers)}" if numbers else ""
