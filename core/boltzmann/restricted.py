"""A restricted Boltzmann machine: every visible unit joined to every hidden one, and no more."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from core.arrays import Floats, whole_number
from core.patterns import as_patterns


def sigmoid(z: Floats) -> Floats:
    """1 / (1 + e⁻ᶻ), in place, in a form that cannot overflow."""
    np.tanh(np.multiply(z, 0.5, out=z), out=z)
    z *= 0.5
    z += 0.5
    return z


def toss(chances: Floats, rng: Generator) -> Floats:
    """1 with each of the chances, else 0."""
    return (rng.random(chances.shape) < chances).astype(float)


@dataclass(frozen=True)
class Restricted:
    """`weights` has a row for each hidden unit and a column for each visible one."""

    weights: Floats
    visible_biases: Floats
    hidden_biases: Floats

    def hidden_chances(self, visible: ArrayLike) -> Floats:
        """For each pattern, the chance that each hidden unit is on."""
        return self._up(as_patterns(visible, "patterns", self.weights.shape[1]).astype(float))

    def rebuild(self, visible: ArrayLike) -> Floats:
        """Each visible unit's chance of being on, after going up to the hidden units and back."""
        return self._down(self.hidden_chances(visible))

    def dreams(self, dreams: int = 8, steps: int = 30, seed: int = 0) -> Floats:
        """From random hidden units, sample down and up again. Gives the last visible chances."""
        rng = np.random.default_rng(whole_number(seed, "The seed"))
        shape = whole_number(dreams, "The number of dreams", 1, 10_000), len(self.weights)
        chances = self._down(toss(np.full(shape, 0.5), rng))
        for _ in range(whole_number(steps, "The number of steps", 0, 10_000)):
            chances = self._down(toss(self._up(toss(chances, rng)), rng))
        return chances

    def _up(self, visible: Floats) -> Floats:
        return sigmoid(visible @ self.weights.T + self.hidden_biases)

    def _down(self, hidden: Floats) -> Floats:
        return sigmoid(hidden @ self.weights + self.visible_biases)
