"""Rows in order of strangeness, and how good each possible threshold is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats, Ints, as_points
from core.errors import InputError

TIE = 1e-9
"""Scores closer than this share of their size differ only by rounding."""


class Marks(NamedTuple):
    """How the flagged rows compare with the known anomalies."""

    precision: float
    recall: float
    f1: float
    hits: int
    known: int


class Ranking:
    """`order` lists the rows, strangest first. Rows that tie are flagged together or not at all."""

    def __init__(self, scores: Floats, labels: Bools | None) -> None:
        self.order: Ints = np.argsort(-scores)
        self.scores = ranked = scores[self.order]
        if (ranked[:-1] == ranked[1:]).any():
            self.order = np.argsort(-scores, kind="stable")  # slower, but keeps ties in row order
        gaps = ranked[:-1] - ranked[1:] > TIE * np.abs(ranked[1:])
        self.counts: Ints = np.flatnonzero(np.concatenate([[True], gaps]))
        """How many rows a threshold can flag, short of all of them."""
        self._hits = None if labels is None else np.r_[0, labels[self.order].cumsum()]

    def cut(self, flagged: int) -> float:
        """A score halfway between the last row flagged and the first one not."""
        first = float(self.scores[flagged])
        return (float(self.scores[flagged - 1]) + first) / 2 if flagged else first

    def beyond(self, cut: float) -> int:
        """How many rows score more than `cut`."""
        return int(np.count_nonzero(self.scores > cut))

    def at_most(self, flagged: float) -> int:
        return int(self.counts[np.searchsorted(self.counts, flagged, side="right") - 1])

    def curves(self, flagged: Ints) -> Floats:
        """Rows of precision, recall and F1 for each count. With none flagged, all three are 0."""
        if self._hits is None:
            raise InputError("No anomalies are known, so there is no F1. Give labels.")
        hits, known = self._hits[flagged], self._hits[-1]
        return np.array([hits / np.maximum(flagged, 1), hits / known, 2 * hits / (flagged + known)])

    def marks(self, flagged: int) -> Marks | None:
        if self._hits is None:
            return None
        precision, recall, f1 = self.curves(np.array([flagged]))[:, 0].tolist()
        return Marks(precision, recall, f1, int(self._hits[flagged]), int(self._hits[-1]))

    def best(self) -> int:
        """How many rows to flag for the highest F1: the fewest, if several tie."""
        return int(self.counts[self.curves(self.counts)[2].argmax()])


def as_labels(labels: ArrayLike | None, rows: int) -> Bools | None:
    if labels is None:
        return None
    given = as_points(labels, "labels").ravel()
    if len(given) != rows or not ((given == 0) | (given == 1)).all():
        raise InputError(
            f"labels does not fit. Give True for an anomaly and False otherwise, {rows:,} in all."
        )
    if not given.any():
        raise InputError("No row is labelled as an anomaly. Label one, or leave the labels out.")
    return given.astype(bool)
