"""The three kernels. Each depends only on u = distance / bandwidth, so its bump is round."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.classes import TIE

RIM = 1 + TIE
"""A point exactly one bandwidth away is inside the box, whatever rounding makes of it."""


@dataclass(frozen=True)
class Kernel:
    title: str
    formula: str
    profile: Callable[[Floats], Floats]
    """The bump's height from u², with its peak at 1."""
    log_volume: Callable[[int], float]
    """ln of the volume under that bump, in so many dimensions."""


def log_ball(dimensions: int) -> float:
    """ln of the volume of a ball of radius 1: ln 2 on a line, ln π on a plane."""
    return dimensions / 2 * math.log(math.pi) - math.lgamma(dimensions / 2 + 1)


GAUSSIAN = Kernel(
    "Gaussian", "exp(−u²/2)", lambda u2: np.exp(-u2 / 2), lambda d: d / 2 * math.log(2 * math.pi)
)
BOX = Kernel("Box", "1 if u ≤ 1, else 0", lambda u2: (u2 <= RIM).astype(float), log_ball)
EPANECHNIKOV = Kernel(
    "Epanechnikov",
    "1 − u² if u ≤ 1, else 0",
    lambda u2: np.where(u2 < 1 - TIE, 1 - u2, 0),
    lambda d: log_ball(d) + math.log(2 / (d + 2)),
)
KERNELS = {"gaussian": GAUSSIAN, "box": BOX, "epanechnikov": EPANECHNIKOV}
