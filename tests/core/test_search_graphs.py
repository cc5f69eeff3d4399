import math

import networkx as nx
import numpy as np
import pytest

from core import InputError
from core.search import astar, audit, dijkstra, equal_routes, greedy
from core.search.graph_text import read_estimates, read_graph
from core.search.working import boxes, rows

ROMANIA = read_graph(
    "Arad-Zerind 75, Arad-Sibiu 140, Arad-Timisoara 118, Bucharest-Urziceni 85, "
    "Bucharest-Pitesti 101, Bucharest-Giurgiu 90, Bucharest-Fagaras 211, Craiova-Drobeta 120, "
    "Craiova-Rimnicu 146, Craiova-Pitesti 138, Drobeta-Mehadia 75, Eforie-Hirsova 86, "
    "Fagaras-Sibiu 99, Hirsova-Urziceni 98, Iasi-Vaslui 92, Iasi-Neamt 87, Lugoj-Timisoara 111, "
    "Lugoj-Mehadia 70, Oradea-Zerind 71, Oradea-Sibiu 151, Pitesti-Rimnicu 97, Rimnicu-Sibiu 80, "
    "Urziceni-Vaslui 142"
)
TO_BUCHAREST = read_estimates(
    "Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Eforie 161, Fagaras 176, Giurgiu 77, "
    "Hirsova 151, Iasi 226, Lugoj 244, Mehadia 241, Neamt 234, Oradea 380, Pitesti 100, "
    "Rimnicu 193, Sibiu 253, Timisoara 329, Urziceni 80, Vaslui 199, Zerind 374",
    ROMANIA,
)


def test_romania():
    trip = ROMANIA, "Arad", "Bucharest"
    run = astar(*trip, TO_BUCHAREST)
    assert run.result.cost == 418
    assert run.table()["f"][1:7].tolist() == [366, 393, 413, 415, 417, 418]
    assert (run.result.expansions, dijkstra(*trip).result.expansions) == (6, 13)
    assert greedy(*trip, TO_BUCHAREST).result.cost == 450
    assert astar(*trip, TO_BUCHAREST, weight=2).result.cost == 450


def test_an_inconsistent_heuristic_reopens_a_node():
    graph = read_graph("AB 3, BC 3, CD 3, AC 8, AD 10", directed=True)
    route = astar(graph, "A", "D", {"A": 9, "B": 6, "C": 0, "D": 0}).result
    assert (route.cost, "".join(route.path), "".join(route.expanded)) == (9, "ABCD", "ACBCD")
    table = [(row.origin, row.to.place, row.to.g, row.to.finished) for row in rows(route)]
    assert table[3:] == [("C", "D", 11, False), ("B", "C", 6, True), ("C", "D", 9, False)]
    assert not audit(route).too_high.any()


def test_working_values_are_replaced_in_turn():
    route = dijkstra(read_graph("ab 4, ac 6, ad 1, dc 1, cb 1"), "a", "b").result
    assert (route.cost, "".join(route.path)) == (3, "adcb")
    written = {name: (box.order, box.final, box.working) for name, box in boxes(route, 3).items()}
    assert written == {
        "a": (1, 0, [0]),
        "d": (2, 1, [1]),
        "c": (3, 2, [6, 2]),
        "b": (None, None, [4, 3]),
    }


def test_decimals_that_differ_by_rounding_are_tied():
    route = dijkstra(read_graph("SA 0.1, AG 0.2, SB 0.15, BG 0.15, SG 0.3"), "S", "G").result
    assert len(equal_routes(route)) == 3
    route = dijkstra(read_graph("SA 0.1, AG 0.2, SB 0.15, BG 0.15"), "S", "G").result
    assert (route.path, len(boxes(route, 9)["G"].working)) == (["S", "A", "G"], 1)


@pytest.mark.parametrize("seed", range(60))
def test_against_networkx(seed):
    rng = np.random.default_rng(seed)
    graph = nx.gnp_random_graph(rng.integers(1, 30), rng.uniform(0.05, 0.6), seed, seed % 2)
    weights = [[0, 1, 2, 3], [0.1, 0.2, 0.3], 10.0 ** np.arange(-3, 7), [1e-200, 3e-200]][seed % 4]
    nx.set_edge_attributes(graph, {edge: rng.choice(weights) for edge in graph.edges}, "weight")
    goal, distances = len(graph) - 1, nx.single_source_dijkstra_path_length(graph, 0)
    route = dijkstra(graph, 0, goal, finish=True).result
    assert route.distances == pytest.approx(distances, rel=1e-10, abs=0)

    left = nx.shortest_path_length(graph, target=goal, weight="weight")
    inconsistent = {node: rng.random() * left.get(node, 1e9) for node in graph}
    route = astar(graph, 0, goal, inconsistent).result
    assert route.cost == pytest.approx(distances.get(goal, math.inf), rel=1e-10, abs=0)
    assert not audit(route).too_high.any()
    if seed % 4 == 0 and route.path:
        cheapest = [nx.path_weight(graph, path, "weight") for path in equal_routes(route)]
        assert set(cheapest) == {route.cost}


def test_the_log_grows_when_every_edge_is_an_improvement():
    graph = nx.DiGraph((a, b, {"weight": (b - a) ** 2}) for b in range(30) for a in range(b))
    route = dijkstra(graph, 0, 29).result
    assert route.path == list(range(30))
    assert len(boxes(route, route.steps)[29].working) == 29


def test_a_heuristic_built_to_double_the_work_is_refused():
    graph, h = nx.DiGraph([("goal", 0)]), {"goal": 0, 24: 0}
    for i in range(24):
        graph.add_weighted_edges_from([(i, i + 1, 2 ** (24 - i)), (i, -1 - i, 0), (~i, i + 1, 0)])
        h |= {i: 0, ~i: 2 ** (26 - i)}
    with pytest.raises(InputError, match="reopened again and again"):
        astar(graph, 0, "goal", h)


@pytest.mark.parametrize(
    ("weight", "goal", "h", "cause"),
    [
        (-1, "B", None, "from “A” to “B” is -1"),
        (math.nan, "B", None, "is nan"),
        (math.inf, "B", None, "is inf"),
        ("3", "B", None, "is '3'"),
        (1, "Z", None, "no such node. Choose one of these: A, B"),
        (1, "B", {"B": 0}, "“A” has no h"),
        (1, "B", {"A": -1}, "h value of “A”"),
        (1, "B", {"A": 1, "Q": 1}, "“Q”"),
        (1, "B", "octile", "give a dict"),
    ],
)
def test_bad_input_is_named(weight, goal, h, cause):
    with pytest.raises(InputError, match=cause):
        astar(nx.Graph([("A", "B", {"weight": weight})]), "A", goal, h)


def test_an_empty_graph_and_something_else():
    with pytest.raises(InputError, match="Add some nodes"):
        dijkstra(nx.Graph(), "A", "B")
    with pytest.raises(InputError, match="A list cannot be searched"):
        dijkstra([[1, 1]], 0, 1)
