"""The k-nearest-neighbours classifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points
from core.classes import TIE, Classifier, Decisions, as_classes
from core.neighbors.metrics import fit_metric
from core.neighbors.search import Index, blocks, checked_k
from core.neighbors.votes import count_votes, divide_by_totals, map_votes
from core.slices import Slice


@dataclass(frozen=True)
class Neighbours(Classifier):
    """k-NN learns nothing: it keeps the rows, and does all its work when it is asked."""

    classes: NDArray[Any]
    codes: Ints
    index: Index
    k: int
    weighted: bool

    def distances(self, queries: ArrayLike) -> Floats:
        """From each query (a row) to each training row (a column)."""
        return self.index.metric.between(self.index.metric.place(queries), self.index.points)

    def decide(self, queries: ArrayLike) -> Decisions:
        votes, winners = self._votes(queries, np.array([self.k]))
        return _as_shares(votes[:, 0], winners[:, 0])

    def map(self, grid: Slice) -> Decisions:
        points, metric = self.index.points, self.index.metric
        if points.shape[1] != 2 or not metric.power:
            return super().map(grid)
        cells = metric.place(grid.points()).reshape(len(grid.up), -1, 2)
        votes = np.zeros((cells.size // 2, 1, len(self.classes)))
        winners = np.empty(votes.shape[:2], np.int64)
        rule = np.array([self.k]), self.weighted, self._favoured, metric.power == 2
        map_votes(cells, points.T.copy(), self.codes.copy(), *rule, votes, winners)
        return _as_shares(votes[:, 0], winners[:, 0])

    def every_k(self, queries: ArrayLike, most: int) -> list[Decisions]:
        """The decisions for k = 1, 2, … `most`, from one search for neighbours."""
        votes, winners = self._votes(queries, np.arange(checked_k(most, len(self.codes))) + 1)
        shares, by_k = _as_shares(votes, winners).shares, winners.T.copy()
        return [Decisions(shares[:, j], by_k[j]) for j in range(len(by_k))]

    def tally(self, distances: Floats) -> tuple[Floats, int]:
        """Each class's votes, and the winner, from one query's distance to every training row."""
        row = as_points(distances, "distances", len(self.codes))[:1]
        votes, winners = self._count(row, self.codes[None], np.array([self.k]))
        return votes[0, 0], int(winners[0, 0])

    @cached_property
    def _favoured(self) -> Ints:
        return np.argsort(-np.bincount(self.codes), kind="stable")

    def _count(self, distances: Floats, codes: Ints, ks: Ints) -> tuple[Floats, Ints]:
        votes = np.zeros((len(distances), len(ks), len(self.classes)))
        winners = np.empty(votes.shape[:2], np.int64)
        count_votes(distances, codes, ks, self.weighted, self._favoured, votes, winners)
        return votes, winners

    def _votes(self, queries: ArrayLike, ks: Ints) -> tuple[Floats, Ints]:
        index, k = self.index, int(ks[-1])
        placed = index.metric.place(queries)
        votes = np.zeros((len(placed), len(ks), len(self.classes)))
        winners, unsettled = np.empty(votes.shape[:2], np.int64), np.arange(len(placed))
        # One neighbour more than k shows whether a tie runs on past the k-th.
        for wanted in (k + 1, 4 * k + 16):
            if index.suits_tree(len(unsettled), wanted):
                tied = np.empty(len(unsettled), dtype=bool)
                for some in blocks(len(unsettled), wanted):
                    # Until some are settled a slice does, which is quicker than a list of rows.
                    chosen = some if len(unsettled) == len(placed) else unsettled[some]
                    distances, rows = index.nearest(placed[chosen], wanted)
                    votes[chosen], winners[chosen] = self._count(distances, self.codes[rows], ks)
                    tied[some] = distances[:, -1] <= distances[:, k - 1] * (1 + TIE)
                unsettled = unsettled[tied]
        for some in blocks(len(unsettled), len(self.codes)):
            chosen = unsettled[some]
            distances = index.metric.between(placed[chosen], index.points)
            votes[chosen], winners[chosen] = self._count(distances, self.codes[None], ks)
        return votes, winners


def _as_shares(votes: Floats, winners: Ints) -> Decisions:
    shares = votes.reshape(-1, votes.shape[-1])
    divide_by_totals(shares)
    return Decisions(shares.reshape(votes.shape), winners)


def knn(
    x: ArrayLike,
    labels: ArrayLike,
    k: int = 5,
    metric: str = "euclidean",
    weighted: bool = False,
    sources: Sequence[str] | None = None,
) -> Neighbours:
    """A classifier in which the `k` rows nearest to a query vote, with any that tie with them.

    `metric` is one of METRICS. A `weighted` vote is worth 1/distance, and if any rows match the
    query exactly then only they vote. Columns with the same name in `sources` are one category.

    >>> knn([1, 2], ["B", "A"], k=2).predict([0]).tolist()
    ['B']
    """
    points = as_points(x)
    classes, codes = as_classes(labels, len(points))
    ruler = fit_metric(points, metric, sources)
    index = Index(ruler.place(points, "x"), ruler)
    return Neighbours(classes, codes, index, checked_k(k, len(points)), bool(weighted))
