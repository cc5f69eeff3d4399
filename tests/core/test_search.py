import heapq
import math
from concurrent.futures import ThreadPoolExecutor
from itertools import count, pairwise, product

import networkx as nx
import numpy as np
import pytest

from core import InputError
from core.grids import Grid
from core.run import Reason
from core.search import (
    FINISHED,
    FRONTIER,
    HEURISTICS,
    PATH,
    Arrive,
    Expand,
    Rule,
    astar,
    audit,
    breadth_first,
    default_heuristic,
    dijkstra,
    find_failure,
    greedy,
    solve,
)
from core.search.adjacency import DIRECTIONS
from core.search.layouts import far_apart, make_walls
from core.search.rules import TIES


def across(search, grid, **options):
    return search(grid, (0, 0), (grid.shape[0] - 1, grid.shape[1] - 1), **options)


def drawn(text, **options):
    return Grid.from_text(text.replace("/", "\n"), **options)


def random_problem(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 16, 2)
    costs = rng.choice([1, 1.1, 2.2, 3.3, 9], shape) if seed % 2 else np.ones(shape)
    costs[rng.random(shape) < rng.uniform(0, 0.4)] = math.inf
    start, goal = (tuple(rng.integers(shape).tolist()) for _ in range(2))
    costs[start] = costs[goal] = 1
    return Grid(costs, rng.choice([4, 8]), rng.integers(3)), start, goal


def as_networkx(grid):
    graph = nx.DiGraph()
    graph.add_nodes_from(map(tuple, np.argwhere(np.isfinite(grid.costs)).tolist()))
    for (r, c), dr, dc in product(list(graph), (-1, 0, 1), (-1, 0, 1)):
        to = (r + dr, c + dc)
        walls = ((r + dr, c) not in graph) + ((r, c + dc) not in graph)
        diagonal = dr and dc and grid.moves == 8 and walls <= grid.corners
        if to in graph and (abs(dr) + abs(dc) == 1 or diagonal):
            graph.add_edge((r, c), to, weight=math.hypot(dr, dc) * grid.costs[to])
    return graph


@pytest.mark.parametrize("search", [astar, dijkstra])
@pytest.mark.parametrize(
    ("text", "corners", "cost"),
    [
        ("...#./.#.../...../.....", 0, 5.828427),
        ("...../.##../.....", 1, 4.828427),
        (".#/#.", 0, math.inf),
        (".#/#.", 1, math.inf),
        (".#/#.", 2, 1.414214),
        (".#/..", 0, 2),
        (".#/..", 1, 1.414214),
        (".", 0, 0),
    ],
)
def test_known_costs(search, text, corners, cost):
    assert across(search, drawn(text, corners=corners)).result.cost == pytest.approx(cost)


def test_manhattan_misleads_with_diagonal_moves_and_says_so():
    grid = drawn("...#./.#.../...../.....")
    route = across(astar, grid, heuristic="manhattan").result
    assert route.cost == pytest.approx(6.414214)
    assert "overestimate" in route.summary()
    assert across(astar, grid).result.summary() == (
        "Found a path of cost 5.828, with 6 cells expanded."
    )


def test_ties_go_to_the_lower_h():
    grid = Grid(np.ones((10, 10)), moves=4)
    assert default_heuristic(grid) == "manhattan"
    for search, expanded in ((astar, 19), (dijkstra, 100)):
        route = across(search, grid).result
        assert (route.cost, len(route.expanded)) == (18, expanded)


@pytest.mark.parametrize("shape", [(7, 30), (100, 37), (300, 512)])
def test_sums_that_differ_by_rounding_are_tied(shape):
    route = across(astar, Grid(np.ones(shape))).result
    assert route.expanded == route.path


@pytest.mark.parametrize(
    ("name", "h"),
    {"zero": 0, "manhattan": 7, "euclidean": 5, "octile": 1 + 3 * 2**0.5, "chebyshev": 4}.items(),
)
def test_heuristics_on_every_side_of_the_goal(name, h):
    route = astar(Grid(np.ones((8, 11))), (0, 0), (3, 5), name).result
    for row, column in product((0, 6), (1, 9)):
        assert route.h(row * 11 + column) == pytest.approx(h)


@pytest.mark.parametrize("seed", range(60))
def test_against_networkx(seed):
    grid, start, goal = random_problem(seed)
    graph = as_networkx(grid)
    distances = nx.single_source_dijkstra_path_length(graph, start)
    for name in (None, *HEURISTICS):
        route = astar(grid, start, goal, name).result
        assert len(set(route.expanded)) == len(route.expanded)
        if goal not in distances:
            assert (route.cost, route.path, route.reason) == (math.inf, [], Reason.NO_ROUTE)
            assert set(route.expanded) == set(distances)
            continue
        assert (route.path[0], route.path[-1], route.reason) == (start, goal, Reason.FOUND)
        assert nx.path_weight(graph, route.path, "weight") == pytest.approx(route.cost)
        if (name, grid.moves) != ("manhattan", 8):
            assert route.cost == pytest.approx(distances[goal])
    order = [distances[cell] for cell in dijkstra(grid, start, goal).result.expanded]
    assert order == pytest.approx(sorted(distances.values())[: len(order)])


@pytest.mark.parametrize("seed", range(30))
def test_steps_and_writes_tell_the_same_true_story(seed):
    grid, start, goal = random_problem(seed)
    run = (dijkstra if seed % 3 == 0 else astar)(grid, start, goal)
    route, board = run.result, np.zeros(grid.costs.size, np.uint8)
    writes = route.writes
    assert [column.dtype for column in writes] == [np.int32, np.int32, np.uint8]
    assert all(0 <= b - a <= 1 for a, b in pairwise(writes.step))
    assert len(run) == len(run.table()) == 1 + len(route.expanded) + len(route.path)
    for t, step in enumerate(run):
        now = writes.step == t
        assert writes.node[now][0] == step.node == np.ravel_multi_index(step.place, grid.shape)
        assert route.g_at(step.node, t) == step.g
        if isinstance(step, Expand | Arrive):
            waiting = np.flatnonzero(board == FRONTIER)
            f = {node: route.g_at(node, t - 1) + route.h(node) for node in waiting}
            tied = [node for node in f if f[node] < min(f.values()) + 1e-9]
            assert step.node in tied
            assert route.h(step.node) == pytest.approx(min(map(route.h, tied)))
        if isinstance(step, Expand):
            before = [route.g_at(node, t - 1) for node in writes.node[now][1:]]
            assert step.added == before.count(math.inf)
            assert step.improved == len(before) - step.added
            assert all(new.g < old - 1e-9 for new, old in zip(step.reached, before, strict=True))
        board[writes.node[now]] = writes.state[now]
    cells = board.reshape(grid.shape)
    assert set(zip(*np.nonzero(cells == PATH), strict=True)) == set(route.path)
    assert set(zip(*np.nonzero(cells >= FINISHED), strict=True)) == set(route.expanded)
    assert run.table()["kind"].tolist() == [type(step).__name__ for step in run]


def test_steps_explain_themselves_and_mark_their_lines():
    grid = drawn(".3.", moves=4)
    run = across(astar, grid)
    assert run[2].explain().formula == ("f = g + h = 3 + 1 = 4", "g(0, 2) = 3 + 1 = 4")
    assert "1 neighbour added" in run[2].explain().sentence
    assert across(dijkstra, grid)[2].explain().formula[0] == "g = 3"
    assert run[5].explain().formula == ("g(0, 0) = 3 − 3 = 0",)
    assert "complete" in run[6].explain().sentence
    for t, code in {
        0: "(search, start",
        1: "for edge",
        3: "node == goal",
        4: "add_to_path",
    }.items():
        source = run.source(t)
        assert any(code in source.text.splitlines()[line] for line in source.marked)
    assert max(map(len, run.source(0).text.splitlines())) < 70


def test_no_route_names_cause_and_cure():
    summary = across(astar, drawn(".#.")).result.summary()
    assert "walls cut the goal off" in summary
    assert "Erase a wall" in summary


@pytest.mark.parametrize(
    ("start", "goal", "heuristic", "cause"),
    [
        ((0, 1), (0, 0), None, r"start, \(0, 1\), is on a wall. Erase"),
        ((0, 0), (0, 1), None, "goal.*on a wall"),
        ((-1, 0), (0, 0), None, "off the grid"),
        ((0, 0), (0, 3), None, "column from 0 to 2"),
        ((0.5, 0), (0, 0), None, "whole numbers"),
        (0, (0, 0), None, "whole numbers"),
        ((0, 0), (0, 2), "straight", "Choose one of"),
    ],
)
def test_bad_input_is_named(start, goal, heuristic, cause):
    with pytest.raises(InputError, match=cause):
        astar(drawn(".#."), start, goal, heuristic)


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
