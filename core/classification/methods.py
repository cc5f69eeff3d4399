"""A classifier and its settings as one value, which can be fitted to any training rows."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, one_of
from core.classes import Classifier, Decisions
from core.classification.bayes import gaussian_classifier, kernel_classifier
from core.gaussians import check_measurable
from core.logistic import logistic_regression
from core.neighbors import knn
from core.neighbors.metrics import nominal_columns
from core.prepare import Scaling
from core.slices import Slice

METHODS = {
    "knn": "k nearest neighbours",
    "kernel": "Kernel (Parzen)",
    "gaussian": "Gaussians, full",
    "diagonal": "Gaussians, diagonal",
    "logistic": "Logistic regression",
}


@dataclass
class Scaled(Classifier):
    """A model of scaled columns, which takes its queries in the original units."""

    scaling: Scaling
    model: Classifier

    def __post_init__(self) -> None:
        self.classes = self.model.classes

    def scale(self, queries: ArrayLike) -> Floats:
        return self.scaling.apply(as_points(queries, "queries", len(self.scaling.centre)))

    def decide(self, queries: ArrayLike) -> Decisions:
        return self.model.decide(self.scale(queries))

    def map(self, grid: Slice) -> Decisions:
        through = self.scale(grid.through[None])[0]
        across, up = (
            (values - self.scaling.centre[c]) / self.scaling.spread[c]
            for values, c in zip((grid.across, grid.up), grid.columns, strict=True)
        )
        return self.model.map(Slice.of(across, up, grid.columns, through))


@dataclass(frozen=True, repr=False)
class Method:
    """`name` is one of METHODS. Each method reads only the settings that are its own.

    >>> Method("knn", k=1).fit([1, 5], ["low", "high"]).predict([2]).tolist()
    ['low']
    """

    name: str = "knn"
    k: int = 5
    metric: str = "euclidean"
    weighted: bool = False
    bandwidth: float = 1.0
    kernel: str = "gaussian"
    rate: float = 0.1
    steps: int = 1000
    standardise: bool = False
    sources: tuple[str, ...] | None = None
    """Columns with the same source are the 0/1 columns of one category."""

    def __post_init__(self) -> None:
        one_of(self.name, "The method", METHODS)

    def __repr__(self) -> str:
        chosen = (f.name for f in fields(self)[1:] if getattr(self, f.name) != f.default)
        return f"Method({self.name!r}{''.join(f', {n}={getattr(self, n)!r}' for n in chosen)})"

    def scaling(self, x: Floats) -> Scaling:
        """Fitted to the training rows alone, so that nothing leaks in from the test rows."""
        nominal = nominal_columns(self.sources, x.shape[1])
        check_measurable(np.ptp(x, axis=0))
        scaling = Scaling.standard(x, leave=nominal) if self.standardise else Scaling.none(x)
        if self.name != "kernel":
            return scaling
        # Two values of a category are then 1 apart, as they are for k-NN.
        return Scaling(scaling.centre, np.where(nominal, 2**0.5, scaling.spread))

    def fit(self, x: ArrayLike, labels: ArrayLike) -> Scaled:
        points = as_points(x)
        scaling = self.scaling(points)
        return Scaled(scaling, self._model(scaling.apply(points), labels))

    def _model(self, z: Floats, labels: ArrayLike) -> Classifier:
        if self.name == "knn":
            return knn(z, labels, self.k, self.metric, self.weighted, self.sources)
        if self.name == "kernel":
            return kernel_classifier(z, labels, self.bandwidth, self.kernel)
        if self.name != "logistic":
            return gaussian_classifier(z, labels, diagonal=self.name == "diagonal")
        return logistic_regression(z, labels, self.rate, self.steps).result.model
