"""How a search stood after any of its steps, read on demand from the loop's log."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.arrays import Ints
from core.search.loop import FINISHED, FRONTIER, PATH, Estimates, Log
from core.search.rules import Rule
from core.search.spaces import Space

Entries = NDArray[np.int32]


class Writes(NamedTuple):
    """Changes to places, in step order. The board at step t is the last write to each."""

    step: NDArray[np.int32]
    node: NDArray[np.int32]
    state: NDArray[np.uint8]


class Waiting(NamedTuple):
    """A place on the frontier."""

    place: Any
    g: float
    h: float
    priority: float


class Tried(NamedTuple):
    """A neighbour that an expansion looked at."""

    place: Any
    cost: float
    """Of the edge to it."""
    g: float
    """By way of that edge."""
    h: float
    before: float
    """Its g until now: infinity if it had not been reached."""
    better: bool
    finished: bool
    """Whether it had been expanded. If this route is also better, it is reopened."""


class Replay:
    """Step 0 queues the start. Each expansion is then a step, and so is each place on the path."""

    def __init__(self, log: Log, space: Space, rule: Rule, h: Estimates) -> None:
        self.log, self.space, self.rule, self.estimates = log, space, rule, h
        self.size = len(space.graph.row)
        self.steps = 1 + int(np.count_nonzero(log.state != FRONTIER))

    @cached_property
    def writes(self) -> Writes:
        """Every change to the board."""
        step = np.cumsum(self.log.state != FRONTIER, dtype=np.int32)
        return Writes(step, self.log.node, self.log.state)

    def h(self, node: int) -> float:
        """The estimate of the cost from `node` to the goal: 0 for a method that makes none."""
        return float(self.estimates.of(node))

    def g_at(self, node: int, t: int) -> float:
        """The cost of the best route to `node` known after step `t`: infinity if there is none."""
        entry = self._latest(node, t)
        return math.inf if entry is None else float(self.log.g[entry])

    def states_at(self, t: int) -> NDArray[np.uint8]:
        """For each place after step `t`: 0 if not reached, or FRONTIER, FINISHED or PATH."""
        states: NDArray[np.uint8] = (self._index[0] < self._end(t)).sum(axis=0, dtype=np.uint8)
        if self.space.reopens:
            states[self.log.node[self._waiting(t)]] = FRONTIER
        return states

    def frontier_at(self, t: int, most: int | None = None) -> list[Waiting]:
        """The priority queue after step `t`, from its head."""
        entries = self._waiting(t)
        nodes = self.log.node[entries]
        g, h = self.log.g[entries], self.estimates.of(nodes)
        priority = self.rule.priority(g, h)
        tie = {"low_h": h, "high_h": -h, "oldest": entries, "newest": -entries}[self.rule.ties]
        taken_next = self.log.node[min(self._end(t), len(self.log.node) - 1)]
        order = np.lexsort((tie, priority.round(9), nodes != taken_next))[:most]
        values = (column[order].tolist() for column in (g, h, priority))
        return list(map(Waiting, self.space.places(nodes[order]), *values))

    def tried_at(self, t: int) -> list[Tried]:
        """The neighbours of the place expanded in step `t`, but for finished ones that stay so."""
        log, entry = self.log, self._openings[t]
        changed = log.node[entry + 1 : self._end(t)].tolist()
        tried = []
        for node, cost in self.space.edges(int(log.node[entry])).items():
            latest = self._latest(node, t - 1)
            finished = latest is not None and bool(log.state[latest] == FINISHED)
            if node in changed or not finished:
                cost = 1.0 if self.rule.counts_moves else cost
                before = math.inf if latest is None else float(log.g[latest])
                values = cost, float(log.g[entry]) + cost, self.h(node), before
                tried.append(Tried(self.space.place(node), *values, node in changed, finished))
        return tried

    def _end(self, t: int) -> int:
        """How much of the log had been written after step `t`."""
        return int(self._openings[max(0, min(t + 1, self.steps))])

    def _latest(self, node: int, t: int) -> int | None:
        first, following = self._index
        entry, end = int(first[0, node]), self._end(t)
        if entry >= end:
            return None
        while following[entry] < end:
            entry = int(following[entry])
        return entry

    def _waiting(self, t: int) -> Ints:
        end = self._end(t)
        return np.flatnonzero((self._index[1][:end] >= end) & (self.log.state[:end] == FRONTIER))

    @cached_property
    def _openings(self) -> Ints:
        """Where in the log each step begins, and then where the log ends."""
        later = np.flatnonzero(self.log.state != FRONTIER)
        return np.concatenate([[0], later, [len(self.log.state)]])

    @cached_property
    def _index(self) -> tuple[Entries, Entries]:
        first = np.full((PATH, self.size), len(self.log.node), np.int32)
        following = np.empty(len(self.log.node), np.int32)
        _link_entries(self.log.node, self.log.state, first, following)
        return first, following


@njit(cache=True, nogil=True)
def _link_entries(
    nodes: Entries, states: NDArray[np.uint8], first: Entries, following: Entries
) -> None:
    """Find each node's first entry in each state, and for each entry the same node's next."""
    for entry in range(len(nodes) - 1, -1, -1):
        node = nodes[entry]
        following[entry] = min(first[0, node], first[1, node], first[2, node])
        first[states[entry] - 1, node] = entry
