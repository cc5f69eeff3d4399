"""Two searches side by side on one drawing."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from core.grids import write_map
from core.notation import count, num
from core.run import Explanation, Reason
from core.search import Route
from playground.charts import theme
from playground.charts.theme import PAPER
from playground.lessons.grid.ground import Ground
from playground.lessons.grid.picture import ROUGH, Picture
from playground.lessons.grid.race import SIDES, Race, heuristic_of
from playground.lessons.grid.settings import OPEN, WALL, Settings
from playground.lessons.kit.searching import METHODS, call, queue_table, values_at
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer
from playground.player.scene import END, Board, Changes, Download, Frame, Scene, Table, Tip


class Drawing(Scene):
    """The drawing alone, so that a start on a wall can be mended."""

    opening = END
    speeds = (1, 3, 10, 30, 100, 300, 3000, 30_000)
    speed = 100

    def __init__(self, ground: Ground, settings: Settings) -> None:
        self.ground, self.settings, self.picture = ground, settings, Picture(ground)
        brush = partial(Tool, panels=SIDES, trace="cells", size=settings.brush)
        self.tools = (
            brush("wall", "Walls", colour=theme.WALL, rubs_out=(WALL, PAPER)),
            brush("rough", "Rough", colour=ROUGH[settings.rough]),
            brush("erase", "Erase", colour=PAPER),
        )
        audit = Action("audit", "Audit", pressed=settings.view == "audit")
        self.actions = (audit, Action("clear", "Clear"))

    def board(self) -> Board:
        sides = zip(SIDES, self.settings.sides, strict=True)
        return Board([self.picture.panel(key, METHODS[side.method]) for key, side in sides])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool == "audit":
            return {"view": "race" if self.settings.view == "audit" else "audit"}
        return self.ground.edited(edit, self.settings.brush, self.settings.rough)

    def downloads(self) -> Sequence[Download]:
        return [
            Download("Walls (Moving AI map)", "grid.map", lambda t: write_map(self.ground.grid))
        ]


class GridScene(Drawing):
    def __init__(self, race: Race, settings: Settings, shown: Sequence[int] = (0, 1)) -> None:
        super().__init__(race.ground, settings)
        self.race, self.sides = race, [race.sides[i] for i in shown]
        self.names, self.runs = [race.names[i] for i in shown], [race.runs[i] for i in shown]
        self.routes = {SIDES[i]: race.routes[i] for i in shown}
        self._ended: dict[str, tuple[list[Layer], Table]] = {}
        """The search that ends first is drawn once, and sent once in each batch of frames."""
        cells = self.picture.cells.size
        self.speed = next(s for s in reversed(self.speeds) if s <= max(3, cells / 6))
        if cells <= 250:
            self.caption = "In each cell, g is at the top left, h at the top right and f in bold."

    def board(self) -> Board:
        panels = zip(SIDES, self.names, self.race.routes, strict=True)
        return Board([self.picture.panel(*panel) for panel in panels])

    def frame(self, t: int) -> Frame:
        layers, queues = {}, []
        for side, route in self.routes.items():
            if t >= route.steps - 1 and side not in self._ended:
                self._ended[side] = self._side_at(side, route.steps - 1)
            layers[side], queue = (
                self._side_at(side, t) if t < route.steps - 1 else self._ended[side]
            )
            queues.append(queue)
        return Frame(layers, tables=queues)

    def _side_at(self, side: str, t: int) -> tuple[list[Layer], Table]:
        route = self.routes[side]
        queue = queue_table(f"{side}-queue", f"{side.capitalize()} queue", route, t)
        return self.picture.progress(route, t), queue

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        return [
            (name, self._finish(route) if _is_traced(route, t) else told)
            for route, (name, told) in zip(self.routes.values(), super().explain(t), strict=True)
        ]

    def outcome(self) -> Sequence[tuple[str, str]]:
        summaries = super().outcome()
        return summaries if self.race.routes[0].reason is Reason.FOUND else [("", summaries[0][1])]

    def hover(self, pointer: Pointer) -> Tip | None:
        cell = self.ground.drawing.cell_at(pointer.x, pointer.y)
        lines, value = [f"Row {cell[0]}, column {cell[1]}"], self.picture.cells[cell]
        if value != OPEN:
            lines.append("Wall" if value == WALL else f"Rough ground, cost {value}")
        if (route := self.routes.get(pointer.panel)) is None:
            return Tip(lines)
        if value != WALL:
            lines += self.values(pointer, cell[0] * self.picture.columns + cell[1])
        return Tip(lines, {pointer.panel: self.picture.numbers_near(route, pointer)})

    def values(self, pointer: Pointer, node: int) -> list[str]:
        return values_at(self.routes[pointer.panel], node, pointer.step)

    def script(self, t: int) -> str:
        ground, sides = self.ground, self.sides
        calls = "".join(
            f"    {call(s.rule, 'grid', heuristic=heuristic_of(s) and repr(s.heuristic))},\n"
            for s in sides
        )
        return (
            "from core.grids import Grid\n"
            f"from core.search import {', '.join(sorted({s.rule.method for s in sides}))}\n\n"
            f'grid = Grid.from_text("""\n{ground.grid.to_text()}\n""", '
            f"moves={ground.moves}, corners={ground.corners})\n"
            f"start, goal = {ground.start}, {ground.goal}\nruns = [\n{calls}]"
        )

    def _finish(self, route: Route) -> Explanation:
        """The finished path's cost, as a sum of its kinds of move."""
        nodes = route.path_nodes
        rows, columns = np.divmod(nodes, self.picture.columns)
        diagonal = np.diff(rows) * np.diff(columns) != 0
        costs = self.ground.grid.costs.ravel()[nodes[1:]].astype(int)
        terms = [
            f"{times:,} × " + (f"{cost}√2".removeprefix("1") if slanted else str(cost))
            for (cost, slanted), times in sorted(
                Counter(zip(costs.tolist(), diagonal.tolist(), strict=True)).items()
            )
        ]
        sentence = f"The path is traced back to the start. It has {count(len(costs), 'move')}."
        return Explanation(
            sentence, (" = ".join(["cost", *[" + ".join(terms)] * bool(terms), num(route.cost)]),)
        )


def _is_traced(route: Route, t: int) -> bool:
    return t >= route.steps - 1 and route.reason is Reason.FOUND
