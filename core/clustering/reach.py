"""Finding the points within a radius, in memory that grows only as fast as the rows.

The points lie in a tree of boxes: box b holds boxes 2b and 2b + 1. A search passes over each box
that is too far away and, when it is claiming points, each box that has none left to claim.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.clustering.centres import ZERO, compiled, inline, squared_distances

LEAF = 32
"""The most points in a box that holds no smaller boxes."""

FIRST, END, UNCLAIMED = range(3)
ROW, PLACE, BOX, CLAIMED = range(4)


class Space(NamedTuple):
    """Compiled code pays for each array that it passes on, so related numbers share one."""

    columns: Floats
    """A row for each column of the data, with the points in the tree's order of places."""
    corners: Floats
    """Each box's lowest and highest value in each column."""
    boxes: Ints
    """Each box's FIRST place, the END of its places, and how many are UNCLAIMED."""
    points: Ints
    """Each row's PLACE. Each place's ROW and smallest BOX, and whether it is CLAIMED."""
    squares: Floats
    pending: Ints
    eps_squared: float


def space_of(rows: Floats, eps: float) -> Space:
    from scipy.spatial import KDTree

    order = KDTree(rows, LEAF, compact_nodes=False).indices
    depth = ((len(rows) - 1) // LEAF).bit_length()
    points = np.zeros((4, len(rows)), np.int64)
    points[ROW], points[PLACE, order] = order, np.arange(len(rows))
    columns = np.ascontiguousarray(rows[order].T)
    corners = np.empty((2 << depth, len(columns), 2))
    boxes = np.zeros((2 << depth, 3), np.int64)
    _make_boxes(columns, corners, boxes, points)
    pending = np.empty(depth + 2, np.int64)
    return Space(columns, corners, boxes, points, np.empty(LEAF), pending, eps * eps)


@compiled
def _make_boxes(columns: Floats, corners: Floats, boxes: Ints, points: Ints) -> None:
    leaves = len(boxes) // 2
    boxes[1, END] = columns.shape[1]
    for box in range(1, leaves):
        middle = (boxes[box, FIRST] + boxes[box, END]) // 2
        boxes[2 * box, FIRST], boxes[2 * box, END] = boxes[box, FIRST], middle
        boxes[2 * box + 1, FIRST], boxes[2 * box + 1, END] = middle, boxes[box, END]
    for box in range(len(boxes) - 1, 0, -1):
        boxes[box, UNCLAIMED] = boxes[box, END] - boxes[box, FIRST]
        for j in range(len(columns)):
            low, high = np.inf, -np.inf
            if box < leaves:
                low = min(corners[2 * box, j, 0], corners[2 * box + 1, j, 0])
                high = max(corners[2 * box, j, 1], corners[2 * box + 1, j, 1])
            else:
                for place in range(boxes[box, FIRST], boxes[box, END]):
                    low, high = min(low, columns[j, place]), max(high, columns[j, place])
                    points[BOX, place] = box
            corners[box, j, 0], corners[box, j, 1] = low, high


@inline
def is_core(space: Space, row: int, min_points: int) -> bool:
    """Whether at least `min_points` points, this one included, are within the radius."""
    return _search(space, row, space.pending, ZERO, min_points) >= min_points


@inline
def claim_neighbours(space: Space, row: int, queue: Ints, end: int) -> int:
    """Add to the queue each point within the radius that is in no cluster. Returns its new end."""
    return _search(space, row, queue, end, ZERO)


@inline
def _search(space: Space, row: int, queue: Ints, found: int, enough: int) -> int:
    """Count neighbours until there are `enough` or, if that is 0, claim all that are free."""
    columns, corners, boxes, points, squares, pending, eps_squared = space
    here = points[PLACE, row]
    # Working outwards from the point's own box finds near points first.
    searched = points[BOX, here]
    pending[0], waiting = searched, 1
    while waiting or searched > 1:
        if waiting:
            waiting -= 1
            box = pending[waiting]
        else:
            box, searched = searched ^ 1, searched // 2
        if not enough and not boxes[box, UNCLAIMED]:
            continue
        gap = 0.0
        for j in range(len(columns)):
            value = columns[j, here]
            gap += (value - min(max(value, corners[box, j, 0]), corners[box, j, 1])) ** 2
        if gap > eps_squared:
            continue
        if 2 * box < len(boxes):
            pending[waiting], pending[waiting + 1] = 2 * box, 2 * box + 1
            waiting += 2
            continue
        first, size = boxes[box, FIRST], boxes[box, END] - boxes[box, FIRST]
        squared_distances(columns, here, first, size, squares)
        if enough:
            for i in range(size):
                found += squares[i] <= eps_squared
            if found >= enough:
                break
            continue
        before = found
        for i in range(size):
            if (squares[i] <= eps_squared) & (points[CLAIMED, first + i] == 0):
                points[CLAIMED, first + i], queue[found] = 1, points[ROW, first + i]
                found += 1
        while box and found > before:
            boxes[box, UNCLAIMED] -= found - before
            box //= 2
    return found
