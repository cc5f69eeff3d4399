"""The scatter plot that pages with data share: two columns as axes, and drawing on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import InputError
from core.arrays import Floats, Ints
from core.notation import num
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import INK, MUTED, SERIES, SHAPES, tint
from playground.lessons.kit.data import CLASS_NAMES, DRAWN, MOST_DOTS, Data, DataSettings
from playground.lessons.kit.drawings import Dots
from playground.lessons.kit.kinds import Text
from playground.lessons.kit.origin import Origin
from playground.lessons.kit.settings import setting
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Points
from playground.player.scene import Board, Changes, Panel, Scene, Span

KEY = "plane"
PAD: Span = (-6, 6)
MOST_SHOWN = 3000
RUBBER = 28
"""The eraser's width in pixels."""
CLEAR_POINTS = Action("clear", "Clear")


class Column(Text):
    """The name of one of the data's chosen columns. The shell offers those in a menu."""


@dataclass(frozen=True)
class PlaneSettings(DataSettings):
    across: str = setting("", "Across", Column(1000), place="data", view=True)
    up: str = setting("", "Up", Column(1000), place="data", view=True)


def shown_columns(
    columns: Sequence[str], settings: PlaneSettings, origin: Origin
) -> tuple[int, int]:
    """The places of the two columns on the axes: the same one twice if there is only one."""
    best = sorted(range(len(columns)), key=lambda i: len(columns) > 2 and columns[i] in origin.dull)
    across = columns.index(settings.across) if settings.across in columns else best[0]
    others = [i for i in best if i != across] or [across]
    return across, next((i for i in others if columns[i] == settings.up), others[0])


class Plane:
    """A view of the data through two of its columns, in the user's own units."""

    def __init__(self, data: Data, settings: PlaneSettings) -> None:
        self.data, self._settings = data, settings
        x = data.prepared.x
        self.columns = shown_columns(data.prepared.columns, settings, data.origin)
        self.flat = x.shape[1] == 1
        self.shown: Ints = np.arange(len(x))
        """The rows that are drawn. All of them are used."""
        if len(x) > MOST_SHOWN:
            self.shown = np.sort(np.random.default_rng(0).choice(len(x), MOST_SHOWN, replace=False))
        self.x, self.y = self.place(x[self.shown])
        if self.flat:
            self.y = np.random.default_rng(0).uniform(-1, 1, len(self.x))
        self.spans = span_of(self.x), span_of(self.y)
        if data.origin.on_plane:
            # Fixed, so that the axes do not move under the pointer while it draws.
            reach = PAD[1] if settings.data == DRAWN else max(PAD[1], np.ceil(np.abs(x).max()))
            self.spans = ((-reach, reach),) * 2
        self.size = 10 if len(x) <= 100 else 8 if len(x) <= 600 else 5

    def place(self, x: Floats) -> tuple[Floats, Floats]:
        """Where points with all the columns, in the user's units, are on the axes."""
        return x[..., self.columns[0]], x[..., self.columns[1]] * (not self.flat)

    def fill(self, places: Floats) -> Floats:
        """Points with all the columns, from places on the axes. Other columns are at their mean."""
        points = np.tile(self.data.prepared.x.mean(axis=0), (len(places), 1))
        points[:, self.columns[1]] = places[:, 1]
        points[:, self.columns[0]] = places[:, 0]
        return points

    def figure(self, title: str, legend: tuple[Key, ...] = (), zoom: bool = True) -> str:
        across, up = (self.data.prepared.columns[i] for i in self.columns)
        if len(self.shown) < len(self.data.prepared.x):
            title += f" ({MOST_SHOWN:,} rows drawn)"
        x, y = Axis(across, self.spans[0]), Axis("" if self.flat else up, self.spans[1])
        on_plane = self.data.origin.on_plane
        return axes(title, x, y, legend, equal=on_plane, zoom=zoom and not on_plane)

    def row_at(self, pointer: Pointer) -> int | None:
        """The row of the prepared data whose point is under the pointer."""
        found = pointer.nearest(self.x, self.y) if pointer.panel == KEY else None
        return None if found is None else int(self.shown[found])

    def describe(self, row: int) -> list[str]:
        """A row's name, and its values with those on the axes first."""
        prepared = self.data.prepared
        order = list(dict.fromkeys([*self.columns, *range(len(prepared.columns))]))[:6]
        values = [f"{prepared.columns[i]}: {num(prepared.x[row, i], 6)}" for i in order]
        return [self.data.name_of(row), *values]

    def tools(self, classes: int = 0) -> Sequence[Tool]:
        return drawing_tools(classes) if self.data.origin.on_plane else ()

    def actions(self) -> Sequence[Action]:
        return (CLEAR_POINTS,) if self.data.origin.on_plane else ()

    def edit(self, edit: Edit) -> Changes:
        """Drawing on a made-up set turns it into the user's own drawing."""
        frame = self.data.origin.frame
        if not self.data.origin.on_plane:
            return {}
        classes = [CLASS_NAMES.index(c) for c in frame["class"]] if "class" in frame else 0
        return _edited(frame[["x", "y"]].assign(classes=classes).to_numpy(float), edit)


def drawing_tools(classes: int) -> Sequence[Tool]:
    """A pen for each class, or one plain pen, and an eraser."""
    pens = [
        (f"Class {name}", colour)
        for name, colour in zip(CLASS_NAMES[:classes], SERIES, strict=False)
    ]
    return (
        *(
            Tool(f"pen{i}", label, (KEY,), "dots", colour=colour, size=14)
            for i, (label, colour) in enumerate(pens or [("Add points", MUTED)])
        ),
        Tool("erase", "Erase", (KEY,), "path", colour=tint(INK, 0.15), size=RUBBER),
    )


def _edited(dots: Floats, edit: Edit) -> Changes:
    if edit.tool == "clear":
        dots = dots[:0]
    elif edit.tool == "erase":
        for i in range(len(edit.points)):
            dots = dots[edit.pointer(i).distances(dots[:, 0], dots[:, 1]) > RUBBER / 2]
    elif edit.tool.removeprefix("pen").isdecimal():
        new = [(x, y, int(edit.tool[3:])) for x, y in edit.points if max(abs(x), abs(y)) <= PAD[1]]
        dots = np.vstack([dots, np.reshape(new, (-1, 3))])
    else:
        return {}
    if len(dots) > MOST_DOTS:
        raise InputError(f"A drawing holds {MOST_DOTS:,} points. Erase some to make room.")
    return {"data": DRAWN, "points": Dots.of(dots)}


class Pad(Scene):
    """The drawn points alone, for when there are too few to run anything."""

    def __init__(self, settings: DataSettings, classes: int) -> None:
        self._dots, self._classes = settings.points.rows, classes
        self.tools, self.actions = drawing_tools(classes), (CLEAR_POINTS,)

    def board(self) -> Board:
        x, y, classes = self._dots.T
        dots = Points(x, y, SERIES, group=classes.astype(int), shape=SHAPES)
        figure = axes("Draw some points", Axis("x", PAD), Axis("y", PAD), equal=True)
        over = [dots if self._classes else Points(x, y, MUTED)]
        return Board([Panel(KEY, figure, over=over, description="Drawn points")])

    def edit(self, edit: Edit) -> Changes:
        return _edited(self._dots, edit)


def pad(settings: DataSettings, classes: int = 0) -> Scene | None:
    """A lesson's idle scene: the pad if the user is drawing."""
    return Pad(settings, classes) if settings.data == DRAWN else None
