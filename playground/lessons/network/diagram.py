"""The network as a diagram: each neuron's own map, joined by lines as thick as their weights."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.network import Network
from core.notation import count, num
from playground.charts.figures import Axis, Key, axes
from playground.charts.surfaces import signed_levels
from playground.charts.theme import ACCENT, BLUE, INK, MUTED, ORANGE, SIGNED, WASH, tint
from playground.lessons.network.settings import MOST_LAYERS, MOST_NEURONS
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Raster, Texts
from playground.player.scene import Panel

KEY = "diagram"
MAP_SIDE = 12
EDGE_COLOURS = (tint(ORANGE, 0.75), tint(BLUE, 0.7))
LEGEND = (Key("Positive", BLUE, "line"), Key("Negative", ORANGE, "dash"))
TOP = MOST_NEURONS / 2
"""Neurons are one unit apart around y = 0, and layers one unit apart from x = 0."""


class Diagram:
    """A layer with more neurons than fit, such as a wide table's inputs, shows its first few."""

    def __init__(self, sizes: Sequence[int], inputs: Sequence[str], classes: Sequence[str]) -> None:
        self._sizes, self._inputs, self._classes = sizes, inputs, classes
        self._shown = [min(size, MOST_NEURONS) for size in sizes]
        heights = [(n - 1) / 2 - np.arange(n) for n in self._shown]
        self._neurons = [(layer, i) for layer, n in enumerate(self._shown) for i in range(n)]
        self._x, self._y = np.array([layer for layer, _ in self._neurons]), np.concatenate(heights)
        self._boxes = np.column_stack(
            [self._x - 0.3, self._x + 0.3, self._y - 0.44, self._y + 0.44]
        )
        self._edges = [
            (layer, i, j)
            for layer, (n, m) in enumerate(pairwise(self._shown))
            for i in range(n)
            for j in range(m)
        ]
        self._edge_x = np.array([(layer, layer + 1) for layer, _, _ in self._edges])
        self._edge_y = np.array([(heights[k][i], heights[k + 1][j]) for k, i, j in self._edges])

    def panel(self) -> Panel:
        last, hidden = len(self._sizes) - 1, np.arange(1, len(self._sizes) - 1)
        room = 0.12 + 0.07 * last
        x, y = Axis("", (-room, last + room)), Axis("", (-TOP - 0.75, TOP + 0.75))
        ends = [(0, self._inputs), (last, self._classes)]
        over: list[Layer] = [
            Texts(
                [0, last],
                [-TOP - 0.4] * 2,
                [self._caption(0, "input"), self._caption(last, "output")],
                MUTED,
            ),
            *(self._names(layer, names) for layer, names in ends),
            *_buttons(hidden, TOP + 0.38, -11, "−", "fewer"),
            *_buttons(hidden, TOP + 0.38, 11, "+", "more"),
        ]
        return Panel(
            KEY, axes("Network", x, y, LEGEND), over=over, description="The network's layers"
        )

    def _caption(self, layer: int, noun: str) -> str:
        text = count(self._sizes[layer], noun)
        return (
            text if self._shown[layer] == self._sizes[layer] else f"{self._shown[layer]} of {text}"
        )

    def _names(self, layer: int, names: Sequence[str]) -> Texts:
        here = self._x == layer
        short = [
            name if len(name) <= 11 else name[:10] + "…" for name in names[: self._shown[layer]]
        ]
        return Texts(
            self._x[here], self._y[here], short, INK, size=13, bold=True, background=tint(WASH, 0.8)
        )

    def layers(self, network: Network, lattice: Floats) -> list[Layer]:
        """The weights, and what each neuron makes of the `lattice` of scaled points."""
        shown = pairwise(self._shown)
        weights = np.concatenate(
            [w[:n, :m].ravel() for w, (n, m) in zip(network.weights, shown, strict=True)]
        )
        widths = np.round(0.3 + 4.5 * np.tanh(np.abs(weights) / 3), 1)
        values = neuron_values(network, lattice)
        maps = np.concatenate([v[:n] for v, n in zip(values, self._shown, strict=True)])
        tiles = levels(maps).reshape(-1, MAP_SIDE, MAP_SIDE)
        return [
            Lines(
                self._edge_x,
                self._edge_y,
                EDGE_COLOURS,
                group=weights > 0,
                width=widths,
                dash=((5, 3), ()),
            ),
            Raster(tiles, self._boxes, SIGNED, ramp=True, smooth=True, square=True, border=MUTED),
        ]

    def neuron_at(self, pointer: Pointer) -> tuple[int, int] | None:
        """The layer and the place in it of the neuron under the pointer."""
        found = pointer.nearest(self._x, self._y, within=0.5 / pointer.pixel[1])
        return None if found is None else self._neurons[found]

    def name(self, layer: int, i: int) -> str:
        if layer == 0:
            return f"Input {self._inputs[i]}"
        if layer == len(self._sizes) - 1:
            return f"Output for {self._classes[i]}"
        return f"Neuron {i + 1} of hidden layer {layer}"

    def weight_at(self, pointer: Pointer, network: Network) -> tuple[list[str], Layer] | None:
        """A description of the weight under the pointer, and its line picked out."""
        along = np.clip(pointer.x - self._edge_x[:, 0], 0, 1)
        heights = self._edge_y[:, 0] + along * (self._edge_y[:, 1] - self._edge_y[:, 0])
        if (edge := pointer.nearest(self._edge_x[:, 0] + along, heights, within=7)) is None:
            return None
        layer, i, j = self._edges[edge]
        lines = [
            f"w = {num(network.weights[layer][i, j])}",
            f"From: {self.name(layer, i)}",
            f"To: {self.name(layer + 1, j)}",
        ]
        return lines, Lines(self._edge_x[edge], self._edge_y[edge], INK, width=3, inset=18)


def neuron_values(network: Network, points: Floats) -> list[Floats]:
    """Each layer's values at the points. An output's probability p is shown as 2p − 1."""
    *inner, outputs = network.activations(points)
    return [*inner, 2 * outputs - 1]


def levels(maps: Floats) -> NDArray[np.uint8]:
    """Maps that go beyond ±1, as inputs and ReLUs do, are scaled to fit the ramp."""
    return signed_levels(maps, np.maximum(1, np.abs(maps).max(axis=-1, keepdims=True)))


def resized(hidden: tuple[int, ...], edit: Edit) -> tuple[int, ...]:
    """The hidden layers after one of the + and − buttons."""
    sizes = list(hidden)
    if edit.tool == "deeper":
        return (*sizes, sizes[-1] if sizes else 4)[:MOST_LAYERS]
    if edit.tool == "shallower":
        return tuple(sizes[:-1])
    if edit.index < len(sizes):
        sizes[edit.index] += 1 if edit.tool == "more" else -1
    return tuple(min(size, MOST_NEURONS) for size in sizes if size)


def _buttons(x: Ints, y: float, shift: float, sign: str, tool: str) -> list[Layer]:
    ys = np.full(len(x), y)
    return [
        Texts(
            x,
            ys,
            [sign] * len(x),
            ACCENT,
            size=17,
            bold=True,
            shift=(shift, 0),
            background=WASH,
            handle=tool,
        )
    ]
