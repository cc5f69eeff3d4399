"""The steps of the kernel and Gaussian classifiers, in words and numbers."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.classes import NO_CLASS, Classifier
from core.classification.bayes import GaussianClassifier, KernelClassifier
from core.classification.vote_steps import leaders, some
from core.notation import num
from core.run import Explanation, Step


def from_log(log: float) -> str:
    """e to the power `log`, left as a power where the number itself is out of range."""
    return num(math.exp(log), 3) if -700 < log < 700 or log == -math.inf else f"exp({num(log)})"


def _decision(model: Classifier, shares: Floats, winner: int) -> str:
    if winner == NO_CLASS:
        return "Nothing reaches the query."
    if len(leaders(shares)) > 1:
        return f"There is a tie, and “{model.classes[winner]}” wins as its name sorts first."
    return f"“{model.classes[winner]}” wins."


@dataclass(frozen=True)
class Reach(Step):
    model: KernelClassifier
    u2: Floats

    def explain(self) -> Explanation:
        h, u = self.model.densities[0].bandwidth, math.sqrt(self.u2.min())
        return Explanation(
            "Measure how many bandwidths away every row is. For the nearest row:",
            (f"u = d / h = {num(u * h)} / {num(h)} = {num(u)}",),
        )


@dataclass(frozen=True)
class Weigh(Step):
    model: KernelClassifier
    u2: Floats
    weights: Floats

    def explain(self) -> Explanation:
        kernel, u = self.model.densities[0].kernel, math.sqrt(self.u2.min())
        return Explanation(
            f"The kernel turns each u into a weight: {kernel.formula}. For the nearest row:",
            (f"u = {num(u)}, so its weight is {num(self.weights.max())}",),
        )


@dataclass(frozen=True)
class AddUp(Step):
    model: KernelClassifier
    totals: Floats
    shares: Floats
    winner: int

    def explain(self) -> Explanation:
        sentence = f"Add up each class's weights. {_decision(self.model, self.shares, self.winner)}"
        if self.winner != NO_CLASS and not self.totals.any():
            sentence += " The totals are too small to write, so their logarithms were compared."
        order = np.argsort(-self.shares, kind="stable")
        totals = (f"{self.model.classes[c]}: {num(self.totals[c])}" for c in order)
        return Explanation(sentence, (some(totals, "    "),))


@dataclass(frozen=True)
class Fit(Step):
    model: GaussianClassifier

    def explain(self) -> Explanation:
        model = self.model
        sentence = (
            "Fit a mean μ and covariance Σ to each class. Its prior is its share of the rows."
        )
        if flat := [str(model.classes[c]) for c, g in enumerate(model.densities) if g.singular]:
            sentence += (
                f" The rows of {some(flat, most=3)} have no spread in some direction, so Σ is "
                "singular and is widened very slightly."
            )
        first = model.densities[0]
        mean, variances = (
            some((num(v, 3) for v in vs), most=3)
            for vs in (first.mean, first.covariance.diagonal())
        )
        return Explanation(
            sentence, (f"{model.classes[0]}: μ = ({mean}), variances ({variances})",)
        )


@dataclass(frozen=True)
class Locate(Step):
    model: GaussianClassifier
    distances: Floats

    def explain(self) -> Explanation:
        order = np.argsort(self.distances)
        return Explanation(
            "Measure the Mahalanobis distance to each mean: √((q − μ)ᵀ Σ⁻¹ (q − μ)).",
            (some((f"{self.model.classes[c]}: {num(self.distances[c])}" for c in order), "    "),),
        )


@dataclass(frozen=True)
class Compare(Step):
    model: GaussianClassifier
    logs: Floats
    shares: Floats
    winner: int

    def explain(self) -> Explanation:
        priors, decision = self.model.priors, _decision(self.model, self.shares, self.winner)
        scores = self.logs + np.log(priors)
        products = (
            f"{self.model.classes[c]}: {num(priors[c], 3)} × {from_log(self.logs[c])} = "
            f"{from_log(scores[c])}"
            for c in np.argsort(-scores, kind="stable")[:2]
        )
        return Explanation(
            f"Multiply each prior by the density at the query. {decision}",
            ("    ".join(products),),
        )
