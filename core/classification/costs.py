"""Two experiments on made-up points that show why k-NN scales badly."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, whole_number
from core.neighbors import fit_metric
from core.neighbors.search import Index
from core.notation import count, num
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

ROWS = tuple(100 * 2**i for i in range(10))
COLUMNS = tuple(2**i for i in range(10))
FEW, MANY = 2, 20
POINTS, QUERIES, K = 1000, 8, 5


class Times(NamedTuple):
    """Seconds for one query. They are measured, so they differ a little on every run."""

    every_row: float
    tree_many: float
    tree_few: float


@dataclass(frozen=True)
class Timed(Step):
    rows: int
    times: Times

    def explain(self) -> Explanation:
        return Explanation(
            f"Time a query among {count(self.rows, 'row')} of {MANY} columns.",
            (
                f"{self.rows:,} × {MANY} = {self.rows * MANY:,} differences, in "
                f"{num(self.times.every_row * 1000, 2)} ms",
            ),
        )


@dataclass(frozen=True)
class Bunched(Step):
    columns: int
    distances: Floats
    ratio: float

    def explain(self) -> Explanation:
        nearest, farthest = num(self.distances.min(), 3), num(self.distances.max(), 3)
        return Explanation(
            f"Measure to {POINTS:,} random points with {count(self.columns, 'column')}.",
            (f"nearest / farthest = {nearest} / {farthest} = {num(self.ratio, 2)}",),
        )


@dataclass(frozen=True)
class Finding:
    text: str
    reason: Reason = Reason.COMPLETED

    def summary(self) -> str:
        return self.text


def time_queries(seed: int) -> Steps[Finding]:
    """Double the rows, and time the search for neighbours."""
    rng, scans = np.random.default_rng(seed), []
    for rows in ROWS:
        x = rng.random((rows, MANY))
        q = rng.random((QUERIES, MANY))
        scan = seconds(x, q, tree=False)
        many = seconds(x, q, tree=True)
        few = seconds(x[:, :FEW], q[:, :FEW], tree=True)
        yield Timed(rows, Times(scan, many, few))
        scans.append(scan)
    more, slower = ROWS[-1] // ROWS[0], scans[-1] / scans[0]
    return Finding(f"{more}× the rows took {slower:.0f}× as long.")


def bunch_distances(seed: int) -> Steps[Finding]:
    """Double the columns, and compare near with far."""
    rng = np.random.default_rng(seed)
    for columns in COLUMNS:
        x = rng.random((POINTS, columns))
        query = rng.random(columns)
        distances = np.linalg.norm(x - query, axis=1)
        ratio = distances.min() / distances.max()
        yield Bunched(columns, distances, ratio)
    return Finding(f"At {columns}, nearest / farthest = {ratio:.2f}.")


def seconds(x: Floats, queries: Floats, tree: bool) -> float:
    """The best of two timings, for each query. Building the tree is not counted."""
    index = Index(np.ascontiguousarray(x), fit_metric(x[:1]))
    search: Callable[[Floats, int], object] = index.tree.query if tree else index.scan
    timings = []
    for _ in range(2):
        start = time.perf_counter()
        search(queries, K)
        timings.append(time.perf_counter() - start)
    return max(min(timings), 1e-7) / len(queries)


def scaling_costs(seed: int = 0) -> list[RecordedRun[Finding]]:
    """The run that times queries, and the run that shows distances bunching."""
    seed = whole_number(seed, "The seed")
    return [record(time_queries, seed), record(bunch_distances, seed)]
