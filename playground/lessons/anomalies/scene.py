"""The rows, the border of what counts as normal, and the rows that fall outside it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.anomalies import METHODS, Flag
from core.arrays import Floats, Ints
from core.notation import count
from playground.charts.figures import Key, span_of
from playground.charts.outlines import outline
from playground.charts.surfaces import lattice
from playground.charts.theme import ACCENT, INK, RED, SERIES, SHAPES, tint
from playground.lessons.anomalies import gauges, report
from playground.lessons.anomalies.settings import Settings
from playground.lessons.anomalies.work import Search
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points, Raster
from playground.player.scene import END, Board, Changes, Download, Frame, Panel, Scene, Table, Tip

ALWAYS_SHOWN = 500
DRAG = Tool("epsilon", "", (gauges.SCORES, gauges.MARKS), "point")
PENS = {"pen0": "Normal", "pen1": "Anomaly"}


def named_pens(tools: Sequence[Tool]) -> list[Tool]:
    return [replace(tool, label=PENS.get(tool.key, tool.label)) for tool in tools]


def idle(settings: Settings) -> Scene | None:
    if scene := plane.pad(settings, classes=2):
        scene.tools = named_pens(scene.tools)
    return scene


class StrangestFirst(plane.Plane):
    """A random sample of a long table would miss the very rows that matter."""

    def __init__(self, data: Data, settings: Settings, order: Ints) -> None:
        super().__init__(data, settings)
        if len(self.shown) < len(order):
            strangest = order[:ALWAYS_SHOWN]
            others = np.random.default_rng(0).permutation(np.setdiff1d(self.shown, strangest))
            self.shown = np.r_[others[: len(self.shown) - ALWAYS_SHOWN], strangest]
            self.x, y = self.place(data.prepared.x[self.shown])
            self.y = self.y if self.flat else y
            self.spans = span_of(self.x), span_of(self.y)


class AnomalyScene(Scene):
    opening = END

    def __init__(self, work: Search, settings: Settings) -> None:
        self._work, self._settings = work, settings
        self._data, self._detector = work.scored.data, work.scored.detector
        order = work.run.result.ranking.order
        self._plane = view = StrangestFirst(self._data, settings, order)
        self._ranks = np.argsort(order)[view.shown]
        self._gauges = gauges.Gauges(work, view.shown)
        self._whole = len(self._data.prepared.columns) <= 2
        """Whether the picture shows every column, so that the border can be drawn."""
        side = 72 if len(order) <= 1000 else 48
        self._places = lattice(*view.spans, side).reshape(side, side, 2)
        self.runs, self.actions = [work.run], view.actions()
        self.tools = [*named_pens(view.tools(classes=2)), DRAG]
        if work.labels is not None and not self._data.origin.on_plane:
            known = f"Known anomalies: {self._data.label} is “{work.anomaly}”."
            self.caption = f"{self._data.caption} {known}"
        elif work.labels is None and settings.rule == "best":
            unknown = "F1 needs known anomalies, so ε is set by share of rows."
            self.caption = f"{unknown} {self._data.caption}"

    def _surface(self) -> Floats:
        surfaces, view = self._work.scored.surfaces, self._plane
        if view.columns not in surfaces:
            points = self._data.prepared.scaling.apply(view.fill(self._places.reshape(-1, 2)))
            surfaces[view.columns] = self._detector.surface(points).reshape(self._places.shape[:2])
        return surfaces[view.columns]

    def _points(self, x: Floats, y: Floats, size: float) -> Points:
        labels = self._work.labels
        group = np.zeros(len(x), int) if labels is None else labels[self._plane.shown].astype(int)
        return Points(x, y, SERIES, group=group, shape=SHAPES, size=size + 3 * group)

    def board(self) -> Board:
        view, under = self._plane, list[Layer]()
        legend = [Key("Flagged", RED, "circle-open")]
        if self._work.labels is not None:
            legend[:0] = map(Key, PENS.values(), SERIES, SHAPES)
        title = METHODS[self._settings.method]
        if self._whole:
            legend.append(Key("Border at ε", INK, "line"))
            under.append(self._shading())
        else:
            title += f", on all {len(self._data.prepared.columns)} columns"
        panels = [
            Panel(
                plane.KEY,
                view.figure(title, tuple(legend), zoom=False),
                under=under,
                over=[self._points(view.x, view.y, view.size - 2)],
                description="The rows, with those flagged as anomalies ringed",
            ),
            *self._gauges.panels(self._points(self._gauges.x, self._gauges.y, 5)),
        ]
        return Board(panels, areas=["plane scores", "plane marks"], columns=(1, 1), rows=(2, 3))

    def _shading(self) -> Raster:
        """Stronger where a larger share of the rows is stranger than this place."""
        ranked = self._work.run.result.ranking.scores[::-1]
        strength = np.interp(self._surface(), ranked, np.linspace(1, 0, len(ranked))) ** 0.5
        x, y = self._plane.spans
        levels = (strength * 255).astype(np.uint8)
        return Raster(
            levels, (*x, *y), (tint(ACCENT, 0), tint(ACCENT, 0.3)), ramp=True, smooth=True
        )

    def frame(self, t: int) -> Frame:
        step, view = self._work.run.at(t), self._plane
        flagged = step.flagged if isinstance(step, Flag) else 0
        ringed = self._ranks < (flagged if isinstance(step, Flag) else min(t, 1))
        ring = Points(
            view.x[ringed],
            view.y[ringed],
            RED if flagged else INK,
            size=view.size + 11,
            hollow=True,
            outline_width=2,
        )
        if not isinstance(step, Flag):
            return Frame({plane.KEY: [ring]}, status="No threshold yet, so nothing is flagged.")
        picture: list[Layer] = [ring]
        if self._whole:
            picture.append(Lines(*outline(self._surface(), self._places, step.cut), INK))
        status = f"ε = {step.scale.show(step.cut)} flags {count(flagged, 'row')}."
        return Frame({plane.KEY: picture, **self._gauges.threshold(step.cut)}, status=status)

    def outcome(self) -> Sequence[tuple[str, str]]:
        """In a table, the odd column may not be on the axes, so the strangest row is named."""
        result = self._work.run.result
        if self._data.origin.on_plane or self._work.labels is not None:
            return [("", result.summary())]
        first = result.ranking.order[:1]
        name, why = self._data.name_of(first[0]), report.reasons(self._work.scored, first)[0]
        return [("", f"{result.summary()} Strangest: {name}. Most unusual: {why}.")]

    def tables(self) -> Sequence[Table]:
        return [report.ranked_table(self._work)]

    def hover(self, pointer: Pointer) -> Tip | None:
        view = self._plane
        if pointer.panel == gauges.MARKS:
            return self._gauges.hover(pointer)
        on_plane = pointer.panel == plane.KEY
        places = (view.x, view.y) if on_plane else (self._gauges.x, self._gauges.y)
        if (i := pointer.nearest(*places)) is None:
            return None if on_plane else self._gauges.hover(pointer)
        row, scale = int(view.shown[i]), self._detector.scale
        lines = [
            *view.describe(row)[:3],
            f"Rank {self._ranks[i] + 1:,}: {scale.name} = {scale.show(self._detector.scores[row])}",
            f"Most unusual: {report.reasons(self._work.scored, np.array([row]))[0]}",
        ]
        spots = {plane.KEY: (view.x, view.y), gauges.SCORES: (self._gauges.x, self._gauges.y)}
        look = {
            key: [Points(x[[i]], y[[i]], INK, size=14, hollow=True)]
            for key, (x, y) in spots.items()
        }
        return Tip(lines, look)

    def edit(self, edit: Edit) -> Changes:
        if edit.tool != DRAG.key:
            return self._plane.edit(edit)
        cut = self._gauges.score_at(edit.points[-1][0])
        return {"rule": "value", "epsilon": self._detector.scale.write(cut)}

    def downloads(self) -> Sequence[Download]:
        ranked = Download(
            "Download ranking",
            "anomalies.csv",
            lambda _: report.ranked_file(self._work),
            prominent=not self._data.origin.on_plane,
        )
        return [ranked]

    def script(self, t: int) -> str:
        work = self._work
        fit, flag = (
            "".join(f", {name}={value!r}" for name, value in options.items())
            for options in (work.scored.options, work.options)
        )
        labels = ""
        if work.labels is not None:
            labels = (
                f"labels = frame[{self._data.label!r}].iloc[data.rows].isin([{work.anomaly!r}])\n"
            )
            flag += ", labels=labels"
        return (
            "from core.anomalies import detect, fit_detector\n\n"
            f"{labels}run = detect(fit_detector(data.z{fit}){flag})"
        )
