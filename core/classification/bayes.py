"""Classifiers that give each class a density, and apply Bayes' rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, as_points
from core.classes import Classifier, Decisions, as_classes
from core.gaussians import Gaussian, fit_gaussian
from core.kernels import KernelDensity, kernel_density
from core.slices import Slice

D = TypeVar("D", Gaussian, KernelDensity)


@dataclass(frozen=True)
class Bayes(Classifier, Generic[D]):
    """The class with the largest P(class) × p(x | class) wins."""

    classes: NDArray[Any]
    codes: Ints
    densities: tuple[D, ...]

    @property
    def priors(self) -> Floats:
        return np.bincount(self.codes) / len(self.codes)

    def log_densities(self, queries: ArrayLike) -> Floats:
        """ln p(x | class), with a row for each query."""
        return np.array([density.log_density(queries) for density in self.densities]).T

    def decide(self, queries: ArrayLike) -> Decisions:
        return Decisions.from_logs(self.log_densities(queries) + np.log(self.priors))


class GaussianClassifier(Bayes[Gaussian]):
    """One Gaussian for each class."""


class KernelClassifier(Bayes[KernelDensity]):
    """Parzen's classifier: a bump on every training row."""

    def u_squared(self, query: ArrayLike) -> Floats:
        """(distance / bandwidth)² from one query to each training row."""
        u2 = np.empty(len(self.codes))
        for c, density in enumerate(self.densities):
            u2[self.codes == c] = density.u_squared(query)[0]
        return u2

    def map(self, grid: Slice) -> Decisions:
        logs = np.array([density.log_grid(grid, tails=False).ravel() for density in self.densities])
        # A class's far tail matters only where every other class is about as faint.
        floor = max(density.log_floor(grid) for density in self.densities)
        if (faint := logs.max(axis=0) < floor).any():
            logs[:, faint] = self.log_densities(grid.points()[faint]).T
        return Decisions.from_logs((logs + np.log(self.priors)[:, None]).T)


def gaussian_classifier(
    x: ArrayLike, labels: ArrayLike, diagonal: bool = False
) -> GaussianClassifier:
    """One Gaussian a class. With `diagonal`, this is Gaussian naive Bayes.

    >>> gaussian_classifier([-1, 1, -9, 9], [*"aabb"]).predict([0, 5]).tolist()
    ['a', 'b']
    """
    points = as_points(x)
    classes, codes = as_classes(labels, len(points))
    scale = np.subtract(points.T, points[0][:, None], order="C").std(axis=1)
    fitted = (fit_gaussian(rows, diagonal, scale) for rows in _by_class(points, codes))
    return GaussianClassifier(classes, codes, tuple(fitted))


def kernel_classifier(
    x: ArrayLike, labels: ArrayLike, bandwidth: float = 1.0, kernel: str = "gaussian"
) -> KernelClassifier:
    """The class whose bumps add up to the most wins.

    >>> kernel_classifier([0, 3, 3.5], [*"abb"], bandwidth=1).predict([1, 2]).tolist()
    ['a', 'b']
    """
    points = as_points(x)
    classes, codes = as_classes(labels, len(points))
    fitted = (kernel_density(rows, bandwidth, kernel) for rows in _by_class(points, codes))
    return KernelClassifier(classes, codes, tuple(fitted))


def _by_class(points: Floats, codes: Ints) -> Iterator[Floats]:
    return (points.compress(codes == c, axis=0) for c in range(codes.max() + 1))
