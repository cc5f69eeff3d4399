"""Grids of open cells, rough ground and walls, and the text forms that hold them."""

from __future__ import annotations

import io
import math
import os
import re
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, whole_number
from core.errors import InputError

Cell = tuple[int, int]
"""(row, column), counted from 0 at the top left."""

MOST_CELLS = 2048 * 2048
HIGHEST_COST = 1_000_000

_TEXT_COSTS = {".": 1.0, "#": math.inf} | {str(cost): float(cost) for cost in range(2, 10)}
# In a Moving AI map, a route on land can cross ground and swamp, but not trees or water.
_MAP_COSTS = dict.fromkeys(".GS", 1.0) | dict.fromkeys("@OTW", math.inf)
_MAP_HEADER = ("type octile", "height N", "width N", "map")
_LONGEST_TEXT = 4 * MOST_CELLS


@dataclass(frozen=True, init=False, eq=False)
class Grid:
    """A board to search. A move costs its length times the cost of the cell that it enters."""

    costs: Floats
    """1 for an open cell, more for rough ground and infinity for a wall."""
    moves: int
    """4, or 8 with diagonals."""
    corners: int
    """How many wall corners a diagonal move may touch: 0, 1 or 2."""

    def __init__(self, costs: ArrayLike, moves: int = 8, corners: int = 0) -> None:
        if not isinstance(moves, Integral) or int(moves) not in (4, 8):
            raise InputError(f"moves is {moves!r}. Give 4, or 8 to allow diagonal moves.")
        object.__setattr__(self, "costs", _as_costs(costs))
        object.__setattr__(self, "moves", int(moves))
        object.__setattr__(self, "corners", whole_number(corners, "corners", 0, 2))

    @classmethod
    def from_text(cls, text: str, moves: int = 8, corners: int = 0) -> Grid:
        """One line a row: '.' is open, '#' is a wall and 2 to 9 are the costs of rough ground."""
        return cls(_read_rows(_numbered_lines(text), _TEXT_COSTS | {"1": 1.0}), moves, corners)

    def to_text(self) -> str:
        """The text that `from_text` reads."""
        symbols = np.zeros(self.shape, np.uint8)
        for symbol, cost in _TEXT_COSTS.items():
            symbols[self.costs == cost] = ord(symbol)
        if not symbols.all():
            raise InputError(
                f"A cost of {self.costs[symbols == 0][0]:g} cannot be written as one character. "
                "Use whole costs from 1 to 9."
            )
        return b"\n".join(map(bytes, symbols)).decode()

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return self.costs.shape[0], self.costs.shape[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self.shape, self.moves, self.corners, self.costs.tobytes()


def read_map(source: str | os.PathLike[str] | IO[Any], moves: int = 8, corners: int = 0) -> Grid:
    """The grid in a Moving AI `.map` file, given as a path or an open file."""
    lines = _numbered_lines(_read_text(source))
    if len(lines) < len(_MAP_HEADER):
        raise InputError(
            "This file is too short to be a map. Choose a Moving AI .map file, "
            f"which begins with these lines: {', '.join(_MAP_HEADER)}."
        )
    sizes: list[int] = []
    for (number, line), expected in zip(lines, _MAP_HEADER, strict=False):
        pattern = expected.replace(" ", r"\s+").replace("N", r"(\d{1,9})")
        if not (match := re.fullmatch(pattern, line, re.IGNORECASE)):
            raise InputError(
                f"Line {number} is {line[:30]!r}, where a Moving AI map has {expected!r}. "
                "Correct that line or choose a .map file."
            )
        sizes += map(int, match.groups())
    costs = _read_rows(lines[len(_MAP_HEADER) :], _MAP_COSTS)
    if list(costs.shape) != sizes:
        raise InputError(
            f"The map says that its height is {sizes[0]} and its width {sizes[1]}, but they are "
            f"{costs.shape[0]} and {costs.shape[1]}. Correct its first lines or its rows."
        )
    return Grid(costs, moves, corners)


def write_map(grid: Grid) -> str:
    """A Moving AI `.map` file. It has no costs, so rough ground is only marked, as swamp."""
    kinds = (grid.costs > 1).astype(np.uint8) + (grid.costs == math.inf)
    rows = b"\n".join(map(bytes, np.frombuffer(b".S@", np.uint8)[kinds])).decode()
    return f"type octile\nheight {grid.shape[0]}\nwidth {grid.shape[1]}\nmap\n{rows}\n"


def _read_text(source: str | os.PathLike[str] | IO[Any]) -> str:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _read_text(file)
        content = source.read(_LONGEST_TEXT + 1)
        _check_length(content)
        return content if isinstance(content, str) else content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"The map cannot be opened ({error}). Check its name.") from None
    except UnicodeDecodeError:
        raise InputError("This file is not UTF-8 text. Save the map as plain UTF-8 text.") from None


def _check_length(content: str | bytes) -> None:
    if len(content) > _LONGEST_TEXT:
        raise InputError(f"This map is too large. Use one of at most {MOST_CELLS:,} cells.")


def _numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number in the text."""
    _check_length(text)
    lines = map(str.strip, io.StringIO(text.removeprefix("\ufeff"), newline=None))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def _read_rows(lines: list[tuple[int, str]], legend: dict[str, float]) -> Floats:
    if not lines:
        raise InputError("The grid has no rows. Give at least one row of cells.")
    first, width = lines[0][0], len(lines[0][1])
    unknown = re.compile(f"[^{re.escape(''.join(legend))}]")
    for number, line in lines:
        if found := unknown.search(line):
            raise InputError(
                f"Line {number} has {found[0]!r} as cell {found.start() + 1}. "
                f"Use only these characters: {' '.join(legend)}"
            )
        if len(line) != width:
            raise InputError(
                f"Line {number} has length {len(line)}, but line {first} has length {width}. "
                "Make every row the same length."
            )
    costs = np.zeros(128)
    costs[[ord(symbol) for symbol in legend]] = list(legend.values())
    symbols = np.frombuffer("".join(line for _, line in lines).encode(), np.uint8)
    return costs[symbols.reshape(-1, width)]


def _as_costs(values: ArrayLike) -> Floats:
    try:
        costs = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            "A grid's costs must be numbers, with the same count in every row. "
            "For a grid drawn in text, use Grid.from_text."
        ) from None
    if costs.ndim != 2 or not 0 < costs.size <= MOST_CELLS:
        raise InputError(
            f"The grid has shape {costs.shape}. "
            f"Give rows and columns that make from 1 to {MOST_CELLS:,} cells."
        )
    # A cost below 1 would let the heuristics overestimate, and A* miss the shortest path.
    usable = (costs >= 1) & ((costs <= HIGHEST_COST) | (costs == math.inf))
    if not usable.all():
        row, column = np.argwhere(~usable)[0]
        raise InputError(
            f"Cell ({row}, {column}) costs {costs[row, column]:g}. "
            f"Give a cost from 1 to {HIGHEST_COST:,}, or infinity for a wall."
        )
    costs.flags.writeable = False
    return costs
