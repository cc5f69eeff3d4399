"""Rows beside their rebuilt selves, seen through two columns."""

import numpy as np

from core.arrays import Floats
from playground.charts.figures import Key
from playground.charts.theme import INK, RED, tint
from playground.lessons.kit.plane import Plane
from playground.lessons.projection.groups import Groups
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Panel

MOST_GHOSTS = 300


class Ghosts:
    def __init__(self, view: Plane) -> None:
        self._view, self._groups = view, Groups(view.data, view.shown)
        self._some = slice(None, None, -(-len(view.shown) // MOST_GHOSTS))
        self.z = view.data.prepared.z[view.shown[self._some]]
        """The rows to rebuild."""

    def panel(self, key: str, title: str) -> Panel:
        view = self._view
        legend = (*self._groups.legend, Key("Rebuilt", INK), Key("Error", RED, "line"))
        return Panel(
            key,
            view.figure(title, legend, zoom=False),
            under=[self._groups.points(view.x, view.y, view.size - 2)],
            description=f"{title}: each row, joined to where it is rebuilt",
        )

    def layers(self, rebuilt: Floats) -> list[Layer]:
        view = self._view
        x, y = view.place(view.data.prepared.scaling.undo(rebuilt))
        ends = np.column_stack([view.x[self._some], x]), np.column_stack([view.y[self._some], y])
        return [Lines(*ends, tint(RED, 0.35), width=1), Points(x, y, INK, size=4)]
