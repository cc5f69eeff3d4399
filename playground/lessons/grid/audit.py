"""One search checked against the true costs, beside a chart of every heuristic."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from core import InputError
from core.notation import count, num
from core.run import Reason
from core.search import dijkstra, find_failure
from core.search.rules import exceeds
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import BLUE, CLEAR, INK, MUTED, PAPER, PINK, RED, SHAPES, tint
from playground.lessons.grid.ground import drawn
from playground.lessons.grid.picture import LEGEND
from playground.lessons.grid.race import SIDES, Race, heuristic_of
from playground.lessons.grid.scene import GridScene
from playground.lessons.grid.settings import Settings
from playground.player.gestures import Action, Edit, Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Board, Changes, Download, Panel, Table, Tip

CHART = "chart"
TOO_HIGH = tint(PINK, 0.6)
CHART_KEYS = (Key("Cheapest path", BLUE), Key("Dearer path", RED, "triangle-up"))


class AuditScene(GridScene):
    def __init__(self, race: Race, settings: Settings) -> None:
        super().__init__(race, settings, [race.audited])
        self.side, self.name = SIDES[race.audited], race.names[race.audited]
        self.route = race.routes[race.audited]
        self.actions = (*self.actions[:-1], Action("break", "Break it"))
        self.caption = "“Break it” looks for a small grid on which this search fails."

    def board(self) -> Board:
        ground, audit = self.ground, self.race.audit
        legend: tuple[Key, ...] = (*LEGEND, Key("h too high", TOO_HIGH, "square"))
        shaded = audit.too_high.view(np.uint8)
        marks: list[Layer] = [self.picture.raster(shaded, (CLEAR, TOO_HIGH), hatched=True)]
        if audit.extra:
            cheapest = dijkstra(ground.grid, ground.start, ground.goal).result.path_nodes
            marks.append(self.picture.line(cheapest, INK, dash=(5, 4)))
            legend = (*legend, Key("Cheapest", INK, "dash"))
        grid = self.picture.panel(self.side, self.name, self.route, legend, marks)
        if self.route.reason is Reason.NO_ROUTE:
            return Board([grid])  # there are no costs to compare
        return Board([grid, self._chart()], columns=(1.45, 1))

    def _chart(self) -> Panel:
        found, cheapest = self.race.by_heuristic, self.race.audit.cheapest
        title = f"{'Greedy' if self.race.compared_rule.method == 'greedy' else 'A*'} with each h"
        work, costs = np.array(list(found.values())).T
        room = max(costs.max() - cheapest, cheapest * 0.05, 0.1)
        x = Axis("Cells expanded", (0, work.max() * 1.35))
        y = Axis("Path cost", (cheapest - 0.2 * room, costs.max() + 1.1 * room))
        # The names step down from left to right, so they never collide.
        heights = costs.max() + 0.19 * room * (len(found) - work.argsort(kind="stable").argsort())
        dearer = exceeds(costs, cheapest).astype(int)
        layers: list[Layer] = [
            Lines(np.c_[work, work], np.c_[costs, heights], MUTED, width=1),
            Texts(work, heights, list(found), INK, align="left", shift=(-2, -8)),
            Points(
                work, costs, (BLUE, RED), group=dearer, shape=SHAPES[:2], size=12, outline=PAPER
            ),
        ]
        figure = axes(title, x, y, CHART_KEYS)
        return Panel(CHART, figure, over=layers, description="Path cost by cells expanded")

    def outcome(self) -> Sequence[tuple[str, str]]:
        audit, rule = self.race.audit, self.route.rule
        if self.route.reason is Reason.NO_ROUTE:
            return super().outcome()
        cells, h = int(audit.too_high.sum()), "h" if rule.weight == 1 else "w × h"
        estimate = f"{h} is too high in {count(cells, 'cell')}. " if cells else ""
        estimate = estimate or f"{h} is never too high. " * rule.informed
        verdict = f"The path costs {num(self.route.cost)}, and none is cheaper."
        if audit.extra:
            verdict = (
                f"The path costs {num(self.route.cost)}: {num(audit.extra)} "
                f"({num(100 * audit.extra / audit.cheapest, 2)}%) more than the cheapest, "
                f"{num(audit.cheapest)}."
            )
        return [("", estimate + verdict)]

    def tables(self) -> Sequence[Table]:
        rows = [[name, f"{n:,}", num(cost)] for name, (n, cost) in self.race.by_heuristic.items()]
        return [
            Table("heuristics", "Heuristics", ["Heuristic", "Cells expanded", "Path cost"], rows)
        ]

    def downloads(self) -> Sequence[Download]:
        def table(t: int) -> pd.DataFrame:
            rows = [(name, *values) for name, values in self.race.by_heuristic.items()]
            return pd.DataFrame(rows, columns=["heuristic", "cells expanded", "path cost"])

        return [Download("Heuristics (CSV)", "heuristics.csv", table), *super().downloads()]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel != CHART:
            return super().hover(pointer)
        lines = [
            f"{name}: {count(cells, 'cell')}, cost {num(cost)}"
            for name, (cells, cost) in self.race.by_heuristic.items()
            if pointer.nearest([cells], [cost]) is not None
        ]
        return Tip(lines) if lines else None

    def values(self, pointer: Pointer, node: int) -> list[str]:
        left = self.race.audit.true_costs[node]
        truth = (
            f"True cost to the goal: {num(left)}" if left < math.inf else "Cut off from the goal"
        )
        return [*super().values(pointer, node), truth]

    def edit(self, edit: Edit) -> Changes:
        if edit.tool != "break":
            return super().edit(edit)
        side, ground = self.race.sides[self.race.audited], self.ground
        if not self.route.doubt:
            raise InputError(
                f"{self.name} finds a cheapest path on every grid. "
                "Try Manhattan with 8 ways, weighted A*, greedy or breadth-first."
            )
        grid = find_failure(side.rule, heuristic_of(side), ground.moves, ground.corners)
        if grid is None:
            raise InputError(
                "None of the small grids that were tried made this search fail. "
                "Try a higher weight or another heuristic."
            )
        return drawn(grid, (0, 0), (grid.shape[0] - 1, grid.shape[1] - 1))
