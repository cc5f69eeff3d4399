"""A search laid out as an exam asks: Dijkstra's boxes, and the table of A*."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.search.loop import FINISHED, FRONTIER
from core.search.replay import Tried
from core.search.route import Route


@dataclass
class Box:
    """What is written beside a node."""

    working: list[float] = field(default_factory=list)
    """Its values of g so far. Each replaces the one before."""
    order: int | None = None
    """Its place in the order of finishing, from 1, once it is finished."""

    @property
    def final(self) -> float | None:
        return None if self.order is None else self.working[-1]


class Row(NamedTuple):
    """One neighbour that was evaluated, in step `step`, from a node whose cost so far was `g`."""

    step: int
    origin: Any
    g: float
    to: Tried


def boxes(route: Route, t: int) -> dict[Any, Box]:
    """Every node's box after step `t`."""
    found = [Box() for _ in range(route.size)]
    columns = (column.tolist() for column in (*route.writes, route.log.g))
    for step, node, state, g in zip(*columns, strict=True):
        if step > t:
            break
        if state == FRONTIER:
            found[node].working.append(g)
            found[node].order = None
        elif state == FINISHED:
            found[node].order = step
    return {route.space.place(node): box for node, box in enumerate(found)}


def rows(route: Route) -> list[Row]:
    """A row for each neighbour evaluated, so a node appears once for each route tried to it."""
    steps = map(route.step, range(1, route.expansions + 1 - route.stopped_at_goal))
    return [
        Row(t, step.place, step.g, tried)
        for t, step in enumerate(steps, 1)
        for tried in route.tried_at(t)
    ]
