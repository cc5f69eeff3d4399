"""The line along which a function of the plane takes one value."""

import numpy as np

from core.arrays import Floats


def outline(values: Floats, places: Floats, level: float) -> tuple[Floats, Floats]:
    """The x and y of short pieces of the line, one a row, as `Lines` takes.

    `values` is a grid of finite numbers, and `places` holds the (x, y) of each. This is marching
    squares: the line crosses each edge of a cell that has one end on each side of `level`.
    """
    above = values > level
    corners = [above[:-1, :-1], above[:-1, 1:], above[1:, 1:], above[1:, :-1]]
    crossed = np.stack(corners, axis=-1) != np.stack([*corners[1:], corners[0]], axis=-1)
    row, column, edge = np.nonzero(crossed)
    down, right = np.array([0, 0, 1, 1, 0]), np.array([0, 1, 1, 0, 0])
    start, end = ((row + down[corner], column + right[corner]) for corner in (edge, edge + 1))
    part = (level - values[start]) / (values[end] - values[start])
    crossings = places[start] + part[:, None] * (places[end] - places[start])
    return crossings[:, 0].reshape(-1, 2), crossings[:, 1].reshape(-1, 2)
