"""Shortest paths by best-first search: Dijkstra's algorithm and A*."""

from core.search.grid_search import astar, dijkstra
from core.search.heuristics import HEURISTICS, default_heuristic
from core.search.loop import FINISHED, FRONTIER, PATH
from core.search.route import Route, Writes
from core.search.steps import Arrive, Begin, Expand, SearchStep, TraceBack

__all__ = [
    "FINISHED",
    "FRONTIER",
    "HEURISTICS",
    "PATH",
    "Arrive",
    "Begin",
    "Expand",
    "Route",
    "SearchStep",
    "TraceBack",
    "Writes",
    "astar",
    "default_heuristic",
    "dijkstra",
]
