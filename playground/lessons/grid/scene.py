"""Two searches side by side on one drawing."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from core.notation import count, num
from core.run import ColumnRun, Explanation
from core.search import Route, SearchStep
from playground.charts import theme
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import BLUE, GREEN, INK, ORANGE, PAPER, RED, RULE, tint
from playground.lessons.grid.settings import OPEN, WALL, Settings
from playground.lessons.kit.drawings import Cells
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer, Lines, Points, Raster, Texts, Writes
from playground.player.scene import END, Board, Changes, Frame, Panel, Scene, Tip

Searches = Mapping[str, ColumnRun[Route]]

SIDES = ("left", "right")
FRONTIER_COLOUR, FINISHED_COLOUR = tint(ORANGE, 0.65), tint(BLUE, 0.25)
PALETTE = (PAPER, theme.WALL, FRONTIER_COLOUR, FINISHED_COLOUR, tint(BLUE, 0.5))
"""Open ground and walls, then the search's own states: frontier, finished and path."""
LEGEND = (
    Key("Wall", theme.WALL, "square"),
    Key("Frontier", FRONTIER_COLOUR, "square"),
    Key("Finished", FINISHED_COLOUR, "square"),
    Key("Path", INK, "line"),
)


class GridScene(Scene):
    """With no searches it is the drawing alone, so that a start on a wall can be mended."""

    opening = END
    speeds = (1, 3, 10, 30, 100, 300, 3000, 30_000)
    speed = 100
    tools = (
        Tool("wall", "Walls", SIDES, "cells", colour=theme.WALL, rubs_out=(WALL, PAPER)),
        Tool("erase", "Erase", SIDES, "cells", colour=PAPER),
    )
    actions = (Action("clear", "Clear"),)

    def __init__(self, searches: Searches, settings: Settings) -> None:
        self.names, self.runs = list(searches), list(searches.values())
        self._routes = dict(zip(SIDES, searches.values(), strict=False))
        self._settings, self._cells = settings, settings.drawing.values

    def board(self) -> Board:
        titles = self.names or ("Dijkstra", "A*")
        return Board([self._panel(side, title) for side, title in zip(SIDES, titles, strict=True)])

    def _panel(self, side: str, title: str) -> Panel:
        rows, columns = self._cells.shape
        x = Axis("Column", (-0.5, columns - 0.5), grid=False)
        y = Axis("Row", (rows - 0.5, -0.5), grid=False)
        writes = None
        if side in self._routes:
            step, node, state = self._routes[side].result.writes
            writes = Writes(step, node, state + WALL)
        box = (*x.span, *y.span[::-1])
        return Panel(
            side,
            axes(title, x, y, LEGEND, equal=True),
            under=[Raster(self._cells, box, PALETTE, rules=tint(RULE, 0.7), writes=writes)],
            over=[*self._end("start", "S", GREEN), *self._end("goal", "G", RED)],
            description=f"The grid, as {title} searches it",
        )

    def _end(self, name: str, letter: str, colour: str) -> list[Layer]:
        row, column = getattr(self._settings, name)
        return [
            Points([column], [row], colour, size=1.3, scaled=True, outline=PAPER, handle=name),
            Texts([column], [row], [letter], PAPER, size=0.95, scaled=True, bold=True, handle=name),
        ]

    def frame(self, t: int) -> Frame:
        return Frame({side: _progress(run, t) for side, run in self._routes.items()})

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        return [
            (name, _finish(run.result) if t >= run.recorded - 1 and run.result.path else told)
            for run, (name, told) in zip(self.runs, super().explain(t), strict=True)
        ]

    def outcome(self) -> Sequence[tuple[str, str]]:
        summaries = super().outcome()
        if self.runs and not self.runs[0].result.path:
            return [("", summaries[0][1])]
        return summaries

    def hover(self, pointer: Pointer) -> Tip | None:
        cell = self._settings.drawing.cell_at(pointer.x, pointer.y)
        lines = [f"Row {cell[0]}, column {cell[1]}"]
        if self._cells[cell] == WALL:
            return Tip([*lines, "Wall"])
        if pointer.panel in self._routes:
            route, node = (
                self._routes[pointer.panel].result,
                cell[0] * self._cells.shape[1] + cell[1],
            )
            g, h = route.g_at(node, pointer.step), route.h(node)
            lines.append("Not reached yet" if math.isinf(g) else f"g = {num(g)}")
            if h:
                lines += [f"h = {num(h)}", *([] if math.isinf(g) else [f"f = {num(g + h)}"])]
        return Tip(lines)

    def edit(self, edit: Edit) -> Changes:
        drawing, cells = self._settings.drawing, self._cells.copy()
        if edit.tool == "clear":
            return {"drawing": Cells.of(np.full_like(cells, OPEN))}
        if edit.tool in ("start", "goal"):
            return {edit.tool: drawing.cell_at(*edit.points[-1])}
        stroke = drawing.under(edit)
        if edit.tool == "erase" or cells[drawing.cell_at(*edit.points[0])] == WALL:
            cells[stroke] = OPEN
        else:
            for row, column in (self._settings.start, self._settings.goal):
                stroke[row : row + 1, column : column + 1] = False
            cells[stroke] = WALL
        return {"drawing": Cells.of(cells)}

    def script(self, t: int) -> str:
        settings = self._settings
        text = "\n".join("".join(".#"[cell] for cell in row) for row in self._cells)
        heuristic = "" if settings.heuristic == "auto" else f", heuristic={settings.heuristic!r}"
        return (
            "from core.grids import Grid\nfrom core.search import astar, dijkstra\n\n"
            f'grid = Grid.from_text("""\n{text}\n""", moves={settings.moves})\n'
            f"start, goal = {settings.start}, {settings.goal}\n"
            f"runs = [dijkstra(grid, start, goal), astar(grid, start, goal{heuristic})]"
        )


def _progress(run: ColumnRun[Route], t: int) -> list[Layer]:
    """The path as far as it has been traced back, or else a ring on the cell being expanded."""
    route, step = run.result, run.at(t)
    assert isinstance(step, SearchStep)
    if (traced := t - route.expansions) > 0 and route.path:
        rows, columns = np.transpose(route.path[-traced:])
        return [Lines(columns, rows, INK, width=3)]
    row, column = step.place
    return [Points([column], [row], INK, size=1, scaled=True, hollow=True, outline_width=2.5)]


def _finish(route: Route) -> Explanation:
    """The finished path's cost, as a sum of its straight and diagonal moves."""
    lengths = np.abs(np.diff(route.path, axis=0)).sum(axis=1)
    straight, diagonal = np.count_nonzero(lengths == 1), np.count_nonzero(lengths == 2)
    terms = f"{straight} × 1" + (f" + {diagonal} × √2" if diagonal else "")
    sentence = f"The path is traced back to the start. It has {count(len(lengths), 'move')}."
    return Explanation(sentence, (f"cost = {terms} = {num(route.cost)}",))
