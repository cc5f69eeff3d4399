"""A restricted machine as it learns drawn patterns: its weights, its dreams and its error."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from core.boltzmann import Epoch, Restricted, Trained
from core.boltzmann.divergence import contrast
from core.notation import num
from core.recorder import RecordedRun
from core.source import Source, source_naming
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Key
from playground.charts.surfaces import signed_levels
from playground.charts.theme import ACCENT, BLUE, ORANGE, SIGNED
from playground.lessons.boltzmann.settings import Settings
from playground.lessons.kit import gallery
from playground.lessons.kit.gallery import OFF_ON, PAD, STORED, Gallery, Tiles
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Tip

WEIGHTS, DREAMS, ERROR = "weights", "dreams", "error"
DREAM_COUNT, DREAM_STEPS = 9, 10


def training_options(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in ("hidden", "rate", "epochs", "k", "seed")}


class PadScene(Scene):
    """The pad alone, for when nothing is stored."""

    tools, actions = gallery.TOOLS, gallery.ACTIONS

    def __init__(self, settings: Settings) -> None:
        self._settings, self._shape = settings, (settings.rows, settings.columns)
        self._gallery = Gallery(settings.patterns, gallery.fitted(settings.drawing, self._shape))

    def board(self) -> Board:
        return Board(self._drawing_panels(), areas=[STORED, PAD], rows=(1, 2.3))

    def _drawing_panels(self) -> list[Panel]:
        pad = self._gallery.pad_panel("Draw, then Store")
        return [pad, self._gallery.stored_panel("Patterns to learn")]

    def edit(self, edit: Edit) -> Changes:
        return self._gallery.edit(edit)


class DreamingScene(PadScene):
    unit, speed = "Epoch", 30
    speeds = (1, 2, 5, 10, 30, 100, 300)

    def __init__(self, run: RecordedRun[Trained], settings: Settings) -> None:
        super().__init__(settings)
        self.runs, hidden = [run], settings.hidden
        self._tiles = {
            WEIGHTS: Tiles(self._shape, hidden, math.ceil(math.sqrt(hidden))),
            DREAMS: Tiles(self._shape, DREAM_COUNT, 3),
        }
        error = Curve(run, "error", "Error", ACCENT)
        self._error = CurveChart(ERROR, "Rebuilding error", "Epoch", "Mean squared error", [error])

    def board(self) -> Board:
        legend = (Key("Positive", BLUE, "square"), Key("Negative", ORANGE, "square"))
        weights = self._tiles[WEIGHTS].figure("Each hidden unit's weights", legend)
        panels = [
            Panel(DREAMS, self._tiles[DREAMS].figure("Dreams"), description="Sampled pictures"),
            Panel(WEIGHTS, weights, description="Each hidden unit's weights, as a picture"),
            *self._drawing_panels(),
            self._error.panel(),
        ]
        areas = ["stored stored stored stored", "pad weights dreams error"]
        return Board(panels, areas=areas, columns=(0.85, 1.1, 1.1, 1.15), rows=(1, 2.3))

    def _machine(self, t: int) -> Restricted:
        step = self.runs[0].at(t)
        assert isinstance(step, Epoch)
        return step.machine

    def _dreams(self, t: int) -> Any:
        return self._machine(t).dreams(DREAM_COUNT, DREAM_STEPS, self._settings.seed)

    def frame(self, t: int) -> Frame:
        weights = self._machine(t).weights
        levels = signed_levels(weights, max(1, np.abs(weights).max()))
        curve, ranges = self._error.at(t)
        layers: dict[str, list[Layer]] = {
            WEIGHTS: [self._tiles[WEIGHTS].raster(levels, SIGNED, ramp=True)],
            DREAMS: [
                self._tiles[DREAMS].raster(np.rint(self._dreams(t) * 15) * 17, OFF_ON, ramp=True)
            ],
            ERROR: curve,
        }
        status = f"Each dream is {DREAM_STEPS} steps of sampling, from random hidden units."
        return Frame(layers, ranges={ERROR: ranges}, status=status)

    def source(self, t: int) -> Source | None:
        """Once it is learning, the update itself says more than the loop around it."""
        update: Any = contrast
        return source_naming(update.py_func.__code__, "nudge") if t else super().source(t)

    def hover(self, pointer: Pointer) -> Tip | None:
        machine = self._machine(pointer.step)
        if pointer.panel == ERROR:
            return self._error.hover(pointer)
        if (p := self._gallery.stored_at(pointer)) is not None:
            pattern = gallery.fitted(self._settings.patterns[p], self._shape)
            on = np.flatnonzero(machine.hidden_chances([pattern])[0] > 0.5) + 1
            listed = ", ".join(map(str, on)) or "none"
            return Tip([f"Pattern {p + 1}", f"Hidden units that are likely on: {listed}"])
        if pointer.panel not in self._tiles or not (
            found := self._tiles[pointer.panel].at(pointer)
        ):
            return None
        tile, cell = found
        if pointer.panel == WEIGHTS:
            return Tip(
                [f"Hidden unit {tile + 1}, cell {cell + 1}", f"w = {num(machine.weights[found])}"]
            )
        chance = num(self._dreams(pointer.step)[found], 3)
        return Tip([f"Dream {tile + 1}, cell {cell + 1}", f"Chance of being on: {chance}"])

    def downloads(self) -> Sequence[Download]:
        def weights(t: int) -> Any:
            import pandas as pd

            machine = self._machine(t)
            columns = {f"hidden {j + 1}": row for j, row in enumerate(machine.weights)}
            table = pd.DataFrame(columns | {"visible bias": machine.visible_biases})
            table.loc[len(table)] = [*machine.hidden_biases, math.nan]
            table.insert(0, "cell", [*map(str, range(1, len(table))), "hidden bias"])
            return table

        return [Download("Weights (CSV)", "weights.csv", weights)]

    def script(self, t: int) -> str:
        rows = gallery.stored_rows(self._settings.patterns, self._shape)
        options = ", ".join(f"{k}={v!r}" for k, v in training_options(self._settings).items())
        return (
            "from core.boltzmann import train_restricted\n\n"
            f"{gallery.script_rows('patterns', rows)}\n"
            f"run = train_restricted(patterns, {options})"
        )
