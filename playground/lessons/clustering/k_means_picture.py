"""k-means as it picks, assigns and moves, beside its falling SSE."""

from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.clustering import Pick
from core.notation import num
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Key
from playground.charts.theme import ACCENT, INK, SERIES, tint
from playground.lessons.clustering.picture import CHART, Chart, Picture, curve_so_far
from playground.lessons.clustering.regions import voronoi
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Changes, Panel, Span, Tip

MOST_SPOKES = 600
LONGEST_TRAIL = 40
WORSE = 1.02
"""An SSE this many times the best is worth calling a local minimum."""


class KMeansPicture(Picture):
    def legend(self) -> tuple[Key, ...]:
        return (*super().legend(), Key("Centre's trail", INK, "line"))

    def layers(self, t: int) -> list[Layer]:
        view, step = self.view, self.run.at(t)
        if isinstance(step, Pick):
            return self._picking(step.centres)
        labels = step.labels[view.shown].astype(int)
        earlier = np.linspace(0, t, min(t + 1, LONGEST_TRAIL)).round().astype(int)
        steps = [s for s in map(self.run.at, earlier) if not isinstance(s, Pick)] or [step]
        trail_x, trail_y = view.place_scaled(np.stack([s.centres for s in steps], axis=1))
        x, y = trail_x[:, -1], trail_y[:, -1]
        layers = self._regions(x, y) if view.whole else []
        if labels[0] >= 0 and len(labels) <= MOST_SPOKES:
            ends = np.column_stack([view.x, x[labels]]), np.column_stack([view.y, y[labels]])
            layers.append(Lines(*ends, [tint(c, 0.22) for c in SERIES], group=labels, width=1))
        return [
            *layers,
            self.points(labels),
            Lines(trail_x, trail_y, INK),
            Points(trail_x.ravel(), trail_y.ravel(), INK, size=5),
            *self.centres(step.centres),
        ]

    def _picking(self, centres: Floats) -> list[Layer]:
        """A point's area grows with its chance of being drawn next."""
        z = self.work.z[self.view.shown]
        gaps = np.min([np.linalg.norm(z - centre, axis=1) for centre in centres], axis=0)
        sizes = np.rint(3 + (self.view.size + 2) * gaps / (gaps.max() or 1)).astype(int)
        unplaced: Ints = np.full(len(z), -1)
        return [self.points(unplaced, sizes), *self.centres(centres, draggable=False)]

    def _regions(self, x: Floats, y: Floats) -> list[Layer]:
        view = self.view
        across, up = view.scaling.spread[list(view.columns)].tolist()
        centres = list(zip(x.tolist(), y.tolist(), strict=True))
        regions = voronoi(centres, _wider(view.spans[0]), _wider(view.spans[1]), (across, up))
        return [
            Lines(corners[:, 0], corners[:, 1], tint(INK, 0.3), width=1, fill=tint(colour, 0.09))
            for corners, colour in zip(map(np.array, regions), SERIES, strict=False)
            if len(corners)
        ]

    def about(self, row: int, t: int) -> list[str]:
        step = self.run.at(t)
        if isinstance(step, Pick) or step.labels[row] < 0:
            return ["No cluster yet"]
        return [f"Cluster {step.labels[row] + 1}"]

    @cached_property
    def _sse(self) -> CurveChart:
        sse = Curve(self.run, "sse", "SSE", ACCENT)
        return CurveChart(CHART, "Sum of squared errors", "Step", "SSE", [sse])

    def chart_panel(self) -> Panel:
        return self._sse.panel()

    def chart(self, t: int) -> Chart:
        first = 1 + self.clusters * self.attempt.options.get("show_picks", False)
        self.run.advance(until=first)
        return curve_so_far(self._sse, t, first)

    def chart_tip(self, pointer: Pointer) -> Tip | None:
        return self._sse.hover(pointer)

    def drag(self, edit: Edit) -> Changes:
        step = self.run.at(edit.step)
        return {} if isinstance(step, Pick) else self.place_centre(step.centres, edit)

    def remark(self) -> str:
        options = self.attempt.options
        if (starts := options.get("restarts", 1)) > 1:
            sample = f", tried on {options['trial_rows']:,} rows" if "trial_rows" in options else ""
            return f"Best of {starts} starts{sample}." if len(self.work.attempts) == 1 else ""
        best = self.work.best_sse
        full = len(set(self.attempt.labels.tolist())) == self.clusters
        if best is not None and full and self.run.result.sse > WORSE * best:
            return (
                f"This is a local minimum: no step improves it, but another start gets {num(best)}."
            )
        return ""


def _wider(span: Span) -> Span:
    """Room to pan and zoom out before the edge of the regions shows."""
    room = 3 * (span[1] - span[0])
    return span[0] - room, span[1] + room
