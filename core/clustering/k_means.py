"""k-means, by Lloyd's algorithm."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import LARGEST, Floats, as_points, one_of, whole_number
from core.clustering.centres import (
    Labels,
    Points,
    first_distinct,
    lay_out,
    nearest_centre,
    unassigned,
)
from core.clustering.k_means_steps import Assign, Move, Place, changes, name_empty
from core.clustering.means import ClusterMeans
from core.clustering.starts import STARTS
from core.errors import InputError
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.run import Reason

MOST_CLUSTERS = 1000


@dataclass(frozen=True)
class Clusters:
    """Each point's cluster, numbered from 0, and the sum of squared errors about the centres."""

    labels: Labels
    centres: Floats
    sse: float
    moves: int
    reason: Reason

    def summary(self) -> str:
        """How the run ended, and what to do about an empty cluster."""
        sizes = np.bincount(self.labels, minlength=len(self.centres))
        found = f"{count(int(np.count_nonzero(sizes)), 'cluster')} with SSE {num(self.sse)}"
        moves = count(self.moves, "move")
        if self.reason is Reason.CONVERGED:
            text = f"Settled after {moves}: {found}."
        else:
            text = f"Stopped at the limit of {moves}: {found}. Allow more, or try another start."
        if empty := name_empty(sizes):
            text += f" {empty} Every point is nearer another centre, or as near: try another start."
        return text


def lloyd(points: Points, centres: Floats, limit: int) -> Steps[Clusters]:
    """Assign points and move centres until no point changes cluster."""
    labels = unassigned(points, len(centres))
    yield Place(centres, labels)
    means, moves = ClusterMeans(points, len(centres)), 0
    while True:
        previous = labels
        labels, sse = nearest_centre(points, centres)
        changed, example = changes(points, previous, labels)
        yield Assign(centres, labels, sse, changed, example)
        if not changed or moves == limit:
            why = Reason.LIMIT_REACHED if changed else Reason.CONVERGED
            return Clusters(labels, centres, sse, moves, why)
        before = centres
        centres, sizes, sse = means.of(labels, if_empty=before)
        yield Move(centres, labels, sse, sizes, before)
        moves += 1


def kmeans(
    x: ArrayLike,
    k: int,
    seed: int = 0,
    restarts: int = 10,
    start: str | ArrayLike = "k-means++",
    limit: int = 1000,
) -> RecordedRun[Clusters]:
    """The run, out of `restarts`, that ends with the lowest SSE.

    `start` is "k-means++", "random", or `k` centres from which to run once. A run stops after
    `limit` moves at the latest. An empty cluster keeps its centre, and may win points back.

    >>> kmeans([0, 1, 10, 11], 2, start=[0, 1]).result.centres.tolist()
    [[0.5], [10.5]]
    """
    rows = as_points(x)
    k = whole_number(k, "The number of clusters", 1, MOST_CLUSTERS)
    seed, restarts = whole_number(seed, "seed"), whole_number(restarts, "restarts", 1, 1000)
    limit = whole_number(limit, "limit", 1)
    _check_enough_points(rows, k)
    points = lay_out(rows)
    if not isinstance(start, str):
        return record(lloyd, points, _given_centres(start, k, rows.shape[1]), limit)
    choose, rng = one_of(start, "start", STARTS), np.random.default_rng(seed)
    starts = [choose(points, k, rng) for _ in range(restarts)]
    if restarts > 1:
        starts.sort(key=lambda centres: _final_sse(lloyd(points, centres, limit)))
    return record(lloyd, points, starts[0], limit)


def _final_sse(steps: Steps[Clusters]) -> float:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            return float(stop.value.sse)


def _check_enough_points(rows: Floats, k: int) -> None:
    distinct = rows[first_distinct(rows, np.arange(len(rows)), k)]
    if len(distinct) < k:
        raise InputError(
            f"There are {k} clusters but only {count(len(distinct), 'distinct point')}. "
            f"Ask for at most {count(len(distinct), 'cluster')}, or add points."
        )
    if k > 1 and all(np.abs(part - part[0]).max() < 1 / LARGEST for part in (distinct, rows)):
        raise InputError(
            "The points are so close together that their squared distances round to 0. "
            "Scale the columns up."
        )


def _given_centres(start: ArrayLike, k: int, columns: int) -> Floats:
    centres = as_points(start, "start", columns)
    if len(centres) != k:
        raise InputError(
            f"start has {count(len(centres), 'centre')}, but k is {k}. Give one for each cluster."
        )
    return centres
