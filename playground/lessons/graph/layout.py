"""Where the nodes go, for those that the user has not placed."""

import math
from collections.abc import Mapping
from itertools import combinations

import networkx as nx
import numpy as np

from core.arrays import Floats, Ints
from core.search.graph_text import weighted_edges
from core.search.spaces import Network
from playground.lessons.graph.settings import HEIGHT, WIDTH

Places = dict[str, tuple[float, float]]
MARGIN = np.array([18, 15])
SPAN = np.array([WIDTH, HEIGHT]) - 2 * MARGIN
MOST_SWAPPED, CLEARANCE = 10, 9


def place_nodes(graph: Network, known: Mapping[str, tuple[float, float]]) -> Places:
    """Fit a few new nodes among those already placed, or else lay out the whole graph."""
    places = {name: known[name] for name in graph if name in known}
    if 2 * len(places) < len(graph):
        return _uncrossed(graph, fitted(dict(zip(graph, _untangled(graph), strict=True))))
    free = MARGIN + SPAN * np.mgrid[0:1:13j, 0:1:7j].reshape(2, -1).T
    for name in (name for name in graph if name not in places):
        gaps = {other: np.hypot(*(free - place).T) for other, place in places.items()}
        reach = [gaps[other] for other in nx.all_neighbors(graph, name) if other in gaps]
        room = np.minimum(np.min(list(gaps.values()), axis=0), 30)
        x, y = free[(4 * room - (np.mean(reach, axis=0) if reach else 0)).argmax()].round(1)
        places[name] = float(x), float(y)
    return places


def fitted(places: Mapping[str, Floats]) -> Places:
    """The same arrangement, stretched to fill the drawing."""
    points = np.array(list(places.values()), float)
    points -= (points.min(axis=0) + points.max(axis=0)) / 2
    extent = np.ptp(points, axis=0)
    points = MARGIN + SPAN * (0.5 + points / np.maximum(extent, extent.max() / 3 or 1))
    return {name: (x, y) for name, (x, y) in zip(places, points.round(1).tolist(), strict=True)}


def straight_lines(graph: Network, places: Places, goal: str) -> dict[str, float]:
    """Distances to the goal on the drawing, at the largest scale that can never overestimate."""
    lengths = [(math.dist(places[a], places[b]), w) for a, b, w in weighted_edges(graph)]
    scale = min((weight / length for length, weight in lengths if length), default=0)
    return {n: math.floor(10 * scale * math.dist(places[n], places[goal])) / 10 for n in graph}


def _untangled(graph: Network) -> Floats:
    """Kamada and Kawai's layout, turned so that it is widest across with the first node left."""
    if len(graph) < 3:
        return np.array([[0.0, 0], [1, 0]])[: len(graph)]
    hops = dict(nx.all_pairs_shortest_path_length(graph.to_undirected()))
    apart = 1 + max(max(row.values()) for row in hops.values())
    distances = {a: {b: float(hops[a].get(b, apart)) for b in graph} for a in graph}
    points = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    return np.asarray(points * np.where(points[0] > 0, -1, 1))


def _uncrossed(graph: Network, places: Places) -> Places:
    """Swap nodes of a small graph where that helps, as weights by a crossing are hard to read."""
    if len(graph) > MOST_SWAPPED or not graph.number_of_edges():
        return places
    names, points = list(places), np.array(list(places.values()))
    edges = np.array([[names.index(tail), names.index(head)] for tail, head in graph.edges])
    least = _tangles(points, edges)
    for i, j in combinations(range(1, len(names)), 2):
        swapped = points.copy()
        swapped[[i, j]] = points[[j, i]]
        if least and (tangles := _tangles(swapped, edges)) < least:
            points, least = swapped, tangles
    return {name: (x, y) for name, (x, y) in zip(names, points.tolist(), strict=True)}


def _tangles(points: Floats, edges: Ints) -> int:
    """Crossings, each counted from both its edges, and ten for an edge that grazes a node."""
    nodes = points[:, 0] + 1j * points[:, 1]
    tail, head = nodes[edges.T][..., None]
    # Each node as seen from each edge, with the tail at 0 and the head at 1.
    seen = (nodes - tail) / np.where(head == tail, 1, head - tail)
    others = (edges[..., None] != np.arange(len(nodes))).all(axis=1)
    straddles = (seen.imag * others)[:, edges].prod(axis=2) < 0
    grazes = others & (abs(seen.real - 0.5) < 0.5) & (abs(seen.imag * abs(head - tail)) < CLEARANCE)
    return int((straddles & straddles.T).sum() + 10 * grazes.sum())
