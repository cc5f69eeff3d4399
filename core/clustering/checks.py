"""What every clustering method needs of its points."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import LARGEST, Floats, Ints, as_points, whole_number
from core.clustering.centres import first_distinct
from core.errors import InputError
from core.notation import count

MOST_CLUSTERS = 1000


def cluster_count(k: object, rows: Floats) -> int:
    """`k`, if the rows can be split into that many clusters."""
    k = whole_number(k, "The number of clusters", 1, MOST_CLUSTERS)
    distinct = distinct_rows(rows, k)
    if len(distinct) < k:
        raise InputError(
            f"There are {k} clusters but only {count(len(distinct), 'distinct point')}. "
            f"Ask for at most {count(len(distinct), 'cluster')}, or add points."
        )
    if k > 1 and _too_close(distinct):
        check_measurable(rows)
    return k


def distinct_rows(rows: Floats, most: int) -> Floats:
    """The first `most` rows that all differ, or as many as there are."""
    return np.asarray(rows[first_distinct(rows, np.arange(len(rows)), most)])


def check_measurable(rows: Floats) -> None:
    if _too_close(rows):
        raise InputError(
            "The points are so close together that their squared distances round to 0. "
            "Scale the columns up."
        )


def given_centres(start: ArrayLike, k: int, columns: int) -> Floats:
    centres = as_points(start, "start", columns)
    if len(centres) != k:
        raise InputError(
            f"start has {count(len(centres), 'centre')}, but k is {k}. Give one for each cluster."
        )
    return centres


def sample_of(rows: int, most: int, seed: int = 0) -> Ints:
    """The places of all the rows or, if there are more than `most`, of a random `most`."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))


def _too_close(rows: Floats) -> bool:
    return bool(0 < np.abs(rows - rows[0]).max() < 1 / LARGEST)
