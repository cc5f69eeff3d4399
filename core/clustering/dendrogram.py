"""The tree of merges, and the clusters that cutting it leaves."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Floats, Ints, whole_number
from core.clustering.centres import compiled


@dataclass(frozen=True)
class Dendrogram:
    """The n points are nodes 0 to n − 1, and merge m makes node n + m, as in SciPy."""

    children: Ints
    heights: Floats
    sizes: Ints
    """How many points each node holds."""
    starts: Ints
    """Where each node's points begin in `order`."""
    order: Ints
    """The points from left to right."""

    @classmethod
    def of(cls, pairs: Ints, heights: Floats) -> Self:
        n = len(pairs) + 1
        children, sizes, starts = pairs.copy(), np.ones(2 * n - 1, int), np.zeros(2 * n - 1, int)
        _build(children, np.arange(2 * n - 1), sizes, starts)
        return cls(children, heights, sizes, starts, starts[:n].argsort())

    def members(self, node: int) -> Ints:
        return self.order[self.starts[node] : self.starts[node] + self.sizes[node]]

    def cut(self, k: int) -> Ints:
        """Each point's cluster, without the last k − 1 merges."""
        n = len(self.order)
        k = whole_number(k, "The number of clusters", 1, n)
        undone = self.children[n - k :]
        # Along the leaves, a cluster begins at each right branch.
        begins = np.zeros(n, int)
        begins[self.starts[undone[:, 1]]] = 1
        return begins.cumsum()[self.starts[:n]]

    def gap(self, k: int) -> tuple[float, float]:
        """The heights between which a cut leaves `k` clusters. For 1, both are the top."""
        levels = np.r_[0, self.heights, self.heights[-1:] if len(self.heights) else 0]
        below = len(self.order) - k
        return float(levels[below]), float(levels[below + 1])

    def clusters_at(self, height: float) -> int:
        """How many clusters a cut at this height leaves."""
        return 1 + int(np.count_nonzero(self.heights > height))


@compiled
def _build(children: Ints, parents: Ints, sizes: Ints, starts: Ints) -> None:
    """Turn each merge's two points into the nodes that held them at the time."""
    n = len(children) + 1
    for m in range(n - 1):
        sizes[n + m] = 0
        for side in range(2):
            node = children[m, side]
            while parents[node] != node:
                parents[node] = parents[parents[node]]
                node = parents[node]
            children[m, side], parents[node] = node, n + m
            sizes[n + m] += sizes[node]
    for m in range(n - 2, -1, -1):
        starts[children[m, 0]] = starts[n + m]
        starts[children[m, 1]] = starts[n + m] + sizes[children[m, 0]]
