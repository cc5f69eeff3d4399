"""What a search found, and each of its steps, read on demand from the loop's log."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.grids import Cell
from core.notation import count, num
from core.run import Reason
from core.search.loop import FINISHED, FRONTIER, PATH, Log
from core.search.steps import Arrive, Begin, Expand, Reached, SearchStep, TraceBack


class Writes(NamedTuple):
    """Changes to cells, in step order. The board at step t is the last write to each cell."""

    step: NDArray[np.int32]
    node: NDArray[np.int32]
    state: NDArray[np.uint8]


class Route:
    """The result of a search. A node is a cell's flat index, row × width + column."""

    def __init__(self, log: Log, h: Floats | None, width: int, may_be_longer: bool) -> None:
        self._log, self._h, self._width, self._may_be_longer = log, h, width, may_be_longer
        self.steps = 1 + int(np.count_nonzero(log.state != FRONTIER))
        self.expansions = int(np.count_nonzero(log.state == FINISHED))
        """`len(expanded)`, without building the list."""
        self._path_cells = self.steps - 1 - self.expansions
        self.reason = Reason.FOUND if self._path_cells else Reason.NO_ROUTE
        self.cost = float(log.g[-self._path_cells]) if self._path_cells else math.inf

    @cached_property
    def path(self) -> list[Cell]:
        """The cells from start to goal, or none if there is no route."""
        return self._cells(self._log.node[::-1][: self._path_cells])

    @cached_property
    def expanded(self) -> list[Cell]:
        """The cells taken from the frontier, in order, with the goal last if it was reached."""
        return self._cells(self._log.node[self._log.state == FINISHED])

    @cached_property
    def writes(self) -> Writes:
        """Every change to the board."""
        step = np.cumsum(self._log.state != FRONTIER, dtype=np.int32)
        return Writes(step, self._log.node, self._log.state)

    def g_at(self, node: int, t: int) -> float:
        """The cost of the best route to `node` known after step `t`: infinity if there is none."""
        end = self._openings[max(0, min(t + 1, self.steps))]
        entries = np.flatnonzero(self._log.node[:end] == node)
        return float(self._log.g[entries[-1]]) if len(entries) else math.inf

    def h(self, node: int) -> float:
        """The estimate of the cost from `node` to the goal: 0 in Dijkstra's algorithm."""
        return 0.0 if self._h is None else float(self._h[node])

    def summary(self) -> str:
        """The cost and the work done, or why there is no route."""
        cells = count(self.expansions, "cell")
        if self.reason is Reason.NO_ROUTE:
            return (
                f"No route: walls cut the goal off from the start ({cells} expanded). "
                "Erase a wall, or move the start or the goal."
            )
        found = f"Found a path of cost {num(self.cost)}, with {cells} expanded."
        if self._may_be_longer:
            return f"{found} This heuristic can overestimate, so there may be a cheaper path."
        return found

    def step(self, t: int) -> SearchStep:
        """Step `t`, from 0 to `steps` − 1."""
        log, entry = self._log, int(self._openings[t])
        node = int(log.node[entry])
        h = None if self._h is None else self.h(node)
        about = (node, self._cell(entry), float(log.g[entry]), h)
        if t == 0:
            return Begin(*about)
        if t == self.steps - 1 and log.state[entry] == PATH:
            return TraceBack(*about, None, 0.0)
        if log.state[entry] == PATH:
            return TraceBack(*about, self._cell(entry + 1), float(log.g[entry + 1]))
        if t == self.expansions and self.reason is Reason.FOUND:
            return Arrive(*about)
        reached = (
            Reached(self._cell(e), float(log.g[e]), bool(self._first_entry[log.node[e]] < e))
            for e in range(entry + 1, self._openings[t + 1])
        )
        return Expand(*about, tuple(reached))

    def columns(self) -> dict[str, NDArray[Any]]:
        """One entry for each step."""
        entries = self._openings[:-1]
        node, g = self._log.node[entries], self._log.g[entries]
        kind = np.array(["", "Begin", "Expand", "TraceBack"], object)[self._log.state[entries]]
        if self.reason is Reason.FOUND:
            kind[self.expansions] = "Arrive"
        columns = {"kind": kind, "row": node // self._width, "column": node % self._width, "g": g}
        return (
            columns if self._h is None else columns | {"h": self._h[node], "f": g + self._h[node]}
        )

    @cached_property
    def _openings(self) -> Ints:
        """Where in the log each step begins, and then where the log ends."""
        later = np.flatnonzero(self._log.state != FRONTIER)
        return np.concatenate([[0], later, [len(self._log.state)]])

    @cached_property
    def _first_entry(self) -> NDArray[np.int32]:
        """For each node that was reached, where the log first mentions it."""
        nodes = self._log.node
        first = np.full(nodes.max() + 1, len(nodes), np.int32)
        np.minimum.at(first, nodes, np.arange(len(nodes), dtype=np.int32))
        return first

    def _cell(self, entry: int) -> Cell:
        return divmod(int(self._log.node[entry]), self._width)

    def _cells(self, nodes: NDArray[np.int32]) -> list[Cell]:
        rows, columns = np.divmod(nodes, self._width)
        return list(zip(rows.tolist(), columns.tolist(), strict=True))
