"""Rows compressed to k numbers, and rebuilt a component at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.notation import count, num
from core.projection import Compressed, Keep, compress
from core.projection.components import share_of
from core.recorder import RecordedRun
from playground.charts.theme import ACCENT, INK
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.lessons.projection import charts, pictures
from playground.lessons.projection.ghosts import Ghosts
from playground.lessons.projection.settings import MOST_KEPT, Settings
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import END, Board, Changes, Download, Frame, Panel, Scene, Table, Tip

ACROSS, DOWN, PITCH = 6, 2, 1.35
"""The grid of components, and the distance between its lines."""


@dataclass(frozen=True)
class Compressing:
    data: Data
    row: int
    run: RecordedRun[Compressed]


def start(data: Data, settings: Settings) -> Compressing:
    row = min(settings.row, len(data.prepared.z)) - 1
    return Compressing(data, row, compress(data.prepared.z, settings.k, row))


def draw(work: Compressing, settings: Settings) -> Scene:
    return (PictureScene if pictures.are_pixels(work.data) else RowScene)(work, settings)


class _RebuildScene(Scene):
    opening = END
    tools = (Tool("pick", "", ("gallery", plane.KEY), "point"),)

    def __init__(self, work: Compressing, settings: Settings) -> None:
        self._data, self._row, self._run, self._k = work.data, work.row, work.run, settings.k
        self._found = work.run.result.found
        self._scree, self.runs = charts.Scree(self._found, MOST_KEPT), [work.run]

    def _step(self, t: int) -> Keep:
        step = self._run.at(t)
        assert isinstance(step, Keep)
        return step

    def _rebuilt(self, z: Floats, k: int) -> Floats:
        found = self._found
        return found.rebuild(found.project(z, k)) if k else np.tile(found.mean, (len(z), 1))

    def _status(self, t: int) -> str:
        total = self._found.total
        kept = share_of(total - self._step(t).error, total)
        return f"With {count(t, 'number')} for each row, {kept} of the variance is kept."

    def outcome(self) -> Sequence[tuple[str, str]]:
        keeps_all = self._k >= len(self._data.prepared.columns) > 1
        return [("", self._run.result.summary() + " Lower k to compress." * keeps_all)]

    def tables(self) -> Sequence[Table]:
        return charts.tables(self._data, self._found)

    def downloads(self) -> Sequence[Download]:
        def rebuilt(t: int) -> pd.DataFrame:
            prepared = self._data.prepared
            rows = prepared.scaling.undo(self._rebuilt(prepared.z, self._step(t).k))
            names = (f"rebuilt {name}" for name in prepared.columns)
            return self._data.with_results(dict(zip(names, rows.T, strict=True)))

        return [
            charts.scores_download(self._data, self._found),
            Download("Rebuilt rows (CSV)", "rebuilt.csv", rebuilt),
        ]

    def script(self, t: int) -> str:
        call = f"compress(data.z, k={self._k}, row={self._row})"
        return f"from core.projection import compress\n\nrun = {call}"


class PictureScene(_RebuildScene):
    def __init__(self, work: Compressing, settings: Settings) -> None:
        super().__init__(work, settings)
        self._gallery = pictures.Gallery(work.data, work.row // 10 * 10, ["Rebuilt"])
        self._scores = self._found.project(work.data.prepared.z[[work.row]])[0]
        self.actions = (Action("next", "Next ten"),)

    def board(self) -> Board:
        x = self._row % 10 + np.array([-0.5, 0.5, 0.5, -0.5, -0.5])
        box = Lines(x, [-0.48, -0.48, 1.48, 1.48, -0.48], ACCENT, width=3)
        gallery = Panel(
            "gallery",
            self._gallery.figure("Click a picture to follow it"),
            over=[*self._gallery.fixed(), box],
            description="Ten pictures, and each one rebuilt",
        )
        title = "The components, and how much of each the boxed picture has"
        parts = Panel("parts", pictures.sheet(title, ACROSS, DOWN * PITCH), description=title)
        return Board(
            [gallery, parts, self._scree.panel()],
            areas=["gallery gallery", "parts scree"],
            columns=(5, 4),
            rows=(1, 1.25),
        )

    def frame(self, t: int) -> Frame:
        rebuilt = self._rebuilt(self._data.prepared.z[self._gallery.rows], t)
        parts: list[Layer] = []
        if t:
            latest = np.arange((t - 1) // (ACROSS * DOWN) * ACROSS * DOWN, t)
            x, y = np.array([latest % ACROSS, latest // ACROSS % DOWN * PITCH])
            labels = [f"{i + 1}: {num(self._scores[i], 2)}" for i in latest]
            parts = [
                pictures.patterns(self._found.components[latest], x, y),
                Texts(x, y + 0.65, labels, INK),
            ]
        layers = {"parts": parts, "scree": self._scree.layers(t)}
        layers["gallery"] = [self._gallery.line(rebuilt, 1)]
        return Frame(layers, status=self._status(t))

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == self._scree.KEY:
            return self._scree.hover(pointer)
        if pointer.panel != "gallery" or (row := self._gallery.row_at(pointer.x)) is None:
            return None
        z = self._data.prepared.z[[row]]
        error = ((self._rebuilt(z, self._step(pointer.step).k) - z) ** 2).sum()
        return Tip([self._data.name_of(row), f"Squared error {num(error)}"])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool == "next":
            following = self._row // 10 * 10 + 10
            return {"row": following + 1 if following < len(self._data.prepared.z) else 1}
        row = self._gallery.row_at(edit.points[-1][0])
        return {} if row is None else {"row": row + 1}


class RowScene(_RebuildScene):
    def __init__(self, work: Compressing, settings: Settings) -> None:
        super().__init__(work, settings)
        self._plane = plane.Plane(work.data, settings)
        self._ghosts = Ghosts(self._plane)

    def board(self) -> Board:
        points = self._ghosts.panel(plane.KEY, "Click a row to follow it")
        return Board(
            [points, self._scree.panel(), Panel("row", description="One row, rebuilt")],
            areas=["plane scree", "plane row"],
            columns=(5, 4),
        )

    def frame(self, t: int) -> Frame:
        prepared = self._data.prepared
        pair = np.stack([prepared.x[self._row], prepared.scaling.undo(self._step(t).rebuilt)])
        picture = [
            *self._ghosts.layers(self._rebuilt(self._ghosts.z, t)),
            Lines(*self._plane.place(pair), INK, width=3),
            Points(*self._plane.place(pair[:1]), INK, size=18, hollow=True, outline_width=2.5),
        ]
        cells = zip(prepared.columns[:30], *pair, strict=False)
        rows = [[name, num(real), num(rebuilt)] for name, real, rebuilt in cells]
        table = Table("row", self._data.name_of(self._row), ["Column", "Original", "Rebuilt"], rows)
        layers = {plane.KEY: picture, "scree": self._scree.layers(t)}
        return Frame(layers, tables=[table], status=self._status(t))

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == self._scree.KEY:
            return self._scree.hover(pointer)
        row = self._plane.row_at(pointer)
        return None if row is None else Tip(self._plane.describe(row))

    def edit(self, edit: Edit) -> Changes:
        row = self._plane.row_at(edit.pointer())
        return {} if row is None else {"row": row + 1}
