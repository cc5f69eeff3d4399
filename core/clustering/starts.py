"""Ways to choose the centres from which k-means starts."""

import math
from collections.abc import Callable, Generator
from typing import Any, TypeVar

import numpy as np

from core.arrays import Floats, Ints
from core.clustering.centres import Points, closer_distances, first_distinct
from core.clustering.k_means_steps import Pick

T = TypeVar("T")
Rng = np.random.Generator
Picks = Generator[Pick, None, Floats]


def random_points(points: Points, k: int, rng: Rng) -> Floats:
    """`k` different points, picked at random."""
    return points.rows[first_distinct(points.rows, rng.permutation(len(points.rows)), k)]


def plus_plus(points: Points, k: int, rng: Rng) -> Picks:
    """k-means++: far points are the likeliest next centre."""
    rows = points.rows
    chosen = [int(rng.integers(len(rows)))]
    squares = closer_distances(points, rows[chosen[0]])
    yield Pick(rows[chosen])
    while len(chosen) < k:
        drawn, total = draw_in_proportion(squares, k, rng)
        best, after = most_helpful(points, drawn, squares)
        chosen.append(best)
        yield Pick(rows[chosen], len(drawn), squares[best], total)
        squares = after
    return rows[chosen]


def draw_in_proportion(squares: Floats, k: int, rng: Rng) -> tuple[Ints, float]:
    """A few candidates, each point's chance being its share of the total, and that total."""
    totals = squares.cumsum()
    return totals.searchsorted((1 - rng.random(2 + int(math.log(k)))) * totals[-1]), totals[-1]


def most_helpful(points: Points, candidates: Ints, squares: Floats) -> tuple[int, Floats]:
    """The candidate that leaves the least total squared distance, and those distances."""
    trials = [(row, closer_distances(points, points.rows[row], squares)) for row in candidates]
    return min(trials, key=lambda trial: trial[1].sum())


def unwatched(steps: Generator[Any, None, T]) -> T:
    """What an algorithm returns, with no record of its steps."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result


STARTS: dict[str, Callable[[Points, int, Rng], Floats]] = {
    "k-means++": lambda points, k, rng: unwatched(plus_plus(points, k, rng)),
    "random": random_points,
}
