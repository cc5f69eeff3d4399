"""The steps of k-NN, in words and numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.classes import TIE
from core.neighbors import METRICS, Neighbours
from core.notation import count, num, term
from core.run import Explanation, Step


def some(parts: Iterable[str], between: str = ", ", most: int = 4) -> str:
    every = list(parts)
    return between.join(every if len(every) <= most else [*every[: most - 1], "…"])


def leaders(scores: Floats) -> Ints:
    """The classes that share the top score."""
    return np.flatnonzero(scores * (1 + TIE) >= scores.max())


def distance_working(model: Neighbours, query: Floats, row: int) -> str:
    """The sum that gives the distance from the query to a training row."""
    metric = model.index.metric
    ours, theirs = metric.place(query)[0], model.index.points[row]
    answer = num(metric.between(ours[None], theirs[None])[0, 0])
    if metric.name == "hamming":
        return f"d = how many features differ = {answer}"
    if metric.name == "mahalanobis":
        return f"d = √((q − x)ᵀ Σ⁻¹ (q − x)) = {answer}"
    digits = 15 if np.abs(np.r_[ours, theirs]).max() >= 1e10 else 4
    pattern = "({} − {})²" if metric.power == 2 else "|{} − {}|"
    pairs = zip(ours[~metric.nominal][:4], theirs[~metric.nominal], strict=False)
    parts = [pattern.format(num(q, digits), term(x, digits)) for q, x in pairs]
    if metric.nominal.any():
        differing = np.count_nonzero((ours != theirs) & metric.nominal) // 2
        parts.append(count(int(differing), "differing category", "differing categories"))
    total = some(parts, " + ", most=3)
    return f"d = √({total}) = {answer}" if metric.power == 2 else f"d = {total} = {answer}"


@dataclass(frozen=True)
class Ask(Step):
    query: Floats

    def explain(self) -> Explanation:
        return Explanation(
            "The query, q, is a new point with no label. Which class should it have?",
            (f"q = ({some(map(num, self.query[0]))})",),
        )


@dataclass(frozen=True)
class Measure(Step):
    model: Neighbours
    query: Floats
    distances: Floats

    def explain(self) -> Explanation:
        metric = METRICS[self.model.index.metric.name].replace("Stand", "stand")
        return Explanation(
            f"Measure the {metric} distance from the query to every row. For the first row:",
            (distance_working(self.model, self.query, 0),),
        )


@dataclass(frozen=True)
class Rank(Step):
    model: Neighbours
    distances: Floats
    order: Ints
    radius: float
    voters: int

    def explain(self) -> Explanation:
        k, sentence = self.model.k, f"Rank the rows, and keep the nearest {self.model.k:,}."
        if self.voters > k:
            sentence += f" There is a tie for the last place, so {self.voters:,} rows are kept."
        nearest = [num(d) for d in self.distances[self.order[: min(self.voters, 7)]]]
        if self.voters > 7:
            nearest[-2:] = "…", num(self.radius)
        return Explanation(sentence, (f"d = {', '.join(nearest)}",))


@dataclass(frozen=True)
class Vote(Step):
    model: Neighbours
    distances: Floats
    voters: Ints
    votes: Floats
    winner: int

    def explain(self) -> Explanation:
        if not self.model.weighted:
            rule = "Each neighbour has one vote."
        elif self.distances.min() == 0:
            rule = "Rows at distance 0 would have endless weight, so only they vote."
        else:
            rule = "Each neighbour's vote is worth 1/d."
        order = np.argsort(-self.votes, kind="stable")[: np.count_nonzero(self.votes)]
        return Explanation(f"{rule} {self.decision()}", (some(map(self._sum, order), "    "),))

    def _sum(self, c: int) -> str:
        near = self.distances[self.voters[self.model.codes[self.voters] == c]]
        shown = self.model.weighted and self.distances.min() > 0
        working = some((f"1/{num(d, 3)}" for d in near[:4]), " + ", 3) + " = " if shown else ""
        return f"{self.model.classes[c]}: {working}{num(self.votes[c])}"

    def decision(self) -> str:
        """Who won and, after a tie, by which rule."""
        tied, codes = leaders(self.votes), self.model.codes
        name = f"“{self.model.classes[self.winner]}”"
        if len(tied) == 1:
            return f"{name} wins."
        nearness = np.array([-self.distances[codes == c].min() for c in tied])
        still = tied[nearness >= nearness.max() * (1 + TIE)]
        if len(still) == 1:
            why = "has the nearer row"
        elif len(leaders(np.bincount(codes)[still] * 1.0)) == 1:
            why = "is as near and has more rows in all"
        else:
            why = "is as near and as common, and its name sorts first"
        names = some(map(str, self.model.classes[tied]), " and ")
        return f"There is a tie between {names}. {name} wins, as it {why}."
