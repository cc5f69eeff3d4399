"""A grid and a search on it, as a panel and its layers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.search import FRONTIER, Route
from playground.charts import theme
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import BLUE, CLEAR, GREEN, INK, ORANGE, PAPER, RED, RULE, SERIES, tint
from playground.lessons.grid.ground import Ground
from playground.lessons.grid.settings import ROUGHEST, WALL
from playground.player.gestures import Pointer
from playground.player.layers import CellNumbers, Layer, Lines, Points, Raster, Texts, Writes
from playground.player.scene import Panel

FRONTIER_COLOUR, FINISHED_COLOUR = tint(ORANGE, 0.65), tint(BLUE, 0.25)
PALETTE = (PAPER, theme.WALL, FRONTIER_COLOUR, FINISHED_COLOUR, tint(BLUE, 0.4))
"""Open ground and walls, then the search's own states: frontier, finished and path."""
ROUGH = (CLEAR, CLEAR, *(tint(SERIES[9], 0.3 + 0.075 * c) for c in range(2, ROUGHEST + 1)))
WALL_KEY, PATH_KEY = Key("Wall", theme.WALL, "square"), Key("Path", BLUE, "line")
LEGEND = (
    WALL_KEY,
    Key("Frontier", FRONTIER_COLOUR, "square"),
    Key("Finished", FINISHED_COLOUR, "square"),
    PATH_KEY,
)
SQUARE = np.array([[0, 1, 1, 0, 0], [0, 0, 1, 1, 0]]) - 0.5
WIDEST_PANEL, MOST_NUMBERED = 600, 17
MOST_SENT = 64 * 64
"""Up to this many cells, the whole search goes to the browser at once, numbers and all.

Beyond it, sending the search would hold up each stroke, so each frame has its own picture.
"""


class Picture:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.cells = ground, ground.drawing.values
        self.walls = (self.cells == WALL).view(np.uint8)
        self.rows, self.columns = self.cells.shape
        self.is_large = self.cells.size > MOST_SENT

    def raster(self, values: np.ndarray, palette: Sequence[str], **look: Any) -> Raster:
        box = (-0.5, self.columns - 0.5, -0.5, self.rows - 0.5)
        return Raster(values.reshape(self.cells.shape), box, palette, **look)

    def panel(
        self,
        key: str,
        title: str,
        route: Route | None = None,
        legend: tuple[Key, ...] = LEGEND,
        marks: Sequence[Layer] = (),
    ) -> Panel:
        rim = max(0.5, 0.036 * max(self.rows, self.columns / 1.5) - 0.3)  # room for S and G
        x = Axis("Column", (-rim, self.columns - 1 + rim), ticks=_ticks(self.columns), grid=False)
        y = Axis("Row", (self.rows - 1 + rim, -rim), ticks=_ticks(self.rows), grid=False)
        under, writes = list(marks), None
        if route and not self.is_large:
            step, node, state = route.writes
            writes, queued = Writes(step, node, state + WALL), state == FRONTIER
            under.append(self._numbers(route, step[queued], node[queued], route.log.g[queued]))
        if self.cells.max() > WALL:
            under.insert(0, self.raster(self.cells, ROUGH, hatched=True))
            legend = (legend[0], Key("Rough", ROUGH[5], "square"), *legend[1:])
        return Panel(
            key,
            axes(title, x, y, legend, equal=True, zoom=True),
            under=[self.raster(self.walls, PALETTE, rules=tint(RULE, 0.7), writes=writes), *under],
            over=[*self._end("start", "S", GREEN), *self._end("goal", "G", RED)],
            description=f"The grid: {title}",
        )

    def progress(self, route: Route, t: int) -> list[Layer]:
        """The path as far as it has been traced back, or else a mark on the cell being expanded."""
        layers: list[Layer] = []
        if self.is_large:
            layers.append(self.raster(route.states_at(t), (CLEAR, *PALETTE[2:])))
        if (traced := t - route.expansions) > 0 and len(route.path_nodes):
            return [*layers, self.line(route.path_nodes[-traced:], BLUE)]
        row, column = route.space.place(route.step(t).node)
        if self.is_large:
            layers.append(Points([column], [row], INK, size=12, hollow=True, outline_width=2))
        return [*layers, Lines(column + SQUARE[0], row + SQUARE[1], INK, width=2.5)]

    def line(self, nodes: np.ndarray, colour: str, dash: Sequence[float] = ()) -> Lines:
        """A path, given by its ends and its turns."""
        turns = np.flatnonzero(np.diff(nodes, 2)) + 1
        rows, columns = np.divmod(nodes[np.r_[0, turns, -1]], self.columns)
        return Lines(columns, rows, colour, width=2.5 if self.is_large else 3.5, dash=dash)

    def numbers_near(self, route: Route, pointer: Pointer) -> list[Layer]:
        """A large grid's numbers are sent only for the part that has been zoomed in on."""
        reach = round(WIDEST_PANEL * pointer.pixel[0])
        if not self.is_large or reach > MOST_NUMBERED:
            return []
        row, column = self.ground.drawing.cell_at(pointer.x, pointer.y)
        rows = np.arange(max(row - reach, 0), min(row + reach + 1, self.rows))
        columns = np.arange(max(column - reach, 0), min(column + reach + 1, self.columns))
        nodes = (rows[:, None] * self.columns + columns).ravel()
        g = np.array([route.g_at(node, pointer.step) for node in nodes.tolist()])
        nodes, g = nodes[g < np.inf], g[g < np.inf]
        return [self._numbers(route, 0 * nodes, nodes, g)]

    def _numbers(self, route: Route, step: np.ndarray, node: np.ndarray, g: Floats) -> CellNumbers:
        h = route.estimates.of(node)
        shown = 3 if route.rule.method == "astar" else 1 + route.rule.informed
        values = np.column_stack([g, h, route.rule.priority(g, h)][:shown])
        return CellNumbers(Writes(step, node, values), self.columns, INK)

    def _end(self, name: str, letter: str, colour: str) -> list[Layer]:
        row, column = getattr(self.ground, name)
        return [
            Points([column], [row], colour, size=19, outline=PAPER, handle=name),
            Texts([column], [row], [letter], PAPER, size=14, bold=True, handle=name),
        ]


def _ticks(cells: int) -> tuple[str, ...]:
    """Plotly would number a short axis in halves."""
    return tuple(map(str, range(cells))) if cells <= 12 else ()
