"""What a search found, and each of its steps."""

import math
from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.notation import count, num
from core.run import Reason
from core.search.loop import FINISHED, PATH, Estimates, Log
from core.search.replay import Replay
from core.search.rules import DIGITS, Rule
from core.search.spaces import Space
from core.search.steps import Arrive, Begin, Expand, Reached, SearchStep, TraceBack


class Route(Replay):
    """The result of a search. A place is a grid's (row, column) or a graph's node."""

    def __init__(
        self,
        log: Log,
        space: Space,
        rule: Rule,
        h: Estimates,
        goal: int,
        stop_at_goal: bool,
        risky_heuristic: bool,
    ) -> None:
        super().__init__(log, space, rule, h)
        self.start_node, self.goal_node, self._risky = int(log.node[0]), goal, risky_heuristic
        self.path_nodes = log.node[bisect_left(log.state.data, PATH) :][::-1]  # they end the log
        self.expansions = self.steps - 1 - len(self.path_nodes)
        """`len(expanded)`, without building the list."""
        self.reason = Reason.FOUND if len(self.path_nodes) else Reason.NO_ROUTE
        self.stopped_at_goal = stop_at_goal and self.reason is Reason.FOUND

    @cached_property
    def cost(self) -> float:
        """What the path costs, or infinity if there is no route."""
        if self.reason is Reason.NO_ROUTE:
            return math.inf
        if self.rule.counts_moves:
            return math.fsum(self.move_costs)
        return float(self.log.g[-len(self.path_nodes)])

    @cached_property
    def move_costs(self) -> list[float]:
        """What each move along the path costs."""
        if self.rule.counts_moves:
            return [self.space.edges(a)[b] for a, b in pairwise(self.path_nodes.tolist())]
        return list(np.diff(self.log.g[::-1][: len(self.path_nodes)]).tolist())

    @cached_property
    def path(self) -> list[Any]:
        """The places from start to goal, or none if there is no route."""
        return self.space.places(self.path_nodes)

    @cached_property
    def expanded(self) -> list[Any]:
        """The places taken from the frontier, in order. The goal counts as one."""
        return self.space.places(self.log.node[self.log.state == FINISHED])

    @cached_property
    def distances(self) -> dict[Any, float]:
        """The last g of each place that was expanded."""
        g = self.log.g[self.log.state == FINISHED].tolist()
        return dict(zip(self.expanded, g, strict=True))

    def summary(self, warn: bool = True) -> str:
        """The cost and the work done, or why there is no route."""
        work = f"{count(self.expansions, self.space.noun)} expanded"
        if self.reason is Reason.NO_ROUTE:
            cause, cure = self.space.no_route
            return f"No route: {cause} ({work}). {cure}, or move the start or the goal."
        cost = num(self.cost, DIGITS) if self.space.noun == "node" else num(self.cost)
        found = f"Found a path of cost {cost}, with {work}."
        warning = f" {self.doubt}, so there may be a cheaper path."
        return found + warning * (warn and bool(self.doubt))

    @property
    def doubt(self) -> str:
        """Why the method cannot promise a cheapest path, if that is plain without an audit."""
        if self.rule.method == "greedy":
            return "Greedy search ignores g"
        if self.rule.counts_moves:
            return "This counts moves, not costs"
        if self.rule.informed and (self._risky or self.rule.weight > 1):
            return "This heuristic can overestimate"
        return ""

    def step(self, t: int) -> SearchStep:
        """Step `t`, from 0 to `steps` − 1."""
        log, entry = self.log, int(self._openings[t])
        node, g = int(log.node[entry]), float(log.g[entry])
        about = (node, self._place(entry), g, self.h(node), self.rule)
        if t == 0:
            return Begin(*about)
        if t == self.steps - 1 and log.state[entry] == PATH:
            return TraceBack(*about, None, 0.0)
        if log.state[entry] == PATH:
            return TraceBack(*about, self._place(entry + 1), float(log.g[entry + 1]))
        if t == self.expansions and self.stopped_at_goal:
            return Arrive(*about)
        reached = (
            Reached(self._place(e), float(log.g[e]), bool(self._index[0][0, log.node[e]] < e))
            for e in range(entry + 1, self._openings[t + 1])
        )
        return Expand(*about, tuple(reached))

    def columns(self) -> dict[str, NDArray[Any]]:
        """One entry for each step."""
        entries = self._openings[:-1]
        node, g = self.log.node[entries], self.log.g[entries]
        kind = np.array(["", "Begin", "Expand", "TraceBack"], object)[self.log.state[entries]]
        if self.stopped_at_goal:
            kind[self.expansions] = "Arrive"
        columns, h = {"kind": kind, **self.space.columns(node), "g": g}, self.estimates.of(node)
        return columns | {"h": h, "f": self.rule.priority(g, h)} if self.rule.informed else columns

    def _place(self, entry: int) -> Any:
        return self.space.place(int(self.log.node[entry]))
