"""A machine small enough to list every state. Units are 0 or 1.

A state's number is its units read as binary, with unit 1 on the left.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points, real_number
from core.errors import InputError
from core.perceptron.units import truth_table

MOST_UNITS = 16
COLDEST, HOTTEST, STRONGEST = 1e-6, 1_000_000, 1_000_000


@dataclass(frozen=True)
class Machine:
    weights: Floats
    biases: Floats

    @cached_property
    def states(self) -> Ints:
        """A row of units for each state."""
        return truth_table(len(self.biases))

    @cached_property
    def energies(self) -> Floats:
        """E = −Σ wᵢⱼsᵢsⱼ − Σ bᵢsᵢ for each state, counting each pair once."""
        s = self.states
        energies = -((s @ self.weights) * s).sum(axis=1) / 2 - s @ self.biases
        return np.asarray(energies.round(12))  # so that states which tie on paper tie here

    def distribution(self, temperature: float = 1) -> Floats:
        """The exact probability of each state: e^(−E/T), scaled to add up to 1."""
        odds = np.exp((self.energies.min() - self.energies) / checked_temperature(temperature))
        return np.asarray(odds / odds.sum())

    def name(self, state: int) -> str:
        return f"{state:0{len(self.biases)}b}"


def machine(weights: ArrayLike, biases: ArrayLike | None = None) -> Machine:
    """A machine with a symmetric matrix of weights. Biases that are not given are 0.

    >>> machine([[0, 1], [1, 0]]).distribution().round(6).tolist()
    [0.174878, 0.174878, 0.174878, 0.475367]
    """
    w = as_points(weights, "weights")
    if w.shape[0] != w.shape[1] or (w != w.T).any() or w.diagonal().any():
        raise InputError(
            "The weights are not a symmetric square with 0s on its diagonal. "
            "Give each pair of units one weight, the same both ways."
        )
    if len(w) > MOST_UNITS:
        raise InputError(
            f"{len(w):,} units have too many states to list. Use {MOST_UNITS} at most."
        )
    b = np.zeros(len(w)) if biases is None else as_points(biases, "biases").ravel()
    if len(b) != len(w):
        raise InputError(f"The biases do not fit {len(w)} units. Give each unit one bias.")
    if max(np.abs(w).max(), np.abs(b).max()) > STRONGEST:
        raise InputError(f"A weight or bias is beyond ±{STRONGEST:,}. Use smaller ones.")
    return Machine(w, b)


def checked_temperature(value: float) -> float:
    return real_number(value, "The temperature", COLDEST, HOTTEST)
