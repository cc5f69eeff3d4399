"""Nearest neighbours: measuring, finding and voting."""

from core.neighbors.metrics import METRICS, Metric, fit_metric
from core.neighbors.model import Neighbours, knn
from core.neighbors.search import kth_distances, nearest_neighbours

__all__ = [
    "METRICS",
    "Metric",
    "Neighbours",
    "fit_metric",
    "knn",
    "kth_distances",
    "nearest_neighbours",
]
