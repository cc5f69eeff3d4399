"""Rows that are the pixels of small square pictures, laid out on a grid."""

import math
import re
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from playground.charts.figures import Axis, axes
from playground.charts.surfaces import signed_levels
from playground.charts.theme import INK, PAPER, RULE, SIGNED
from playground.lessons.kit.data import Data
from playground.player.layers import Raster, Texts

_PIXEL = re.compile(r"(?i)pixel|row \d+ column \d+")
HALF = 0.46
"""Half the side of a picture. Their centres are at whole numbers."""


def are_pixels(data: Data) -> bool:
    names = data.prepared.columns
    return math.isqrt(len(names)) ** 2 == len(names) > 9 and all(map(_PIXEL.search, names))


def sheet(title: str, across: int, down: float, margin: float = 0) -> str:
    """A figure for a grid of pictures, with `margin` on its left for the names of its rows."""
    x, y = Axis("", (-0.5 - margin, across - 0.5)), Axis("", (down - 0.5, -0.5))
    return axes(title, x, y, equal=True)


def _raster(levels: Floats, x: Floats, y: Floats, palette: Sequence[str]) -> Raster:
    side = math.isqrt(levels.shape[1])
    boxes = np.column_stack([x - HALF, x + HALF, y - HALF, y + HALF])
    stack = levels.astype(np.uint8).reshape(-1, side, side)
    return Raster(stack, boxes, palette, ramp=True, border=RULE)


def patterns(components: Floats, x: Floats, y: Floats) -> Raster:
    """Components as pictures: blue where one adds ink, and orange where it takes ink away."""
    levels = signed_levels(components, np.abs(components).max(axis=1, keepdims=True))
    return _raster(levels.astype(float), x, y, SIGNED)


class Gallery:
    """Ten rows of the data as pictures, with a line of rebuilt pictures for each name."""

    MARGIN = 3.0

    def __init__(self, data: Data, first: int, names: Sequence[str]) -> None:
        self._data, self._names = data, ("Original", *names)
        self.rows = np.arange(first, min(first + 10, len(data.prepared.x)))
        self._range = float(data.prepared.x.min()), float(data.prepared.x.max())

    def figure(self, title: str) -> str:
        return sheet(title, 10, len(self._names), self.MARGIN)

    def fixed(self) -> list[Raster | Texts]:
        lines = np.arange(len(self._names))
        names = Texts(np.full(len(lines), -0.65), lines, self._names, INK, size=15, align="right")
        return [names, self.line(self._data.prepared.z[self.rows], 0)]

    def line(self, z: Floats, place: int) -> Raster:
        """Rows, scaled as the algorithm sees them, as line `place` of pictures."""
        ink = np.interp(self._data.prepared.scaling.undo(z), self._range, (0, 255))
        return _raster(ink, np.arange(len(z), dtype=float), np.full(len(z), place), (PAPER, INK))

    def row_at(self, x: float) -> int | None:
        return int(self.rows[round(x)]) if 0 <= round(x) < len(self.rows) else None
