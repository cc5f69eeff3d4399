"""A line that the user turns, and that PCA then turns to the best angle."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.notation import num
from core.projection import Components, Heading, Solve, direction, pca, trade_off
from core.projection.components import share_of
from core.recorder import RecordedRun
from core.run import Explanation
from playground.charts.figures import Axis, Key, axes
from playground.charts.layouts import adjusted
from playground.charts.theme import ACCENT, INK, MUTED, PAPER, RED, tint
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.lessons.projection.groups import Groups
from playground.lessons.projection.settings import Settings
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Tip

ANGLES = np.arange(0.0, 181, 2)
MOST_DROPS = 400
TURN = Tool("turn", "Turn line", (plane.KEY, "trade"), "point")


@dataclass(frozen=True)
class Turning:
    data: Data
    columns: list[int]
    run: RecordedRun[Components]


def start(data: Data, settings: Settings) -> Turning:
    columns = list(plane.shown_columns(data.prepared.columns, settings, data.origin))
    run = pca(data.prepared.z[:, columns], follow=1, start=direction(settings.angle))
    return Turning(data, columns, run)


class LineScene(Scene):
    speed = 1

    def __init__(self, work: Turning, settings: Settings) -> None:
        self._work, self._angle, self._found = work, settings.angle, work.run.result
        self._plane = view = plane.Plane(work.data, settings)
        self._groups = Groups(work.data, view.shown)
        prepared = work.data.prepared
        self._z = prepared.z[:, work.columns]
        self._centred = self._z[view.shown] - self._found.mean
        self._spread = prepared.scaling.spread[work.columns]
        self._middle = self._found.mean * self._spread + prepared.scaling.centre[work.columns]
        self._reach = float(np.hypot(*self._centred.T).max()) or 1.0
        self._curves = trade_off(self._z, ANGLES)
        self.runs, self.tools, self.actions = [work.run], (TURN, *view.tools()), view.actions()
        if len(prepared.columns) > 2:
            self.caption = f"{work.data.caption} The line uses only the two columns on the axes."

    def board(self) -> Board:
        view, total = self._plane, self._found.total
        keys = Key("Variance kept", ACCENT, "line"), Key("Error", RED, "dash")
        trade = axes(
            "Variance + error never changes",
            Axis("Angle of the line (°)", (0, 180)),
            Axis("Mean square", (-0.03 * total, 1.06 * total)),
            keys,
        )
        curves = [
            Lines(ANGLES, self._curves[0], ACCENT, width=2.5),
            Lines(ANGLES, self._curves[1], RED, width=2.5, dash=(5, 4)),
        ]
        along = Axis("Position along the line, z", (-1.05 * self._reach, 1.05 * self._reach))
        strip = axes("One number for each point", along, Axis("", (-1.3, 1.3)))
        points = self._groups.points(view.x, view.y, view.size - 1)
        return Board(
            [
                Panel(plane.KEY, self._figure(), over=[points], description="Points and a line"),
                Panel("trade", trade, under=curves, description="Variance and error by angle"),
                Panel("strip", strip, description="The points' positions along the line"),
            ],
            areas=["plane trade", "plane strip"],
            columns=(1, 1),
            rows=(2.2, 1),
        )

    def _figure(self) -> str:
        """In the user's units, but stretched so that PCA's right angles look like right angles."""
        lines = Key("Line", INK, "line"), Key("Error", RED, "line")
        legend = (*self._groups.legend, *lines, Key("Component 2", MUTED, "dash"))
        room = {} if self._work.data.origin.on_plane else {"constrain": "range"}
        stretch = {"scaleanchor": "x", "scaleratio": self._spread[0] / self._spread[1]}
        figure = self._plane.figure("Drag to turn the line", legend, zoom=False)
        return adjusted(figure, xaxis=room, yaxis={**room, **stretch})

    def _direction(self, t: int) -> Floats:
        step = self._work.run.at(t)
        if isinstance(step, Solve):
            return np.asarray(step.answer.components[0])
        if isinstance(step, Heading):
            return step.u
        u = direction(self._angle)[0]
        return np.asarray(-u if u @ self._found.components[0] < 0 else u)

    def _degrees(self, t: int) -> float:
        across, up = self._direction(t)
        return math.degrees(math.atan2(up, across)) % 180 if t > 1 else self._angle

    def _on_axes(self, centred: Floats) -> tuple[Floats, Floats]:
        places = centred * self._spread + self._middle
        return places[..., 0], places[..., 1]

    def frame(self, t: int) -> Frame:
        u, degrees, total = self._direction(t), self._degrees(t), self._found.total
        (variance,), (error,) = trade_off(self._z, degrees)
        every = -(-len(self._centred) // MOST_DROPS)
        z = self._centred @ u
        feet = z[::every, None] * u
        drops = np.stack([self._centred[::every], feet], axis=1)
        ends = np.outer([-1, 1], u) * self._reach
        picture: list[Layer] = [
            Lines(*self._on_axes(drops), tint(RED, 0.45), width=1),
            Lines(*self._on_axes(ends * 4), INK, width=2.5),
            Points(*self._on_axes(feet), INK, size=4),
            Points(*self._on_axes(ends * 0.75), PAPER, size=17, outline=INK, outline_width=3),
        ]
        if isinstance(self._work.run.at(t), Solve):
            other = np.outer([-1, 1], self._found.components[1]) * self._reach
            picture.append(Lines(*self._on_axes(other), MUTED, dash=(6, 5)))
        marks: list[Layer] = [
            Lines([degrees] * 2, [0, total], INK, width=1.5),
            Points([degrees] * 2, [variance, error], (ACCENT, RED), group=[0, 1], size=13),
        ]
        jitter = np.sin(np.arange(len(z)) * 2.4)
        status = (
            f"At {degrees:.0f}° the line keeps {share_of(variance, total)} of the variance: "
            f"variance {num(variance, 3)}, error {num(error, 3)}."
        )
        strip = [self._groups.points(z, jitter, 5)]
        return Frame({plane.KEY: picture, "trade": marks, "strip": strip}, status=status)

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        if t:
            return super().explain(t)
        (variance,), (error,) = trade_off(self._z, self._angle)
        sentence = (
            "Each point is replaced by the nearest place on a line through the mean, μ. Turn the "
            "line to spread those places as widely as you can. Then press Play, and PCA carries "
            "on from your line."
        )
        total = f"variance + error = {num(variance)} + {num(error)} = {num(self._found.total)}"
        return [("", Explanation(sentence, (*self._work.run.at(0).explain().formula, total)))]

    def outcome(self) -> Sequence[tuple[str, str]]:
        total, yours = self._found.total, trade_off(self._z, self._angle)[0][0]
        text = (
            f"The best line, at {self._degrees(self._work.run.recorded):.0f}°, keeps "
            f"{share_of(self._found.variances[0], total)} of the variance. Yours, at "
            f"{self._angle:.0f}°, keeps {share_of(yours, total)}."
        )
        return [("", text)]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == "trade":
            (variance,), (error,) = trade_off(self._z, round(pointer.x))
            return Tip([f"At {pointer.x:.0f}°", f"Variance {num(variance)}", f"Error {num(error)}"])
        if (row := self._plane.row_at(pointer)) is None:
            return None
        u, point = self._direction(pointer.step), self._z[row] - self._found.mean
        drop = np.stack([point, point @ u * u])
        lines = [f"z = {num(point @ u)}", f"Squared error {num((np.diff(drop.T) ** 2).sum())}"]
        return Tip(
            [*self._plane.describe(row)[:3], *self._groups.describe(row), *lines],
            {plane.KEY: [Lines(*self._on_axes(drop), RED, width=3)]},
        )

    def edit(self, edit: Edit) -> Changes:
        if edit.tool != TURN.key:
            return self._plane.edit(edit)
        if edit.panel == "trade":
            return {"angle": min(max(round(edit.points[-1][0]), 0), 180)}
        across, up = (edit.points[-1] - self._middle) / self._spread
        return {"angle": round(math.degrees(math.atan2(up, across))) % 180}

    def downloads(self) -> Sequence[Download]:
        def rows(t: int) -> pd.DataFrame:
            z = (self._z - self._found.mean) @ self._direction(t)
            return self._work.data.with_results({"position along the line": z})

        return [Download("Positions (CSV)", "positions.csv", rows)]

    def script(self, t: int) -> str:
        return (
            "from core.projection import direction, pca\n\n"
            f"run = pca(data.z[:, {self._work.columns}], follow=1, start=direction({self._angle}))"
        )
