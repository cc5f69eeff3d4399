"""A small machine beside the histogram of its states and their exact probabilities."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.boltzmann import Machine, Samples, SampleStep, Toss, machine
from core.notation import num, sub
from core.run import Run
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import ACCENT, BLUE, INK, MUTED, ORANGE, PAPER, WALL, tint
from playground.lessons.boltzmann.settings import PAIRS, WEIGHT, Settings
from playground.lessons.kit.dials import dials, links, turned
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Board, Changes, Frame, Panel, Scene, Table, Tip

UNITS, HISTOGRAM, PROGRESS = "units", "histogram", "progress"
BARS = (tint(BLUE, 0.5), ORANGE)
LEGEND = (
    Key("Sampled", BARS[0], "square"),
    Key("State now", BARS[1], "square"),
    Key("Exact", INK, "diamond"),
)
MARKS = 150
"""How many steps the progress curve is worked out at."""


def _pairs(units: int) -> list[tuple[int, int]]:
    return [(i, j) for i, j in PAIRS if j < units]


def machine_of(settings: Settings) -> Machine:
    weights = np.zeros((settings.units, settings.units))
    for (i, j), weight in zip(_pairs(settings.units), settings.weights, strict=False):
        weights[i, j] = weights[j, i] = weight
    return machine(weights, settings.biases[: settings.units])


def options_of(settings: Settings) -> dict[str, Any]:
    names = ["temperature", "steps", "seed"] + ["cool_to"] * (settings.method == "anneal")
    return {name: getattr(settings, name) for name in names}


class SamplingScene(Scene):
    speeds = (0.5, 1, 2, 5, 10, 30, 100, 1000, 10_000)
    caption = "Press or drag a weight or a bias to set it. Filled units are on."

    def __init__(self, run: Run[Samples], settings: Settings) -> None:
        self.runs, self._samples, self._settings = [run], run.result, settings
        self._machine, n = run.result.machine, settings.units
        self.speed = 100 if settings.steps >= 1000 else 5
        angles = np.pi / 2 + np.pi / n - 2 * np.pi * np.arange(n) / n
        self._places = np.column_stack([np.cos(angles), np.sin(angles)])
        self._across = (-0.6, 2**n - 0.4)

    @cached_property
    def _top(self) -> float:
        """A share that leaves room above the finished histogram."""
        if self._samples.cooled:
            return 1.0
        tallest = max(self._samples.shares().max(), self._exact(self._settings.steps).max())
        return min(1.0, 1.3 * float(tallest))

    @cached_property
    def _progress(self) -> tuple[Ints, Floats]:
        """The energy while cooling, or else how far the histogram is from exact."""
        samples, steps = self._samples, self._settings.steps
        if samples.cooled:
            marks = np.unique(np.linspace(0, steps, 3 * MARKS).round().astype(int))
            return marks, self._machine.energies[samples.states[marks]]
        marks = np.unique(np.geomspace(1, steps, MARKS).round().astype(int))
        return marks, np.array([samples.distance(t) for t in marks.tolist()])

    def board(self) -> Board:
        samples, steps = self._samples, self._settings.steps
        names = tuple(map(self._machine.name, range(len(self._machine.states))))
        x = Axis("State", self._across, ticks=names, grid=False)
        title = "Time in each state" + ", over the latest steps" * samples.cooled
        histogram = axes(title, x, Axis("Share", (0, self._top * 1.05)), LEGEND)
        if samples.cooled:
            progress = axes(
                "", Axis("Step", (0, steps * 1.01)), Axis("Energy", span_of(self._machine.energies))
            )
        else:
            along = Axis("Step", (0, float(np.log10(steps)) + 0.03), log=True)
            progress = axes(
                "How far the bars are from exact", along, Axis("Out of place", (-0.03, 1.03))
            )
        across, up = (Axis("", (v.min() - 0.48, v.max() + 0.48)) for v in self._places.T)
        units = axes("The machine", across, up, equal=True)
        panels = [
            Panel(UNITS, units, under=self._links(), over=self._dials(), description="The units"),
            Panel(HISTOGRAM, histogram, description="Each state's share, sampled and exact"),
            Panel(PROGRESS, progress, description="Progress by step"),
        ]
        areas = ["units histogram", "units progress"]
        return Board(panels, areas=areas, columns=(1, 1.9), rows=(1.55, 1))

    def _links(self) -> list[Layer]:
        ends = self._places[_pairs(self._settings.units), :]
        return [links(ends[..., 0], ends[..., 1], self._settings.weights[: len(ends)])]

    def _dials(self) -> list[Layer]:
        n = self._settings.units
        i, j = np.transpose(_pairs(n))
        # A square's diagonals cross in the middle, so their labels go off centre.
        along = np.where((n == 4) & (j - i == 2), 0.3, 0.5)[:, None]
        middles = self._places[i] * (1 - along) + self._places[j] * along
        x, y = self._places.T
        outside = y + np.where(y >= -0.01, 0.36, -0.36)
        return [
            dials(
                middles[:, 0],
                middles[:, 1],
                [num(w) for w in self._settings.weights[: len(i)]],
                "weight",
            ),
            dials(x, outside, [f"b = {num(b)}" for b in self._machine.biases], "bias"),
        ]

    def _exact(self, t: int) -> Floats:
        return self._machine.distribution(self._samples.temperature(t))

    def frame(self, t: int) -> Frame:
        step = self.runs[0].at(t)
        assert isinstance(step, SampleStep)
        on, (x, y) = self._machine.states[step.state], self._places.T
        units: list[Layer] = [
            Points(x, y, (PAPER, WALL), group=on, size=44, outline=MUTED, outline_width=2),
            Texts(x, y, [f"s{sub(i + 1)}={s}" for i, s in enumerate(on)], (INK, PAPER), group=on),
        ]
        if isinstance(step, Toss):
            at = [step.unit]
            units.append(Points(x[at], y[at], ORANGE, size=52, hollow=True, outline_width=3))
        shares, states = self._samples.shares(t), np.arange(len(self._machine.states))
        corners = (
            states[:, None] + np.array([-0.38, 0.38, 0.38, -0.38]),
            np.outer(shares, [0, 0, 1, 1]),
        )
        histogram: list[Layer] = [
            Lines(*corners, BARS, group=states == step.state, fill=BARS, width=0),
            Points(states, self._exact(t), INK, shape="diamond"),
        ]
        marks, values = self._progress
        progress: list[Layer] = [Lines(marks[marks <= t], values[marks <= t], ACCENT)]
        status = f"At T = {num(step.temperature, 3)}, {self._samples.misplaced(t)}."
        layers = {UNITS: units, HISTOGRAM: histogram, PROGRESS: progress}
        # The first few steps make bars that are taller than any that come later.
        tallest = 1.0 if shares.max() > 1.05 * self._top else self._top
        ranges = {HISTOGRAM: (self._across, (0.0, 1.05 * tallest))}
        return Frame(layers, ranges=ranges, status=status)

    def tables(self) -> Sequence[Table]:
        machine, shares = self._machine, self._samples.shares()
        values = np.c_[machine.energies, self._exact(self._settings.steps), shares]
        rows = [[machine.name(s), *(num(v, 6) for v in row)] for s, row in enumerate(values)]
        return [Table("states", "States at the end", ["State", "Energy", "Exact", "Sampled"], rows)]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == UNITS:
            unit = pointer.nearest(self._places[:, 0], self._places[:, 1], within=24)
            return None if unit is None else self._unit_tip(unit, pointer.step)
        if pointer.panel == PROGRESS:
            t = min(max(round(pointer.x), 0), pointer.step, self._settings.steps)
            energy = self._machine.energies[self._samples.states[t]]
            about = f"T = {num(self._samples.temperature(t), 3)}, E = {num(energy)}"
            return Tip([f"Step {t:,}", about, f"Out of place: {num(self._samples.distance(t), 2)}"])
        state = min(max(round(pointer.x), 0), len(self._machine.states) - 1)
        return Tip(
            [
                f"{self._machine.name(state)}: E = {num(self._machine.energies[state])}",
                f"Exact: {num(self._exact(pointer.step)[state], 6)}",
                f"Sampled: {num(self._samples.shares(pointer.step)[state])}",
            ]
        )

    def _unit_tip(self, unit: int, t: int) -> Tip:
        state = int(self._samples.states[min(t, self._settings.steps)])
        bit = 1 << (self._settings.units - 1 - unit)
        off, on = self._machine.energies[[state & ~bit, state | bit]]
        return Tip(
            [f"Unit {unit + 1}", f"With it off, E = {num(off)}", f"With it on, E = {num(on)}"]
        )

    def edit(self, edit: Edit) -> Changes:
        key = {"weight": "weights", "bias": "biases"}.get(edit.tool)
        values = list(getattr(self._settings, key)) if key else []
        if key is None or not 0 <= edit.index < len(values):
            return {}
        values[edit.index] = turned(values[edit.index], edit, f"The {edit.tool}", WEIGHT)
        return {key: tuple(values)}

    def script(self, t: int) -> str:
        options = ", ".join(f"{key}={value!r}" for key, value in options_of(self._settings).items())
        return (
            "from core.boltzmann import machine, sample\n\n"
            f"weights = {self._machine.weights.tolist()}\n"
            f"biases = {self._machine.biases.tolist()}\n"
            f"run = sample(machine(weights, biases), {options})"
        )
