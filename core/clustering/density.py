"""DBSCAN: clusters grow outwards from crowded points, and lonely points are noise."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Bools, Floats, Ints, as_points, positive_number, whole_number
from core.clustering.centres import ZERO, compiled, inline
from core.clustering.checks import check_measurable
from core.clustering.density_steps import Begin, Border, Core, Founder, Noise
from core.clustering.radius import MOST_POINTS, suggest_radius
from core.clustering.reach import Space, claim_neighbours, is_core, space_of
from core.notation import count, num
from core.run import ColumnRun, Reason, Step

UNSEEN, NOISE, BORDER, CORE, FOUNDER = range(5)
KINDS = (Begin, Noise, Border, Core, Founder)
EVERY = slice(None)


@dataclass(frozen=True)
class DenseClusters:
    """Each point's cluster, numbered from 0 with −1 for noise, and whether it is a core point."""

    labels: Ints
    core: Bools
    eps: float
    min_points: int
    reason: Reason = Reason.COMPLETED

    @property
    def clusters(self) -> int:
        return int(self.labels.max()) + 1

    def summary(self) -> str:
        """What was found, and what to try if that is nothing or everything."""
        noise, radius = int((self.labels < 0).sum()), f"ε = {num(self.eps)}"
        if len(self.labels) < self.min_points:
            return (
                f"Every point is noise: a core point needs {self.min_points:,} points, and there "
                f"are only {len(self.labels):,}. Ask for fewer."
            )
        if not self.clusters:
            return (
                f"Every point is noise: none has {self.min_points:,} points within {radius}. "
                "Try a larger radius, or ask for fewer points."
            )
        found = f"{count(self.clusters, 'cluster')} and {count(noise, 'noise point')} at {radius}."
        return found + (" A smaller radius may split it." if self.clusters == 1 else "")


@inline
def note(log: Ints, t: int, kind: int, point: int, cluster: int, joined: int) -> int:
    log[t, 0], log[t, 1], log[t, 2], log[t, 3] = kind, point, cluster, joined
    return t + 1


@compiled
def grow(
    space: Space,
    need: int,
    labels: Ints,
    queue: Ints,
    log: Ints,
) -> int:
    """Grow a cluster from each core point that has none."""
    cluster = head = end = t = ZERO
    t = note(log, t, UNSEEN, ZERO, -1, end)
    for first in range(len(labels)):
        if labels[first] >= 0:
            continue
        if not is_core(space, first, need):
            t = note(log, t, NOISE, first, -1, end)
            continue
        labels[first] = cluster
        end = claim_neighbours(space, first, queue, end)
        t = note(log, t, FOUNDER, first, cluster, end)
        while head < end:
            point, head = queue[head], head + 1
            if point == first:
                continue
            labels[point] = cluster
            if is_core(space, point, need):
                end = claim_neighbours(space, point, queue, end)
                t = note(log, t, CORE, point, cluster, end)
            else:
                t = note(log, t, BORDER, point, cluster, end)
        cluster += 1
    return t


class DensityRun(ColumnRun[DenseClusters]):
    """A step for each visit to a point. One that was taken for noise may be visited again."""

    def __init__(self, rows: Floats, eps: float, min_points: int) -> None:
        labels, queue = np.full(len(rows), -1), np.empty(len(rows), np.int64)
        log = np.empty((2 * len(rows) + 1, 4), np.int64)
        steps = grow(space_of(rows, eps), min_points, labels, queue, log)
        self._rows, self._queue = rows, queue
        self._kind, self._point, self._cluster, self._joined = log[:steps].T
        core = np.zeros(len(rows), bool)
        core[self._point[self._kind >= CORE]] = True
        result = DenseClusters(labels, core, eps, min_points)
        # Reading a step counts neighbours among all the rows, and a frame asks more than once.
        super().__init__(grow, steps, lru_cache(1)(self._read_step), self._by_name, result)

    def state(self, t: int, points: Ints | slice = EVERY) -> tuple[Ints, Ints]:
        """Each point's cluster after step `t`, and its kind: UNSEEN while it waits in the queue."""
        passed, joined, visited = self._moments[:, points] <= self.kept(t)
        settled = np.where(self.result.core[points], CORE, BORDER)
        kinds = np.where(visited, settled, np.where(passed & ~joined, NOISE, UNSEEN))
        return np.where(joined, self.result.labels[points], -1), kinds

    @cached_property
    def _moments(self) -> Ints:
        """The steps at which each point is taken for noise, joins a cluster, and is visited."""
        moments = np.full((3, len(self._rows)), self.recorded)
        for row, steps in ((0, self._kind == NOISE), (2, self._kind > NOISE)):
            moments[row, self._point[steps]] = np.flatnonzero(steps)
        places = np.arange(self._joined[-1])
        moments[1, self._queue[places]] = self._joined.searchsorted(places, "right")
        return moments

    def _read_step(self, t: int) -> Step:
        eps, need = self.result.eps, self.result.min_points
        if not t:
            return Begin(eps, need)
        point, cluster = int(self._point[t]), int(self._cluster[t])
        gaps = self._rows - self._rows[point]
        near = int(np.count_nonzero(np.einsum("ij,ij->i", gaps, gaps) <= eps * eps))
        if self._kind[t] == NOISE:
            return Noise(eps, need, point, min(near, need - 1))
        if self._kind[t] == BORDER:
            return Border(eps, need, point, min(near, need - 1), cluster)
        added = int(self._joined[t] - self._joined[t - 1])
        if self._kind[t] == FOUNDER:
            return Founder(eps, need, point, max(near, need), cluster, added - 1)
        return Core(eps, need, point, max(near, need), cluster, added)

    def _by_name(self) -> dict[str, NDArray[Any]]:
        kinds = np.array([kind.__name__ for kind in KINDS])[self._kind]
        points = np.where(self._kind == UNSEEN, -1, self._point)
        return {"kind": kinds, "point": points, "cluster": self._cluster, "joined": self._joined}


def dbscan(x: ArrayLike, eps: float | None = None, min_points: int = 5) -> DensityRun:
    """Clusters of any shape. With no `eps`, the radius comes from the data.

    A core point has `min_points` points, itself included, within `eps` of it. A border point that
    two clusters can reach stays with the one that reached it first.

    >>> dbscan([0, 1, 2, 10, 11, 12, 50], eps=1, min_points=3).result.labels.tolist()
    [0, 0, 0, 1, 1, 1, -1]
    """
    rows = as_points(x)
    min_points = whole_number(min_points, "min_points", 1, MOST_POINTS)
    check_measurable(rows)
    eps = suggest_radius(rows, min_points).eps if eps is None else positive_number(eps, "eps")
    return DensityRun(rows, eps, min_points)
