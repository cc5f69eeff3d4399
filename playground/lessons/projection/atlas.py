"""A whole table seen along its first components, which turn into place one after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.notation import num
from core.projection import Components, Found, Guess, Heading, Solve, pca
from core.projection.components import share_of
from core.projection.covariance import least_used, square_to, unit
from core.recorder import RecordedRun
from playground.charts.figures import Axis, axes, figure, plain, span_of
from playground.charts.theme import BLUE, MUTED, PAPER, SERIES, WASH
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.lessons.projection import charts
from playground.lessons.projection.groups import Groups
from playground.lessons.projection.settings import MOST_KEPT, Settings
from playground.player.gestures import Action, Edit, Pointer
from playground.player.scene import (
    END,
    Board,
    Changes,
    Download,
    Frame,
    Panel,
    Scene,
    Span,
    Table,
    Tip,
)

WIDE = 1.75
"""The shape of the map's panel. Both axes have one scale, so their ranges must match it."""
SOLID_SHAPES = ("circle", "diamond", "square", "cross", "circle-open", "square-open")
"""Plotly has fewer markers in 3-D."""


@dataclass(frozen=True)
class Mapping:
    data: Data
    run: RecordedRun[Components]


def start(data: Data, settings: Settings) -> Mapping:
    return Mapping(data, pca(data.prepared.z, keep=MOST_KEPT, follow=2))


def _widened(span: Span, width: float) -> Span:
    middle = (span[0] + span[1]) / 2
    return middle - width / 2, middle + width / 2


class MapScene(Scene):
    opening = END

    def __init__(self, work: Mapping, settings: Settings) -> None:
        self._data, self._run, self._found = work.data, work.run, work.run.result
        self._plane = plane.Plane(work.data, settings)
        self._groups = Groups(work.data, self._plane.shown)
        self._centred = work.data.prepared.z[self._plane.shown] - self._found.mean
        self._scree = charts.Scree(self._found)
        self._loadings = charts.Loadings(work.data, self._found)
        steps = map(work.run.at, range(work.run.recorded))
        guesses = [step.u for step in steps if isinstance(step, Guess)]
        self._guesses = [*guesses, self._found.components[1]]
        self._solid, self.runs = False, [work.run]
        if len(self._found.components) > 2:
            self._solid = settings.solid
            self.actions = (
                Action("flat", "2-D", pressed=not self._solid),
                Action("solid", "3-D", pressed=self._solid),
            )

    def _directions(self, t: int) -> Floats:
        """The two directions on the axes. One that PCA has yet to reach is at its first guess."""
        step, exact = self._run.at(t), self._found.components[:2]
        if isinstance(step, Solve):
            return exact
        if isinstance(step, Heading) and step.component == 2:
            return np.vstack([exact[0], step.u])
        u = step.u if isinstance(step, Heading) else self._guesses[0]
        spare = square_to(u[None], self._guesses[1])
        if spare @ spare < 1e-6:
            spare = square_to(u[None], least_used(u[None]))
        return np.vstack([u, unit(spare)])

    @cached_property
    def _ranges(self) -> dict[bool, tuple[Span, Span]]:
        """Axes that hold every turn, and closer ones for once both components are found."""
        views = np.stack([self._directions(t) for t in range(self._run.recorded)])
        return {False: self._holding(views), True: self._holding(views[-1:])}

    def _holding(self, views: Floats) -> tuple[Span, Span]:
        x, y = (span_of(self._centred @ views[:, i].T) for i in range(2))
        width = max(x[1] - x[0], WIDE * (y[1] - y[0]))
        return _widened(x, width), _widened(y, width / WIDE)

    def _title(self, i: int) -> str:
        return f"{charts.name(i)} ({share_of(self._found.variances[i], self._found.total)})"

    def board(self) -> Board:
        drawn = len(self._centred)
        sample = f" ({drawn:,} rows drawn)" if drawn < len(self._data.prepared.z) else ""
        if self._solid:
            picture = self._solid_figure(f"The first three components: drag to turn{sample}")
        else:
            titles = (f"Position along direction {i + 1}" for i in range(2))
            across, up = map(Axis, titles, self._ranges[True])
            picture = axes(f"The table's map{sample}", across, up, self._groups.legend, equal=True)
        points = Panel("map", picture, description="The rows along the first components")
        return Board(
            [points, self._scree.panel(), self._loadings.panel()],
            areas=["map scree", "map loadings"],
            columns=(5, 3.6),
            rows=(1.25, 1),
        )

    def _solid_figure(self, title: str) -> str:
        scores, groups = self._centred @ self._found.components[:3].T, self._groups
        traces = []
        for code in np.unique(groups.codes):
            rows, known = np.flatnonzero(groups.codes == code), bool(groups.names) and code >= 0
            colour = SERIES[code] if known else MUTED if groups.names else BLUE
            traces.append(
                {
                    "type": "scatter3d",
                    "mode": "markers",
                    **dict(zip("xyz", scores[rows].T.tolist(), strict=True)),
                    "name": plain(groups.names[code], 24) if known else "",
                    "showlegend": bool(known),
                    "text": [plain(self._data.name_of(row)) for row in self._plane.shown[rows]],
                    "hovertemplate": "%{text}<br>%{x:.3g}, %{y:.3g}, %{z:.3g}",
                    "marker": {"color": colour, "size": 3.5, "symbol": SOLID_SHAPES[code % 6]},
                }
            )
        look = {"gridcolor": MUTED, "zeroline": False, "nticks": 5, "tickfont": {"size": 13}}
        look |= {"showbackground": True, "backgroundcolor": WASH}
        scene: dict[str, Any] = {
            f"{axis}axis": {"title": {"text": self._title(i), "font": {"size": 15}}, **look}
            for i, axis in enumerate("xyz")
        }
        scene |= {"aspectmode": "cube", "bgcolor": PAPER, "dragmode": "turntable"}
        scene["camera"] = {"eye": {"x": 1.0, "y": -1.8, "z": 0.8}, "center": {"z": -0.22}}
        hidden = Axis("", (0, 1))
        made = figure(title, hidden, hidden, traces=traces)
        made.update_layout(scene=scene, showlegend=bool(groups.names))
        made.update_layout(legend={"itemsizing": "constant"})
        return str(made.to_json())

    def frame(self, t: int) -> Frame:
        step, directions = self._run.at(t), self._directions(t)
        found = charts.MOST_BARS if isinstance(step, Solve) else 0
        if isinstance(step, Heading):
            found = step.component - (not isinstance(step, Found))
        layers = {"scree": self._scree.layers(found), "loadings": self._loadings.layers(directions)}
        ranges = {}
        if not self._solid:
            ranges["map"] = self._ranges[isinstance(step, Solve)]
            x, y = directions @ self._centred.T
            layers["map"] = [self._groups.points(x, y, self._plane.size - 1)]
        status = "The map starts from two guessed directions, and turns as PCA works."
        if isinstance(step, Heading):
            share = share_of(step.variance, self._found.total)
            status = f"Direction {step.component} keeps {share} of the variance."
        return Frame(layers, ranges=ranges, status=status)

    def tables(self) -> Sequence[Table]:
        return charts.tables(self._data, self._found)

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == self._scree.KEY:
            return self._scree.hover(pointer)
        x, y = self._directions(pointer.step) @ self._centred.T
        if pointer.panel != "map" or (i := pointer.nearest(x, y)) is None:
            return None
        row = int(self._plane.shown[i])
        place = f"On the map: ({num(x[i], 3)}, {num(y[i], 3)})"
        return Tip([*self._plane.describe(row), *self._groups.describe(row), place])

    def edit(self, edit: Edit) -> Changes:
        return {"solid": edit.tool == "solid"}

    def downloads(self) -> Sequence[Download]:
        def loadings(_: int) -> pd.DataFrame:
            weights = {charts.name(i).lower(): u for i, u in enumerate(self._found.components)}
            return pd.DataFrame({"column": self._data.prepared.columns, **weights})

        return [
            charts.scores_download(self._data, self._found),
            Download("Loadings (CSV)", "loadings.csv", loadings),
        ]

    def script(self, t: int) -> str:
        return f"from core.projection import pca\n\nrun = pca(data.z, keep={MOST_KEPT}, follow=2)"
