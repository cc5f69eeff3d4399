"""Grids for the search tests, and networkx's view of them."""

import math
from itertools import product

import networkx as nx
import numpy as np

from core.grids import Grid


def across(search, grid, **options):
    return search(grid, (0, 0), (grid.shape[0] - 1, grid.shape[1] - 1), **options)


def drawn(text, **options):
    return Grid.from_text(text.replace("/", "\n"), **options)


def random_problem(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 16, 2)
    costs = rng.choice([1, 1.1, 2.2, 3.3, 9], shape) if seed % 2 else np.ones(shape)
    costs[rng.random(shape) < rng.uniform(0, 0.4)] = math.inf
    start, goal = (tuple(rng.integers(shape).tolist()) for _ in range(2))
    costs[start] = costs[goal] = 1
    return Grid(costs, rng.choice([4, 8]), rng.integers(3)), start, goal


def as_networkx(grid):
    graph = nx.DiGraph()
    graph.add_nodes_from(map(tuple, np.argwhere(np.isfinite(grid.costs)).tolist()))
    for (r, c), dr, dc in product(list(graph), (-1, 0, 1), (-1, 0, 1)):
        to = (r + dr, c + dc)
        walls = ((r + dr, c) not in graph) + ((r, c + dc) not in graph)
        diagonal = dr and dc and grid.moves == 8 and walls <= grid.corners
        if to in graph and (abs(dr) + abs(dc) == 1 or diagonal):
            graph.add_edge((r, c), to, weight=math.hypot(dr, dc) * grid.costs[to])
    return graph
