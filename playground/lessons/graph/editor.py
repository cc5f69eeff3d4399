"""Drawing a graph with the pointer. Each gesture rewrites the typed edges, so the two agree."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count
from string import ascii_uppercase

import networkx as nx
import numpy as np

from core import InputError
from core.search.graph_files import edge_table
from core.search.graph_text import (
    check_size,
    read_cost,
    read_estimates,
    read_name,
    write_estimates,
    write_graph,
)
from core.search.spaces import Network
from playground.charts.theme import MUTED
from playground.lessons.graph.layout import Places
from playground.lessons.graph.picture import ENDS, KEY, Picture
from playground.lessons.graph.problem import as_spots, drawing_of, ends, save_graphml
from playground.lessons.graph.settings import HEIGHT, WIDTH, Settings
from playground.player.gestures import Action, Edit, NeedsText, Tool
from playground.player.scene import END, Board, Changes, Download, Scene

MARGIN = 4
HOW = "Click to add a node, or to change a name or weight. Drag to join two nodes."


class Editor(Scene):
    """The graph alone, for when it cannot be searched yet."""

    opening = END
    speed = 1
    caption = HOW
    tools = (
        Tool("draw", "Draw", (KEY,), "line", colour=MUTED, size=2),
        Tool("move", "Move", (KEY,), "point"),
        Tool("delete", "Delete", (KEY,), "point"),
    )
    actions = (Action("tidy", "Tidy"), Action("clear", "Clear"))

    def __init__(self, picture: Picture, settings: Settings) -> None:
        self.picture, self.settings = picture, settings

    def board(self) -> Board:
        return Board([self.picture.panel(self.settings.start, self.settings.goal, "", ENDS)])

    def downloads(self) -> Sequence[Download]:
        graph, places = self.picture.graph, self.picture.places
        return [
            Download("Edges (CSV)", "graph.csv", lambda t: edge_table(graph)),
            Download(
                "Graph (GraphML)",
                "graph.graphml",
                lambda t: save_graphml(graph, places, self._estimates() or {}),
            ),
        ]

    def edit(self, edit: Edit) -> Changes:
        if edit.tool == "clear":
            return {"edges": "", "estimates": "", "positions": (), "start": "", "goal": ""}
        if edit.tool == "tidy":
            return {"positions": ()}
        if not edit.points:
            return {}
        graph, places = self.picture.graph.copy(), dict(self.picture.places)
        node, moved = self.node_at(*edit.points[0]), len(edit.points) > 1
        edge = None if node else self._edge_at(edit)
        if edit.tool == "move":
            if not (node and moved):
                return {}
            return {"positions": as_spots(places | {node: _inside(*edit.points[-1])})}
        if edit.tool == "delete":
            if not (edit.done and (node or edge)):
                return {}
            graph.remove_nodes_from([node])
            graph.remove_edges_from([edge] if edge else [])
        elif moved and not (node and self.node_at(*edit.points[-1]) == node):
            self._join(graph, places, edit)
        elif node:
            return self._rename(node, edit)
        elif edge:
            graph.edges[edge]["weight"] = _weight(edit, *edge, graph.edges[edge]["weight"])
        else:
            _add_node(graph, places, *edit.points[0])
        return self._rewritten(graph, places, {})

    def node_at(self, x: float, y: float) -> str | None:
        """The node there, or the one whose name is."""
        picture = self.picture
        gaps = np.hypot(*(picture.points - (x, y)).T)
        if gaps.size and gaps.min() <= max(1.3 * picture.radius, 4):
            return str(picture.names[gaps.argmin()])
        for name, card in picture.cards.items():
            if abs(x - card.x) < card.width / 2 and abs(y - card.y) < card.height / 2:
                return None if picture.inside else name
        return None

    def _edge_at(self, edit: Edit) -> tuple[str, str] | None:
        picture, point = self.picture, np.array(edit.points[0])
        found = edit.pointer(0).nearest(*picture.labels.T)
        if found is None and picture.edges:
            tails, along = picture.ends[:, 0], picture.ends[:, 1] - picture.ends[:, 0]
            share = ((point - tails) * along).sum(1) / np.maximum((along**2).sum(1), 1e-9)
            x, y = (tails + along * share.clip(0, 1)[:, None]).T
            found = edit.pointer(0).nearest(x, y, within=7)
        return None if found is None else picture.edges[found]

    def _join(self, graph: Network, places: Places, edit: Edit) -> None:
        """An end that is on no node makes a new one."""
        first, last = edit.points[0], edit.points[-1]
        tail = self.node_at(*first) or _add_node(graph, places, *first)
        if np.hypot(*np.subtract(first, last)) < 2 * MARGIN:
            return  # a click that slipped
        head = self.node_at(*last) or _add_node(graph, places, *last)
        known = graph.get_edge_data(tail, head, {"weight": 1})["weight"]
        graph.add_edge(tail, head, weight=_weight(edit, tail, head, known))

    def _rename(self, node: str, edit: Edit) -> Changes:
        if edit.text is None:
            raise NeedsText("Name of this node", node)
        name = read_name(edit.text, "That node")
        if name != node and name in self.picture.graph:
            raise InputError(f"There is already a node called “{name}”. Choose another name.")
        places = self.picture.places | {name: self.picture.places[node]}
        graph = nx.relabel_nodes(self.picture.graph, {node: name})
        return self._rewritten(graph, places, {node: name})

    def _rewritten(self, graph: Network, places: Places, renamed: dict[str, str]) -> Changes:
        check_size(graph)
        start, goal = (renamed.get(end, end) for end in (self.settings.start, self.settings.goal))
        changes = {
            "edges": write_graph(graph),
            "positions": as_spots({name: places[name] for name in graph}),
            **ends(graph, start, "" if goal == start else goal),
        }
        if (typed := self._estimates()) is not None:
            typed = {renamed.get(name, name): h for name, h in typed.items()}
            changes["estimates"] = write_estimates({name: typed.get(name, 0) for name in graph})
        return changes

    def _estimates(self) -> dict[str, float] | None:
        """None if they cannot be read, in which case what was typed is left alone."""
        with suppress(InputError):
            return read_estimates(self.settings.estimates, self.picture.graph)
        return None


def idle(settings: Settings) -> Scene | None:
    """Edges that cannot be read get no drawing, as a stroke on it would wipe them out."""
    with suppress(InputError):
        return Editor(Picture(*drawing_of(settings)), settings)
    return None


def _inside(x: float, y: float) -> tuple[float, float]:
    across, up = np.clip((x, y), MARGIN, (WIDTH - MARGIN, HEIGHT - MARGIN)).round(1).tolist()
    return across, up


def _add_node(graph: Network, places: Places, x: float, y: float) -> str:
    name = next(name for name in chain(ascii_uppercase, map(str, count(1))) if name not in graph)
    graph.add_node(name)
    places[name] = _inside(x, y)
    return name


def _weight(edit: Edit, tail: str, head: str, now: float) -> float:
    if edit.text is None:
        raise NeedsText(f"Weight from {tail} to {head}", f"{now:.15g}")
    return read_cost(edit.text, "The weight")
