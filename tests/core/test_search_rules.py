import heapq
import math
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product

import networkx as nx
import numpy as np
import pytest

from core.grids import Grid
from core.search import (
    Rule,
    astar,
    audit,
    breadth_first,
    dijkstra,
    find_failure,
    greedy,
    solve,
)
from core.search.adjacency import DIRECTIONS
from core.search.layouts import far_apart, make_walls
from core.search.rules import TIES
from tests.core.mazes import across, as_networkx, random_problem


def by_binary_heap(graph, start, goal, rule, h):
    """The order of expansion, from the textbook's loop and Python's own heap."""
    g, order, heap, queued = {start: 0}, {}, [(0, 0, 0, start)], count(1)
    while heap and goal not in order:
        if (node := heapq.heappop(heap)[-1]) in order:
            continue
        order[node] = None
        for near in ((node[0] + down, node[1] + right) for down, right in DIRECTIONS):
            if near in graph[node] and near not in order:
                cost = g[node] + graph[node][near]["weight"]
                if cost < g.get(near, math.inf) - 1e-7:
                    g[near], n = cost, next(queued)
                    tie = {"low_h": h(near), "high_h": -h(near), "oldest": 0, "newest": -n}
                    f = rule.priority(cost, h(near))
                    heapq.heappush(heap, (round(f, 6), round(tie[rule.ties], 6), n, near))
    return list(order)


@pytest.mark.parametrize(
    ("ground", "moves"),
    [([1], 4), ([1, 1, 1, math.inf], 8), ([1, 2, 9], 4), ([1, 1, 40, 30_000, math.inf], 4)],
)
def test_the_queue_gives_the_order_of_a_binary_heap(ground, moves):
    costs, start, goal = np.random.default_rng(0).choice(ground, (26, 70)), (12, 20), (25, 69)
    costs[start] = costs[goal] = 1
    grid = Grid(costs, moves)
    graph = as_networkx(grid)
    methods = [("dijkstra", 1), ("astar", 1), ("astar", 2), ("greedy", 1)]
    for (method, weight), ties in product(methods, TIES):
        route = solve(grid, start, goal, Rule(method, weight, ties)).result
        h = {(row, column): route.h(row * 70 + column) for row, column in graph}
        assert route.expanded == by_binary_heap(graph, start, goal, route.rule, h.get)


def test_searches_in_several_threads_keep_their_own_memory():
    grids = [Grid(np.random.default_rng(seed).integers(1, 9, (90, 90))) for seed in range(12)]
    alone = [across(dijkstra, grid).result.expanded for grid in grids]
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda grid: across(dijkstra, grid), grids))
    assert [run.result.expanded for run in runs] == alone


@pytest.mark.parametrize("seed", range(20))
def test_the_other_methods_and_the_audit_keep_their_promises(seed):
    grid, start, goal = random_problem(seed)
    graph = as_networkx(grid)
    left = nx.shortest_path_length(graph, target=goal, weight="weight")
    route = astar(grid, start, goal, weight=2).result
    checked = audit(route)
    for cell in graph:
        node, truth = np.ravel_multi_index(cell, grid.shape), left.get(cell, math.inf)
        assert checked.true_costs[node] == pytest.approx(truth)
        assert checked.too_high[node] == (2 * route.h(node) > truth + 1e-9)
    if start in left:
        assert checked.extra == pytest.approx(route.cost - left[start], abs=1e-9)
        assert route.cost <= 2 * left[start] + 1e-9
        fewest, hasty = (search(grid, start, goal).result for search in (breadth_first, greedy))
        assert len(fewest.path) == len(nx.shortest_path(graph, start, goal))
        for found in (fewest, hasty):
            assert found.cost == pytest.approx(nx.path_weight(graph, found.path, "weight"))


@pytest.mark.parametrize(
    ("rule", "heuristic", "moves"),
    [
        (Rule(), "manhattan", 8),
        (Rule(weight=1.5), None, 4),
        (Rule("greedy"), None, 8),
        (Rule("breadth_first"), None, 4),
    ],
)
def test_a_small_grid_is_found_on_which_an_unsafe_search_fails(rule, heuristic, moves):
    grid = find_failure(rule, heuristic, moves)
    route = across(solve, grid, rule=rule, heuristic=heuristic).result
    best = nx.shortest_path_length(as_networkx(grid), (0, 0), route.path[-1], "weight")
    assert route.cost > best + 0.01
    assert grid.costs.size <= 70


def test_no_grid_is_found_for_a_safe_search():
    assert find_failure(Rule(), "octile") is None


@pytest.mark.parametrize("layout", ["maze", "rooms"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (2, 2), (7, 11), (16, 16), (21, 30)])
def test_mazes_and_rooms_are_connected_and_repeat(layout, shape):
    walls = make_walls(layout, *shape, seed=3)
    graph = as_networkx(Grid(np.where(walls, math.inf, 1), moves=4))
    assert nx.is_strongly_connected(graph)
    assert set(far_apart(walls)) <= set(graph)
    assert np.array_equal(walls, make_walls(layout, *shape, seed=3))
