"""Finding the nearest rows: with a k-d tree where one helps, and else by measuring them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, whole_number
from core.errors import InputError
from core.neighbors.metrics import Metric, fit_metric
from core.neighbors.tree import Tree
from core.notation import count

BLOCK = 120_000
"""How many distances are held at once."""
MOST_TREE_COLUMNS = 12
"""With more columns than this, a tree rules out too few rows to be worth asking."""
IN_ORDER = 20
"""A tree keeps its k nearest in order, at about k² steps. A scan takes this many for each row."""


def blocks(queries: int, each: int) -> Iterator[slice]:
    """Runs of queries that have about BLOCK numbers between them, at `each` a query."""
    rows = max(1, BLOCK // each)
    return (slice(first, first + rows) for first in range(0, queries, rows))


@dataclass(frozen=True)
class Index:
    """Placed points, ready to be searched."""

    points: Floats
    metric: Metric

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.points, self.metric.power == 2)

    def suits_tree(self, queries: int, k: int) -> bool:
        rows, columns = self.points.shape
        few = columns <= MOST_TREE_COLUMNS and 8 * k < rows and k * k < IN_ORDER * rows
        return few and self.metric.power > 0 and queries > 16

    def nearest(self, queries: Floats, k: int) -> tuple[Floats, Ints]:
        """The distances and rows of the `k` nearest points to each placed query, nearest first."""
        if self.suits_tree(len(queries), k):
            return self.tree.query(queries, k)
        return self.scan(queries, k)

    def scan(self, queries: Floats, k: int) -> tuple[Floats, Ints]:
        """As `nearest`, by measuring the distance to every point."""
        distances, rows = np.empty((len(queries), k)), np.empty((len(queries), k), np.int64)
        for some in blocks(len(queries), len(self.points)):
            every = self.metric.between(queries[some], self.points)
            best = np.argpartition(every, k - 1)[:, :k]
            order = np.take_along_axis(every, best, axis=1).argsort()
            rows[some] = np.take_along_axis(best, order, axis=1)
            distances[some] = np.take_along_axis(every, rows[some], axis=1)
        return distances, rows


def checked_k(k: int, rows: int) -> int:
    k = whole_number(k, "k", 1)
    if k > rows:
        cure = f"Make k at most {rows:,}, or add rows." if rows else "Add rows."
        raise InputError(f"k is {k:,}, but only {count(rows, 'row')} can be a neighbour. {cure}")
    return k


def nearest_neighbours(
    x: ArrayLike, k: int, queries: ArrayLike | None = None, metric: str = "euclidean"
) -> tuple[Floats, Ints]:
    """The distances and rows of each query's `k` nearest rows of `x`, nearest first.

    With no queries, each row of `x` is one, and is never its own neighbour, though a copy of it
    is. Of several rows at exactly the k-th distance, any may be listed.
    """
    points = as_points(x)
    ruler = fit_metric(points, metric)
    index = Index(ruler.place(points, "x"), ruler)
    if queries is not None:
        return index.nearest(ruler.place(queries), checked_k(k, len(points)))
    k = checked_k(k, len(points) - 1)
    distances, rows = index.nearest(index.points, k + 1)
    own = rows == np.arange(len(points))[:, None]
    own[~own.any(axis=1), -1] = True  # it was crowded out by its copies
    return distances[~own].reshape(-1, k), rows[~own].reshape(-1, k)


def kth_distances(
    x: ArrayLike, k: int, queries: ArrayLike | None = None, metric: str = "euclidean"
) -> Floats:
    """How far it is from each query, or each row of `x`, to its k-th nearest neighbour.

    >>> kth_distances([0, 1, 3], 1).tolist(), kth_distances([0, 1, 3], 2, queries=[1]).tolist()
    ([1.0, 1.0, 2.0], [1.0])
    """
    return nearest_neighbours(x, k, queries, metric)[0][:, -1].copy()
