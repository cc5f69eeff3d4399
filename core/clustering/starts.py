"""Ways to choose the centres from which k-means starts."""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import Floats
from core.clustering.centres import Points, closer_distances, first_distinct


def random_points(points: Points, k: int, rng: np.random.Generator) -> Floats:
    """`k` different points, picked at random."""
    return points.rows[first_distinct(points.rows, rng.permutation(len(points.rows)), k)]


def plus_plus(points: Points, k: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++: each new centre is the best of a few random candidates.

    A point's chance of being one is in proportion to its squared distance from the centres so far.
    """
    rows = points.rows
    chosen = [int(rng.integers(len(rows)))]
    distances = closer_distances(points, rows[chosen[0]], np.full(len(rows), np.inf))
    while len(chosen) < k:
        totals = distances.cumsum()
        candidates = totals.searchsorted((1 - rng.random(2 + int(math.log(k)))) * totals[-1])
        trials = [(row, closer_distances(points, rows[row], distances)) for row in candidates]
        best, distances = min(trials, key=lambda trial: trial[1].sum())
        chosen.append(best)
    return rows[chosen]


STARTS: dict[str, Callable[[Points, int, np.random.Generator], Floats]] = {
    "k-means++": plus_plus,
    "random": random_points,
}
