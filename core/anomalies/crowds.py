"""Detectors that ask how crowded it is around each row."""

import math

import numpy as np

from core.anomalies.detector import Detector
from core.anomalies.scales import DENSITY, DISTANCE
from core.arrays import Floats, Ints, whole_number
from core.density.bandwidth import typical_spread
from core.density.crowding import held_out_density, held_out_distance
from core.errors import InputError
from core.kernels import kernel_density
from core.neighbors import nearest_neighbours
from core.notation import count, num
from core.run import Explanation
from core.vectors import vector


def scotts_rule(x: Floats) -> float:
    """A bandwidth that suits one Gaussian crowd: σ N^(−1 / (d + 4)), for N rows of d columns."""
    return float((typical_spread(x) or 1.0) * len(x) ** (-1 / (x.shape[1] + 4)))


class _ByNeighbours(Detector):
    _company = 5

    def expected(self, rows: Ints) -> tuple[Floats, Floats]:
        """The mean of the nearest other rows. The column furthest from it adds most distance."""
        company = min(self._company, len(self.x) - 1)
        nearest = nearest_neighbours(self.x, company + 1, self.x[rows])[1]
        # The first is the row itself or a copy of it, which has the same values.
        usual = sum(self.x[some] for some in nearest.T[1:]) / company
        return np.asarray(usual), np.abs(self.x[rows] - usual)


class Kernels(_ByNeighbours):
    """A Gaussian bump on every row."""

    def __init__(self, x: Floats, bandwidth: float | None) -> None:
        super().__init__(x)
        self.estimate = kernel_density(x, scotts_rule(x) if bandwidth is None else bandwidth)

    def _score(self, places: Floats) -> Floats:
        return -held_out_density(self.estimate, places)

    def explain_fit(self) -> Explanation:
        return Explanation(
            "Put a Gaussian bump on every row. Where rows crowd together the bumps pile up, so "
            "the normal region can have any shape.",
            (f"K(x, xᵢ) ∝ exp(−‖x − xᵢ‖² / 2h²), with h = {num(self.estimate.bandwidth)}",),
        )

    def explain_score(self, row: int) -> Explanation:
        others, score = len(self.x) - 1, self.scores[row]
        return Explanation(
            "Score each row by the mean height there of the other rows' bumps. Its own is left "
            "out, or every row would vouch for itself.",
            (
                f"p(x) = Σ K(x, xᵢ) / (N − 1) = {DENSITY.show(score - math.log(others))} / "
                f"{others:,} = {DENSITY.show(score)}",
            ),
        )


class Neighbours(_ByNeighbours):
    """The distance to the k-th nearest other row."""

    scale = DISTANCE

    def __init__(self, x: Floats, k: int) -> None:
        super().__init__(x)
        self.k = self._company = whole_number(k, "k", 1)
        if k >= len(x):
            raise InputError(
                f"k is {k:,}, but each row has only {count(len(x) - 1, 'other row')}. "
                "Lower k, or add rows."
            )

    def _score(self, places: Floats) -> Floats:
        return held_out_distance(self.x, self.k, places)

    def explain_fit(self) -> Explanation:
        return Explanation(
            "There is nothing to fit: the rows themselves say what is normal. A normal row has "
            "others close by, and an anomaly has to look a long way for company.",
            (f"k = {self.k}",),
        )

    def explain_score(self, row: int) -> Explanation:
        distances = nearest_neighbours(self.x, self.k + 1, self.x[[row]])[0][0, 1:]
        return Explanation(
            f"Score each row by the distance to the furthest of its "
            f"{count(self.k, 'nearest neighbour')}. A row is never its own neighbour.",
            (f"distance = largest of {vector(distances)} = {num(self.scores[row])}",),
        )
