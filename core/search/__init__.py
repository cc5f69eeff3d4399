"""Shortest paths on grids and graphs. Every method is the same best-first loop."""

from core.search.audit import Audit, audit, equal_routes, find_failure
from core.search.heuristics import HEURISTICS, default_heuristic
from core.search.loop import FINISHED, FRONTIER, PATH
from core.search.methods import astar, breadth_first, dijkstra, greedy, solve
from core.search.replay import Tried, Waiting, Writes
from core.search.route import Route
from core.search.rules import Rule
from core.search.steps import Arrive, Begin, Expand, SearchStep, TraceBack

__all__ = [
    "FINISHED",
    "FRONTIER",
    "HEURISTICS",
    "PATH",
    "Arrive",
    "Audit",
    "Begin",
    "Expand",
    "Route",
    "Rule",
    "SearchStep",
    "TraceBack",
    "Tried",
    "Waiting",
    "Writes",
    "astar",
    "audit",
    "breadth_first",
    "default_heuristic",
    "dijkstra",
    "equal_routes",
    "find_failure",
    "greedy",
    "solve",
]
