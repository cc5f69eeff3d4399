"""Drawings as settings, so that links, presets and undo treat them like any other value."""

import base64
import re
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core import InputError
from core.arrays import Floats
from playground.lessons.kit.kinds import Kind
from playground.player.gestures import Edit

DAMAGED = "The drawing is damaged or too large. Copy the whole link again."


@dataclass(frozen=True)
class Cells:
    """A grid of small whole numbers, such as 0 for open ground and 1 for a wall."""

    shape: tuple[int, int]
    packed: bytes

    @classmethod
    def of(cls, values: ArrayLike) -> Self:
        array = np.asarray(values, dtype=np.uint8)
        return cls((array.shape[0], array.shape[1]), zlib.compress(array.tobytes(), 1))

    @classmethod
    def from_text(cls, text: str, symbols: str) -> Self:
        """Rows of characters, each standing for its place in `symbols`."""
        return cls.of([[symbols.index(c) for c in row] for row in text.split()])

    @property
    def values(self) -> NDArray[np.uint8]:
        """A fresh copy. Only the packed form is held, as undo keeps many drawings."""
        return np.frombuffer(bytearray(zlib.decompress(self.packed)), np.uint8).reshape(self.shape)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The (row, column) nearest to a place on a panel."""
        return min(max(round(y), 0), self.shape[0] - 1), min(max(round(x), 0), self.shape[1] - 1)

    def under(self, edit: Edit, size: int = 1) -> NDArray[np.bool_]:
        """The cells that a stroke of a "cells" tool covers."""
        covered = np.zeros(self.shape, dtype=bool)
        for x, y in edit.points:
            top, left = round(y) - (size - 1) // 2, round(x) - (size - 1) // 2
            covered[max(top, 0) : max(top + size, 0), max(left, 0) : max(left + size, 0)] = True
        return covered


@dataclass(frozen=True)
class CellDrawing(Kind[Cells]):
    """Cells holding numbers below `symbols`, at most `longest` to a side."""

    symbols: int
    longest: int
    bulky = True

    def parse(self, text: str) -> Cells:
        parts = re.fullmatch(r"([1-9]\d{0,3})x([1-9]\d{0,3})\.(.*)", text, re.ASCII)
        if not parts or max(int(parts[1]), int(parts[2])) > self.longest:
            raise InputError(DAMAGED)
        rows, columns = int(parts[1]), int(parts[2])
        values = np.frombuffer(_unpack(parts[3], rows * columns), np.uint8)
        if values.size != rows * columns or values.max() >= self.symbols:
            raise InputError(DAMAGED)
        return Cells.of(values.reshape(rows, columns))

    def format(self, value: Cells) -> str:
        return f"{value.shape[0]}x{value.shape[1]}.{_to_text(value.packed)}"

    def accept(self, value: Any) -> Cells:
        fits = isinstance(value, Cells) and max(value.shape) <= self.longest
        return value if fits else super().accept(value)


@dataclass(frozen=True)
class Dots:
    """Drawn points: x and y to the nearest hundredth, and a class number."""

    packed: bytes = b""

    @classmethod
    def of(cls, rows: ArrayLike) -> Self:
        hundredths = np.rint(np.asarray(rows, dtype=float).reshape(-1, 3) * (100, 100, 1))
        return cls(np.clip(hundredths, -32_000, 32_000).astype("<i2").tobytes())

    @cached_property
    def rows(self) -> Floats:
        return np.asarray(np.frombuffer(self.packed, "<i2").reshape(-1, 3) / (100, 100, 1))


@dataclass(frozen=True)
class DotDrawing(Kind[Dots]):
    most: int
    classes: int
    bulky = True

    def parse(self, text: str) -> Dots:
        raw = _unpack(text, 6 * self.most) if text else b""
        if len(raw) % 6 or not np.isin(Dots(raw).rows[:, 2], range(self.classes)).all():
            raise InputError(DAMAGED)
        return Dots(raw)

    def format(self, value: Dots) -> str:
        return _to_text(zlib.compress(value.packed)) if value.packed else ""


def _to_text(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def _unpack(text: str, most: int) -> bytes:
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.urlsafe_b64decode(text + "=="), most + 1)
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
    if len(raw) > most or not inflater.eof:
        raise InputError(DAMAGED)
    return raw
