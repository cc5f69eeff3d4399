"""The choice of detector."""

from numpy.typing import ArrayLike

from core.anomalies.bells import EachColumn, FullGaussian
from core.anomalies.crowds import Kernels, Neighbours
from core.anomalies.detector import Detector
from core.arrays import as_points, one_of
from core.errors import InputError
from core.notation import count

METHODS = {
    "features": "Gaussian for each column",
    "gaussian": "Full Gaussian",
    "kernel": "Kernel density",
    "knn": "k-NN distance",
}


def fit_detector(
    x: ArrayLike, method: str = "gaussian", bandwidth: float | None = None, k: int = 5
) -> Detector:
    """One of METHODS, fitted to the rows of `x`. The default bandwidth is by Scott's rule.

    >>> fit_detector([0, 1, 2, 10], "knn", k=1).scores.tolist()
    [1.0, 1.0, 1.0, 8.0]
    """
    rows = as_points(x)
    one_of(method, "The method", METHODS)
    if len(rows) < 3:
        raise InputError(
            f"With only {count(len(rows), 'row')}, none can stand out. Use at least three."
        )
    if method == "kernel":
        return Kernels(rows, bandwidth)
    if method == "knn":
        return Neighbours(rows, k)
    return EachColumn(rows) if method == "features" else FullGaussian(rows)
