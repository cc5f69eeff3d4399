"""The ratings matrix, a page at a time: items down the side and users across."""

import math

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.notation import num
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, BLUE, CLEAR, INK, MUTED, ORANGE, RULE, tint
from playground.lessons.recommender.settings import Settings
from playground.lessons.recommender.work import Work
from playground.player.layers import Layer, Lines, Points, Raster, Texts
from playground.player.scene import Panel

KEY = "matrix"
USERS, ITEMS = 11, 14
"""How many are on a page, as well as the chosen user, who is always first."""
SHADES = 10
PALETTE = [
    *(
        tint(BLUE if level > 0 else ORANGE, strength * abs(level) / SHADES)
        for strength in (0.3, 0.6)
        for level in range(-SHADES, SHADES + 1)
    ),
    CLEAR,
]
"""Pale colours for predictions, strong ones for ratings, and none for a blank."""
LEGEND = (
    Key("Low", PALETTE[2 * SHADES + 1], "square"),
    Key("High", PALETTE[-2], "square"),
    Key("Predicted (faint)", PALETTE[2 * SHADES], "square"),
    Key("Test rating", INK),
)


class Matrix:
    def __init__(self, work: Work, settings: Settings, others: Ints) -> None:
        """`others` lists the users in the order of their columns."""
        ratings, self._work = work.ratings, work
        others = others[others != work.user]
        self.pages = math.ceil(len(others) / USERS), math.ceil(len(ratings.items) / ITEMS)
        self.page = (
            min(settings.user_page, self.pages[0] - 1),
            min(settings.item_page, self.pages[1] - 1),
        )
        self.users: Ints = np.append(work.user, others[self.page[0] * USERS :][:USERS])
        self.items: Ints = np.arange(len(ratings.items))[self.page[1] * ITEMS :][:ITEMS]
        self.given, self.held = ratings.block(self.users, self.items)
        self._blank = np.isnan(self.given)
        self._box = (-0.5, len(self.users) - 0.5, -0.5, len(self.items) - 0.5)

    def panel(self) -> Panel:
        ratings = self._work.ratings
        users = tuple(cut(ratings.users[u].removeprefix("User "), 8) for u in self.users)
        items = tuple(cut(ratings.items[i], 18) for i in self.items)
        x = Axis(self._title("User", 0), self._box[:2], ticks=users, grid=False)
        y = Axis(self._title("Item", 1), self._box[:1:-1], ticks=items, grid=False)
        column, row = np.nonzero(~self._blank)
        text = [_short(value, 2) for value in self.given[column, row]]
        held_column, held_row = np.nonzero(self.held)
        return Panel(
            KEY,
            axes("", x, y, LEGEND),
            over=[
                Texts(
                    column,
                    row,
                    text,
                    INK,
                    size=15 if max(map(len, text), default=1) < 4 else 11,
                    bold=True,
                ),
                Points(held_column + 0.36, held_row - 0.28, INK, size=5),
                _frame(-0.5, 0.5, *self._box[2:], INK, 1.5),
            ],
            description="The ratings, with predictions in the blanks",
        )

    def _title(self, name: str, axis: int) -> str:
        page, pages = self.page[axis] + 1, self.pages[axis]
        return name if pages == 1 else f"{name} (page {page:,} of {pages:,})"

    def layers(self, predicted: Floats) -> list[Layer]:
        """`predicted` has a row for each user on the page, and NaN where there is none yet."""
        low, high = self._work.scale
        values = np.where(self._blank, predicted, self.given)
        levels = np.rint(np.clip((values - low) / (high - low or 1), 0, 1) * 2 * SHADES)
        levels = np.where(
            np.isnan(values), len(PALETTE) - 1, levels + ~self._blank * (2 * SHADES + 1)
        )
        column, row = np.nonzero(self._blank & ~np.isnan(predicted))
        text = [
            f"{v:.1f}".replace("-", "−") if abs(v) < 10 else _short(v, 0)
            for v in values[column, row]
        ]
        return [
            Raster(levels.T.astype(np.uint8, order="C"), self._box, PALETTE, rules=tint(RULE, 0.8)),
            Texts(column, row, text, MUTED, size=12.5),
        ]

    def outlines(self, users: ArrayLike, item: int, colour: str = ACCENT) -> list[Layer]:
        """A frame round each of these users' cells for an item, if it is on the page."""
        return [
            _frame(column - 0.5, column + 0.5, row - 0.5, row + 0.5, colour, 3)
            for row in np.flatnonzero(self.items == item)
            for column in np.flatnonzero(np.isin(self.users, users))
        ]

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row."""
        column, row = np.clip(np.rint([x, y]), 0, np.subtract(self.given.shape, 1))
        return int(column), int(row)


def _frame(
    left: float, right: float, top: float, bottom: float, colour: str, width: float
) -> Lines:
    return Lines(
        [left, right, right, left], [top, top, bottom, bottom], colour, width=width, fill=CLEAR
    )


def cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _short(value: float, decimals: int) -> str:
    return num(round(value, decimals), 2) if abs(value) < 1000 else num(round(value / 1000)) + "k"
