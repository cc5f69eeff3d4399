"""A network at one moment: its weights, and what it makes of any point."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points, whole_number
from core.errors import InputError
from core.network import propagation
from core.network.examples import numeric_examples

ACTIVATIONS = {
    "tanh": propagation.TANH,
    "sigmoid": propagation.SIGMOID,
    "relu": propagation.RELU,
    "linear": propagation.LINEAR,
}
_CODES = ACTIVATIONS | {"softmax": propagation.SOFTMAX}


@dataclass(frozen=True, eq=False)
class Layout:
    """The neurons in each layer, inputs first, and the activation of each layer after those."""

    sizes: tuple[int, ...]
    functions: tuple[str, ...]
    classes: tuple[Hashable, ...] = ()
    """What each output stands for, if the last function is softmax."""

    def __post_init__(self) -> None:
        fits = len(self.sizes) == len(self.functions) + 1 > 1 and min(self.sizes) > 0
        if not fits or not _CODES.keys() >= set(self.functions):
            raise InputError(
                "The layers and activations do not match. Give at least two layers, and one of "
                f"{', '.join(ACTIVATIONS)} for each after the first."
            )

    @cached_property
    def first(self) -> Ints:
        """The number of each layer's first neuron, followed by the count of all neurons."""
        return np.cumsum([0, *self.sizes], dtype=np.int64)

    @cached_property
    def first_weights(self) -> list[int]:
        """The place of each layer's first weight, followed by the count of all weights."""
        return [0, *accumulate(n * m for n, m in pairwise(self.sizes))]

    @cached_property
    def codes(self) -> Ints:
        return np.array([_CODES[name] for name in ("linear", *self.functions)], dtype=np.int64)

    @cached_property
    def parameters(self) -> int:
        """How many weights and biases there are. The inputs have biases, which are never used."""
        return self.first_weights[-1] + sum(self.sizes)

    def weight(self, layer: int, i: int, j: int) -> int:
        """The place of the weight from neuron i of `layer` to neuron j of the next."""
        return self.first_weights[layer] + i * self.sizes[layer + 1] + j

    def bias(self, layer: int, j: int) -> int:
        """The place of the bias of neuron j of `layer`."""
        return self.first_weights[-1] + int(self.first[layer]) + j

    def ends(self, place: int) -> tuple[int, int, int]:
        """The `layer`, i and j of the weight at `place`."""
        layer = sum(start <= place for start in self.first_weights) - 1
        return layer, *divmod(place - self.first_weights[layer], self.sizes[layer + 1])


class Pass(NamedTuple):
    """A forward and a backward pass. `a` and `delta` are (neurons, examples) arrays."""

    a: Floats
    delta: Floats
    loss: float
    gradient: Floats
    """∂loss/∂w for every weight and bias. Like the loss, it is a sum over the examples."""


@dataclass(frozen=True, eq=False)
class Network:
    """Fully connected layers. Layer 0 is the inputs."""

    layout: Layout
    w: Floats
    """Every weight, layer by layer, and then every neuron's bias."""

    def __post_init__(self) -> None:
        if self.w.shape != (self.layout.parameters,) or self.w.dtype != np.float64:
            raise InputError(
                f"The weights do not fit the layers. Give {self.layout.parameters:,} floats."
            )
        self.w.setflags(write=False)

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.layout.sizes

    @property
    def classes(self) -> tuple[Hashable, ...]:
        return self.layout.classes

    @property
    def weights(self) -> list[Floats]:
        """One (inputs, outputs) array for each layer after the inputs."""
        spans = zip(pairwise(self.layout.first_weights), self.sizes, strict=False)
        return [self.w[start:end].reshape(inputs, -1) for (start, end), inputs in spans]

    @property
    def biases(self) -> list[Floats]:
        """One array for each layer after the inputs."""
        b = self.w[self.layout.first_weights[-1] :]
        return [b[start:end] for start, end in pairwise(self.layout.first[1:])]

    def part(self, start: int = 0, end: int | None = None) -> Network:
        """The network that takes the values of layer `start` and gives those of layer `end`."""
        last = len(self.sizes) - 1
        start = whole_number(start, "The first layer", 0, last - 1)
        end = whole_number(last if end is None else end, "The last layer", start + 1, last)
        classes = self.classes if end == last else ()
        layout = Layout(self.sizes[start : end + 1], self.layout.functions[start:end], classes)
        weights = [w.ravel() for w in self.weights[start:end]]
        biases = [np.zeros(self.sizes[start]), *self.biases[start:end]]
        return Network(layout, np.concatenate(weights + biases))

    def activations(self, points: ArrayLike) -> list[Floats]:
        """A (neurons, points) array for each layer, from the inputs to the outputs."""
        values = self.values(self._checked(points), sum(self.sizes))
        return [values[start:end] for start, end in pairwise(self.layout.first)]

    def outputs(self, points: ArrayLike) -> Floats:
        """A row for each point and a column for each output."""
        return self.values(self._checked(points), self.sizes[-1]).T

    probabilities = outputs
    """A classifier's outputs are the probability of each class."""

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """Each point's most probable class, or else its outputs: a flat array if there is one."""
        if not self.classes:
            outputs = self.outputs(points)
            return outputs[:, 0] if self.sizes[-1] == 1 else outputs
        classes = np.fromiter(self.classes, object)
        if {type(label) for label in self.classes} in ({int}, {float}, {bool}, {str}):
            classes = np.array(self.classes)
        best: Ints = self.outputs(points).argmax(axis=1)
        return classes[best]

    def backpropagate(self, points: ArrayLike, targets: ArrayLike) -> Pass:
        """Every number that training works out for these examples."""
        x, y = numeric_examples(points, targets, self.sizes[0], self.sizes[-1])
        first, f, w = self.layout.first, self.layout.codes, self.w.copy()
        a, delta = np.zeros((2, first[-1], len(x)))
        a[: self.sizes[0]], gradient = x.T, np.zeros(len(w))
        propagation.forward(first, f, w, a)
        loss = propagation.output_error(a[first[-2] :], y.T.copy(), f[-1], delta[first[-2] :])
        propagation.backward(first, f, w, a, delta, gradient)
        return Pass(a, delta, loss, gradient)

    def values(self, x: Floats, neurons: int, softmax: bool = True) -> Floats:
        """The last few neurons' values, as (neurons, points), for points that are known to fit."""
        layout, values = self.layout, np.empty((neurons, len(x)))
        if x.shape[1] != layout.sizes[0] or not layout.sizes[-1] <= neurons <= layout.first[-1]:
            raise InputError("These points or neurons do not fit the network. Use `activations`.")
        # Read-only arrays are a different type to Numba, and would be compiled for separately.
        propagation.evaluate(layout.first, layout.codes, self.w.copy(), x, values)
        if softmax and layout.classes:
            scores = values[-layout.sizes[-1] :]
            propagation.softmax(scores.copy(), scores)
        return values

    def _checked(self, points: ArrayLike) -> Floats:
        return as_points(points, "points", columns=self.sizes[0])


STARTS = {"scaled": 1.0, "small": 0.1, "large": 5.0, "zero": 0.0}
"""The size of the initial weights, as a multiple of the usual one."""


def random_network(layout: Layout, size: float, rng: np.random.Generator) -> Network:
    """At size 1 signals neither fade nor grow: He's rule for ReLU, and otherwise Glorot's."""
    layers = []
    for (inputs, outputs), function in zip(pairwise(layout.sizes), layout.functions, strict=True):
        limit = size * np.sqrt(6 / (inputs if function == "relu" else inputs + outputs))
        layers.append(rng.uniform(-limit, limit, inputs * outputs))
    return Network(layout, np.concatenate([*layers, np.zeros(sum(layout.sizes))]))
