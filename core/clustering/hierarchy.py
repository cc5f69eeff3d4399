"""Agglomerative clustering: merge the closest two clusters until one is left, then cut."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points, one_of
from core.clustering.checks import check_measurable, cluster_count
from core.clustering.dendrogram import Dendrogram
from core.clustering.hierarchy_steps import Alone, Cut, Merge
from core.clustering.linkages import LINKAGES, find_merges, merge_nearest, shortest_links
from core.errors import InputError
from core.notation import count, num
from core.run import ColumnRun, Reason, Step
from core.source import Source, source_naming

MOST_ROWS = {"single": 100_000, "ward": 100_000, "complete": 7000, "average": 7000}


@dataclass(frozen=True)
class Hierarchy:
    """Each point's cluster, numbered from 0, and the whole tree, which can be cut elsewhere."""

    labels: Ints
    tree: Dendrogram
    reason: Reason = Reason.COMPLETED

    def summary(self) -> str:
        """Where the cut is, and whether a tie decided it."""
        k = int(self.labels.max()) + 1
        low, high = self.tree.gap(k)
        if k == 1:
            return f"1 cluster, complete at height {num(low)}. Cut lower for more."
        if low == high:
            return (
                f"{k} clusters, but merges tie at height {num(low)}, so another split is as good. "
                "Try another k."
            )
        return f"A cut between heights {num(low)} and {num(high)} leaves {k} clusters."


class MergeRun(ColumnRun[Hierarchy]):
    """Step 0 is the points alone, step t is the t-th lowest merge, and the last is the cut."""

    def __init__(self, rows: Floats, k: int, linkage: str) -> None:
        tree = Dendrogram.of(*find_merges(rows, LINKAGES[linkage]))
        self._rows, self._k, self._linkage = rows, k, linkage
        loop = shortest_links if linkage == "single" else merge_nearest
        result = Hierarchy(tree.cut(k), tree)
        super().__init__(loop, len(rows) + 1, self._read_step, self._by_name, result)

    def source(self, t: int) -> Source:
        t = self.kept(t)
        if t == len(self._rows):
            return source_naming(Dendrogram.cut.__code__, "undone")
        name = "len" if not t else "link" if self._linkage == "single" else "merge"
        return source_naming(getattr(self._loop, "py_func", self._loop).__code__, name)

    def _read_step(self, t: int) -> Step:
        tree, n = self.result.tree, len(self._rows)
        if t == 0:
            return Alone(n, self._linkage)
        if t == n:
            return Cut(self._k, *tree.gap(self._k))
        first, second = map(tree.members, tree.children[t - 1])
        return Merge(first, second, float(tree.heights[t - 1]), n - t, self._linkage, self._rows)

    def _by_name(self) -> dict[str, NDArray[Any]]:
        tree, n = self.result.tree, len(self._rows)
        first, second = (np.r_[-1, side, -1] for side in tree.children.T)
        return {
            "kind": np.array(["Alone", *["Merge"] * (n - 1), "Cut"]),
            "first": first,
            "second": second,
            "height": np.r_[0, tree.heights, np.mean(tree.gap(self._k))],
            "clusters": np.r_[np.arange(n, 0, -1), self._k],
        }


def agglomerative(x: ArrayLike, k: int, linkage: str = "ward") -> MergeRun:
    """The whole tree under "single", "complete", "average" or "ward" linkage, cut into `k`.

    >>> run = agglomerative([0, 1, 5, 11], 2, linkage="complete")
    >>> run.result.tree.heights.tolist(), np.bincount(run.result.labels).max().item()
    ([1.0, 5.0, 11.0], 3)
    """
    rows, most = as_points(x), one_of(linkage, "linkage", MOST_ROWS)
    k = cluster_count(k, rows)
    check_measurable(rows)
    if len(rows) > most:
        raise InputError(
            f"{count(len(rows), 'row')} are too many for {linkage} linkage, which compares every "
            f"pair. Give at most {most:,}, or use k-means."
        )
    return MergeRun(rows, k, linkage)
