"""k-means as it assigns and moves, beside its falling SSE."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.clustering import Clusters, KMeansStep
from core.notation import num
from core.recorder import RecordedRun
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Key, series_keys
from playground.charts.theme import ACCENT, INK, MUTED, PAPER, SERIES, SHAPES, tint
from playground.lessons.clustering.settings import Settings
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Table, Tip

MOST_SPOKES = 600
LONGEST_TRAIL = 40


@dataclass(frozen=True)
class Clustering:
    data: Data
    options: dict[str, Any]
    """What `kmeans` was called with."""
    run: RecordedRun[Clusters]


class KMeansScene(Scene):
    def __init__(self, work: Clustering, settings: Settings) -> None:
        self._work, self._run, self._k = work, work.run, settings.k
        self._plane = plane.Plane(work.data, settings)
        self.runs, self.tools, self.actions = [work.run], self._plane.tools(), self._plane.actions()
        sse = Curve(work.run, "sse", "SSE", ACCENT)
        self._sse = CurveChart("sse", "Sum of squared errors", "Step", "SSE", [sse])

    def board(self) -> Board:
        legend = series_keys([f"Cluster {c + 1}" for c in range(self._k)])
        figure = self._plane.figure("k-means", (*legend, Key("Centre's trail", INK, "line")))
        points = Panel(
            plane.KEY, figure, description="The points, marked by cluster, and the centres"
        )
        return Board([points, self._sse.panel()], columns=(5, 3))

    def frame(self, t: int) -> Frame:
        curve, ranges = self._sse.at(t)
        return Frame({plane.KEY: self._clusters(t), "sse": curve}, ranges={"sse": ranges})

    def _clusters(self, t: int) -> list[Layer]:
        view, clusters = self._plane, np.arange(self._k)
        labels = self._step(t).labels[view.shown].astype(int)
        earlier = np.linspace(0, t, min(t + 1, LONGEST_TRAIL)).round().astype(int)
        centres = np.stack([self._step(s).centres for s in earlier], axis=1)
        trail_x, trail_y = view.place(self._work.data.prepared.scaling.undo(centres))
        x, y = trail_x[:, -1], trail_y[:, -1]
        layers: list[Layer] = []
        if labels[0] >= 0 and len(labels) <= MOST_SPOKES:
            ends = np.column_stack([view.x, x[labels]]), np.column_stack([view.y, y[labels]])
            layers.append(Lines(*ends, [tint(c, 0.22) for c in SERIES], group=labels, width=1))
        colours, shapes = (MUTED, *SERIES), ("circle", *SHAPES)
        return [
            *layers,
            Points(view.x, view.y, colours, group=labels + 1, shape=shapes, size=view.size),
            Lines(trail_x, trail_y, INK),
            Points(trail_x.ravel(), trail_y.ravel(), INK, size=5),
            Points(x, y, SERIES, group=clusters, size=24, outline=INK, outline_width=2),
            Texts(x, y, [str(c + 1) for c in clusters], PAPER, size=15, bold=True),
        ]

    def _step(self, t: int) -> KMeansStep:
        step = self._run.at(t)
        assert isinstance(step, KMeansStep)
        return step

    def tables(self) -> Sequence[Table]:
        prepared, result = self._work.data.prepared, self._run.result
        sizes = np.bincount(result.labels, minlength=self._k)
        centres = prepared.scaling.undo(result.centres)[:, :30]
        rows = [[str(c + 1), f"{sizes[c]:,}", *map(num, centres[c])] for c in range(self._k)]
        return [
            Table("centres", "Final centres", ["Cluster", "Rows", *prepared.columns[:30]], rows)
        ]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel != plane.KEY:
            return self._sse.hover(pointer)
        if (row := self._plane.row_at(pointer)) is None:
            return None
        label = int(self._step(pointer.step).labels[row])
        return Tip(
            [*self._plane.describe(row), f"Cluster {label + 1}" if label >= 0 else "No cluster yet"]
        )

    def edit(self, edit: Edit) -> Changes:
        return self._plane.edit(edit)

    def downloads(self) -> Sequence[Download]:
        def rows(_: int) -> Any:
            return self._work.data.with_results(
                {"cluster": self._run.result.labels.astype(int) + 1}
            )

        return [Download("Download clusters", "clusters.csv", rows, prominent=True)]

    def script(self, t: int) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._work.options.items())
        return f"from core.clustering import kmeans\n\nrun = kmeans(data.z, {options})"
