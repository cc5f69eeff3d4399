"""The searches by name. Each takes a Grid or a networkx graph, and runs the one loop."""

from __future__ import annotations

from typing import Any

import numpy as np

from core.grids import Grid
from core.run import ColumnRun
from core.search.explore import explore
from core.search.loop import NO_ESTIMATES, best_first
from core.search.route import Route
from core.search.rules import TIES, Rule
from core.search.spaces import Heuristic, Network, flat_ground, space_of


def astar(
    searched: Grid | Network,
    start: Any,
    goal: Any,
    heuristic: Heuristic = None,
    *,
    weight: float = 1,
    ties: str = "low_h",
) -> ColumnRun[Route]:
    """Search in order of f = g + weight × h. The defaults always give a cheapest path.

    >>> astar(Grid.from_text("..#\\n..."), (0, 0), (1, 2)).result.path
    [(0, 0), (1, 1), (1, 2)]
    """
    return solve(searched, start, goal, Rule("astar", weight, ties), heuristic)


def dijkstra(
    searched: Grid | Network, start: Any, goal: Any, *, ties: str = "oldest", finish: bool = False
) -> ColumnRun[Route]:
    """Search in order of g, the cost so far. With `finish`, go on past the goal to every node."""
    return solve(searched, start, goal, Rule("dijkstra", ties=ties), finish=finish)


def greedy(
    searched: Grid | Network,
    start: Any,
    goal: Any,
    heuristic: Heuristic = None,
    *,
    ties: str = "oldest",
) -> ColumnRun[Route]:
    """Search in order of h alone. This is often quick, but promises nothing about the cost."""
    return solve(searched, start, goal, Rule("greedy", ties=ties), heuristic)


def breadth_first(
    searched: Grid | Network, start: Any, goal: Any, *, ties: str = "oldest"
) -> ColumnRun[Route]:
    """Search in order of the number of moves. This gives the fewest moves, whatever they cost."""
    return solve(searched, start, goal, Rule("breadth_first", ties=ties))


def solve(
    searched: Grid | Network,
    start: Any,
    goal: Any,
    rule: Rule,
    heuristic: Heuristic = None,
    *,
    finish: bool = False,
) -> ColumnRun[Route]:
    """Search by any rule. One that makes no estimate ignores `heuristic`."""
    space = space_of(searched)
    graph, nodes = space.graph, len(space.graph.row)
    source, target = space.number(start, "start"), space.number(goal, "goal")
    h = space.estimates(heuristic, target) if rule.informed else NO_ESTIMATES
    if rule.counts_moves:
        graph = graph._replace(terrain=flat_ground(nodes), length=np.ones(len(graph.length)))
    log = explore(
        graph,
        source,
        target,
        h,
        reopen=space.reopens and rule.method == "astar",
        stop_at_goal=not finish,
        weights=rule.weights,
        ties=TIES[rule.ties],
    )
    route = Route(log, space, rule, h, target, not finish, space.can_overestimate(heuristic))
    return ColumnRun(best_first, route.steps, route.step, route.columns, route)
