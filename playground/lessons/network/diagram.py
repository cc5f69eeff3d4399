"""The network as a diagram: each neuron's own map, joined by lines as thick as their weights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats
from core.network import Layout, Network
from core.notation import count, num
from playground.charts.figures import Axis, Key, axes
from playground.charts.surfaces import signed_levels
from playground.charts.theme import (
    ACCENT,
    BLUE,
    CLEAR,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    SIGNED,
    WASH,
    tint,
)
from playground.lessons.network.settings import MOST_LAYERS, MOST_NEURONS
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Raster, Texts
from playground.player.scene import Panel, Tip

KEY = "diagram"
MAP_SIDE = 12
MOST_DRAWN = 8
MOST_MAGNIFIED = 1.7
"""How much larger the neurons of a small network are drawn."""
RESIZERS = ("more", "fewer", "deeper", "remove")
EDGE_COLOURS = (tint(ORANGE, 0.75), tint(BLUE, 0.7))
LEGEND = (
    Key("Positive", BLUE, "line"),
    Key("Negative", ORANGE, "dash"),
    Key("Bias", MUTED, "square"),
)
_WIDTHS = np.round(0.3 + 4.5 * np.tanh(np.arange(100) / 30), 1)
"""A line's width for each tenth of a weight's size."""
TOP = MOST_DRAWN / 2
"""Neurons are a unit or more apart around y = 0, and layers one unit apart from x = 0."""
BOTTOM = -TOP - 0.85


class Diagram:
    """A layer with more neurons than fit, such as a wide table's inputs, shows its first few."""

    def __init__(self, layout: Layout, inputs: Sequence[str], outputs: Sequence[str]) -> None:
        self._layout, self._sizes = layout, layout.sizes
        self._inputs, self._outputs = inputs, outputs
        self._shown = [min(size, MOST_DRAWN) for size in layout.sizes]
        widest = MOST_MAGNIFIED if len(layout.sizes) <= 3 else 1
        self._gap = gap = min(widest, MOST_DRAWN / max(self._shown))
        heights = [gap * ((n - 1) / 2 - np.arange(n)) for n in self._shown]
        self.neurons = [(layer, i) for layer, n in enumerate(self._shown) for i in range(n)]
        self._rows = np.array([layout.first[layer] + i for layer, i in self.neurons])
        self._x, self._y = np.array([layer for layer, _ in self.neurons]), np.concatenate(heights)
        self._boxes = np.column_stack(
            [self._x - 0.3, self._x + 0.3, self._y - 0.44 * gap, self._y + 0.44 * gap]
        )
        self._edges = [
            (layer, i, j)
            for layer, (n, m) in enumerate(pairwise(self._shown))
            for i in range(n)
            for j in range(m)
        ]
        self._places = np.array([layout.weight(*edge) for edge in self._edges])
        self._edge_x = np.array([(layer, layer + 1) for layer, _, _ in self._edges])
        self._edge_y = np.array([(heights[k][i], heights[k + 1][j]) for k, i, j in self._edges])

    def panel(self, enlarged: tuple[int, int] | None) -> Panel:
        last, hidden = len(self._sizes) - 1, np.arange(1, len(self._sizes) - 1)
        longest = max(map(len, [*self._inputs[:MOST_DRAWN], *self._outputs]))
        room = 0.12 + (0.11 if longest > 5 else 0.07) * last
        x, y = Axis("", (-room, last + room)), Axis("", (BOTTOM - 0.35, TOP + 0.75))
        captions = [self._caption(layer) for layer in range(last + 1)]
        biased, below = slice(self._shown[0], None), -self._gap * np.array(self._shown) / 2 - 0.3
        over: list[Layer] = [
            Texts(np.arange(last + 1), below, captions, MUTED, size=13, background=PAPER),
            self._names(0, self._inputs),
            self._names(last, self._outputs),
            _buttons(hidden, TOP + 0.38, -11, "−", "fewer"),
            _buttons(hidden, TOP + 0.38, 11, "+", "more"),
            _buttons(hidden, BOTTOM, 0, "×", "remove"),
        ]
        if len(hidden) < MOST_LAYERS:
            over += [
                Texts([last], [BOTTOM], ["+ Layer"], ACCENT, bold=True, background=WASH),
                Points([last], [BOTTOM], CLEAR, size=56, handle="deeper"),
            ]
        if enlarged:
            at = [self.neurons.index(enlarged)]
            look: dict[str, Any] = {"size": 42 * self._gap, "hollow": True, "outline_width": 3}
            over.append(Points(self._x[at], self._y[at], INK, shape="square", **look))
        over.append(
            Points(
                self._x[biased],
                self._y[biased] - 0.42 * self._gap,
                MUTED,
                shape="square",
                size=6,
                outline=PAPER,
                handle="bias",
            )
        )
        return Panel(
            KEY, axes("Network", x, y, LEGEND), over=over, description="The network's layers"
        )

    def _caption(self, layer: int) -> str:
        size, shown = self._sizes[layer], self._shown[layer]
        if shown < size:
            return f"{shown} of {size}"
        nouns = {0: "input", len(self._sizes) - 1: "output"}
        return count(size, nouns[layer]) if layer in nouns and len(self._sizes) < 7 else ""

    def _names(self, layer: int, names: Sequence[str]) -> Texts:
        here = self._x == layer
        short = [
            name if len(name) <= 11 else name[:10] + "…" for name in names[: self._shown[layer]]
        ]
        return Texts(
            self._x[here], self._y[here], short, INK, size=13, bold=True, background=tint(WASH, 0.8)
        )

    def layers(self, network: Network, values: Floats) -> list[Layer]:
        """The weights, and the `values` of every neuron on a small lattice."""
        weights = network.w[self._places]
        widths = _WIDTHS.take((np.abs(weights) * 10).astype(int), mode="clip")
        tiles = levels(values.take(self._rows, axis=0)).reshape(-1, MAP_SIDE, MAP_SIDE)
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
        found = pointer.nearest(self._x, self._y, within=0.5 * self._gap / pointer.pixel[1])
        return None if found is None else self.neurons[found]

    def name(self, layer: int, i: int) -> str:
        if layer == 0:
            return f"Input {self._inputs[i]}"
        if layer == len(self._sizes) - 1:
            return f"Output for {self._outputs[i]}"
        return f"Neuron {i + 1} of hidden layer {layer}"

    def bias_place(self, marker: int) -> int | None:
        biased = self.neurons[self._shown[0] :]
        return self._layout.bias(*biased[marker]) if 0 <= marker < len(biased) else None

    def weight_place(self, pointer: Pointer) -> int | None:
        edge = self._edge_at(pointer)
        return None if edge is None else int(self._places[edge])

    def weight_tip(self, pointer: Pointer, network: Network) -> Tip | None:
        """A description of the weight under the pointer, and its line picked out."""
        if (edge := self._edge_at(pointer)) is None:
            return None
        layer, i, j = self._edges[edge]
        lines = [
            f"w = {num(network.weights[layer][i, j])}",
            f"From: {self.name(layer, i)}",
            f"To: {self.name(layer + 1, j)}",
            "Click to change it.",
        ]
        line = Lines(self._edge_x[edge], self._edge_y[edge], INK, width=3, inset=18 * self._gap)
        return Tip(lines, {KEY: [line]})

    def _edge_at(self, pointer: Pointer) -> int | None:
        along = np.clip(pointer.x - self._edge_x[:, 0], 0, 1)
        heights = self._edge_y[:, 0] + along * (self._edge_y[:, 1] - self._edge_y[:, 0])
        return pointer.nearest(self._edge_x[:, 0] + along, heights, within=7)


def levels(maps: Floats) -> NDArray[np.uint8]:
    """Maps that go beyond ±1, as inputs and ReLUs do, are scaled to fit the ramp."""
    return signed_levels(maps, np.maximum(1, np.abs(maps).max(axis=-1, keepdims=True)))


def resized(hidden: tuple[int, ...], edit: Edit) -> tuple[int, ...]:
    """The hidden layers after one of the RESIZERS."""
    sizes = list(hidden)
    if edit.tool == "deeper":
        return (*sizes, sizes[-1] if sizes else 4)[:MOST_LAYERS]
    if 0 <= edit.index < len(sizes):
        sizes[edit.index] += {"more": 1, "fewer": -1}.get(edit.tool, -sizes[edit.index])
    return tuple(min(size, MOST_NEURONS) for size in sizes if size)


def _buttons(x: ArrayLike, y: float, shift: float, sign: str, tool: str) -> Texts:
    return Texts(
        x,
        np.full(np.size(x), y),
        [sign] * np.size(x),
        ACCENT,
        size=17,
        bold=True,
        shift=(shift, 0),
        background=WASH,
        handle=tool,
    )
