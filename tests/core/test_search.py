import math
from itertools import pairwise, product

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
    astar,
    default_heuristic,
    dijkstra,
)
from tests.core.mazes import across, as_networkx, drawn, random_problem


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
