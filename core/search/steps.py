"""The steps of a search, in words and numbers."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from core.grids import Cell
from core.notation import count, num
from core.run import Explanation, Step


@dataclass(frozen=True)
class SearchStep(Step):
    """A step that is about one cell."""

    node: int
    """The cell's flat index, row × width + column."""
    cell: Cell
    g: float
    h: float | None
    """None in Dijkstra's algorithm, which makes no estimate."""

    @property
    def _priority(self) -> str:
        return "g" if self.h is None else "f"

    @property
    def _working(self) -> str:
        if self.h is None:
            return f"g = {num(self.g)}"
        return f"f = g + h = {num(self.g)} + {num(self.h)} = {num(self.g + self.h)}"


@dataclass(frozen=True)
class Begin(SearchStep):
    """The start goes on the frontier."""

    marker: ClassVar[str] = "put_on_frontier"

    def explain(self) -> Explanation:
        estimate = "" if self.h is None else f" The estimate of the cost left, h, is {num(self.h)}."
        return Explanation(
            f"Put the start, {self.cell}, on the frontier. Its cost so far, g, is 0.{estimate}",
            (self._working,),
        )


class Reached(NamedTuple):
    """A neighbour to which an expansion found the best route so far."""

    cell: Cell
    g: float
    improved: bool
    """Whether it already had a dearer route."""


@dataclass(frozen=True)
class Expand(SearchStep):
    """The best cell on the frontier is finished, and its neighbours are tried."""

    marker: ClassVar[str] = "edges_from"
    reached: tuple[Reached, ...]

    @property
    def improved(self) -> int:
        """How many neighbours got a cheaper route than they had."""
        return sum(neighbour.improved for neighbour in self.reached)

    @property
    def added(self) -> int:
        """How many neighbours were reached for the first time."""
        return len(self.reached) - self.improved

    def explain(self) -> Explanation:
        changes = []
        if self.added:
            changes.append(f"adds {count(self.added, 'neighbour')} to the frontier")
        if self.improved:
            changes.append(f"finds a cheaper route to {count(self.improved, 'neighbour')}")
        formula = [self._working]
        if self.reached:
            cell, g, _ = max(self.reached, key=lambda neighbour: neighbour.improved)
            formula.append(f"g{cell} = {num(self.g)} + {num(g - self.g)} = {num(g)}")
        return Explanation(
            f"Expand {self.cell}: no cell on the frontier has a lower {self._priority}. "
            f"This {' and '.join(changes) or 'adds no neighbours and improves none'}.",
            tuple(formula),
        )


@dataclass(frozen=True)
class Arrive(SearchStep):
    """The goal comes off the frontier. It counts as the last expansion."""

    marker: ClassVar[str] = "goal"

    def explain(self) -> Explanation:
        return Explanation(
            f"Take the goal, {self.cell}: no cell on the frontier has a lower {self._priority}. "
            f"The search stops, with a route that costs {num(self.g)}.",
            (self._working,),
        )


@dataclass(frozen=True)
class TraceBack(SearchStep):
    """One cell joins the path, working back from the goal."""

    marker: ClassVar[str] = "NO_PARENT"
    parent: Cell | None
    parent_g: float

    def explain(self) -> Explanation:
        if self.parent is None:
            return Explanation(
                f"Trace back: {self.cell} is the start, so the path is complete.",
                (f"g{self.cell} = 0",),
            )
        move = num(self.g - self.parent_g)
        return Explanation(
            f"Trace back: {self.cell} is on the path, and was reached from {self.parent}.",
            (f"g{self.parent} = {num(self.g)} − {move} = {num(self.parent_g)}",),
        )
