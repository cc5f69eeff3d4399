"""A radius for DBSCAN that suits the data, read from the k-distance plot."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, whole_number
from core.clustering.checks import check_measurable, sample_of
from core.clustering.quality import knee
from core.neighbors import kth_distances

MOST_POINTS = 1000
MOST_MEASURED = 1000
MARGIN = 1.5
"""The knee itself tends to cut a cluster where it is thinnest, so the radius is a little more."""


@dataclass(frozen=True)
class Radius:
    """The radius at which each point would become a core point, in rising order, and a choice."""

    distances: Floats
    eps: float


def suggest_radius(x: ArrayLike, min_points: int = 5) -> Radius:
    """A little above the knee of the k-distances, of all the points or of a sample of 1,000.

    A point's k-distance is to its `min_points`-th nearest point, counting itself as the first.

    >>> suggest_radius([0, 1, 2, 3, 4, 50], 2).eps
    1.5
    """
    rows = as_points(x)
    k = min(whole_number(min_points, "min_points", 1, MOST_POINTS), len(rows))
    check_measurable(rows)
    asked = rows[sample_of(len(rows), MOST_MEASURED)]
    distances = np.sort(kth_distances(rows, k, asked))
    # Most points should be core points, and a few very lonely ones must not pull the knee up.
    usual = distances[(len(distances) - 1) // 2 : max(3, int(0.99 * len(distances)))]
    eps = MARGIN * usual[knee(usual)] or _least_gap(asked)
    return Radius(distances, float(f"{eps:.3g}"))


def _least_gap(rows: Floats) -> float:
    """For when the k-distances are 0: past the usual gap between different points, if any differ.

    It stops at half the width of the data, so that a few stacks of copies do not all join up.
    """
    distinct = np.unique(rows, axis=0)
    if len(distinct) == 1:
        return 1.0
    gap, width = np.median(kth_distances(distinct, 1)), np.linalg.norm(np.ptp(distinct, axis=0))
    return float(min(MARGIN * gap, width / 2)) or 1.0
