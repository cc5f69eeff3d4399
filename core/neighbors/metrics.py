"""Five ways to measure distance. Each stretches the space, then adds up the differences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats, as_points, one_of, within_bounds
from core.errors import InputError
from core.gaussians import check_measurable, fit_gaussian

METRICS = {
    "euclidean": "Euclidean",
    "standardised": "Standardised Euclidean",
    "mahalanobis": "Mahalanobis",
    "manhattan": "Manhattan",
    "hamming": "Hamming",
}


@dataclass(frozen=True)
class Metric:
    name: str
    centre: Floats
    stretch: Floats
    """A factor for each column or, for Mahalanobis, a matrix."""
    nominal: Bools

    @property
    def power(self) -> int:
        """Differences are raised to this before they are added. With 0, each counts as 1."""
        return {"hamming": 0, "manhattan": 1}.get(self.name, 2)

    def place(self, x: ArrayLike, name: str = "queries") -> Floats:
        """Points in the stretched space."""
        points = as_points(x, name, len(self.centre))
        with np.errstate(all="ignore"):
            if self.stretch.ndim == 2:
                # Unlike @, einsum rounds every row alike, so equal rows stay equal.
                points = np.einsum("ij,jk->ik", points - self.centre, self.stretch, order="C")
            elif (self.stretch != 1).any():
                points = (points - self.centre) * self.stretch
        if not within_bounds(points):
            raise InputError("A query is too far from the data to measure. Move it nearer.")
        return points

    def between(self, queries: Floats, points: Floats) -> Floats:
        """The distances between points that have been placed, with a row for each query."""
        from scipy.spatial.distance import cdist

        if self.power:
            return cdist(queries, points, "euclidean" if self.power == 2 else "cityblock")
        halves = np.zeros((len(queries), len(points)), np.int32)
        for column, nominal in enumerate(self.nominal):
            differs = queries[:, column, None] != np.ascontiguousarray(points[:, column])
            halves += differs.view(np.int8) * np.int8(1 if nominal else 2)
        return halves / 2


def nominal_columns(sources: Sequence[str] | None, columns: int) -> Bools:
    """Which columns share their source with another, as the 0/1 columns of a category do."""
    if sources is None:
        return np.zeros(columns, dtype=bool)
    if len(sources) != columns:
        raise InputError(f"sources has {len(sources)} names. Give one for each of {columns}.")
    uses = Counter(sources)
    return np.array([uses[source] > 1 for source in sources])


def fit_metric(
    x: ArrayLike, name: str = "euclidean", sources: Sequence[str] | None = None
) -> Metric:
    """The metric `name`, with any spreads that it needs taken from `x`.

    Two values of a category differ in two of its 0/1 columns, which together count as a difference
    of 1. A constant column is not standardised. Mahalanobis ignores directions with no spread.
    """
    one_of(name, "The distance", METRICS)
    points = as_points(x)
    nominal = nominal_columns(sources, points.shape[1])
    centre, stretch = np.zeros(len(nominal)), np.ones(len(nominal))
    ranges = np.ptp(np.ascontiguousarray(points.T), axis=1)
    check_measurable(ranges)
    if name == "mahalanobis":
        cloud = fit_gaussian(points)
        whitening = cloud.whitening[:, : max(cloud.rank, 1)] * (cloud.rank > 0)
        return Metric(name, cloud.mean, whitening, nominal)
    if name == "standardised":
        centre = points.mean(axis=0)
        stretch = 1 / np.where(ranges > 0, (points - points[0]).std(axis=0), 1)
    stretch[nominal] = {"hamming": 1, "manhattan": 0.5}.get(name, 0.5**0.5)
    return Metric(name, centre, stretch, nominal)
