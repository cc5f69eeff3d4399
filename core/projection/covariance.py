"""The covariance matrix Σ of centred rows, and its eigenvectors, for a table of any shape."""

import numpy as np

from core.arrays import Floats
from core.moments import centre, moments

MOST_DENSE = 200
"""Past this many rows and columns, finding a few eigenvectors is quicker than finding them all."""
TRUSTED = 1e-9
"""Below this share of the largest, an eigenvalue of XXᵀ is too rough to give a direction."""


class Covariance:
    """Σ = XᵀX / m, where X is the rows less their mean. It is written out only if it is small."""

    def __init__(self, x: Floats) -> None:
        self._m = len(x)
        self._small = x.shape[1] <= min(self._m, MOST_DENSE)
        if self._small:
            self.mean, self._matrix = moments(x)
            self.diagonal: Floats = self._matrix.diagonal()
        else:
            self.mean, self._x = centre(x)
            self.diagonal = np.einsum("ij,ij->j", self._x, self._x) / self._m
        self.total = float(self.diagonal.sum())

    @property
    def corner(self) -> Floats:
        """The entries of Σ for the first two columns."""
        return self._matrix[:2, :2] if self._small else self._x[:, :2].T @ self._x[:, :2] / self._m

    def __matmul__(self, u: Floats) -> Floats:
        return self._matrix @ u if self._small else (self._x @ u) @ self._x / self._m

    def eigen(self, keep: int) -> tuple[Floats, Floats]:
        """The `keep` largest eigenvalues, and their eigenvectors as rows."""
        rows, columns = self._m, len(self.mean)
        if min(rows, columns) > max(MOST_DENSE, 30 * keep):
            values, vectors = self._few(keep)
        elif columns <= rows:
            matrix = self._matrix if self._small else self._x.T @ self._x / rows
            values, vectors = _largest_first(*np.linalg.eigh(matrix))
        else:
            values, vectors = self._from_rows(keep)
        values, vectors = values[:keep], vectors[:keep]
        # u and −u are the same line, so one is chosen: the one whose largest entry is positive.
        signs = np.sign(vectors[np.arange(keep), np.abs(vectors).argmax(axis=1)])
        return np.maximum(values, 0), vectors * signs[:, None]

    def _few(self, keep: int) -> tuple[Floats, Floats]:
        """Lanczos's method, which needs only products Σu."""
        from scipy.sparse.linalg import LinearOperator, eigsh

        columns = len(self.diagonal)
        scaled = LinearOperator((columns, columns), lambda u: self @ u / self.total, dtype=float)
        start = np.random.default_rng(0).standard_normal(columns)
        values, vectors = eigsh(scaled, keep, which="LA", v0=start, tol=1e-11)
        return _largest_first(values * self.total, vectors)

    def _from_rows(self, keep: int) -> tuple[Floats, Floats]:
        """With more columns than rows, the smaller XXᵀ / m has the same eigenvalues."""
        values, mixes = _largest_first(*np.linalg.eigh(self._x @ self._x.T / self._m))
        known = min(keep, self._m - 1)
        if values[known - 1] <= TRUSTED * values[0]:
            upright, singular, _ = np.linalg.svd(self._x.T, full_matrices=False)
            return singular**2 / self._m, upright.T
        vectors = mixes[:known] @ self._x / np.sqrt(values[:known, None] * self._m)
        # m centred rows span m − 1 directions, so any further one has no variance.
        spare = unit(square_to(vectors, least_used(vectors)))
        return np.append(values[:known], 0), np.vstack([vectors, spare])


def unit(u: Floats) -> Floats:
    """`u` scaled to length 1."""
    scaled = u / np.abs(u).max()
    return np.asarray(scaled / np.sqrt(scaled @ scaled))


def square_to(found: Floats, u: Floats) -> Floats:
    """The part of `u` that is at right angles to every row of `found`."""
    return u - (found @ u) @ found


def least_used(found: Floats) -> Floats:
    """The axis that is furthest from the rows of `found`."""
    return np.eye(1, found.shape[1], int((found**2).sum(axis=0).argmin())).ravel()


def _largest_first(values: Floats, columns: Floats) -> tuple[Floats, Floats]:
    return values[::-1], columns.T[::-1]
