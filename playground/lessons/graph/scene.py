"""A search on the graph, with its working beside each node and in a table."""

from collections.abc import Sequence

import pandas as pd

from core.notation import count
from core.run import Explanation
from core.search import FINISHED, TraceBack
from core.search.graph_text import weighted_edges
from core.search.working import boxes
from playground.charts.theme import INK, ORANGE, RED
from playground.lessons.graph import working
from playground.lessons.graph.editor import Editor
from playground.lessons.graph.picture import KEY, LEGEND, Picture, room_for
from playground.lessons.graph.problem import Solved
from playground.lessons.graph.settings import Settings
from playground.lessons.kit.searching import METHODS, call, exact, queue_table, values_at
from playground.player.gestures import Pointer
from playground.player.layers import Layer
from playground.player.scene import Board, Download, Frame, Panel, Table, Tip

MOST_ROWS = 60


def picture_of(solved: Solved) -> Picture:
    """With room beside each node for all that will be written there."""
    route = solved.route
    if route.rule.informed:
        needs = {name: (len(h_label(solved, name)), 1) for name in solved.graph}
    else:
        needs = {name: room_for(box) for name, box in boxes(route, route.steps).items()}
    return Picture(solved.graph, solved.places, needs)


def h_label(solved: Solved, name: str) -> str:
    return f"h = {exact((solved.estimates or {}).get(name, 0))}"


class GraphScene(Editor):
    def __init__(self, solved: Solved, settings: Settings) -> None:
        super().__init__(picture_of(solved), settings)
        self.solved, self.route, self.runs = solved, solved.route, [solved.run]
        self.ends = [
            self.route.space.place(n) for n in (self.route.start_node, self.route.goal_node)
        ]

    def board(self) -> Board:
        picture, solved, title = self.picture, self.solved, METHODS[self.settings.method]
        if self.route.rule.informed:
            wrong = {name for name, *_ in working.overestimates(solved)}
            labels = {name: h_label(solved, name) for name in solved.graph}
            notes = picture.notes({n: text for n, text in labels.items() if n not in wrong})
            notes += picture.notes({n: text for n, text in labels.items() if n in wrong}, RED)
        else:
            title += ": order, final and working values" * picture.has_working
            notes = picture.empty_boxes()
        graph = picture.panel(self.ends[0], self.ends[1], title, LEGEND, notes)
        return Board([graph, Panel("working", description="The working")], columns=(1.45, 1))

    def frame(self, t: int) -> Frame:
        route, picture = self.route, self.picture
        t = min(t, route.steps - 1)
        step = route.step(t)
        layers: list[Layer]
        if isinstance(step, TraceBack):
            layers = picture.route(route.path[-(t - route.expansions) - 1 :])
        else:
            tried = [(row.origin, row.to.place) for row in self.solved.rows if row.step == t]
            layers = picture.strokes(tried, ORANGE, 0.9)
        layers.append(picture.nodes(route.states_at(t).tolist()))
        if not isinstance(step, TraceBack):
            layers.append(picture.ring(str(step.place), INK, "circle", 2))
        if not route.rule.informed:
            layers += picture.filled(boxes(route, t))
        tables = [
            working.table_at(self.solved, t, MOST_ROWS),
            queue_table("queue", "Queue", route, t),
        ]
        status = f"{count(min(t, route.expansions), 'node')} expanded so far."
        return Frame({KEY: layers}, tables=tables, status=status)

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        return [("", working.explain(self.solved, min(t, self.route.steps - 1)))]

    def outcome(self) -> Sequence[tuple[str, str]]:
        # The remarks say for certain what the summary could only warn of.
        return [("", " ".join([self.route.summary(warn=False), *working.remarks(self.solved)]))]

    def tables(self) -> Sequence[Table]:
        rows = working.overestimates(self.solved)
        columns = ["Node", "Estimate", "True cost to the goal"]
        return [Table("audit", "h too high", columns, rows)] if rows else []

    def hover(self, pointer: Pointer) -> Tip | None:
        if (name := self.node_at(pointer.x, pointer.y)) is None:
            return None
        route, node = self.route, self.picture.names.index(name)
        lines = [name, *values_at(route, node, pointer.step)]
        if route.rule.informed:
            lines.append(f"True cost to the goal: {exact(self.solved.audit.true_costs[node])}")
        return Tip(lines + ["Finished"] * int(route.states_at(pointer.step)[node] >= FINISHED))

    def downloads(self) -> Sequence[Download]:
        def whole_table(t: int) -> pd.DataFrame:
            table = working.table_at(self.solved, self.route.steps - 1)
            return pd.DataFrame(list(table.rows), columns=list(table.columns))

        return [Download("Working (CSV)", "working.csv", whole_table), *super().downloads()]

    def script(self, t: int) -> str:
        graph, rule = self.solved.graph, self.route.rule
        edges = "".join(f"    {edge!r},\n" for edge in weighted_edges(graph))
        options = {"heuristic": "h"} if rule.informed else {"finish": self.settings.finish}
        return (
            f"import networkx as nx\n\nfrom core.search import {rule.method}\n\n"
            f"graph = nx.{type(graph).__name__}()\ngraph.add_nodes_from({list(graph)!r})\n"
            f"graph.add_weighted_edges_from([\n{edges}])\n"
            + f"h = {self.solved.estimates!r}\n"
            * rule.informed
            + f"start, goal = {self.ends[0]!r}, {self.ends[1]!r}\n"
            f"run = {call(rule, 'graph', **options)}"
        )
