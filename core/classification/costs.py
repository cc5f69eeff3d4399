"""Two experiments on made-up points that show why k-NN scales badly."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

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
CLOCK = time.perf_counter if sys.platform == "win32" else time.thread_time
"""Processor time leaves out other users' work, but on Windows it ticks too slowly."""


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

    @classmethod
    def of_times(cls, scans: list[float]) -> Self:
        more, slower = ROWS[-1] // ROWS[0], scans[-1] / scans[0]
        return cls(
            f"With {more} times the rows, measuring them all took {slower:,.0f} times as long."
        )

    @classmethod
    def of_bunching(cls, columns: int, ratio: float) -> Self:
        return cls(f"With {columns}, the nearest point is {ratio:.0%} as far away as the farthest.")

    def summary(self) -> str:
        return self.text


def time_queries(seed: int) -> Steps[Finding]:
    """Double the rows, and time the search for neighbours."""
    rng, scans = np.random.default_rng(seed), []
    for rows in ROWS:
        x = rng.random((rows, MANY))
        q = rng.random((max(QUERIES, 20_000 // rows), MANY))
        scan = seconds(x, q, tree=False)
        many = seconds(x, q, tree=True)
        few = seconds(x[:, :FEW], q[:, :FEW], tree=True)
        yield Timed(rows, Times(scan, many, few))
        scans.append(scan)
    return Finding.of_times(scans)


def bunch_distances(seed: int) -> Steps[Finding]:
    """Double the columns, and compare near with far."""
    rng = np.random.default_rng(seed)
    for columns in COLUMNS:
        x = rng.random((POINTS, columns))
        query = rng.random(columns)
        distances = np.linalg.norm(x - query, axis=1)
        ratio = distances.min() / distances.max()
        yield Bunched(columns, distances, ratio)
    return Finding.of_bunching(columns, ratio)


def seconds(x: Floats, queries: Floats, tree: bool) -> float:
    """The best of two timings, for each query. Building the tree is not counted."""
    index = Index(np.ascontiguousarray(x), fit_metric(x[:1]))
    search: Callable[[Floats, int], object] = index.tree.query if tree else index.scan
    timings = []
    for _ in range(2):
        start = CLOCK()
        search(queries, K)
        timings.append(CLOCK() - start)
    return max(min(timings), 1e-7) / len(queries)


def scaling_costs(seed: int = 0) -> list[RecordedRun[Finding]]:
    """The run that times queries, and the run that shows distances bunching."""
    seed = whole_number(seed, "The seed")
    return [record(time_queries, seed), record(bunch_distances, seed)]
