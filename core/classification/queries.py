"""How each kind of classifier decides about one query, phase by phase."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.classes import NO_CLASS, TIE, Classifier
from core.classification.bayes import GaussianClassifier, KernelClassifier
from core.classification.density_steps import AddUp, Compare, Fit, Locate, Reach, Weigh
from core.classification.methods import Scaled
from core.classification.vote_steps import Ask, Measure, Rank, Vote, leaders
from core.errors import InputError
from core.neighbors import Neighbours
from core.notation import percent
from core.recorder import RecordedRun, Steps, record
from core.run import Reason


@dataclass(frozen=True)
class Verdict:
    """The query's class, as a place in `model.classes`, and every class's share."""

    model: Classifier
    shares: Floats
    winner: int
    reason: Reason = Reason.COMPLETED

    def summary(self) -> str:
        if self.winner == NO_CLASS:
            cure = "Widen the bandwidth" if isinstance(self.model, KernelClassifier) else "Move it"
            return f"The query is beyond the reach of every row. {cure}."
        name, share = self.model.classes[self.winner], percent(self.shares[self.winner])
        if len(self.shares) == 1:
            return f"Every row is “{name}”, so every query is too. Add rows of another class."
        whole = "of the vote" if isinstance(self.model, Neighbours) else "probability"
        tie = ", after a tie" if len(leaders(self.shares)) > 1 else ""
        return f"The query is classed as “{name}”, with {share} {whole}{tie}."


def vote(model: Neighbours, query: Floats) -> Steps[Verdict]:
    """Let the k rows nearest to the query vote."""
    yield Ask(query)
    distances = model.distances(query)[0]
    yield Measure(model, query, distances)
    order = np.argsort(distances, kind="stable")
    radius = distances[order[model.k - 1]]
    voters = order[distances[order] <= radius * (1 + TIE)]
    yield Rank(model, distances, order, radius, len(voters))
    votes, winner = model.tally(distances)
    yield Vote(model, distances, voters, votes, winner)
    return Verdict(model, votes / votes.sum(), winner)


def add_bumps(
    model: KernelClassifier,
    query: Floats,
) -> Steps[Verdict]:
    """Let every row vote, the nearer the louder."""
    yield Ask(query)
    u2 = model.u_squared(query)
    yield Reach(model, u2)
    weights = model.densities[0].kernel.profile(u2)
    yield Weigh(model, u2, weights)
    totals = np.bincount(model.codes, weights).astype(float)
    [shares], [winner] = model.decide(query)
    yield AddUp(model, totals, shares, winner)
    return Verdict(model, shares, winner)


def bayes_rule(
    model: GaussianClassifier,
    query: Floats,
) -> Steps[Verdict]:
    """The largest prior × density wins."""
    yield Ask(query)
    gaussians = model.densities
    yield Fit(model)
    distances = [g.mahalanobis(query)[0] for g in gaussians]
    yield Locate(model, np.array(distances))
    logs = model.log_densities(query)[0]
    [shares], [winner] = model.decide(query)
    yield Compare(model, logs, shares, winner)
    return Verdict(model, shares, winner)


def classify(fitted: Scaled, query: ArrayLike) -> RecordedRun[Verdict]:
    """The working for one query, which is given in the original units.

    >>> from core.classification import Method
    >>> classify(Method(k=2).fit([1, 2], ["B", "A"]), [0]).result.summary()
    'The query is classed as “B”, with 50% of the vote, after a tie.'
    """
    point, model = fitted.scale(query), fitted.model
    if len(point) != 1:
        raise InputError(f"There are {len(point):,} queries. Give one.")
    if isinstance(model, Neighbours):
        model.tally(model.distances(point)[0])  # refuses now what it could not measure later
        return record(vote, model, point)
    if isinstance(model, KernelClassifier):
        return record(add_bumps, model, point)
    if isinstance(model, GaussianClassifier):
        return record(bayes_rule, model, point)
    raise InputError("Logistic regression's working is in its training. Use `sweep` to see it.")
