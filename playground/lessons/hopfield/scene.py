"""Recall: the stored patterns, the cue, the units as they settle, the weights and the energy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools
from core.hopfield import Recalled, RecallStep, Visit, damage
from core.hopfield.steps import MOST_WRITTEN
from core.notation import count, num
from core.run import Run
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.surfaces import signed_levels
from playground.charts.theme import ACCENT, BLUE, INK, MUTED, ORANGE, PAPER, RED, SIGNED
from playground.lessons.hopfield.settings import Settings
from playground.lessons.kit import gallery
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.gallery import PAD, STORED, Gallery, Picture
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Raster, Texts
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Tip

STATE, WEIGHTS, ENERGY = "state", "weights", "energy"


def cue_of(settings: Settings) -> Picture:
    """The drawing, damaged."""
    clean = gallery.fitted(settings.drawing, (settings.rows, settings.columns))
    flipped = damage(clean, settings.damage / 100, settings.seed) > 0
    return flipped.astype(np.uint8).reshape(clean.shape)


class DrawingScene(Scene):
    """The pad alone, for when nothing is stored."""

    tools, actions = gallery.TOOLS, gallery.ACTIONS

    def __init__(self, settings: Settings) -> None:
        self._settings, self._cue = settings, cue_of(settings)
        self._gallery = Gallery(settings.patterns, self._cue)
        self._shape = self._gallery.shape

    def board(self) -> Board:
        return Board(self._drawing_panels(), areas=[STORED, PAD], rows=(1, 2.3))

    def _drawing_panels(self) -> list[Panel]:
        damaged = self._cue != gallery.fitted(self._settings.drawing, self._shape)
        rows, columns = np.nonzero(damaged)
        marks = Points(columns, rows, RED, shape="x", size=10)
        return [
            self._gallery.pad_panel("The cue: draw here", [marks], Key("Damaged", RED, "x")),
            self._gallery.stored_panel("Stored patterns: press one to use it as the cue"),
        ]

    def edit(self, edit: Edit) -> Changes:
        """Drawing makes the damage part of the picture, so that the pad shows what was drawn."""
        changes = dict(self._gallery.edit(edit))
        if edit.tool in ("draw", "clear", "store"):
            return {"drawing": Cells.of(self._cue), "damage": 0} | changes
        return changes


class RecallScene(DrawingScene):
    speeds = (0.5, 1, 2, 5, 10, 30, 100)

    def __init__(self, run: Run[Recalled], settings: Settings) -> None:
        super().__init__(settings)
        self.runs, self._memory, self._energies = [run], run.result.memory, run.result.energies()
        self.speed = 30 if len(self._energies) > 60 else 2

    def board(self) -> Board:
        one_by_one = self._settings.updates == "async"
        key = Key("Being updated" if one_by_one else "Just flipped", ORANGE, "square-open")
        state = gallery.grid_figure("The units", self._shape, (key,))
        x = Axis("Step", span_of([0, max(len(self._energies) - 1, 4)], 0.03))
        y = Axis("E", span_of([self._energies.min() - 1, self._energies.max() + 1]))
        energy = axes("Energy", x, y)
        panels = [
            Panel(STATE, state, description="Which units are on now"),
            *self._drawing_panels(),
            self._weights_panel(),
            Panel(ENERGY, energy, description="The energy at each step"),
        ]
        areas = ["stored stored stored stored", "pad state weights energy"]
        return Board(panels, areas=areas, columns=(1, 1, 1.15, 1.2), rows=(1, 2.3))

    def _weights_panel(self) -> Panel:
        weights = self._memory.weights.astype(float)
        span = (0.5, len(weights) + 0.5)
        paler = 2 if len(weights) <= MOST_WRITTEN else 1  # so that the numbers can be read
        levels = signed_levels(weights, paler * max(np.abs(weights).max(), 1))
        legend = (Key("Positive", BLUE, "square"), Key("Negative", ORANGE, "square"))
        ticks: tuple[str, ...] = ()
        numbers: list[Layer] = []
        if len(weights) <= MOST_WRITTEN:
            ticks = ("", *(str(i + 1) for i in range(len(weights))))
            rows, columns = np.indices(weights.shape).reshape(2, -1) + 1
            size = min(0.6, len(weights) / 10)
            numbers = [Texts(columns, rows, [*map(num, weights.flat)], INK, size=size, scaled=True)]
        x = Axis("Unit j", span, ticks=ticks, grid=False)
        y = Axis("Unit i", span[::-1], ticks=ticks, grid=False)
        return Panel(
            WEIGHTS,
            axes("Weights", x, y, legend, equal=True),
            under=[Raster(levels, (*span, *span), SIGNED, ramp=True, border=MUTED)],
            over=numbers,
            description="The weight between each pair of units",
        )

    def frame(self, t: int) -> Frame:
        step, energies = self._step(t), self._energies[: t + 1]
        row: list[Layer] = []
        if isinstance(step, Visit):
            changing = np.array([step.unit])
            across = 0.5 + len(step.state) * np.array([0, 1, 1, 0, 0])
            row = [Lines(across, step.unit + np.array([0.5, 0.5, 1.5, 1.5, 0.5]), INK, width=1.5)]
        else:
            changing = np.flatnonzero(step.state != self._step(max(t - 1, 0)).state)
        apart = self._memory.differences(step.state)
        layers: dict[str, list[Layer]] = {
            STATE: [gallery.grid(step.state, self._shape), self._outline(changing)],
            WEIGHTS: row,
            ENERGY: [
                Lines(np.arange(len(energies)), energies, ACCENT, width=2.5),
                Points([len(energies) - 1], [energies[-1]], ACCENT),
            ],
        }
        if len(step.state) <= MOST_WRITTEN:
            layers[STATE].append(self._signs(step.state > 0))
        nearest = f"pattern {apart.argmin() + 1}, with {count(apart.min(), 'unit')} different"
        return Frame(layers, status=f"The nearest stored pattern is {nearest}.")

    def _signs(self, on: Bools) -> Layer:
        y, x = np.divmod(np.arange(len(on)), self._shape[1])
        labels = ["+1" if unit else "−1" for unit in on]
        size = min(0.6, max(self._shape) / 10)
        return Texts(x, y, labels, (INK, PAPER), group=on, size=size, scaled=True)

    def _outline(self, units: ArrayLike) -> Layer:
        y, x = np.divmod(np.asarray(units)[:, None], self._shape[1])
        across, down = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) * 0.45
        return Lines(x + across, y + down, ORANGE, width=3)

    def _step(self, t: int) -> RecallStep:
        step = self.runs[0].at(t)
        assert isinstance(step, RecallStep)
        return step

    def hover(self, pointer: Pointer) -> Tip | None:
        memory, state = self._memory, self._step(pointer.step).state
        if pointer.panel == WEIGHTS:
            i, j = np.clip([round(pointer.y), round(pointer.x)], 1, len(state)) - 1
            text = f"Units {i + 1} and {j + 1}: w = {num(memory.weights[i, j])}"
            return Tip([text], {STATE: [self._outline([i, j])]})
        if pointer.panel == ENERGY:
            t = min(max(round(pointer.x), 0), pointer.step, len(self._energies) - 1)
            return Tip([f"E at step {t:,}: {num(self._energies[t])}"])
        if pointer.panel == STATE:
            cell = Cells.of(self._cue).cell_at(pointer.x, pointer.y)
            i = np.ravel_multi_index(cell, self._shape)
            values = f"s = {num(state[i])}, h = {num(memory.weights[i] @ state)}"
            return Tip([f"Unit {i + 1}", values])
        if (p := self._gallery.stored_at(pointer)) is None:
            return None
        stable = "Stable" if memory.stable()[p] else "Not stable: some units would flip"
        return Tip([f"Pattern {p + 1}", f"E = {num(memory.energy(memory.patterns[p]))}", stable])

    def downloads(self) -> Sequence[Download]:
        def weights(_: int) -> Any:
            import pandas as pd

            names = [f"unit {i + 1}" for i in range(len(self._memory.weights))]
            return pd.DataFrame(self._memory.weights.astype(int), columns=names)

        return [Download("Weights (CSV)", "weights.csv", weights)]

    def script(self, t: int) -> str:
        settings = self._settings
        patterns = gallery.script_rows(
            "patterns", gallery.stored_rows(settings.patterns, self._shape)
        )
        return (
            f"from core.hopfield import recall, store\n\n{patterns}\n"
            f"{gallery.script_rows('cue', self._cue.tolist())}\n"
            f"run = recall(store(patterns), cue, {settings.updates!r}, seed={settings.seed})"
        )
