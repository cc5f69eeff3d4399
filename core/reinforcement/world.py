"""A grid world: what is in each cell, how slippery it is and what a move costs."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Floats, Ints, real_number
from core.errors import InputError

Cell = tuple[int, int]

OPEN, WALL, END, CLIFF, COIN = range(5)
MOVES = ("left", "right", "up", "down")
ARROWS = "←→↑↓"
OFFSETS = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])
LONGEST = 20
MOST_SLIP = 0.9
LARGEST_REWARD = 1_000_000

_PLAIN = {".": OPEN, "S": OPEN, "#": WALL}
_PAYING = {"": END, "C": CLIFF, "o": COIN}
_PAYS = re.compile(r"([Co]?)([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)", re.ASCII)


@dataclass(frozen=True, eq=False)
class World:
    """Every move costs `step_cost`, and goes sideways with chance `slip`, half to each side.

    An end finishes the episode and is worth its reward. A cliff pays its reward in place of the
    step cost and sends the agent back to the start. A coin pays each time that it is stepped on.
    """

    kinds: Ints
    rewards: Floats
    start: Cell
    slip: float = 0
    step_cost: float = 0

    def __post_init__(self) -> None:
        real_number(self.slip, "The slip chance", 0, MOST_SLIP)
        real_number(self.step_cost, "The step cost", -LARGEST_REWARD, LARGEST_REWARD)
        shape = np.shape(self.kinds)
        if len(shape) != 2 or np.shape(self.rewards) != shape or max(shape) > LONGEST:
            raise InputError(
                f"The world has shape {shape}. Give a grid of up to {LONGEST} rows and columns, "
                "with a reward for each cell."
            )
        arrays = all(isinstance(grid, np.ndarray) for grid in (self.kinds, self.rewards))
        if not arrays or not np.isin(self.kinds, range(5)).all():
            raise InputError("The cells are of no known kind. Make them with World.from_text.")
        if not (np.abs(self.rewards) <= LARGEST_REWARD).all():
            raise InputError(f"A reward is out of range. Keep each within ±{LARGEST_REWARD:,}.")
        if self.start not in list(np.ndindex(*shape)) or self.kinds[self.start] != OPEN:
            raise InputError("The start is not on an open cell. Move it to one.")

    @classmethod
    def from_text(cls, text: str, slip: float = 0, step_cost: float = 0) -> Self:
        """Cells with spaces between them, and rows split by “/” or new lines.

        “.” is open, “S” the start, “#” a wall, “+1” an end, “C-100” a cliff and “o2” a coin.

        >>> World.from_text(". # +1 / S o2 C-100").rewards.tolist()
        [[0.0, 0.0, 1.0], [0.0, 2.0, -100.0]]
        """
        rows = [row.split() for row in re.split(r"[/\n]", str(text)) if row.strip()]
        if len({len(row) for row in rows}) != 1:
            raise InputError("The world is not a rectangle. Give rows of the same length.")
        starts = np.argwhere(np.array(rows) == "S")
        if len(starts) != 1:
            raise InputError(f"The world has {len(starts)} starts. Mark exactly one cell with S.")
        cells = np.array([[_read(word) for word in row] for row in rows], dtype=float)
        start = (int(starts[0, 0]), int(starts[0, 1]))
        return cls(cells[..., 0].astype(np.int64), cells[..., 1], start, slip, step_cost)

    def to_text(self, between: str = " / ") -> str:
        """What `from_text` reads."""
        rows, columns = self.kinds.shape
        return between.join(
            " ".join(self._word((r, c)) for c in range(columns)) for r in range(rows)
        )

    @property
    def moves(self) -> int:
        """A world one row high has only left and right."""
        return 2 if len(self.kinds) == 1 else 4

    def cell(self, state: int) -> Cell:
        """States number the cells row by row."""
        return divmod(int(state), int(self.kinds.shape[1]))

    def _word(self, cell: Cell) -> str:
        kind = self.kinds[cell]
        if kind in (OPEN, WALL):
            return "S" if cell == self.start else ".#"[kind]
        prefix = next(prefix for prefix, paying in _PAYING.items() if paying == kind)
        return f"{prefix}{self.rewards[cell]:+.15g}"


def _read(word: str) -> tuple[int, float]:
    if word in _PLAIN:
        return _PLAIN[word], 0
    if parts := _PAYS.fullmatch(word.replace("−", "-")):
        return _PAYING[parts[1]], float(parts[2])
    raise InputError(f"“{word[:20]}” is not a kind of cell. Write cells like . S # +1 C-100 or o2.")
