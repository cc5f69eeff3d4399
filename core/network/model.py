"""A network at one moment: its weights, and what it makes of any point."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points
from core.network.propagation import ACTIVATIONS, SOFTMAX, evaluate, softmax


@dataclass(frozen=True, eq=False)
class Network:
    """Fully connected layers, from the inputs to one softmax output for each class."""

    sizes: tuple[int, ...]
    activation: str
    classes: tuple[Hashable, ...]
    w: Floats
    """Every weight, layer by layer."""
    b: Floats
    """Every neuron's bias. Those of the inputs stay at zero."""

    def __post_init__(self) -> None:
        self.w.setflags(write=False)
        self.b.setflags(write=False)

    @property
    def weights(self) -> list[Floats]:
        """One (inputs, outputs) array for each layer after the inputs."""
        layers, start = [], 0
        for inputs, outputs in pairwise(self.sizes):
            layers.append(self.w[start : start + inputs * outputs].reshape(inputs, outputs))
            start += inputs * outputs
        return layers

    @property
    def biases(self) -> list[Floats]:
        """One array for each layer after the inputs."""
        return [self.b[start:end] for start, end in pairwise(first_neurons(self.sizes)[1:])]

    def activations(self, points: ArrayLike) -> list[Floats]:
        """A (neurons, points) array for the inputs and for each hidden layer."""
        values = self._values(self._checked(points), keep=0)
        return [values[start:end] for start, end in pairwise(first_neurons(self.sizes)[:-1])]

    def probabilities(self, points: ArrayLike) -> Floats:
        """A row for each point and a column for each class."""
        scores = self.scores(self._checked(points))
        softmax(scores, probabilities := np.empty_like(scores))
        return probabilities.T

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The most probable class of each point."""
        classes = np.fromiter(self.classes, object)
        if {type(label) for label in self.classes} in ({int}, {float}, {bool}, {str}):
            classes = np.array(self.classes)
        best: Ints = self.scores(self._checked(points)).argmax(axis=0)
        return classes[best]

    def scores(self, x: Floats) -> Floats:
        """The (classes, points) sums that softmax turns into probabilities, for checked points."""
        return self._values(x, keep=len(self.b) - self.sizes[-1])

    def _checked(self, points: ArrayLike) -> Floats:
        return as_points(points, "points", columns=self.sizes[0])

    def _values(self, x: Floats, keep: int) -> Floats:
        # Read-only arrays are a different type to Numba, and would be compiled for separately.
        w, b, hidden = self.w.copy(), self.b.copy(), ACTIVATIONS[self.activation]
        return evaluate(first_neurons(self.sizes), w, b, hidden, SOFTMAX, x, keep)


@lru_cache(maxsize=256)
def first_neurons(sizes: tuple[int, ...]) -> Ints:
    """The number of each layer's first neuron, followed by the count of all neurons."""
    return np.cumsum([0, *sizes], dtype=np.int64)


def random_network(
    sizes: tuple[int, ...], activation: str, classes: tuple[Hashable, ...], rng: np.random.Generator
) -> Network:
    """Weights sized so that signals neither fade nor grow: He's rule for ReLU, else Glorot's."""
    layers = []
    for inputs, outputs in pairwise(sizes):
        limit = np.sqrt(6 / (inputs if activation == "relu" else inputs + outputs))
        layers.append(rng.uniform(-limit, limit, inputs * outputs))
    return Network(sizes, activation, classes, np.concatenate(layers), np.zeros(sum(sizes)))
