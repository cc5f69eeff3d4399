"""A grid and a search on it, as a panel and its layers."""

from collections.abc import Sequence

import numpy as np

from core.search import FRONTIER, Route
from playground.charts import theme
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import BLUE, CLEAR, GREEN, INK, ORANGE, PAPER, RED, RULE, SERIES, tint
from playground.lessons.grid.ground import Ground
from playground.lessons.grid.settings import ROUGHEST, WALL
from playground.player.layers import CellNumbers, Layer, Lines, Points, Raster, Texts, Writes
from playground.player.scene import Panel

FRONTIER_COLOUR, FINISHED_COLOUR = tint(ORANGE, 0.65), tint(BLUE, 0.25)
PALETTE = (PAPER, theme.WALL, FRONTIER_COLOUR, FINISHED_COLOUR, tint(BLUE, 0.5))
"""Open ground and walls, then the search's own states: frontier, finished and path."""
ROUGH = (CLEAR, CLEAR, *(tint(SERIES[9], 0.12 + 0.05 * c) for c in range(2, ROUGHEST + 1)))
WALL_KEY, PATH_KEY = Key("Wall", theme.WALL, "square"), Key("Path", INK, "line")
LEGEND = (
    WALL_KEY,
    Key("Frontier", FRONTIER_COLOUR, "square"),
    Key("Finished", FINISHED_COLOUR, "square"),
    PATH_KEY,
)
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

    def raster(self, values: np.ndarray, palette: Sequence[str], rules: str = "") -> Raster:
        box = (-0.5, self.columns - 0.5, -0.5, self.rows - 0.5)
        return Raster(values.reshape(self.cells.shape), box, palette, rules=rules)

    def panel(
        self,
        key: str,
        title: str,
        route: Route | None = None,
        legend: tuple[Key, ...] = LEGEND,
        marks: Sequence[Layer] = (),
    ) -> Panel:
        x = Axis("Column", (-0.5, self.columns - 0.5), grid=False)
        y = Axis("Row", (self.rows - 0.5, -0.5), grid=False)
        ground = self.raster(self.walls, PALETTE, tint(RULE, 0.7))
        under: list[Layer] = [ground]
        if route and not self.is_large:
            step, node, state = route.writes
            writes = Writes(step, node, state + WALL)
            ground = Raster(ground.values, ground.box, PALETTE, rules=ground.rules, writes=writes)
            under = [ground, self._numbers(route)]
        over = [*marks, *self._end("start", "S", GREEN), *self._end("goal", "G", RED)]
        if self.cells.max() > WALL:
            over.insert(0, self.raster(self.cells, ROUGH))
            legend = (legend[0], Key("Rough", ROUGH[5], "square"), *legend[1:])
        return Panel(
            key,
            axes(title, x, y, legend, equal=True, zoom=True),
            under=under,
            over=over,
            description=f"The grid: {title}",
        )

    def progress(self, route: Route, t: int) -> list[Layer]:
        """The path as far as it has been traced back, or else a ring on the cell being expanded."""
        layers: list[Layer] = []
        if self.is_large:
            layers.append(self.raster(route.states_at(t), (CLEAR, *PALETTE[2:])))
        if (traced := t - route.expansions) > 0 and len(route.path_nodes):
            return [*layers, self.line(route.path_nodes[-traced:], INK)]
        row, column = route.space.place(route.step(min(t, route.steps - 1)).node)
        size, scaled = (10, False) if self.is_large else (1, True)
        ring = Points(
            [column], [row], INK, size=size, scaled=scaled, hollow=True, outline_width=2.5
        )
        return [*layers, ring]

    def line(self, nodes: np.ndarray, colour: str, dash: Sequence[float] = ()) -> Lines:
        """A path, given by its ends and its turns."""
        turns = np.flatnonzero(np.diff(nodes, 2)) + 1
        rows, columns = np.divmod(nodes[np.r_[0, turns, -1]], self.columns)
        return Lines(columns, rows, colour, width=2 if self.is_large else 3, dash=dash)

    def _numbers(self, route: Route) -> CellNumbers:
        step, node, state = route.writes
        queued = state == FRONTIER
        g, h = route.log.g[queued], route.estimates[node[queued]]
        shown = 3 if route.rule.method == "astar" else 1 + route.rule.informed
        values = np.column_stack([g, h, route.rule.priority(g, h)][:shown])
        return CellNumbers(Writes(step[queued], node[queued], values), self.columns, INK)

    def _end(self, name: str, letter: str, colour: str) -> list[Layer]:
        row, column = getattr(self.ground, name)
        return [
            Points([column], [row], colour, size=19, outline=PAPER, handle=name),
            Texts([column], [row], [letter], PAPER, size=14, bold=True, handle=name),
        ]
