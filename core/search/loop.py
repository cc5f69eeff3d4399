"""The best-first loop, and the log in which it records every step."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.search.queue import (
    LEAN,
    ROUNDING,
    Queue,
    clear,
    has_unfinished,
    helper,
    pop,
    push,
    rank,
)

FRONTIER, FINISHED, PATH = 1, 2, 3
NO_NODE, UNREACHED = -1, np.inf
LOW_H, HIGH_H, OLDEST, NEWEST = range(4)
DAYS_PER_EDGE = 16


class Graph(NamedTuple):
    """Adjacency in compressed sparse rows (CSR), in which nodes may share a row.

    An edge says how far on its far end is numbered, so all the cells of a grid that have the same
    walls around them share a row, and a new drawing needs no new edges.
    """

    row: NDArray[np.uint32]  # for each node
    terrain: Floats  # for each node: multiplies the length of an edge that enters it
    first_edge: NDArray[np.uint32]  # for each row, and one more
    offset: NDArray[np.int32]  # for each edge
    length: Floats  # for each edge
    backwards: bool = False  # charge for the terrain that an edge leaves instead


class Estimates(NamedTuple):
    """h, by how many rows and columns a node is from the goal. With no table, h is 0.

    Nodes that are not on a grid count as one column with the goal on top, so h is `table[node]`.
    """

    table: Floats = np.empty(0)
    width: int = 1
    row: int = 0
    column: int = 0

    def of(self, nodes: Any) -> Any:
        """For one node's number, or an array of them."""
        if not len(self.table):
            return 0.0 * nodes
        row, column = divmod(nodes, self.width)
        return self.table[abs(row - self.row) * self.width + abs(column - self.column)]


NO_ESTIMATES = Estimates()


class Log(NamedTuple):
    """Every change to a node's state, in order, with the node's g at that moment."""

    node: NDArray[np.int32]
    state: NDArray[np.uint8]
    g: Floats


class Search(NamedTuple):
    """What a search knows so far, and its rules."""

    g: Floats
    parent: NDArray[np.int32]
    finished: Bools
    queue: Queue
    log: Log
    logged: Ints
    reopen: bool  # whether a cheaper route puts a finished node back on the frontier
    stop_at_goal: bool
    weights: tuple[float, float]  # of g and of h, in f
    ties: int


class LogFullError(Exception):
    """The search needs a longer log."""


@njit(None, cache=True, nogil=True, **LEAN)
def best_first(
    graph: Graph,
    start: int,
    goal: int,
    heuristic: Estimates,
    search: Search,
) -> None:
    """f is g for Dijkstra, g + h for A* and h for greedy."""
    g, parent = nothing_reached(graph, search)
    g[start], parent[start] = 0, NO_NODE
    put_on_frontier(search, start, estimate(heuristic, start))
    while not frontier_is_empty(search):
        node = take_lowest_f(search)
        if node == goal and search.stop_at_goal:
            break
        for edge in edges_from(graph, node):
            near, cost = follow(graph, node, edge)
            if is_better(search, near, g[node] + cost):
                g[near] = g[node] + cost
                parent[near] = node
                h = estimate(heuristic, near)
                put_on_frontier(search, near, h)
    node = goal if g[goal] < UNREACHED else NO_NODE
    while node != NO_NODE:
        add_to_path(search, node)
        node = parent[node]


@helper
def nothing_reached(graph: Graph, search: Search) -> tuple[Floats, NDArray[np.int32]]:
    """Empty the frontier and the log, and give g and parent for every node."""
    for node in range(len(graph.row)):
        search.g[node], search.finished[node] = UNREACHED, False
    search.logged[0] = 0
    clear(search.queue, DAYS_PER_EDGE / _usual_cost(graph))
    return search.g, search.parent


@helper
def edges_from(graph: Graph, node: int) -> range:
    row = graph.row[np.uint32(node)]  # unsigned indices need no check for wrapping
    return range(graph.first_edge[row], graph.first_edge[row + 1])


@helper
def follow(graph: Graph, node: int, edge: int) -> tuple[int, float]:
    """The node at the far end of `edge`, and the cost of going there."""
    neighbour = np.uint32(node + graph.offset[edge])
    charged = np.uint32(node) if graph.backwards else neighbour
    return int(np.int64(neighbour)), graph.length[edge] * graph.terrain[charged]


@helper
def estimate(h: Estimates, node: int) -> float:
    if not len(h.table):
        return 0.0
    row = np.int64(np.uint32(node) // np.uint32(h.width))
    away = abs(row - h.row) * h.width + abs(node - row * h.width - h.column)
    return float(h.table[np.uint64(away)])


@helper
def is_better(search: Search, node: int, g: float) -> bool:
    """Whether `g` beats the best route to `node` so far, by more than rounding."""
    cheaper = rank(g) + ROUNDING < rank(search.g[node])
    return cheaper and (search.reopen or not search.finished[node])


@helper
def put_on_frontier(search: Search, node: int, h: float) -> None:
    """Queue `node`. Equal f is settled by the tie rule, and then by which was queued first."""
    f = search.weights[0] * search.g[node] + search.weights[1] * h
    entry = _write(search, np.uint32(node), np.uint8(FRONTIER))
    search.finished[node] = False
    push(search.queue, node, f, _tie_rank(search.ties, h, entry) << 32 | entry)


@helper
def frontier_is_empty(search: Search) -> bool:
    return not has_unfinished(search.queue, search.finished)


@helper
def take_lowest_f(search: Search) -> int:
    node = pop(search.queue)
    search.finished[np.uint32(node)] = True
    _write(search, np.uint32(node), np.uint8(FINISHED))
    return node


@helper
def add_to_path(search: Search, node: int) -> None:
    _write(search, np.uint32(node), np.uint8(PATH))


@helper
def _write(search: Search, node: np.uint32, state: np.uint8) -> int:
    log, entry = search.log, np.uint64(search.logged[0])
    if entry == len(log.node):
        raise LogFullError
    log.node[entry], log.state[entry], log.g[entry] = node, state, search.g[node]
    search.logged[0] += 1
    return int(np.int64(entry))


@helper
def _tie_rank(ties: int, h: float, entry: int) -> int:
    if ties == OLDEST:
        return 0
    place = entry if ties == NEWEST else np.int64(np.float32(h).view(np.int32))
    return int(place if ties == LOW_H else 0x7FFFFFFF - place)


@helper
def _usual_cost(graph: Graph) -> float:
    """The geometric mean of a sample of the edges' costs."""
    total, costs = 0.0, 0
    for node in range(0, len(graph.row), len(graph.row) // 8 | 1):
        for edge in edges_from(graph, node):
            _, cost = follow(graph, node, edge)
            if cost > 1e-100 and cost < UNREACHED:
                total, costs = total + np.log(cost), costs + 1
    return float(np.exp(total / max(costs, 1)))
