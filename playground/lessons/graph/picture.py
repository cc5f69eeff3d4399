"""A graph as layers: its edges and nodes, and beside each node a card for its working."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats
from core.search.graph_text import weighted_edges
from core.search.spaces import Network
from core.search.working import Box
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, RED, tint
from playground.lessons.graph.layout import Places
from playground.lessons.graph.settings import HEIGHT, WIDTH
from playground.lessons.kit.searching import exact
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel

KEY = "graph"
STATES = (PAPER, tint(ORANGE, 0.65), tint(BLUE, 0.3), tint(BLUE, 0.55))
"""Not reached, on the frontier, finished and on the path."""
ENDS = (Key("Start", GREEN, "circle-open"), Key("Goal", RED, "square-open"))
LEGEND = (*ENDS, Key("Frontier", STATES[1]), Key("Finished", STATES[2]), Key("Path", BLUE, "line"))
MOST_CARDS, MOST_VALUES = 26, 4
DIGIT = 0.52
"""A digit's width, as a share of its size."""


class Card(NamedTuple):
    """A rectangle beside a node, by its centre."""

    x: float
    y: float
    width: float
    height: float


class Picture:
    """`needs` gives the characters across and the lines down that each node's working takes."""

    def __init__(
        self, graph: Network, places: Places, needs: Mapping[str, tuple[int, int]] | None = None
    ) -> None:
        self.graph, self.places, self.names = graph, places, list(graph)
        self.points = np.array([places[name] for name in graph]).reshape(-1, 2)
        self.size = float(np.interp(len(graph), (7, 10, 16), (4.4, 3.9, 3.0)))
        self.line = 1.25 * self.size
        self.inside = all(len(name) <= 2 for name in graph)
        """Whether names fit in their circles. If not, each heads its card."""
        self.radius = self.size * (1.1 if self.inside else 0.6)
        self.edges = list(graph.edges)
        self.ends = np.array([self.segment(*edge) for edge in self.edges]).reshape(-1, 2, 2)
        self.weights = [exact(weight) for *_, weight in weighted_edges(graph)]
        self.labels = self._place_weights()
        self.has_working = bool(needs) and len(graph) <= MOST_CARDS
        self.cards = self._place_cards(needs if needs and self.has_working else {})

    def segment(self, tail: str, head: str) -> Floats:
        """An edge's ends. Two arrows between the same nodes each keep to their own side."""
        ends = np.array([self.places[tail], self.places[head]])
        if self.graph.is_directed() and self.graph.has_edge(head, tail):
            across, up = ends[1] - ends[0]
            ends += np.array([up, -across]) * 1.3 / (math.hypot(across, up) or 1)
        return ends

    def strokes(self, pairs: Sequence[tuple[str, str]], colour: str, width: float) -> list[Layer]:
        if not pairs:
            return []
        ends, arrow = np.array([self.segment(*pair) for pair in pairs]), self.graph.is_directed()
        x, y = ends[..., 0], ends[..., 1]
        return [Lines(x, y, colour, width=width, scaled=True, arrow=arrow, inset=self.radius)]

    def route(self, path: Sequence[str]) -> list[Layer]:
        return self.strokes(list(pairwise(path)), BLUE, 1.1)

    def nodes(self, states: Sequence[int] | None = None) -> Points:
        x, y = self.points.T
        size = 2 * self.radius
        return Points(x, y, STATES, group=states, size=size, scaled=True, outline=INK)

    def ring(self, name: str, colour: str, shape: str, radii: float) -> Points:
        (x, y), size = self.places[name], radii * self.radius
        return Points(
            [x], [y], colour, shape=shape, size=size, scaled=True, hollow=True, outline_width=2.5
        )

    def panel(
        self,
        start: str,
        goal: str,
        title: str,
        legend: tuple[Key, ...],
        beneath: Sequence[Layer] = (),
    ) -> Panel:
        under = [*self.strokes(self.edges, MUTED, 0.35), self.nodes()]
        for name, look in ((start, (GREEN, "circle", 2.7)), (goal, (RED, "square", 2.9))):
            under += [self.ring(name, *look)] if name in self.places else []
        under += beneath
        x, y = self.labels.T
        weights = self._texts(x, y, self.weights, INK, background=PAPER)
        heads = [(c.x, c.y + (c.height - self.line) / 2) for c in self.cards.values()]
        x, y = self.points.T if self.inside else np.reshape(heads, (-1, 2)).T
        names = Texts(x, y, self.names, INK, size=self.size * 1.05, scaled=True, bold=True)
        spans = Axis("", (0, WIDTH)), Axis("", (0, HEIGHT))
        return Panel(
            KEY,
            axes(title, *spans, legend, equal=True, zoom=True),
            under=under,
            over=[weights, names],
            description=f"A graph of {len(self.names)} nodes",
        )

    def notes(self, lines: Mapping[str, str], colour: str = INK) -> list[Layer]:
        """One line of text on some of the cards."""
        if not self.has_working or not lines:
            return []
        cards = [self.cards[name] for name in lines]
        x, y = [c.x for c in cards], [c.y - (c.height - self.line) / 2 for c in cards]
        return [self._texts(x, y, list(lines.values()), colour)]

    def empty_boxes(self) -> list[Layer]:
        """Order and final value side by side, above a strip for the working values."""
        if not self.has_working:
            return []
        x, y, width, height = np.array(list(self.cards.values())).T[..., None]
        left, bottom = x - width / 2, y - height / 2
        across, up = np.array([[0, 1, 1, 0], [0, 0, 2, 2]])
        frames = Lines(left + width * across, bottom + self.line * up, MUTED, width=1, fill=PAPER)
        across, up = np.array([[0, 1, 0.4, 0.4], [1, 1, 1, 2]])
        return [frames, Lines(left + width * across, bottom + self.line * up, MUTED, width=1)]

    def filled(self, boxes: Mapping[str, Box]) -> list[Layer]:
        if not self.has_working:
            return []
        groups: list[list[tuple[float, float, str]]] = [[], [], [], []]
        order, final, current, replaced = groups
        for name, box in boxes.items():
            card = self.cards[name]
            left, y = card.x - card.width / 2, card.y - (card.height - self.line) / 2
            if box.final is not None:
                order.append((left + 0.2 * card.width, y + self.line, str(box.order)))
                final.append((left + 0.7 * card.width, y + self.line, exact(box.final)))
            texts = [exact(value) for value in box.working[-MOST_VALUES:]]
            for i, text in enumerate(texts, 1):
                room = (len(text) + 1) * DIGIT * self.size
                (current if i == len(texts) else replaced).append((left + room / 2, y, text))
                left += room
        looks = (MUTED, False, False), (BLUE, True, False), (INK, False, False), (RED, False, True)
        layers: list[Layer] = []
        for marks, (colour, bold, struck) in zip(groups, looks, strict=True):
            if marks:
                xs, ys, labels = zip(*marks, strict=True)
                layers.append(self._texts(xs, ys, labels, colour, bold=bold, struck=struck))
        return layers

    def _texts(self, *marks: Any, **look: Any) -> Texts:
        return Texts(*marks, size=self.size, scaled=True, **look)

    def _along(self, shares: Floats) -> Floats:
        """For each edge, the points at these shares of the way along it."""
        tails, heads = self.ends[:, :1], self.ends[:, 1:]
        return tails + (heads - tails) * shares[:, None]

    def _place_weights(self) -> Floats:
        """At the middle of each edge, unless a node or another weight is there already."""
        taken = self.points
        for edge, options in zip(
            self.edges, self._along(np.array([0.5, 0.38, 0.62, 0.28])), strict=True
        ):
            options = options[int(self.graph.is_directed() and edge[::-1] in self.graph.edges) :]
            gaps = np.linalg.norm(options[:, None] - taken, axis=2).min(axis=1)
            taken = np.vstack([taken, options[np.minimum(gaps, 1.6 * self.size).argmax()]])
        return taken[len(self.points) :]

    def _place_cards(self, needs: Mapping[str, tuple[int, int]]) -> dict[str, Card]:
        """Put each card on the side of its node where it covers least."""
        line_points = self._along(np.linspace(0.05, 0.95, 14)).reshape(-1, 2)
        fixed = np.vstack([
            np.c_[points, np.tile(room, (len(points), 1))]
            for points, room in (
                (self.points, [2.8 * self.radius] * 2),
                (self.labels, [2 * self.size, 1.3 * self.size]),
                (line_points, [1.6, 1.6]),
            )
        ])  # fmt: skip
        angles = np.linspace(0, 2 * np.pi, 16, endpoint=False) + np.pi / 2
        sides = np.clip(1.5 * np.c_[np.cos(angles), np.sin(angles)], -1, 1)
        gaps = 1.6 * self.radius * np.c_[np.cos(angles), np.sin(angles)]
        things = np.vstack([np.zeros((len(self.names), 4)), fixed])  # x, y, width and height
        xs, ys, middle = things[:, 0], things[:, 1], np.array([WIDTH, HEIGHT]) / 2
        # The second time round, each card knows where all the others are.
        for i, name in [*enumerate(self.names)] * 2:
            letters, lines = needs.get(name, (0, 0))
            letters = max(letters, 0 if self.inside else len(name))
            size = np.array([letters * DIGIT * self.size, (lines + (not self.inside)) * self.line])
            options = self.places[name] + sides * size / 2 + gaps
            things[i], (x, y), around = 0, self.places[name], 2 * size + 4 * self.radius
            others = things[(abs(xs - x) < around[0]) & (abs(ys - y) < around[1])]
            reach = (others[:, 2:] + size) / 2 - np.abs(options[:, None] - others[:, :2])
            covered = np.clip(reach, 0, np.minimum(others[:, 2:], size)).prod(axis=2).sum(axis=1)
            outside = np.maximum(np.abs(options - middle) + size / 2 - middle, 0).sum(axis=1)
            cost = covered + 100 * outside + 0.1 * np.abs(sides).sum(axis=1)
            things[i] = *options[cost.argmin()], *size
        return {name: Card(*things[i].tolist()) for i, name in enumerate(self.names)}


def room_for(box: Box) -> tuple[int, int]:
    """The characters across and the lines down that a box will come to need."""
    lengths = [len(exact(value)) for value in box.working[-MOST_VALUES:]]
    return max(7, sum(lengths) + len(lengths), math.ceil(1.7 * max(lengths, default=0)) + 1), 2
