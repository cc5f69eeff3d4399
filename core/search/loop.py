"""The best-first loop, with its priority queue and its log.

They share a file because Numba's cache does not notice a change to a helper in another one.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.errors import InputError

FRONTIER, FINISHED, PATH = 1, 2, 3
NO_PARENT, UNREACHED = -1, np.inf
LOW_H, HIGH_H, OLDEST, NEWEST = range(4)

ROUNDING = 2**14
"""Sums this many floats apart or fewer, about 3 parts in 10¹², differ only by rounding."""

LAST = 0x7FF0 << 48
"""The rank of infinity."""

# Nothing here allocates, and counting references to arrays would take longer than the search.
_NO_COUNTING: dict[str, Any] = {"_nrt": False}
compiled = njit(None, cache=True, nogil=True, forceinline=True, **_NO_COUNTING)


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


class Log(NamedTuple):
    """Every change to a node's state, in order, with the node's g at that moment."""

    node: NDArray[np.int32]
    state: NDArray[np.uint8]
    g: Floats


class Search(NamedTuple):
    """What a search knows so far."""

    g: Floats
    parent: NDArray[np.int32]
    finished: Bools
    reopen: bool  # whether a cheaper route puts a finished node back on the frontier
    stop_at_goal: bool
    weights: tuple[float, float]  # of g and of h, in f
    ties: int
    heap_f: Ints
    heap_tie: Ints
    log: Log
    used: Ints  # entries in the heap, and in the log


class LogFullError(Exception):
    """The search needs a longer log."""


@compiled
def best_first(
    graph: Graph, start: int, goal: int, h: Floats, search: Search
) -> None:  # fmt: skip
    """f is g for Dijkstra, g + h for A* and h for greedy."""
    g, parent = search.g, search.parent
    g[start] = 0
    put_on_frontier(search, start, 0.0, h[start])
    while not frontier_is_empty(search):
        node = take_lowest_f(search)
        if node == goal and search.stop_at_goal:
            break
        for edge in edges_from(graph, node):
            near, cost = follow(graph, node, edge)
            if is_better(search, near, g[node] + cost):
                g[near] = g[node] + cost
                parent[near] = node
                put_on_frontier(search, near, g[near], h[near])
    node = goal if g[goal] < UNREACHED else NO_PARENT
    while node != NO_PARENT:
        add_to_path(search, node)
        node = parent[node]


def explore(
    graph: Graph,
    start: int,
    goal: int,
    h: Floats,
    *,
    reopen: bool = False,
    stop_at_goal: bool = True,
    weights: tuple[float, float] = (1.0, 1.0),
    ties: int = LOW_H,
) -> Log:
    """Run `best_first`, and return what it did."""
    nodes = len(graph.row)
    room = 4 * nodes
    while True:
        log = Log(np.empty(room, np.int32), np.empty(room, np.uint8), np.empty(room))
        search = Search(
            g=np.full(nodes, UNREACHED),
            parent=np.empty(nodes, np.int32),
            finished=np.zeros(nodes, np.bool_),
            reopen=reopen,
            stop_at_goal=stop_at_goal,
            weights=weights,
            ties=ties,
            heap_f=np.empty(room + 1, np.int64),
            heap_tie=np.empty(room + 1, np.int64),
            log=log,
            used=np.zeros(2, np.int64),
        )
        search.parent[start] = NO_PARENT
        try:
            best_first(graph, start, goal, h, search)
        except LogFullError:
            # A heuristic can be built to double the work with each node that is added.
            if reopen and room > 8 * (nodes + len(graph.offset)):
                raise InputError(
                    "These h values are so inconsistent that nodes are reopened again and again. "
                    "Lower the largest of them, or use Dijkstra's algorithm."
                ) from None
            room *= 4
        else:
            end = search.used[1]
            return Log(log.node[:end], log.state[:end], log.g[:end])


@compiled
def edges_from(graph: Graph, node: int) -> range:
    row = graph.row[node]
    return range(graph.first_edge[row], graph.first_edge[row + 1])


@compiled
def follow(graph: Graph, node: int, edge: int) -> tuple[np.uint32, float]:
    """The node at the far end of `edge`, and the cost of going there."""
    neighbour = np.uint32(node + graph.offset[edge])  # unsigned indices need no check for wrapping
    charged = np.uint32(node) if graph.backwards else neighbour
    return neighbour, graph.length[edge] * graph.terrain[charged]


@compiled
def is_better(search: Search, node: np.uint32, g: float) -> bool:
    """Whether `g` beats the best route to `node` so far, by more than rounding."""
    cheaper = _rank(g) + ROUNDING < _rank(search.g[node])
    return cheaper and (search.reopen or not search.finished[node])


@compiled
def put_on_frontier(search: Search, node: int | np.uint32, g: float, h: float) -> None:
    """Queue `node`. Equal f is settled by the tie rule, and then by which was queued first."""
    f = search.weights[0] * g + search.weights[1] * h
    tie = _tie_rank(search, h) << 32 | search.used[1]
    _write(search, node, FRONTIER)
    if search.used[0] and search.finished[_head(search)]:
        _replace_head(search, _rank(f), tie)
    else:
        search.used[0] += 1
        _sift_up(search, search.used[0] - 1, _rank(f), tie)
    search.finished[node] = False


@compiled
def frontier_is_empty(search: Search) -> bool:
    # A finished node's entries stay in the heap until they reach its head and are in the way.
    while search.used[0] and search.finished[_head(search)]:
        search.used[0] -= 1
        _replace_head(search, search.heap_f[search.used[0]], search.heap_tie[search.used[0]])
    return not search.used[0]


@compiled
def take_lowest_f(search: Search) -> int:
    """Finish the first node in the queue, which `frontier_is_empty` has just tidied."""
    node = _head(search)
    search.finished[node] = True
    _write(search, node, FINISHED)
    return node


@compiled
def add_to_path(search: Search, node: int) -> None:
    _write(search, node, PATH)


@compiled
def _write(search: Search, node: int | np.uint32, state: int) -> None:
    log, entry = search.log, np.uint64(search.used[1])
    if entry == len(log.node):
        raise LogFullError
    log.node[entry], log.state[entry], log.g[entry] = node, state, search.g[node]
    search.used[1] += 1


@compiled
def _rank(value: float) -> int:
    """The place of `value` among the floats from zero upwards."""
    return int(np.float64(value).view(np.int64))


@compiled
def _tie_rank(search: Search, h: float) -> int:
    if search.ties == OLDEST:
        return 0
    rank = search.used[1] if search.ties == NEWEST else np.int64(np.float32(h).view(np.int32))
    return int(rank if search.ties == LOW_H else 0x7FFFFFFF - rank)


@compiled
def _head(search: Search) -> int:
    return int(search.log.node[search.heap_tie[0] & 0xFFFFFFFF])


@compiled
def _comes_first(f: int, tie: int, other_f: int, other_tie: int) -> bool:
    head_start = (tie - other_tie) >> 63 & 2 * ROUNDING  # for the lower tie, without a branch
    return f - other_f + ROUNDING < head_start


@compiled
def _sift_up(search: Search, gap: int, f: int, tie: int) -> None:
    """Put an entry into the binary heap, at `gap` or as far above it as it belongs."""
    fs, ties = search.heap_f, search.heap_tie
    while gap > 0:
        above = np.uint32((gap - 1) >> 1)
        if not _comes_first(f, tie, fs[above], ties[above]):
            break
        fs[np.uint32(gap)], ties[np.uint32(gap)] = fs[above], ties[above]
        gap = int(above)
    fs[np.uint32(gap)], ties[np.uint32(gap)] = f, tie


@compiled
def _replace_head(search: Search, f: int, tie: int) -> None:
    """Put an entry into the heap in place of the first."""
    fs, ties = search.heap_f, search.heap_tie
    size, gap = search.used[0], 0
    fs[size], ties[size] = LAST, 0  # so that every left child has a right one to compare with
    while 2 * gap + 1 < size:
        left, right = np.uint64(2 * gap + 1), np.uint64(2 * gap + 2)
        child = left + np.uint64(_comes_first(fs[right], ties[right], fs[left], ties[left]))
        # Most entries belong at the very top or near the bottom, so only the top is checked.
        if gap == 0 and _comes_first(f, tie, fs[child], ties[child]):
            break
        fs[np.uint64(gap)], ties[np.uint64(gap)] = fs[child], ties[child]
        gap = int(np.int64(child))
    _sift_up(search, gap, f, tie)
