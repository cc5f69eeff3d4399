"""Checks on a search against the true costs: where h is too high, and what that lost."""

import math
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import numpy as np

from core.arrays import Bools, Floats, whole_number
from core.grids import Grid
from core.search.explore import explore
from core.search.loop import FINISHED
from core.search.methods import dijkstra, solve
from core.search.route import Route
from core.search.rules import Rule, exceeds

SMALL_GRIDS = ((2, 3), (3, 4), (4, 5), (5, 7), (7, 10))
TRIES = 150


@dataclass(frozen=True, eq=False)
class Audit:
    """Arrays have an entry for each place, by its number."""

    true_costs: Floats
    """Of the cheapest route to the goal: infinity if there is none."""
    too_high: Bools
    """Where h, times any weight, is above the true cost."""
    cheapest: float
    extra: float
    """How much more than the cheapest the path that was found costs."""


def audit(route: Route) -> Audit:
    """Compare a search with the truth, which Dijkstra's algorithm finds from the goal backwards."""
    goal, h = route.goal_node, route.estimates.of(np.arange(route.size, dtype=np.int32))
    log = explore(route.space.backwards(), goal, goal, stop_at_goal=False)
    true_costs, finished = np.full(len(h), math.inf), log.state == FINISHED
    true_costs[log.node[finished]] = log.g[finished]
    cheapest = float(true_costs[route.start_node])
    extra = route.cost - cheapest if exceeds(route.cost, cheapest) else 0.0
    return Audit(true_costs, exceeds(route.rule.weights[1] * h, true_costs), cheapest, extra)


def equal_routes(route: Route, most: int = 5) -> list[list[Any]]:
    """Up to `most` of the cheapest routes. Sums that differ only by rounding count as equal."""
    import networkx as nx

    most, space, left = whole_number(most, "most", 1), route.space, audit(route).true_costs
    if not route.path:
        return []
    wasteless: nx.DiGraph[int] = nx.DiGraph()
    for node in np.flatnonzero(np.isfinite(left)).tolist():
        wasteless.add_node(node)
        for near, cost in space.edges(node).items():
            if not exceeds(cost + left[near], left[node]):
                wasteless.add_edge(node, near)
    paths = nx.shortest_simple_paths(wasteless, route.start_node, route.goal_node)
    return [list(map(space.place, path)) for path in islice(paths, most)]


def find_failure(
    rule: Rule, heuristic: str | None = None, moves: int = 8, corners: int = 0, seed: int = 0
) -> Grid | None:
    """A small grid on which the search from top left to bottom right misses the cheapest path.

    It tries walls alone, then rough ground too. None means that none of its tries failed.
    """
    rng = np.random.default_rng(whole_number(seed, "seed"))

    def fails(costs: Floats) -> bool:
        grid, goal = Grid(costs, moves, corners), (costs.shape[0] - 1, costs.shape[1] - 1)
        found = solve(grid, (0, 0), goal, rule, heuristic).result.cost
        return found < math.inf and bool(exceeds(found, dijkstra(grid, (0, 0), goal).result.cost))

    for ground, shape in product(([1, 1, 1, math.inf], [1, 1, 2, 3, math.inf]), SMALL_GRIDS):
        for costs in rng.choice(ground, (TRIES, *shape)):
            costs[0, 0] = costs[-1, -1] = 1
            if not fails(costs):
                continue
            for row, column in np.argwhere(costs > 1):  # keep only what the failure needs
                was, costs[row, column] = costs[row, column], 1
                if not fails(costs):
                    costs[row, column] = was
            return Grid(costs, moves, corners)
    return None
