"""The scree plot and the loadings, as charts, tables and a file."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.notation import num
from core.projection import Components
from core.projection.components import share_of
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, INK, MUTED, RULE, tint
from playground.lessons.kit.data import Data
from playground.lessons.projection import pictures
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Download, Panel, Table, Tip

MOST_BARS = 20
MOST_LOADINGS = 6
MOST_LISTED = 200


def name(component: int) -> str:
    return f"Component {component + 1}"


def _boxes(x0: Floats, x1: Floats, y0: Floats, y1: Floats, colour: str, fill: str) -> Lines:
    x, y = np.column_stack([x0, x1, x1, x0]), np.column_stack([y0, y0, y1, y1])
    return Lines(x, y, colour, fill=fill, width=1)


class Scree:
    """Each component's share of the variance as a bar, and their running total as a line."""

    KEY = "scree"

    def __init__(self, found: Components, most: int = MOST_BARS) -> None:
        self._found, self._shares = found, 100 * found.explained[:most]

    def panel(self) -> Panel:
        bars = len(self._shares)
        ticks = ("", *map(str, range(1, bars + 1))) if bars <= 12 else ()
        x = Axis("Component", (0.4, bars + 0.6), ticks=ticks, grid=False)
        keys = Key("Each component", ACCENT, "square"), Key("Running total", INK, "line")
        figure = axes("Scree plot", x, Axis("Variance (%)", (0, 105)), keys)
        return Panel(self.KEY, figure, description="Each component's share of the variance")

    def layers(self, shown: int) -> list[Layer]:
        shares = self._shares[:shown]
        if not len(shares):
            return []
        x = np.arange(1.0, len(shares) + 1)
        return [
            _boxes(x - 0.35, x + 0.35, 0 * x, shares, ACCENT, ACCENT),
            Lines(x, shares.cumsum(), INK),
            Points(x, shares.cumsum(), INK, size=6),
        ]

    def hover(self, pointer: Pointer) -> Tip | None:
        i = round(pointer.x) - 1
        if not 0 <= i < len(self._shares):
            return None
        own, so_far = share_of(self._shares[i], 100), share_of(self._shares[: i + 1].sum(), 100)
        return Tip([f"{name(i)}: {own}", f"Running total: {so_far}"])


class Loadings:
    """How much of each column is in the first two directions: bars, or pictures for pixels."""

    KEY = "loadings"

    def __init__(self, data: Data, found: Components) -> None:
        self._names, self._pixels = data.prepared.columns, pictures.are_pixels(data)
        heaviest = np.argsort(-np.abs(found.components[:2]).max(axis=0), kind="stable")
        self._columns = np.sort(heaviest[:MOST_LOADINGS])

    def panel(self) -> Panel:
        heads = [name(0), name(1)]
        if self._pixels:
            figure = pictures.sheet("Loadings: blue is positive", 2, 1.2)
            under: list[Layer] = [Texts([0, 1], [0.6, 0.6], heads, MUTED)]
        else:
            rows = len(self._columns)
            some = f": the {rows} largest" if rows < len(self._names) else ""
            figure = axes(f"Loadings{some}", Axis("", (-4.2, 3.7)), Axis("", (rows - 0.4, -1.4)))
            labels = [_short(self._names[c]) for c in self._columns]
            under = [
                Texts([0, 2.5], [-0.95, -0.95], heads, MUTED),
                Texts([-1.2] * rows, np.arange(rows), labels, INK, align="right"),
                Lines([[0.0, 0.0], [2.5, 2.5]], [[-0.5, rows - 0.5]] * 2, RULE),
            ]
        return Panel(self.KEY, figure, under=under, description="Each column's part in a component")

    def layers(self, directions: Floats) -> list[Layer]:
        if self._pixels:
            return [pictures.patterns(directions, np.arange(2.0), np.zeros(2))]
        values = directions[:, self._columns].ravel()
        x = np.repeat([0, 2.5], len(self._columns))
        y = np.tile(np.arange(len(self._columns), dtype=float), 2)
        labels = [num(round(value, 2) + 0) for value in values]
        layers: list[Layer] = [_boxes(x, x + values, y - 0.36, y + 0.36, ACCENT, tint(ACCENT, 0.6))]
        # Each number sits on the side of the axis that its bar leaves empty.
        for left in (True, False):
            some = np.flatnonzero((values.round(2) >= 0) == left)
            text, shift = [labels[i] for i in some], (-5 if left else 5, 0)
            layers.append(
                Texts(
                    x[some],
                    y[some],
                    text,
                    INK,
                    size=13,
                    shift=shift,
                    align="right" if left else "left",
                )
            )
        return layers


def _short(text: str) -> str:
    return text if len(text) <= 22 else text[:21] + "…"


def tables(data: Data, found: Components) -> Sequence[Table]:
    total, running = found.total, found.variances.cumsum()
    shares = [
        [str(i + 1), num(variance), share_of(variance, total), share_of(running[i], total)]
        for i, variance in enumerate(found.variances)
    ]
    first = found.components[:8]
    loadings = [
        [column, *(num(round(value, 3) + 0) for value in values)]
        for column, values in zip(data.prepared.columns[:MOST_LISTED], first.T, strict=False)
    ]
    return [
        Table("shares", "Variance", ["Component", "Variance, λ", "Share", "Running total"], shares),
        Table("weights", "Loadings", ["Column", *map(name, range(len(first)))], loadings),
    ]


def scores_download(data: Data, found: Components) -> Download:
    def scores(_: int) -> pd.DataFrame:
        along = found.project(data.prepared.z).T
        return data.with_results({name(i).lower(): z for i, z in enumerate(along)})

    return Download("Download components", "components.csv", scores, prominent=True)
