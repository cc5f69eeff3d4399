"""One round of backpropagation on one example, with every number and its name."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.network.examples import Examples
from core.network.model import Layout, Network, Pass
from core.network.propagation import slope
from core.notation import sub

NUDGE = 0.0001


class Link(NamedTuple):
    """A weight from neuron `source` to neuron `target`. A bias has no source."""

    name: str
    place: int
    source: int | None
    target: int


@dataclass(frozen=True, eq=False)
class Wiring:
    """Neurons are x₁, h₁, o₁ and so on. Weights are numbered by the neuron that they enter."""

    layout: Layout

    @cached_property
    def layers(self) -> list[range]:
        first = self.layout.first.tolist()
        return list(map(range, first[:-1], first[1:]))

    @cached_property
    def layer_of(self) -> list[int]:
        return [layer for layer, neurons in enumerate(self.layers) for _ in neurons]

    @cached_property
    def names(self) -> list[str]:
        inputs, *hidden, outputs = self.layout.sizes
        counts = {"x": inputs, "h": sum(hidden), "o": outputs}
        return [letter + sub(i + 1) for letter, number in counts.items() for i in range(number)]

    @cached_property
    def weights(self) -> list[Link]:
        ends = [
            (self.layout.weight(layer, i, j), source, target)
            for layer, before in enumerate(self.layers[:-1])
            for j, target in enumerate(self.layers[layer + 1])
            for i, source in enumerate(before)
        ]
        return [Link(f"w{sub(k + 1)}", *end) for k, end in enumerate(ends)]

    @cached_property
    def biases(self) -> list[Link]:
        neurons = range(self.layout.sizes[0], len(self.names))
        return [Link(f"b({self.names[j]})", self.layout.bias(0, j), None, j) for j in neurons]

    def into(self, neuron: int) -> list[Link]:
        return [link for link in self.weights if link.target == neuron]

    def out_of(self, neuron: int) -> list[Link]:
        return [link for link in self.weights if link.source == neuron]

    def function(self, neuron: int) -> str:
        return self.layout.functions[self.layer_of[neuron] - 1]

    @cached_property
    def forwards(self) -> list[int]:
        return [j for layer in self.layers[1:] for j in layer]

    @cached_property
    def backwards(self) -> list[int]:
        return [j for layer in self.layers[:0:-1] for j in layer]


@dataclass(frozen=True, eq=False)
class Rule:
    """How to learn. With `detailed` off, a whole round is one step."""

    wiring: Wiring
    examples: Examples
    rate: float
    train_biases: bool
    goal: float
    rounds: int
    detailed: bool

    @cached_property
    def trained(self) -> list[Link]:
        """What is updated, in the order shown: from the outputs back."""
        links = self.wiring.weights + self.wiring.biases * self.train_biases
        return sorted(links, key=lambda link: -self.wiring.layer_of[link.target])


def total_error(network: Network, examples: Examples) -> float:
    """E = Σe²/2, over every output of every example."""
    errors = network.values(examples.x, network.sizes[-1]).T - examples.y
    return float(np.vdot(errors, errors) / 2)


@dataclass(frozen=True, eq=False)
class Round:
    """The `number`-th round: `before` meets one example and becomes `after`."""

    number: int
    rule: Rule
    before: Network
    found: Pass
    after: Network

    @property
    def row(self) -> int:
        return (self.number - 1) % len(self.rule.examples.x)

    @property
    def a(self) -> Floats:
        return self.found.a[:, 0]

    @property
    def delta(self) -> Floats:
        return self.found.delta[:, 0]

    def target(self, neuron: int) -> float:
        return float(self.rule.examples.y[self.row, neuron - len(self.a)])

    def bias(self, neuron: int) -> float:
        return float(self.before.w[self.before.layout.bias(0, neuron)])

    def signal(self, link: Link) -> float:
        """The value that a weight multiplies. For a bias it is 1."""
        return 1.0 if link.source is None else float(self.a[link.source])

    def z(self, neuron: int) -> float:
        links = self.rule.wiring.into(neuron)
        return self.bias(neuron) + sum(
            float(self.before.w[k.place]) * self.signal(k) for k in links
        )

    def slope(self, neuron: int) -> float:
        return slope(self.a[neuron], self.before.layout.codes[self.rule.wiring.layer_of[neuron]])

    def blame(self, neuron: int, network: Network | None = None) -> float:
        """∂E/∂a, which times the slope is δ. Only a mistake would use another `network`."""
        w, links = (network or self.before).w, self.rule.wiring.out_of(neuron)
        if not links:
            return float(self.a[neuron] - self.target(neuron))
        return float(sum(w[link.place] * self.delta[link.target] for link in links))

    def numerical(self, link: Link) -> float:
        """The gradient with no calculus: nudge the weight each way, and see how E changes."""
        x, y = self.rule.examples
        example, nudge = Examples(x[[self.row]], y[[self.row]]), np.zeros(len(self.before.w))
        nudge[link.place] = NUDGE
        up, down = (Network(self.before.layout, self.before.w + h) for h in (nudge, -nudge))
        return (total_error(up, example) - total_error(down, example)) / (2 * NUDGE)


def work_out(number: int, network: Network, rule: Rule) -> Round:
    """Every gradient comes from the old weights, and then all the weights move together."""
    x, y = rule.examples
    row = (number - 1) % len(x)
    found = network.backpropagate(x[[row]], y[[row]])
    moves = rule.rate * found.gradient
    if not rule.train_biases:
        moves[network.layout.first_weights[-1] :] = 0
    return Round(number, rule, network, found, Network(network.layout, network.w - moves))
