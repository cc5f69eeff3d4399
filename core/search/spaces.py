"""What can be searched, checked and numbered for the loop: a grid, or a networkx graph."""

from __future__ import annotations

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, one_of
from core.errors import InputError
from core.grids import Grid
from core.search.adjacency import grid_graph
from core.search.heuristics import HEURISTICS, can_overestimate, default_heuristic, estimates
from core.search.loop import NO_ESTIMATES, Estimates, Graph

if TYPE_CHECKING:
    import networkx as nx

Network: TypeAlias = "nx.Graph[Any]"
Heuristic: TypeAlias = str | Mapping[Any, float] | None
HEAVIEST = 10**9


class Space(ABC):
    """Places, numbered from 0, and the edges between them."""

    graph: Graph
    noun: str
    no_route: tuple[str, str]
    """Why there may be no route, and what to do about it."""
    reopens: bool

    @abstractmethod
    def number(self, place: Any, role: str) -> int:
        """The number of the place that was given as the start or the goal."""

    @abstractmethod
    def place(self, node: int) -> Any:
        """The cell or node with this number."""

    @abstractmethod
    def columns(self, nodes: NDArray[np.int32]) -> dict[str, NDArray[Any]]:
        """These places, for a table."""

    @abstractmethod
    def estimates(self, heuristic: Heuristic, goal: int) -> Estimates:
        """h for every place."""

    @abstractmethod
    def backwards(self) -> Graph:
        """The graph with every edge turned round."""

    def can_overestimate(self, heuristic: Heuristic) -> bool:
        """Whether the heuristic is known, without a search, to be unsafe here."""
        return False

    def places(self, nodes: NDArray[np.int32]) -> list[Any]:
        return list(map(self.place, nodes.tolist()))

    def edges(self, node: int) -> dict[int, float]:
        """The cost of going to each neighbour."""
        graph, row = self.graph, self.graph.row[node]
        edges = slice(graph.first_edge[row], graph.first_edge[row + 1])
        ends = node + graph.offset[edges]
        costs = graph.length[edges] * graph.terrain[ends]
        return dict(zip(ends.tolist(), costs.tolist(), strict=True))


class GridSpace(Space):
    noun = "cell"
    no_route = "walls cut the goal off from the start", "Erase a wall"
    # Each grid heuristic is either consistent, so that no finished cell can be improved, or
    # overestimates, so that reopening would multiply the work and still promise nothing.
    reopens = False

    def __init__(self, grid: Grid) -> None:
        self.grid, self.graph, self._width = grid, grid_graph(grid), grid.shape[1]

    def number(self, place: Any, role: str) -> int:
        try:
            row, column = map(operator.index, place)
        except (TypeError, ValueError):
            raise InputError(
                f"The {role} is {place!r}. Give two whole numbers: (row, column)."
            ) from None
        height, width = self.grid.shape
        if not (0 <= row < height and 0 <= column < width):
            raise InputError(
                f"The {role}, {row, column}, is off the grid. "
                f"Choose a row from 0 to {height - 1} and a column from 0 to {width - 1}."
            )
        if self.grid.costs[row, column] == math.inf:
            raise InputError(
                f"The {role}, {row, column}, is on a wall. Erase that wall or move the {role}."
            )
        return row * width + column

    def place(self, node: int) -> tuple[int, int]:
        return divmod(node, self._width)

    def places(self, nodes: NDArray[np.int32]) -> list[Any]:
        rows, columns = np.divmod(nodes, self._width)
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    def columns(self, nodes: NDArray[np.int32]) -> dict[str, NDArray[Any]]:
        return {"row": nodes // self._width, "column": nodes % self._width}

    def estimates(self, heuristic: Heuristic, goal: int) -> Estimates:
        name = default_heuristic(self.grid) if heuristic is None else heuristic
        one_of(name, "The heuristic", HEURISTICS)
        return estimates(str(name), self.grid, self.place(goal))

    def backwards(self) -> Graph:
        return self.graph._replace(backwards=True)

    def can_overestimate(self, heuristic: Heuristic) -> bool:
        return can_overestimate(str(heuristic), self.grid)


class NetworkSpace(Space):
    """Neighbours are tried in the order of the graph's nodes. An edge with no weight costs 1."""

    noun = "node"
    no_route = "no edges lead from the start to the goal", "Add an edge"
    reopens = True

    def __init__(self, network: Network) -> None:
        self._names = list(network)
        self._numbers = {name: i for i, name in enumerate(self._names)}
        cheapest: dict[tuple[int, int], float] = {}
        for tail, head, weight in network.edges(data="weight", default=1):
            if not _is_cost(weight):
                raise _not_a_cost(f"The weight of the edge from “{tail}” to “{head}”", weight)
            ends = self._numbers[tail], self._numbers[head]
            for pair in (ends,) if network.is_directed() else (ends, ends[::-1]):
                cheapest[pair] = min(weight, cheapest.get(pair, math.inf))
        self._tails, self._heads = np.array(list(cheapest), np.int32).reshape(-1, 2).T
        self._lengths = np.array(list(cheapest.values()), np.float64)
        self.graph = self._rows(self._tails, self._heads)

    def _rows(self, tails: NDArray[np.int32], heads: NDArray[np.int32]) -> Graph:
        order, nodes = np.lexsort((heads, tails)), len(self._names)
        first_edge = np.searchsorted(tails[order], np.arange(nodes + 1)).astype(np.uint32)
        rows, offsets = np.arange(nodes, dtype=np.uint32), (heads - tails)[order]
        return Graph(rows, flat_ground(nodes), first_edge, offsets, self._lengths[order])

    def number(self, place: Any, role: str) -> int:
        try:
            return self._numbers[place]
        except (KeyError, TypeError):
            some = ", ".join(map(str, self._names[:8])) + ", …" * (len(self._names) > 8)
            cure = f"Choose one of these: {some}." if some else "Add some nodes first."
            raise InputError(
                f"The {role} is “{place}”, but there is no such node. {cure}"
            ) from None

    def place(self, node: int) -> Hashable:
        name: Hashable = self._names[node]
        return name

    def columns(self, nodes: NDArray[np.int32]) -> dict[str, NDArray[Any]]:
        return {"node": np.fromiter(self.places(nodes), object)}

    def estimates(self, heuristic: Heuristic, goal: int) -> Estimates:
        if heuristic is None:
            return NO_ESTIMATES
        if not isinstance(heuristic, Mapping):
            raise InputError(
                f"The heuristic is {heuristic!r}. For a graph, give a dict of each node's h."
            )
        for name in heuristic:
            self.number(name, "node of an h value")
        h = [heuristic.get(name, 0 if i == goal else None) for i, name in enumerate(self._names)]
        for name, value in zip(self._names, h, strict=True):
            if value is None:
                raise InputError(f"“{name}” has no h value. Give one for every node, even if 0.")
            if not _is_cost(value):
                raise _not_a_cost(f"The h value of “{name}”", value)
        return Estimates(np.abs(np.array(h, np.float64)))  # the queue would misplace −0

    def backwards(self) -> Graph:
        return self._rows(self._heads, self._tails)


def space_of(searched: Grid | Network) -> Space:
    if isinstance(searched, Grid):
        return GridSpace(searched)
    import networkx as nx

    if not isinstance(searched, nx.Graph):
        raise InputError(
            f"A {type(searched).__name__} cannot be searched. "
            "Give a networkx graph, or a grid from Grid(costs), Grid.from_text or read_map."
        )
    return NetworkSpace(searched)


def flat_ground(nodes: int) -> Floats:
    """Terrain that costs 1 everywhere. It is read-only like a grid's, so one compilation serves."""
    ones = np.ones(nodes)
    ones.flags.writeable = False
    return ones


def _is_cost(value: object) -> bool:
    return isinstance(value, Real) and not value < 0 and value <= HEAVIEST


def _not_a_cost(what: str, value: object) -> InputError:
    return InputError(f"{what} is {value!r}. Give a number from 0 to {HEAVIEST:,}.")
