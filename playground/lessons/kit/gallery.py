"""Small black and white patterns: a pad to draw one on, and a row of those that are stored."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core import InputError
from core.arrays import Floats
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, MUTED, PAPER, RULE, WALL, WASH, tint
from playground.lessons.kit.drawings import DAMAGED, CellDrawing, Cells
from playground.lessons.kit.kinds import Kind
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Raster, Texts
from playground.player.scene import Changes, Panel

Picture = NDArray[np.uint8]
Shape = tuple[int, int]

PAD, STORED = "pad", "stored"
MOST_STORED, LONGEST = 10, 12
OFF_ON = (PAPER, WALL)
DRAWING = CellDrawing(2, LONGEST)
TOOLS = (
    Tool("draw", "Draw", (PAD,), "cells", colour=WALL, rubs_out=(1, PAPER)),
    Tool("pick", "", (STORED,), "point"),
)
ACTIONS = (Action("store", "Store"), Action("clear", "Clear"))


class Pictures(Kind[tuple[Cells, ...]]):
    bulky = True

    def parse(self, text: str) -> tuple[Cells, ...]:
        parts = text.split("~") if text else []
        if len(parts) > MOST_STORED:
            raise InputError(DAMAGED)
        return tuple(map(DRAWING.parse, parts))

    def format(self, value: tuple[Cells, ...]) -> str:
        return "~".join(map(DRAWING.format, value))


def pictures(side_by_side: str) -> tuple[Cells, ...]:
    """Pictures in # and ., written next to each other with spaces between."""
    rows = [line.split() for line in side_by_side.strip().splitlines()]
    return tuple(Cells.from_text(" ".join(one), ".#") for one in zip(*rows, strict=True))


def fitted(cells: Cells, shape: Shape) -> Picture:
    """A picture stretched or shrunk to a shape."""
    rows, columns = (
        ((np.arange(new) + 0.5) * old / new).astype(int)
        for new, old in zip(shape, cells.shape, strict=True)
    )
    return np.asarray(cells.values[np.ix_(rows, columns)])


def grid_figure(title: str, shape: Shape, legend: tuple[Key, ...] = ()) -> str:
    """Axes on which the cell in row r and column c is at (c, r)."""
    x, y = Axis("", (-0.55, shape[1] - 0.45)), Axis("", (shape[0] - 0.45, -0.55))
    return axes(title, x, y, legend, equal=True)


def grid(values: ArrayLike, shape: Shape) -> Raster:
    """Units as the cells of a `grid_figure`."""
    on = (np.reshape(values, shape) > 0).astype(np.uint8)
    return Raster(on, (-0.5, shape[1] - 0.5, -0.5, shape[0] - 0.5), OFF_ON, rules=tint(MUTED, 0.4))


@dataclass(frozen=True)
class Tiles:
    """Places for small pictures of one shape, in rows. Each fits in a square of side 1."""

    shape: Shape
    places: int
    across: int
    gap: tuple[float, float] = (0.14, 0.14)

    @property
    def boxes(self) -> Floats:
        row, column = np.divmod(np.arange(self.places), self.across)
        x, y = column * (1 + self.gap[0]), row * (1 + self.gap[1])
        height, width = np.array(self.shape) / max(self.shape) / 2
        return np.column_stack([x - width, x + width, y - height, y + height])

    def figure(self, title: str, legend: tuple[Key, ...] = ()) -> str:
        right, bottom = self.boxes[:, 1].max(), self.boxes[:, 3].max()
        x, y = Axis("", (-0.55, right + 0.05)), Axis("", (bottom + self.gap[1], -0.55))
        return axes(title, x, y, legend, equal=True)

    def raster(self, values: ArrayLike, palette: Sequence[str], ramp: bool = False) -> Raster:
        stack = np.asarray(values, np.uint8).reshape(-1, *self.shape)
        return Raster(stack, self.boxes[: len(stack)], palette, ramp=ramp, border=MUTED)

    def at(self, pointer: Pointer) -> tuple[int, int] | None:
        """The picture under the pointer, and the cell of it."""
        for place, (left, right, top, bottom) in enumerate(self.boxes):
            if left <= pointer.x < right and top <= pointer.y < bottom:
                row = int((pointer.y - top) / (bottom - top) * self.shape[0])
                column = int((pointer.x - left) / (right - left) * self.shape[1])
                return place, row * self.shape[1] + column
        return None


class Gallery:
    """The stored patterns and the pad. Its edits change the settings `patterns` and `drawing`."""

    def __init__(self, stored: tuple[Cells, ...], pad: Picture) -> None:
        self._stored, self._pad = stored, pad
        self.shape: Shape = (pad.shape[0], pad.shape[1])
        self.tiles = Tiles(self.shape, MOST_STORED, MOST_STORED, gap=(0.3, 0.38))

    def pad_panel(self, title: str, over: Sequence[Layer] = (), *keys: Key) -> Panel:
        figure, under = grid_figure(title, self.shape, keys), [grid(self._pad, self.shape)]
        return Panel(PAD, figure, under=under, over=over, description="The pad to draw on")

    def stored_panel(self, title: str) -> Panel:
        boxes, n = self.tiles.boxes, len(self._stored)
        left, right, _, bottom = boxes[:n].T
        empty = boxes[n:]
        under: list[Layer] = [
            Lines(empty[:, [0, 1, 1, 0, 0]], empty[:, [2, 2, 3, 3, 2]], RULE, width=1, dash=(4, 3)),
            self.tiles.raster([fitted(cells, self.shape) for cells in self._stored], OFF_ON),
        ]
        middle, below = (left + right) / 2, bottom + 0.2
        over = [
            Texts(middle, below, [str(p + 1) for p in range(n)], MUTED, shift=(-8, 0)),
            Texts(middle, below, ["×"] * n, ACCENT, shift=(8, 0), background=WASH, handle="forget"),
        ]
        figure = self.tiles.figure(title)
        return Panel(STORED, figure, under=under, over=over, description="The stored patterns")

    def stored_at(self, pointer: Pointer) -> int | None:
        found = self.tiles.at(pointer) if pointer.panel == STORED else None
        return found[0] if found and found[0] < len(self._stored) else None

    def edit(self, edit: Edit) -> Changes:
        pad = Cells.of(self._pad)
        if edit.tool == "clear":
            return {"drawing": Cells.of(0 * self._pad)}
        if edit.tool == "store":
            return {"patterns": self._with(pad)}
        if edit.tool == "forget":
            return {"patterns": tuple(c for p, c in enumerate(self._stored) if p != edit.index)}
        if edit.tool == "pick" and edit.points:
            picked = self.stored_at(edit.pointer(0))
            return {} if picked is None else {"drawing": self._stored[picked]}
        if edit.tool == "draw" and edit.points:
            ink = 1 - self._pad[pad.cell_at(*edit.points[0])]
            return {"drawing": Cells.of(np.where(pad.under(edit), ink, self._pad))}
        return {}

    def _with(self, pad: Cells) -> tuple[Cells, ...]:
        for p, cells in enumerate(self._stored):
            if (fitted(cells, self.shape) == self._pad).all():
                raise InputError(f"That is already stored, as pattern {p + 1}. Draw another one.")
        if len(self._stored) == MOST_STORED:
            raise InputError(f"There is room for {MOST_STORED} patterns. Remove one with its ×.")
        return (*self._stored, pad)


def stored_rows(stored: tuple[Cells, ...], shape: Shape) -> list[list[int]]:
    """The patterns as core takes them."""
    if not stored:
        raise InputError("No pattern is stored yet. Draw one on the pad, then press Store.")
    return [fitted(cells, shape).ravel().tolist() for cells in stored]


def script_rows(name: str, rows: Sequence[Sequence[int]]) -> str:
    """Python that gives `name` these patterns, one to a line."""
    lines = "".join(f'    "{"".join(map(str, row))}",\n' for row in rows)
    return f"{name} = [\n{lines}]\n{name} = [[int(c) for c in row] for row in {name}]"
