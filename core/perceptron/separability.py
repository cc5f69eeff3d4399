"""Whether any weights could get every example right and, if not, a proof that none can."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.errors import InputError
from core.notation import num
from core.perceptron.units import checked_examples

TOUCHING = 1e-9


@dataclass(frozen=True)
class Overlap:
    """A point that is a weighted mean of the `firing` rows, and also of the `silent` rows.

    z is linear, so there it would have to be both above 0 and not above 0.
    """

    point: Floats
    firing: Ints
    silent: Ints

    def because(self) -> str:
        """The proof, to follow a colon, and what to try instead."""
        if len(self.firing) == len(self.silent) == 1:
            first, second = sorted([self.firing[0] + 1, self.silent[0] + 1])
            return f"rows {first:,} and {second:,} have the same inputs but different targets."
        halves = np.allclose(2 * self.point, np.round(2 * self.point))
        if not halves or len(self.point) > 4 or max(len(self.firing), len(self.silent)) > 2:
            return "one place (×) is inside both classes. Try other inputs, or a hidden layer."
        place = ", ".join(num(round(value, 9), 3) for value in self.point)
        return (
            f"({place}) is {_among(self.firing)} (target 1) and {_among(self.silent)} (target 0), "
            "so it would be on both sides. It takes a hidden layer."
        )


def overlap(x: ArrayLike, targets: ArrayLike) -> Overlap | None:
    """Where the convex hulls of the two classes meet, or None if a flat border separates them.

    >>> overlap([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).point.round(9)
    array([0.5, 0.5])
    """
    from scipy.optimize import nnls

    points, wanted = checked_examples(x, targets)
    if wanted.shape[1] != 1:
        raise InputError("The targets have several columns. Give those of one output.")
    fires = wanted[:, 0] == 1
    scaled = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-300)
    # Shares of the rows, adding up to 1 in each class, such that the two means are equal.
    equations = np.vstack([scaled.T * np.where(fires, 1, -1), fires, ~fires])
    totals = np.r_[np.zeros(points.shape[1]), 1, 1]
    shares = nnls(equations, totals, maxiter=50 * sum(equations.shape))[0]
    if np.abs(equations @ shares - totals).max() > TOUCHING:
        return None
    used = shares > TOUCHING
    point = shares[fires] @ points[fires]
    return Overlap(point, np.flatnonzero(used & fires), np.flatnonzero(used & ~fires))


def border_name(inputs: int) -> str:
    """What z = 0 looks like with this many inputs."""
    return {1: "threshold", 2: "line", 3: "plane"}.get(inputs, "flat border")


def _among(rows: Ints) -> str:
    *others, last = (f"{row + 1:,}" for row in rows)
    return f"between rows {', '.join(others)} and {last}" if others else f"row {last}"
