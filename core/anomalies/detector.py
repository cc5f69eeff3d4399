"""An idea of what is normal: it scores the rows, and says what it expected of them."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.anomalies.scales import DENSITY
from core.arrays import Floats, Ints, as_points
from core.run import Explanation

STRANGEST = 1e100
"""Scores stop here, so that sums and differences of them stay finite."""


class Detector(ABC):
    scale = DENSITY

    def __init__(self, x: Floats) -> None:
        self.x = x

    @cached_property
    def scores(self) -> Floats:
        """How strange each row is. A row is never its own neighbour."""
        return np.minimum(self._score(self.x), STRANGEST)

    def surface(self, places: ArrayLike) -> Floats:
        """A score for any place, which at a row is that row's own.

        Methods that look at neighbours leave out the nearest row, as it would be the row itself.
        """
        return np.minimum(self._score(as_points(places, "places", self.x.shape[1])), STRANGEST)

    @abstractmethod
    def _score(self, places: Floats) -> Floats: ...

    @abstractmethod
    def expected(self, rows: Ints) -> tuple[Floats, Floats]:
        """What each of these rows' columns should have held, and how surprising each one is."""

    @abstractmethod
    def explain_fit(self) -> Explanation:
        """What the method has learned."""

    @abstractmethod
    def explain_score(self, row: int) -> Explanation:
        """How one row's score is worked out."""
