"""A network that reads digits: its first weights as pictures, its mistakes and a drawing pad."""

import math

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.network.handwriting import FULL, SIDE, as_digit
from core.notation import count, num, percent
from playground.charts.figures import Axis, Key, axes
from playground.charts.surfaces import signed_levels
from playground.charts.theme import ACCENT, BLUE, INK, MUTED, ORANGE, PAPER, RULE, SIGNED, tint
from playground.lessons.kit.drawings import Cells
from playground.lessons.network import progress, results
from playground.lessons.network.scene import TrainingScene
from playground.lessons.network.settings import BLANK_PAD, Settings
from playground.lessons.network.work import Work
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Raster, Texts
from playground.player.scene import Board, Changes, Panel, Tip

BRUSH = 4
ACROSS, DOWN = 4, 5
"""How many mistakes fit."""


class DigitScene(TrainingScene):
    speed = 10

    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self.tools = (Tool("ink", "Draw", ("pad",), "cells", colour=INK, size=BRUSH),)
        self.actions = (Action("wipe", "Clear"), *self.actions)
        self.caption = (
            f"{work.data.origin.title}: {count(len(work.inputs), 'picture')} of 8 by 8 pixels, "
            f"each pixel divided by {FULL}."
        )
        self._drawn = as_digit(settings.digit.values) / FULL
        self._marked = work.inputs[work.marked]
        self._neurons = work.run.layout.sizes[1]
        self._across = math.ceil(math.sqrt(self._neurons * 0.75))
        self._weight_boxes = _boxes(self._neurons, self._across, -0.45, 0.45)
        self._mistake_boxes = _boxes(ACROSS * DOWN, ACROSS, -0.46, 0.2)

    def board(self) -> Board:
        x, y = Axis("Digit", (-0.6, 9.6), ticks=(*self.work.output_names,), grid=False), (0, 1.2)
        chances = axes("", x, Axis("Probability", y))
        right = [self._pad(), Panel("chances", chances, description="The drawing's probabilities")]
        if self.shows_results:
            left, areas = [self.results_panel()], f"{results.KEY} {results.KEY}"
        else:
            left, areas = self._galleries(), "weights mistakes"
        return Board(
            [*left, *right, self.chart.panel()],
            areas=[f"{areas} {key} {progress.KEY}" for key in ("pad", "chances")],
            columns=(5.6, 4.4, 4.8, 4.6),
            rows=(3, 2),
        )

    def _galleries(self) -> list[Panel]:
        down = math.ceil(self._neurons / self._across)
        legend = Key("Positive", BLUE, "square"), Key("Negative", ORANGE, "square")
        weights = axes("First-layer weights", *_grid(self._across, down), legend, equal=True)
        x, y = Axis("", (-0.5, ACROSS - 0.5)), Axis("", (DOWN - 0.5, -0.9))
        return [
            Panel("weights", weights, description="Each first neuron's weights as a picture"),
            Panel("mistakes", axes("Mistakes", x, y), description="Digits that it misreads"),
        ]

    def _pad(self) -> Panel:
        rows, columns = self.settings.digit.shape
        box = (-0.5, columns - 0.5, -0.5, rows - 0.5)
        under: list[Layer] = [Raster(self.settings.digit.values, box, (PAPER, INK), border=MUTED)]
        if not self._drawn.any():
            under.append(Texts([columns / 2], [rows / 2], ["Draw a large digit"], MUTED))
        figure = axes("Your digit", *_grid(columns, rows), equal=True)
        return Panel("pad", figure, under=under, description="A pad on which to draw a digit")

    def pictures(self, t: int) -> dict[str, list[Layer]]:
        layers = {"chances": self._chances(t)}
        if not self.shows_results:
            w = self.work.run.epoch(t).network.weights[0].T
            tiles = signed_levels(w, np.abs(w).max() * 0.7 or 1).reshape(-1, SIDE, SIDE)
            layers["weights"] = [Raster(tiles, self._weight_boxes, SIGNED, ramp=True, border=RULE)]
            layers["mistakes"] = self._gallery(t)
        return layers

    def _chances(self, t: int) -> list[Layer]:
        if not self._drawn.any():
            return [Texts([4.5], [0.75], ["Nothing drawn yet"], MUTED)]
        p = self.work.run.epoch(t).network.probabilities([self._drawn])[0]
        best, x = p.argmax(), np.arange(len(p))
        bars = x[:, None] + [-0.4, -0.4, 0.4, 0.4], np.outer(p, [0, 1, 1, 0])
        verdict = f"It reads {self.work.output_names[best]} ({percent(p[best])})"
        return [
            Lines(*bars, ACCENT, width=0, fill=(tint(ACCENT, 0.45), ACCENT), group=x == best),
            Texts([4.5], [1.11], [verdict], INK, bold=True),
        ]

    def _mistakes(self, t: int) -> tuple[Ints, Ints]:
        """The rows that are misread, and what each is read as."""
        given = self.work.predictions(t, self._marked)
        wrong = given != self.work.answers[self.work.marked]
        return self.work.marked[wrong], given[wrong]

    def _gallery(self, t: int) -> list[Layer]:
        work, (rows, given) = self.work, self._mistakes(t)
        tally = f"{len(rows):,} of {len(work.marked):,} {work.marked_name} digits"
        rows, names = rows[: ACROSS * DOWN], work.output_names
        labels = [
            f"{names[work.answers[r]]} as {names[g]}" for r, g in zip(rows, given, strict=False)
        ]
        down, across = np.divmod(np.arange(len(rows)), ACROSS)
        boxes = self._mistake_boxes[: len(rows)]
        return [
            Texts([(ACROSS - 1) / 2], [-0.72], [tally], MUTED),
            Raster(
                _ink(work.inputs[rows]), boxes, (PAPER, INK), ramp=True, square=True, border=RULE
            ),
            Texts(across, down + 0.33, labels, INK, size=13),
        ]

    def hover(self, pointer: Pointer) -> Tip | None:
        network = self.work.run.epoch(pointer.step).network
        column, row = round(pointer.x), round(pointer.y)
        if pointer.panel == "weights":
            if (
                0 <= column < self._across
                and 0 <= (j := row * self._across + column) < self._neurons
            ):
                largest, bias = np.abs(network.weights[0][:, j]).max(), network.biases[0][j]
                return Tip([f"Neuron {j + 1}", f"Largest |w| = {num(largest)}", f"b = {num(bias)}"])
        elif pointer.panel == "mistakes":
            rows = self._mistakes(pointer.step)[0][: ACROSS * DOWN]
            if 0 <= column < ACROSS and 0 <= (i := row * ACROSS + column) < len(rows):
                return self._tip(
                    self.work.data.name_of(rows[i]), self.work.inputs[rows[i]], pointer
                )
        elif pointer.panel == "chances" and self._drawn.any():
            seen = Raster(_ink(self._drawn), (-0.5, 31.5, -0.5, 31.5), (PAPER, INK), ramp=True)
            tip = self._tip("The pad now shows what the network is given.", self._drawn, pointer)
            return Tip(tip.lines, {"pad": [seen]})
        return super().hover(pointer)

    def _tip(self, title: str, pixels: Floats, pointer: Pointer) -> Tip:
        p = self.work.run.epoch(pointer.step).network.probabilities([pixels])[0]
        likeliest = np.argsort(-p)[:3]
        return Tip([title, *(f"P({self.work.output_names[i]}) = {p[i]:.3f}" for i in likeliest)])

    def edit(self, edit: Edit) -> Changes:
        digit = self.settings.digit
        if edit.tool == "ink":
            return {"digit": Cells.of(digit.values | digit.under(edit, BRUSH))}
        return {"digit": BLANK_PAD} if edit.tool == "wipe" else super().edit(edit)


def _grid(across: int, down: int) -> tuple[Axis, Axis]:
    return Axis("", (-0.5, across - 0.5)), Axis("", (down - 0.5, -0.5))


def _boxes(number: int, across: int, top: float, bottom: float) -> Floats:
    y, x = np.divmod(np.arange(number), across)
    return np.column_stack([x - 0.45, x + 0.45, y + top, y + bottom])


def _ink(pixels: Floats) -> NDArray[np.uint8]:
    return (pixels * 255).astype(np.uint8).reshape(-1, SIDE, SIDE)
