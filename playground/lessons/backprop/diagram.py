"""The network with every number written on it, as far as the round has got."""

from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.network.round_steps import Change, Check, Delta, Error, Forward, Working
from core.network.rounds import Link, Rule
from core.notation import num, sub, sup
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, GREEN, INK, MARKER, MUTED, PAPER, RED, WASH, tint
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel

KEY = "diagram"
RADIUS, ACROSS, TEXT = 30, 220, 15
BIAS_BELOW, TARGET_BESIDE = 41, RADIUS + 6
LEGEND = (
    Key("Forward", ACCENT, "line"),
    Key("Backward", RED, "dash"),
    Key("Updated", GREEN, "square"),
)


@dataclass(frozen=True)
class Known:
    """What has been worked out by some step of a round."""

    values: list[int]
    error: bool
    deltas: list[int]
    updated: list[Link]


def known_at(step: Working) -> Known:
    rule = step.now.rule
    forwards, backwards = rule.wiring.forwards, rule.wiring.backwards
    match step:
        case Forward(neuron=j):
            return Known(forwards[: forwards.index(j) + 1], False, [], [])
        case Error():
            return Known(forwards, True, [], [])
        case Delta(neuron=j):
            return Known(forwards, True, backwards[: backwards.index(j) + 1], [])
        case Change(link=link):
            return Known(forwards, True, backwards, rule.trained[: rule.trained.index(link) + 1])
        case Check():
            return Known(forwards, True, backwards, rule.trained)
    return Known([], False, [], [])


class Spot(NamedTuple):
    """A number that can be changed: its name, and the setting and the place that hold it."""

    name: str
    setting: str
    place: int


class Diagram:
    """Layers start at x = 0, around y = 0. A unit is about a pixel, and all of it is scaled."""

    def __init__(self, rule: Rule, digits: int) -> None:
        self._wiring = wiring = rule.wiring
        sizes = wiring.layout.sizes
        self._digits, apart = min(digits, 4), 124 if max(sizes) > 2 else 150
        self._top = apart * max(*sizes, 2) / 2
        self._x = ACROSS * np.array(wiring.layer_of, dtype=float)
        self._y = apart * np.concatenate([(n - 1) / 2 - np.arange(n) for n in sizes])
        ends = np.array([(link.source, link.target) for link in wiring.weights])
        self._edge_x, self._edge_y = self._x[ends], self._y[ends]
        # Short of halfway, where the lines cross, the labels are evenly spread.
        leaving = [wiring.layer_of[source] for source in ends[:, 0]]
        along = np.where([min(sizes[layer : layer + 2]) > 1 for layer in leaving], 0.4, 0.5)
        self._label_x = self._edge_x[:, 0] + along * ACROSS
        self._label_y = self._edge_y[:, 0] + along * np.diff(self._edge_y)[:, 0]

    def panel(self, title: str = "") -> Panel:
        x = Axis("", (-RADIUS - 2, self._x[-1] + TARGET_BESIDE + 86))
        y = Axis("", (-self._top - 8, self._top - 8))
        wires = Lines(self._edge_x, self._edge_y, tint(MUTED, 0.5), width=1.5)
        figure = axes(title, x, y, LEGEND if title else (), equal=True)
        return Panel(KEY, figure, under=[wires], description="The network and its numbers")

    def layers(self, step: Working) -> list[Layer]:
        now, wiring, known = step.now, self._wiring, known_at(step)
        shown = [*wiring.layers[0], *known.values]
        active = [step.neuron] if isinstance(step, Forward | Delta) else []
        active = list(wiring.layers[-1]) if isinstance(step, Error) else active
        neurons = np.arange(len(self._x))
        discs = Points(
            self._x,
            self._y,
            (WASH, MARKER),
            group=np.isin(neurons, active),
            size=2 * RADIUS,
            scaled=True,
            outline=MUTED,
            outline_width=1.5,
        )
        targets = {
            j: f"t{sub(k + 1)} = {self._n(now.target(j))}" for k, j in enumerate(wiring.layers[-1])
        }
        layers: list[Layer] = [
            *self._flow(step),
            discs,
            self._beside(dict(enumerate(wiring.names)), -13, MUTED),
            self._beside({j: self._n(now.a[j]) for j in shown}, 6, INK, bold=True),
            self._beside({j: f"z = {self._n(now.z(j))}" for j in known.values}, -41, ACCENT),
            self._beside({j: f"δ = {self._n(now.delta[j])}" for j in known.deltas}, 59, RED),
            self._beside(targets, 0, INK, right=TARGET_BESIDE, align="left"),
            *self._weights(step, known),
        ]
        if known.error:
            error = f"E = {self._n(now.found.loss)}"
            x, y = self._x[-1] + TARGET_BESIDE, -24 * (len(targets) % 2)  # clear of a target
            layers.append(_texts([x], [y], [error], INK, align="left", bold=True))
        return layers

    def _n(self, value: float) -> str:
        """Huge and tiny numbers give up figures, to stay in their place."""
        if abs(value) >= 1e5:
            figure, power = f"{value:.0e}".split("e")
            return f"{num(float(figure))}×10{sup(int(power))}"
        return num(value, self._digits if abs(value) >= 0.001 else 2)

    def _beside(
        self, texts: dict[int, str], down: float, colour: str, right: float = 0, **look: Any
    ) -> Texts:
        at = list(texts)
        if abs(down) > RADIUS:
            look["background"] = tint(PAPER, 0.85)
        return _texts(self._x[at] + right, self._y[at] - down, [*texts.values()], colour, **look)

    def _flow(self, step: Working) -> list[Layer]:
        """Arrows along the weights that this step uses."""
        match step:
            case Forward(neuron=j):
                links, colour = self._wiring.into(j), ACCENT
            case Delta(neuron=j):
                links, colour = self._wiring.out_of(j), RED
            case Change(link=link) if link.source is not None:
                links, colour = [link], GREEN
            case _:
                return []
        back = isinstance(step, Delta)
        ends = np.array([(k.source, k.target) for k in links], int).reshape(-1, 2)
        ends, dash = (ends[:, ::-1], (7, 4)) if back else (ends, ())
        x, y = self._x[ends], self._y[ends]
        return [Lines(x, y, colour, width=3, scaled=True, dash=dash, arrow=True, inset=RADIUS)]

    def _weights(self, step: Working, known: Known) -> list[Layer]:
        """Each weight and bias. Those that have been updated are green."""
        wiring, layers = self._wiring, list[Layer]()
        at = [link.target for link in wiring.biases]
        for links, name, x, y in (
            (wiring.weights, "", self._label_x, self._label_y),
            (wiring.biases, "b", self._x[at], self._y[at] - BIAS_BELOW),
        ):
            is_new = np.array([link in known.updated for link in links])
            for some, network, colour in (
                (~is_new, step.now.before, INK),
                (is_new, step.now.after, GREEN),
            ):
                texts = [
                    f"{name or link.name} = {self._n(network.w[link.place])}"
                    for link in compress(links, some)
                ]
                bold = colour == GREEN
                layers.append(_texts(x[some], y[some], texts, colour, background=WASH, bold=bold))
        return layers

    def spot_at(self, pointer: Pointer, row: int) -> Spot | None:
        """The number under the pointer, while example `row` is on the diagram."""
        wiring = self._wiring
        inputs, outputs = wiring.layers[0], wiring.layers[-1]
        spots = {
            Spot(link.name, "weights", k): (self._label_x[k], self._label_y[k])
            for k, link in enumerate(wiring.weights)
        }
        for k, link in enumerate(wiring.biases):
            place = self._x[link.target], self._y[link.target] - BIAS_BELOW
            spots[Spot(link.name, "biases", k)] = place
        for k in inputs:
            spots[Spot(wiring.names[k], "inputs", row * len(inputs) + k)] = 0, self._y[k]
        for k, j in enumerate(outputs):
            place = self._x[j] + TARGET_BESIDE + 30, self._y[j]
            spots[Spot(f"t{sub(k + 1)}", "targets", row * len(outputs) + k)] = place
        x, y = np.transpose([*spots.values()])
        found = pointer.nearest(x, y, within=36 / pointer.pixel[0])
        return None if found is None else list(spots)[found]


def _texts(x: ArrayLike, y: ArrayLike, texts: list[str], colour: str, **look: Any) -> Texts:
    return Texts(x, y, texts, colour, size=TEXT, scaled=True, **look)
