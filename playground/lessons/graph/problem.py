"""The graph that the settings describe, the search on it, and its files."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np

from core import InputError
from core.run import ColumnRun
from core.search import Audit, Route, audit, equal_routes, solve
from core.search.graph_files import open_graph, write_graphml
from core.search.graph_text import read_estimates, read_graph, write_estimates, write_graph
from core.search.spaces import Network, NetworkSpace
from core.search.working import Row, rows
from playground.lessons.graph.layout import Places, fitted, place_nodes, straight_lines
from playground.lessons.graph.settings import HEIGHT, WIDTH, Settings, Spots
from playground.lessons.kit.lesson import Inputs
from playground.lessons.kit.searching import rule_of
from playground.player.scene import Changes

MOST_ROUTES = 4


@dataclass(frozen=True)
class Solved:
    graph: Network
    places: Places
    estimates: dict[str, float] | None
    run: ColumnRun[Route]

    @property
    def route(self) -> Route:
        return self.run.result

    @cached_property
    def rows(self) -> list[Row]:
        return rows(self.route)

    @cached_property
    def audit(self) -> Audit:
        return audit(self.route)

    @cached_property
    def cheapest_routes(self) -> list[list[str]]:
        """Some of them, and one more than is ever listed."""
        return equal_routes(self.route, MOST_ROUTES + 1)


def drawing_of(settings: Settings) -> tuple[Network, Places]:
    """The graph, with its nodes in alphabetical order, and where they are."""
    typed = read_graph(settings.edges, settings.directed)
    places = place_nodes(typed, {name: (x, y) for name, x, y in settings.positions})
    graph = typed.__class__()
    graph.add_nodes_from(sorted(typed, key=lambda name: (name.isdecimal() * len(name), name)))
    graph.add_edges_from(typed.edges(data=True))
    return graph, places


def start(inputs: Inputs[Settings]) -> Solved:
    settings = inputs.settings
    graph, places = drawing_of(settings)
    if not graph:
        raise InputError("There are no nodes yet. Click on the picture, or type some edges.")
    source, goal = settings.start.strip(), settings.goal.strip()
    rule, estimates = rule_of(settings.method, settings.weight), None
    if rule.informed and settings.heuristic == "line":
        NetworkSpace(graph).number(goal, "goal")
        estimates = straight_lines(graph, places, goal)
    elif rule.informed:
        if not settings.estimates.strip():
            example = ", ".join(f"{name} {h}" for name, h in {source: 7, goal: 0}.items())
            raise InputError(f"There are no h values yet. Type one for each node, as in {example}.")
        estimates = read_estimates(settings.estimates, graph)
    finish = settings.finish and not rule.informed
    run = solve(graph, source, goal, rule, estimates, finish=finish)
    return Solved(graph, places, estimates, run)


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """When another graph is typed, let go of what belonged to the last one."""
    if before.edges == after.edges:
        return {}
    arrows = {"directed": True} if "->" in after.edges or "→" in after.edges else {}
    try:
        new = read_graph(after.edges, after.directed or bool(arrows))
    except InputError:
        return arrows
    changes = {**arrows, **ends(new, after.start, after.goal)}
    with suppress(InputError):
        old = read_graph(before.edges, before.directed)
        if sum(old.has_edge(*edge) for edge in new.edges) < 0.7 * new.number_of_edges():
            changes["positions"] = ()
            if not read_estimates(after.estimates, old).keys() <= set(new):
                changes["estimates"] = ""
    return changes


def ends(graph: Network, source: str, goal: str) -> Changes:
    """The same start and goal if the graph has them, or else its first and last nodes."""
    names = list(graph) or [""]
    source = source if source in graph else names[0]
    others = [name for name in names if name != source] or names
    return {"start": source, "goal": goal if goal in graph else others[-1]}


def as_spots(places: Places) -> Spots:
    return tuple((name, x, y) for name, (x, y) in places.items())


def open_file(settings: Settings, content: bytes) -> Changes:
    graph = open_graph(content, settings.directed)
    nodes = graph.nodes(data=True)
    # Files count y downwards, as drawing programs do.
    places = {name: (about["x"], HEIGHT - about["y"]) for name, about in nodes if "x" in about}
    if places and not all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for x, y in places.values()):
        places = fitted({name: np.array(place) for name, place in places.items()})
    return {
        "edges": write_graph(graph),
        "directed": graph.is_directed(),
        "estimates": write_estimates(nx.get_node_attributes(graph, "h")),
        "positions": as_spots(places) if len(set(places.values())) == len(places) else (),
        **ends(graph, settings.start, settings.goal),
    }


def save_graphml(graph: Network, places: Places, estimates: dict[str, float]) -> bytes:
    saved = graph.copy()
    nx.set_node_attributes(saved, {n: {"x": x, "y": HEIGHT - y} for n, (x, y) in places.items()})
    nx.set_node_attributes(saved, estimates, "h")
    return write_graphml(saved)
