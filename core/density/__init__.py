"""Estimating where points are likely to fall. The kernel estimate itself is in core.kernels."""

from core.density.bandwidth import Bandwidths, Trial, choose_bandwidth
from core.density.bumps import Add, Begin, Built, build_up
from core.density.counting import Histogram, histogram, knn_density

__all__ = [
    "Add",
    "Bandwidths",
    "Begin",
    "Built",
    "Histogram",
    "Trial",
    "build_up",
    "choose_bandwidth",
    "histogram",
    "knn_density",
]
