"""What every classifier has in common: named classes, and a decision for each query."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints
from core.errors import InputError
from core.slices import Slice

MOST_CLASSES = 1000
NO_CLASS = -1
TIE = 1e-9
"""Numbers that differ by less than this share are equal, as 0.3 − 0.2 and 0.2 − 0.1 should be."""


def as_classes(labels: ArrayLike, rows: int) -> tuple[NDArray[Any], Ints]:
    """The distinct labels in order, and each row's place among them."""
    try:
        given = np.asarray(labels)
        classes, codes = np.unique(given, return_inverse=True)
        usable = all(name is not None and name == name for name in classes)
    except (TypeError, ValueError):
        usable = False
    if not usable:
        raise InputError(
            "The labels have a gap, or mix text with numbers. Give every row a label of one kind."
        )
    if given.shape not in ((rows,), (rows, 1)):
        raise InputError(f"The labels have shape {given.shape}. Give one for each of {rows} rows.")
    if len(classes) > MOST_CLASSES:
        raise InputError(
            f"There are {len(classes):,} different labels. Use at most {MOST_CLASSES:,} classes."
        )
    return classes, codes.ravel().astype(np.int64)


def places_among(classes: NDArray[Any], labels: ArrayLike, rows: int) -> Ints:
    """Each test label's place among the training classes."""
    names, codes = as_classes(labels, rows)
    places = {name: i for i, name in enumerate(classes.tolist())}
    if unseen := [name for name in names.tolist() if name not in places]:
        raise InputError(f"No training row has the label “{unseen[0]}”. Move one into training.")
    return np.array([places[name] for name in names.tolist()], dtype=np.int64)[codes]


class Decisions(NamedTuple):
    """A row for each query: every class's share, and the winner's place among the classes."""

    shares: Floats
    winners: Ints

    @classmethod
    def from_logs(cls, scores: Floats) -> "Decisions":
        """The highest score wins, or the first class of any that tie. Scores are logarithms."""
        by_class = np.ascontiguousarray(scores.T)
        best = by_class.max(axis=0)
        reached = best > -np.inf
        weights = np.exp(by_class - np.where(reached, best, 0))
        winners = np.full(len(best), NO_CLASS)
        for c in reversed(range(len(weights))):
            np.putmask(winners, weights[c] >= 1 - TIE, c)
        return cls((weights / np.maximum(weights.sum(axis=0), 1)).T, winners)


class Classifier(ABC):
    classes: NDArray[Any]

    @abstractmethod
    def decide(self, queries: ArrayLike) -> Decisions:
        """Where there is no evidence at all, every share is 0 and the winner is NO_CLASS."""

    def map(self, grid: Slice) -> Decisions:
        """The decisions at `grid.points()`."""
        return self.decide(grid.points())

    def predict(self, queries: ArrayLike) -> NDArray[Any]:
        """The label of each query."""
        winners = self.decide(queries).winners
        if (lost := np.flatnonzero(winners == NO_CLASS)).size:
            raise InputError(
                f"Query {lost[0] + 1:,} is beyond the reach of every training row, so it has no "
                "class. Move it nearer or, with a kernel, widen the bandwidth."
            )
        return np.asarray(self.classes[winners])
