"""The steps of a search, in words and numbers."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from core.notation import count, num
from core.run import Explanation, Step
from core.search.rules import Rule


def g_of(place: Hashable) -> str:
    """g(A) for a node, and g(2, 3) for a cell."""
    return f"g{place}" if isinstance(place, tuple) else f"g({place})"


@dataclass(frozen=True)
class SearchStep(Step):
    """A step that is about one place: a grid's cell or a graph's node."""

    node: int
    """The place's number. For a cell, it is row × width + column."""
    place: Hashable
    g: float
    h: float
    rule: Rule

    @property
    def _working(self) -> str:
        return self.rule.working(self.g, self.h)

    @property
    def _why(self) -> str:
        return f"its {self.rule.letter} is lowest"


@dataclass(frozen=True)
class Begin(SearchStep):
    """The start goes on the frontier."""

    marker: ClassVar[str] = "put_on_frontier"

    def explain(self) -> Explanation:
        estimate = f" The estimate of the cost left, h, is {num(self.h)}." * self.rule.informed
        meaning = "number of moves" if self.rule.counts_moves else "cost"
        return Explanation(
            f"Put the start, {self.place}, on the frontier. "
            f"Its {meaning} so far, g, is 0.{estimate}",
            (self._working,),
        )


class Reached(NamedTuple):
    """A neighbour to which an expansion found the best route so far."""

    place: Hashable
    g: float
    improved: bool
    """Whether it already had a dearer route."""


@dataclass(frozen=True)
class Expand(SearchStep):
    """The best place on the frontier is finished, and its neighbours are tried."""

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
        changes = f"{count(self.added, 'neighbour')} added" if self.added else "No neighbour added"
        changes += f", {self.improved} improved" * bool(self.improved)
        formula = [self._working]
        if self.reached:
            place, g, _ = max(self.reached, key=lambda neighbour: neighbour.improved)
            formula.append(f"{g_of(place)} = {num(self.g)} + {num(g - self.g)} = {num(g)}")
        return Explanation(f"Expand {self.place}: {self._why}. {changes}.", tuple(formula))


@dataclass(frozen=True)
class Arrive(SearchStep):
    """The goal comes off the frontier. It counts as the last expansion."""

    marker: ClassVar[str] = "goal"

    def explain(self) -> Explanation:
        size = f"costs {num(self.g)}"
        if self.rule.counts_moves:
            size = f"has {count(round(self.g), 'move')}"
        return Explanation(
            f"Take the goal, {self.place}: {self._why}. Stop: the path {size}.",
            (self._working,),
        )


@dataclass(frozen=True)
class TraceBack(SearchStep):
    """One place joins the path, working back from the goal."""

    marker: ClassVar[str] = "add_to_path"
    parent: Hashable | None
    parent_g: float

    def explain(self) -> Explanation:
        if self.parent is None:
            return Explanation(
                f"Trace back: {self.place} is the start, so the path is complete.",
                (f"{g_of(self.place)} = 0",),
            )
        move = num(self.g - self.parent_g)
        return Explanation(
            f"Trace back: {self.place} is on the path, and was reached from {self.parent}.",
            (f"{g_of(self.parent)} = {num(self.g)} − {move} = {num(self.parent_g)}",),
        )
