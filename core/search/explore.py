"""Gives the compiled loop the memory that it needs, and takes its log."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.errors import InputError
from core.search.loop import (
    LOW_H,
    NO_ESTIMATES,
    Estimates,
    Graph,
    Log,
    LogFullError,
    Search,
    best_first,
)
from core.search.queue import Queue, new_queue

LARGEST_SPARE = 2**20
Memory = tuple[Floats, NDArray[np.int32], Bools, Queue, Log, Ints]
_spare: deque[Memory] = deque(maxlen=2)
"""Left by earlier searches. Asking the system for fresh memory can take longer than searching."""


def explore(
    graph: Graph,
    start: int,
    goal: int,
    h: Estimates = NO_ESTIMATES,
    *,
    reopen: bool = False,
    stop_at_goal: bool = True,
    weights: tuple[float, float] = (1.0, 1.0),
    ties: int = LOW_H,
) -> Log:
    """Run `best_first`, and return what it did. The caller has checked the arguments."""
    nodes = len(graph.row)
    room = 4 * nodes
    while True:
        memory = _memory(room)
        search = Search(*memory, reopen, stop_at_goal, weights, ties)
        try:
            best_first(graph, start, goal, h, search)
        except LogFullError:
            room = 4 * len(search.log.node)
            # A heuristic can be built to double the work with each node that is added.
            if reopen and room > 32 * (nodes + len(graph.offset)):
                raise InputError(
                    "These h values are so inconsistent that nodes are reopened again and again. "
                    "Lower the largest of them, or use Dijkstra's algorithm."
                ) from None
        else:
            (node, state, g), end = search.log, search.logged[0]
            log = Log(node[:end].copy(), state[:end].copy(), g[:end].copy())
            if room <= LARGEST_SPARE:
                _spare.append(memory)
            return log


def _memory(room: int) -> Memory:
    """For a log of `room` entries and a quarter as many nodes."""
    try:
        if len((memory := _spare.pop())[4].node) == room:
            return memory
    except IndexError:
        pass
    nodes, log = room // 4, Log(np.empty(room, np.int32), np.empty(room, np.uint8), np.empty(room))
    known = np.empty(nodes), np.empty(nodes, np.int32), np.empty(nodes, np.bool_)
    return *known, new_queue(room), log, np.empty(1, np.int64)
