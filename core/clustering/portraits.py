"""What sets each cluster apart, in the table's own columns and units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points
from core.clustering.quality import as_labels, means_of
from core.clustering.working import digits_for
from core.errors import InputError
from core.notation import num, percent

NOTABLE = 0.5
"""How many standard deviations from the overall mean are worth a mention."""
MOST_TRAITS = 2
TOP_WORDS = 5


@dataclass(frozen=True)
class Profile:
    """One cluster's size, its mean in each column, and a sentence about it."""

    cluster: int
    size: int
    means: Floats
    sentence: str


def profiles(
    x: ArrayLike, labels: ArrayLike, columns: Sequence[str], words: bool = False
) -> list[Profile]:
    """A profile of each cluster that has points. With `words`, the columns are TF-IDF weights.

    >>> profiles([[1, 5], [3, 7], [9, 7], [11, 5]], [0, 0, 1, 1], ["age", "size"])[1].sentence
    'High age: 10, against 6 overall.'
    """
    rows = as_points(x)
    if len(columns) != rows.shape[1]:
        raise InputError(f"There are {len(columns)} column names. Give {rows.shape[1]}.")
    means, sizes = means_of(rows, as_labels(labels, len(rows)))
    shifted = rows - rows[0]
    overall, spread = rows[0] + shifted.mean(axis=0), shifted.std(axis=0)
    yes_or_no = ((rows == 0) | (rows == 1)).all(axis=0)

    def trait(j: int, mean: float) -> str:
        if yes_or_no[j]:
            return f"{columns[j]} in {percent(mean)}, against {percent(overall[j])} overall."
        digits = digits_for(np.array([mean, overall[j]]), abs(mean - overall[j]) * 10)
        level = "High" if mean > overall[j] else "Low"
        return (
            f"{level} {columns[j]}: {num(mean, digits)}, against {num(overall[j], digits)} overall."
        )

    def sentence(mean: Floats) -> str:
        if words:
            top = [
                columns[j] for j in np.argsort(-mean, kind="stable")[:TOP_WORDS] if mean[j] > 1e-9
            ]
            return ", ".join(top)
        unusual = np.abs(mean - overall) / np.where(spread > 0, spread, 1)
        chosen = [j for j in np.argsort(-unusual)[:MOST_TRAITS] if unusual[j] >= NOTABLE]
        return " ".join(trait(j, mean[j]) for j in chosen) or "Near the average in every column."

    return [
        Profile(int(c), int(sizes[c]), means[c], sentence(means[c])) for c in np.flatnonzero(sizes)
    ]
