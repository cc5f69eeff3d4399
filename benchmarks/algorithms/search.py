"""Shortest paths. Our time includes recording every step, and turning the grid into a graph.

The graph libraries are handed their graphs ready made, and `pathfinding` its grid of nodes.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import networkx as nx
import numpy as np
import pyastar2d
import rustworkx
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as NodeGrid
from pathfinding.finder.a_star import AStarFinder
from scipy.sparse import coo_array, csgraph

from benchmarks.race import Race
from core.grids import Cell, Grid
from core.search import astar, dijkstra
from core.search.adjacency import DIRECTIONS, grid_graph
from core.search.explore import explore
from core.search.heuristics import estimates
from core.search.layouts import far_apart, make_walls
from core.search.loop import PATH


@dataclass
class Map:
    grid: Grid
    start: Cell
    goal: Cell
    prepared: Any = None

    @property
    def ends(self):
        return [row * self.grid.shape[1] + column for row, column in (self.start, self.goal)]


def make_map(layout, side, seed, moves, corners=0):
    """The layout "rough" is random walls on ground that costs from 1 to 9."""
    walls = make_walls("random" if layout == "rough" else layout, side, side, seed)
    ground = np.random.default_rng(seed).integers(1, 10, walls.shape) if layout == "rough" else 1
    return Map(Grid(np.where(walls, math.inf, ground), moves, corners), *far_apart(walls))


def adjacency(grid):
    """A sparse matrix of moves, none of which cuts a corner."""
    costs, (height, width) = np.pad(grid.costs, 1, constant_values=math.inf), grid.shape

    def shifted(down, right):
        return costs[1 + down : 1 + down + height, 1 + right : 1 + right + width].ravel()

    edges = []
    for down, right in DIRECTIONS[: grid.moves]:
        touched = shifted(0, 0) + shifted(down, 0) + shifted(0, right) + shifted(down, right)
        tails = np.flatnonzero(touched < math.inf).astype(np.int32)
        weights = math.hypot(down, right) * shifted(down, right)[tails]
        edges.append((weights, tails, tails + down * width + right))
    weights, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    return coo_array((weights, (tails, heads)), shape=(grid.costs.size,) * 2).tocsr()


def label(layout, side, moves):
    return f"{side}², {layout}, {moves} moves"


def dijkstra_race(layout, side, moves):
    """SciPy cannot stop at a goal, so both finish every cell."""

    def make(seed):
        given = make_map(layout, side, seed, moves)
        matrix, graph = adjacency(given.grid), rustworkx.PyDiGraph()
        edges = matrix.tocoo()
        graph.add_nodes_from(range(matrix.shape[0]))
        graph.add_edges_from(
            zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist(), strict=True)
        )
        given.prepared = matrix, graph
        return given

    def ours(given):
        return dijkstra(given.grid, given.start, given.goal, finish=True).result.cost

    def by_scipy(given):
        (source, target), matrix = given.ends, given.prepared[0]
        return csgraph.dijkstra(matrix, indices=source, return_predecessors=True)[0][target]

    def by_rustworkx(given):
        source, target = given.ends
        return rustworkx.dijkstra_shortest_path_lengths(given.prepared[1], source, float)[target]

    peers = {"SciPy": by_scipy, "rustworkx": by_rustworkx}
    return Race("Dijkstra", label(layout, side, moves), make, ours, peers, math.isclose)


def astar_cost(given):
    return astar(given.grid, given.start, given.goal).result.cost


def kings_cost(given):
    """pyastar2d charges 1 for a diagonal, so here the same loop is given the same moves."""
    graph, h = grid_graph(given.grid), estimates("chebyshev", given.grid, given.goal)
    log = explore(graph._replace(length=np.ones_like(graph.length)), *given.ends, h)
    return log.g[np.argmax(log.state == PATH)]


def compiled_race(layout, side, moves):
    def make(seed):
        given = make_map(layout, side, seed, moves, corners=2)
        given.prepared = given.grid.costs.astype(np.float32)
        return given

    def theirs(given):
        path = pyastar2d.astar_path(given.prepared, given.start, given.goal, moves == 8)
        return given.grid.costs[path[1:, 0], path[1:, 1]].sum()

    name, ours = ("A*", astar_cost) if moves == 4 else ("A*, a diagonal costs 1", kings_cost)
    return Race(name, label(layout, side, moves), make, ours, {"pyastar2d": theirs}, math.isclose)


def python_race(layout, side, large=False):
    @cache
    def octile(rows, columns):
        return abs(rows - columns) + math.sqrt(2) * min(rows, columns)

    def make(seed):
        given = make_map(layout, side, seed, 8)
        if seed or not large:  # the first input only measures our memory
            network = nx.from_scipy_sparse_array(adjacency(given.grid))
            given.prepared = network, NodeGrid(matrix=np.isfinite(given.grid.costs).tolist())
        return given

    def by_networkx(given):
        def h(node, goal):
            return octile(abs(node // side - goal // side), abs(node % side - goal % side))

        return nx.astar_path_length(given.prepared[0], *given.ends, h)

    def by_pathfinding(given):
        nodes = given.prepared[1]
        finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
        ends = (nodes.node(column, row) for row, column in (given.start, given.goal))
        return finder.find_path(*ends, nodes)[0][-1].g

    peers = {"networkx": by_networkx, "pathfinding": by_pathfinding}
    return Race("A*", label(layout, side, 8), make, astar_cost, peers, math.isclose, large)


LAYOUTS, SIDES = ("random", "rooms", "maze", "rough"), (64, 512)
RACES = [
    *(dijkstra_race(layout, side, 8) for side in SIDES for layout in LAYOUTS),
    *(compiled_race(layout, side, m) for m in (4, 8) for side in SIDES for layout in LAYOUTS),
    python_race("random", 64),
    python_race("rooms", 64),
    python_race("rooms", 512, large=True),
]
