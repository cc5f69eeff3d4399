"""k-means, by Lloyd's algorithm."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, one_of, whole_number
from core.clustering.centres import Labels, Points, lay_out, nearest_centre, unassigned
from core.clustering.checks import cluster_count, distinct_rows, given_centres, sample_of
from core.clustering.k_means_steps import Assign, Move, Place, changes, name_empty
from core.clustering.means import ClusterMeans
from core.clustering.starts import STARTS, plus_plus, unwatched
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.run import Reason

CONVERGED, LIMIT_REACHED = Reason.CONVERGED, Reason.LIMIT_REACHED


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


def lloyd(
    points: Points,
    centres: Floats,
    limit: int,
) -> Steps[Clusters]:
    """Assign and move until no point changes cluster."""
    labels = unassigned(points, len(centres))
    yield Place(centres, labels)
    means, moves = ClusterMeans(points, len(centres)), 0
    while True:
        previous = labels
        labels, sse = nearest_centre(points, centres)
        changed, example = changes(points, previous, labels)
        yield Assign(centres, labels, sse, changed, example)
        if not changed or moves == limit:
            why = LIMIT_REACHED if changed else CONVERGED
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
    show_picks: bool = False,
    trial_rows: int | None = None,
) -> RecordedRun[Clusters]:
    """The run, out of `restarts`, that ends with the lowest SSE.

    `start` is "k-means++", "random", or `k` centres from which to run once. A run stops after
    `limit` moves at the latest. An empty cluster keeps its centre, and may win points back.
    With `show_picks`, each choice that k-means++ makes is a step. With `trial_rows`, starts are
    chosen and compared on a sample of that size, and the winner then runs on all the rows.

    >>> kmeans([0, 1, 10, 11], 2, start=[0, 1]).result.centres.tolist()
    [[0.5], [10.5]]
    """
    rows = as_points(x)
    k = cluster_count(k, rows)
    seed, restarts = whole_number(seed, "seed"), whole_number(restarts, "restarts", 1, 1000)
    limit = whole_number(limit, "limit", 1)
    points = lay_out(rows)
    if not isinstance(start, str):
        return record(lloyd, points, given_centres(start, k, rows.shape[1]), limit)
    choose, rng = one_of(start, "start", STARTS), np.random.default_rng(seed)
    trial = points if trial_rows is None else _trial_points(points, k, trial_rows, seed)
    starts = [(rng.bit_generator.state, choose(trial, k, rng)) for _ in range(restarts)]
    if restarts > 1:
        starts.sort(key=lambda tried: unwatched(lloyd(trial, tried[1], limit)).sse)
    luck, centres = starts[0]
    if show_picks and start == "k-means++":
        return record(_pick_then_settle, points, trial, k, luck, limit)
    return record(lloyd, points, centres, limit)


def _trial_points(points: Points, k: int, most: int, seed: int) -> Points:
    """A sample of the points, unless it would have too few different ones."""
    rows = points.rows[sample_of(len(points.rows), whole_number(most, "trial_rows", 1), seed)]
    enough = len(distinct_rows(rows, k)) == k
    return lay_out(rows) if enough and len(rows) < len(points.rows) else points


def _pick_then_settle(
    points: Points, trial: Points, k: int, luck: Mapping[str, Any], limit: int
) -> Steps[Clusters]:
    rng = np.random.default_rng(0)
    rng.bit_generator.state = luck
    centres = yield from plus_plus(trial, k, rng)
    return (yield from lloyd(points, centres, limit))
