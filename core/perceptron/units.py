"""Units that weigh the same inputs, and the examples that they are given."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, one_of, whole_number
from core.errors import InputError
from core.notation import count

ROUNDING = 1e-12
"""A sum this small beside its terms is 0. On paper 0.1 + 0.2 − 0.3 does not fire, so nor may we."""

LARGEST = 1e50
ACTIVATIONS = {"step": False, "sigmoid": True}
GATES = {
    "and": (0, 0, 0, 1),
    "or": (0, 1, 1, 1),
    "not": (1, 0),
    "majority": (0, 0, 0, 1, 0, 1, 1, 1),
    "xor": (0, 1, 1, 0),
}
"""Each gate's targets, in the order of `truth_table`."""


def truth_table(inputs: int) -> Ints:
    """Every row of 0s and 1s, counting up in binary.

    >>> truth_table(2).tolist()
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    """
    inputs = whole_number(inputs, "The number of inputs", 1, 16)
    return np.arange(2**inputs)[:, None] >> np.arange(inputs)[::-1] & 1


@dataclass(frozen=True)
class Units:
    """A row of `weights` and a bias for each output. Outputs have no effect on each other."""

    weights: Floats
    biases: Floats
    sigmoid: bool = False

    def net(self, x: ArrayLike) -> Floats:
        """z = w·x + b, with a row for each example and a column for each output."""
        points = as_points(x, columns=self.weights.shape[1])
        z = points @ self.weights.T + self.biases
        terms = np.abs(points) @ np.abs(self.weights.T) + np.abs(self.biases)
        return np.where(np.abs(z) <= ROUNDING * terms, 0.0, z)

    def activate(self, z: Floats) -> Floats:
        """The step, which is 1 only above 0, or the sigmoid in a form that cannot overflow."""
        return np.exp(-np.logaddexp(0, -z)) if self.sigmoid else (z > 0).astype(float)

    def predict(self, x: ArrayLike) -> Ints:
        """1 where a unit fires. A sigmoid counts as firing above 0.5."""
        return (self.net(x) > 0).astype(np.int64)

    def rows_right(self, x: Floats, targets: Floats | Ints) -> int:
        """How many examples have every output right."""
        return int((self.predict(x) == targets).all(axis=1).sum())


def checked_examples(x: ArrayLike, targets: ArrayLike) -> tuple[Floats, Floats]:
    """A row of inputs and a row of 0/1 targets for each example."""
    points, wanted = _modest(x, "x"), as_points(targets, "targets")
    if len(wanted) != len(points):
        raise InputError(
            f"x has {count(len(points), 'row')} but targets has {len(wanted):,}. "
            "Give one target, or one row of them, for each row of x."
        )
    if ((wanted != 0) & (wanted != 1)).any():
        raise InputError("A target is neither 0 nor 1. Give 1 where a unit should fire, else 0.")
    return points, wanted


def checked_units(
    weights: ArrayLike | None, bias: ArrayLike | None, activation: str, outputs: int, inputs: int
) -> Units:
    """Units of the given size. Weights or biases that are not given are 0."""
    w = np.zeros(outputs * inputs) if weights is None else _modest(weights, "weights")
    b = (
        np.zeros(outputs)
        if bias is None
        else _modest(np.atleast_1d(np.asarray(bias, object)), "bias")
    )
    if (w.shape != (outputs, inputs) and w.shape[:1] != (outputs * inputs,)) or (
        (w.size, b.size) != (outputs * inputs, outputs)
    ):
        raise InputError(
            f"The weights and bias do not fit {count(inputs, 'input')} and "
            f"{count(outputs, 'output')}. Give each output a bias, and a weight for each input."
        )
    sigmoid = one_of(activation, "The activation", ACTIVATIONS)
    return Units(w.reshape(outputs, inputs), b.ravel(), sigmoid)


def _modest(values: ArrayLike, name: str) -> Floats:
    points = as_points(values, name)
    if max(points.max(), -points.min()) > LARGEST:
        raise InputError(f"{name} has a value beyond ±10⁵⁰. Scale it down, or standardise it.")
    return points
