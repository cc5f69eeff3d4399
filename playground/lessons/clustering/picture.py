"""What the pictures of the four methods have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from playground.charts.curves import CurveChart
from playground.charts.figures import Key, series_keys
from playground.charts.theme import INK, MARKER, MUTED, PAPER, SERIES, SHAPES
from playground.lessons.clustering.settings import MOST_PLACED_COLUMNS
from playground.lessons.clustering.view import View
from playground.lessons.clustering.work import Attempt, Clustering
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Changes, Panel, Span, Tip

CHART = "chart"
Chart = tuple[list[Layer], tuple[Span, Span] | None]
"""The layers of a method's own chart, and new ranges for its axes if they move."""


class Picture(ABC):
    """One method's points at each step, and the chart that goes beside them."""

    speed: float = 2
    handle = "centre"
    """What can be dragged."""
    opens_finished = False
    """For a method whose chart has something to drag, which should show its effect at once.

    Such a run has a step for each point, so its speed is set by its length.
    """

    def __init__(self, work: Clustering, attempt: Attempt, view: View) -> None:
        self.work, self.attempt, self.view, self.run = work, attempt, view, attempt.run

    @property
    def clusters(self) -> int:
        return int(self.attempt.options["k"])

    def legend(self) -> tuple[Key, ...]:
        return series_keys([f"Cluster {c + 1}" for c in range(self.clusters)])

    @abstractmethod
    def layers(self, t: int) -> list[Layer]: ...

    @abstractmethod
    def about(self, row: int, t: int) -> list[str]:
        """What is known of one point at step `t`."""

    @abstractmethod
    def chart_panel(self) -> Panel: ...

    @abstractmethod
    def chart(self, t: int) -> Chart: ...

    @abstractmethod
    def chart_tip(self, pointer: Pointer) -> Tip | None: ...

    @abstractmethod
    def drag(self, edit: Edit) -> Changes: ...

    def remark(self) -> str:
        """What the page can add to the run's own summary."""
        return ""

    def results(self) -> dict[str, ArrayLike]:
        """The columns to add to the user's table."""
        return {"cluster": self.attempt.labels + 1}

    def points(self, labels: ArrayLike, size: ArrayLike | None = None) -> Points:
        """The drawn points in their clusters' colours and shapes, and grey for −1."""
        view, groups = self.view, np.asarray(labels, dtype=int) + 1
        colours, shapes = (MUTED, *SERIES), ("circle", *SHAPES)
        size = view.size if size is None else size
        return Points(view.x, view.y, colours, group=groups, shape=shapes, size=size)

    def centres(self, z: Floats, draggable: bool = True) -> list[Layer]:
        """Numbered discs."""
        (x, y), clusters = self.view.place_scaled(z), np.arange(len(z))
        held = draggable and not self.work.rows.words and z.shape[1] <= MOST_PLACED_COLUMNS
        handle = self.handle if held else ""
        return [
            Points(
                x, y, SERIES, group=clusters, size=24, outline=INK, outline_width=2, handle=handle
            ),
            Texts(x, y, [str(c + 1) for c in clusters], PAPER, size=15, bold=True, handle=handle),
        ]

    def place_centre(self, z: Floats, edit: Edit) -> Changes:
        """Start again from the centres on screen, with the dragged one where it was dropped."""
        if not 0 <= edit.index < len(z):
            return {}
        centres = z.copy()
        centres[edit.index] = self.view.moved(z[edit.index], edit.points[-1])
        return {
            "start": "hand",
            "centres": tuple(self.view.scaling.undo(centres).ravel().tolist()),
            "placed_in": self.work.data.prepared.columns,
        }


def curve_so_far(chart: CurveChart, t: int, first: int) -> Chart:
    """Until step `first` begins the curve, the axes are already those that it will need."""
    layers, ranges = chart.at(t)
    return layers, ranges if t >= first else chart.at(first)[1]


def level_line(span: Span, height: float, label: str, handle: str) -> Sequence[Layer]:
    """A dashed line across a chart, with a label by which to drag it."""
    place = [span[0] + 0.2 * (span[1] - span[0])], [height]
    return [
        Lines(span, [height, height], INK, dash=(6, 4), width=1.5),
        Texts(*place, [f"↕ {label}"], INK, size=15, bold=True, background=MARKER, handle=handle),
    ]
