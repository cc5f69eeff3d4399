"""The mean and covariance of a table, a block of rows at a time so that it is never copied.

Callers have checked the table. BLAS is slow on short rows, so narrow tables have compiled loops.
"""

import numpy as np
from numba import njit

from core.arrays import Floats

NARROW = 16
"""The most columns for which the loops here beat BLAS."""
ROWS_AT_ONCE = 256

compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract"})


def moments(x: Floats) -> tuple[Floats, Floats]:
    """The mean, and the covariance that divides by the number of rows.

    Measuring from near the mean keeps the digits that matter when all the rows are far from 0,
    and gives a constant column a variance of exactly 0.

    >>> [part.tolist() for part in moments(np.array([[0.0, 7], [4, 7]]))]
    [[2.0, 7.0], [[4.0, 0.0], [0.0, 0.0]]]
    """
    columns = x.shape[1]
    mean, sums, products = np.zeros(columns), np.zeros(columns), np.zeros((columns, columns))
    _rough_mean(x, mean)
    if columns <= NARROW:
        _add_products(x, mean, sums, products, np.empty((columns, ROWS_AT_ONCE)))
    else:
        block = np.empty((min(len(x), max(ROWS_AT_ONCE, 8 * columns)), columns))
        for first in range(0, len(x), len(block)):
            offsets = block[: len(x) - first]
            _shift(x[first:], mean, sums, offsets)
            products += offsets.T @ offsets
    _recentre(len(x), mean, sums, products)
    return mean, products


def column_moments(x: Floats) -> tuple[Floats, Floats]:
    """As `moments`, but only each column's own variance."""
    mean, sums, squares = np.zeros((3, x.shape[1]))
    _rough_mean(x, mean)
    _add_columns(x, mean, sums, squares)
    sums /= len(x)
    return mean + sums, squares / len(x) - sums * sums


def centre(x: Floats) -> tuple[Floats, Floats]:
    """The mean, and the rows less the mean. A constant column becomes exactly 0."""
    offset, centred = np.zeros(x.shape[1]), np.empty(x.shape)
    _take_mean(np.ascontiguousarray(x), offset, centred)
    return x[0] + offset, centred


def squared_lengths(x: Floats, origin: Floats, matrix: Floats) -> Floats:
    """‖(row − origin) @ matrix‖² for each row, which is ∞ where it overflows."""
    if len(origin) <= NARROW:
        squares, room = np.zeros(len(x)), np.empty((len(origin) + 1, ROWS_AT_ONCE))
        _add_squares(x, origin, matrix, squares, room)
    else:
        with np.errstate(all="ignore"):
            z = (x - origin) @ matrix
            squares = np.einsum("ij,ij->i", z, z)
    return np.fmin(squares, np.inf, out=squares)


@compiled
def _take_mean(x: Floats, offset: Floats, centred: Floats) -> None:
    """Measuring from the first row keeps the digits that matter when all are far from 0."""
    rows, columns = x.shape
    for i in range(rows):
        for j in range(columns):
            offset[j] += x[i, j] - x[0, j]
    for j in range(columns):
        offset[j] /= rows
    for i in range(rows):
        for j in range(columns):
            centred[i, j] = x[i, j] - x[0, j] - offset[j]


@compiled
def _rough_mean(x: Floats, mean: Floats) -> None:
    """The mean of rows taken evenly from the whole table."""
    every = 1 + len(x) // ROWS_AT_ONCE
    taken = 1 + (len(x) - 1) // every
    for i in range(taken):
        for j in range(len(mean)):
            mean[j] += x[i * every, j] - x[0, j]
    for j in range(len(mean)):
        mean[j] = x[0, j] + mean[j] / taken


@compiled
def _add_columns(x: Floats, origin: Floats, sums: Floats, squares: Floats) -> None:
    for i in range(len(x)):
        for j in range(len(origin)):
            offset = x[i, j] - origin[j]
            sums[j] += offset
            squares[j] += offset * offset


@compiled
def _shift(x: Floats, origin: Floats, sums: Floats, offsets: Floats) -> None:
    for i in range(len(offsets)):
        for j in range(len(origin)):
            offsets[i, j] = offset = x[i, j] - origin[j]
            sums[j] += offset


@compiled
def _recentre(rows: int, mean: Floats, sums: Floats, products: Floats) -> None:
    """Turn sums measured from the rough mean into the true mean and the covariance."""
    for j in range(len(mean)):
        mean[j] += sums[j] / rows
        for k in range(j + 1):
            covariance = products[j, k] / rows - (sums[j] / rows) * (sums[k] / rows)
            products[j, k] = products[k, j] = covariance


@compiled
def _load(x: Floats, first: int, origin: Floats, block: Floats) -> int:
    """Put the next rows, less `origin`, into the columns of `block`. Gives how many."""
    some = x[first : first + ROWS_AT_ONCE]
    for j in range(len(origin)):
        for i in range(len(some)):
            block[j, i] = some[i, j] - origin[j]
    return len(some)


@njit(cache=True, nogil=True, fastmath={"contract", "reassoc"})
def _add_products(x: Floats, origin: Floats, sums: Floats, products: Floats, block: Floats) -> None:
    for first in range(0, len(x), ROWS_AT_ONCE):
        rows = _load(x, first, origin, block)
        for j in range(len(origin)):
            total = 0.0
            for i in range(rows):
                total += block[j, i]
            sums[j] += total
            for k in range(j + 1):
                total = 0.0
                for i in range(rows):
                    total += block[j, i] * block[k, i]
                products[j, k] += total


@compiled
def _add_squares(x: Floats, origin: Floats, matrix: Floats, squares: Floats, block: Floats) -> None:
    z = block[-1]
    for first in range(0, len(x), ROWS_AT_ONCE):
        rows, totals = _load(x, first, origin, block), squares[first:]
        for k in range(matrix.shape[1]):
            for i in range(rows):
                z[i] = 0
            for j in range(len(origin)):
                weight = matrix[j, k]
                for i in range(rows):
                    z[i] += weight * block[j, i]
            for i in range(rows):
                totals[i] += z[i] * z[i]
