"""DBSCAN's clusters as they grow, beside the k-distance plot on which its radius can be dragged."""

import numpy as np
from numpy.typing import ArrayLike

from core.clustering.density import BORDER, CORE, NOISE, UNSEEN
from core.clustering.density_steps import Visit
from core.notation import num, percent
from playground.charts.figures import Axis, Key, axes, series_keys
from playground.charts.theme import ACCENT, CLEAR, INK, MUTED, SERIES, SHAPES, tint
from playground.lessons.clustering.picture import CHART, Chart, Picture, level_line
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Changes, Panel, Tip

MOST_KEYS = 6
KINDS = np.array(["waiting to be visited", "noise", "border", "core"])
TURN = np.linspace(0, 2 * np.pi, 49)
COLOURS = (CLEAR, tint(MUTED, 0.6), INK, *SERIES)
MARKS = ("circle", "circle", "x", *("hexagon" if shape == "x" else shape for shape in SHAPES))
"""For a point left to the other layer, one not yet visited, noise, and then each cluster."""


class DensityPicture(Picture):
    handle = "eps"
    opens_finished = True

    @property
    def clusters(self) -> int:
        return int(self.run.result.clusters)

    def legend(self) -> tuple[Key, ...]:
        shown = min(self.clusters, MOST_KEYS)
        return (
            *series_keys([f"Cluster {c + 1}" for c in range(shown)]),
            *(Key("Core", INK), Key("Border", INK, "circle-open"), Key("Noise", INK, "x")),
        )

    def layers(self, t: int) -> list[Layer]:
        view = self.view
        labels, kinds = self.run.state(t, view.shown)
        groups = np.where(labels >= 0, 2 + labels % len(SERIES), kinds == NOISE)
        border = kinds == BORDER
        # Points that wait in the queue have their cluster's colour, but are small until visited.
        sizes = np.where(kinds == UNSEEN, view.size - 2 - (view.size > 5), view.size + 1)
        solid, hollow = np.where(border, 0, groups + 1), np.where(border, groups + 1, 0)
        return [
            Points(view.x, view.y, COLOURS, group=solid, shape=MARKS, size=sizes),
            Points(view.x, view.y, COLOURS, group=hollow, shape=MARKS, size=view.size, hollow=True),
            *self._reach(t),
        ]

    def _reach(self, t: int) -> list[Layer]:
        """The point being visited and its radius or, among more columns, its neighbours."""
        view, step = self.view, self.run.at(t)
        if not isinstance(step, Visit):
            return []
        z = self.work.z[step.point]
        x, y = view.place_scaled(z[None])
        if view.flat and step.point in view.shown:
            y = view.y[view.shown == step.point]
        ring = Points(x, y, INK, size=view.size + 8, hollow=True, outline_width=2)
        if not view.whole:
            near = np.linalg.norm(self.work.z[view.shown] - z, axis=1) <= step.eps
            ends = [
                np.column_stack([every[near], np.full(near.sum(), one[0])])[:100]
                for every, one in ((view.x, x), (view.y, y))
            ]
            return [Lines(ends[0], ends[1], tint(INK, 0.5), width=1), ring]
        across, up = step.eps * view.scaling.spread[list(view.columns)]
        outline = x + across * np.cos(TURN), y + up * np.sin(TURN)
        if view.flat:
            outline = x + across * np.array([-1, 1, 1, -1]), np.array([-2.0, -2, 2, 2])
        return [Lines(*outline, INK, width=1.5, fill=tint(INK, 0.08)), ring]

    def about(self, row: int, t: int) -> list[str]:
        (label,), (kind,) = self.run.state(t, [row])
        if label >= 0:
            return [f"Cluster {label + 1}, {KINDS[kind]}"]
        return ["Noise" if kind == NOISE else "Not visited yet"]

    def chart_panel(self) -> Panel:
        distances, options = self.work.radius.distances, self.attempt.options
        top = 1.15 * max(distances[-1], self.work.radius.eps, options["eps"])
        x = Axis("Points, most crowded first (%)", (0, 100))
        y = Axis(f"Radius that holds {options['min_points']} points", (0, top))
        chosen = np.linspace(0, len(distances) - 1, 200).round().astype(int)
        curve = Lines(np.linspace(0, 100, 200), distances[chosen], ACCENT, width=2.5)
        line = level_line((0, 100), options["eps"], f"ε = {num(options['eps'])}", self.handle)
        about = "Each point's k-distance in order, and the radius, which can be dragged"
        return Panel(CHART, axes("k-distance plot", x, y), over=[curve, *line], description=about)

    def chart(self, t: int) -> Chart:
        return [], None

    def chart_tip(self, pointer: Pointer) -> Tip | None:
        if pointer.y <= 0:
            return None
        core = percent(float(np.mean(self.work.radius.distances <= pointer.y)))
        return Tip([f"At ε = {num(pointer.y, 3)}, {core} are core points"])

    def drag(self, edit: Edit) -> Changes:
        return {"eps": float(f"{max(edit.points[-1][1], edit.pixel[1]):.3g}")}

    def results(self) -> dict[str, ArrayLike]:
        labels, core = self.attempt.labels, self.run.result.core
        kinds = KINDS[np.where(core, CORE, np.where(labels < 0, NOISE, BORDER))]
        return {"cluster": np.where(labels < 0, "noise", (labels + 1).astype(str)), "point": kinds}
