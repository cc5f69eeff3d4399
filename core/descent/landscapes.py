"""The functions on offer: what to call each, where to look and where to start."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, one_of, whole_number
from core.descent import loop
from core.errors import InputError

Span = tuple[float, float]

FURTHEST = 1e30
_DIP = -0.7137759
"""Where x²/5 + sin 2x is lowest."""


@dataclass(frozen=True)
class Landscape:
    shape: int
    formula: str
    window: tuple[Span, ...]
    """The part worth looking at, for each variable."""
    start: tuple[float, ...]
    rate: float
    """A learning rate that shows its character."""
    lowest: tuple[tuple[float, ...], ...]
    """The global minima."""

    @property
    def variables(self) -> str:
        return "xy"[: len(self.window)]

    def heights(self, points: ArrayLike) -> Floats:
        """f at each row of `points`."""
        places = as_points(points, "The points", len(self.window))
        if np.abs(places).max() > FURTHEST:
            raise InputError("A point is too far out. Give one nearer to the origin.")
        found = np.empty(len(places))
        loop.find_heights(self.shape, places, found)
        return found


LANDSCAPES: dict[str, tuple[Landscape, Landscape]] = {
    "bowl": (
        Landscape(loop.BOWL, "x²", ((-3.5, 3.5),), (3,), 0.1, ((0,),)),
        Landscape(loop.BOWL, "x² + 2y²", ((-4.5, 4.5), (-3, 3)), (-4, 2.5), 0.1, ((0, 0),)),
    ),
    "minima": (
        Landscape(loop.MINIMA, "x²/5 + sin 2x", ((-6.5, 6.5),), (3.6,), 0.1, ((_DIP,),)),
        Landscape(
            loop.MINIMA,
            "(x² + y²)/5 + sin 2x + sin 2y",
            ((-6, 6), (-4.5, 4.5)),
            (3.6, 3.3),
            0.1,
            ((_DIP, _DIP),),
        ),
    ),
    "saddle": (
        Landscape(loop.SADDLE, "x⁴/4 + 2x³/3", ((-3.1, 1.6),), (1.3,), 0.1, ((-2,),)),
        Landscape(
            loop.SADDLE, "x² − y² + y⁴/8", ((-4, 4), (-3, 3)), (-3.5, 0), 0.1, ((0, -2), (0, 2))
        ),
    ),
    "valley": (
        Landscape(loop.VALLEY, "√(x² + 0.01)", ((-2.5, 2.5),), (2,), 0.3, ((0,),)),
        Landscape(
            loop.VALLEY,
            "(1 − x)² + 10(y − x²)²",
            ((-2, 2), (-0.8, 2)),
            (-1.2, 0.6),
            0.01,
            ((1, 1),),
        ),
    ),
    "plateau": (
        Landscape(loop.PLATEAU, "1 − exp(−x²)", ((-4, 4),), (3,), 0.1, ((0,),)),
        Landscape(
            loop.PLATEAU,
            "1 − exp(−x² − y²)",
            ((-3.6, 3.6), (-2.4, 2.4)),
            (-2.6, 1.4),
            0.1,
            ((0, 0),),
        ),
    ),
}
"""Each kind of function, in one variable and in two."""


def landscape(name: str, variables: int = 1) -> Landscape:
    """One of the functions.

    >>> landscape("bowl", 2).heights([[1, 2]])
    array([9.])
    """
    versions = one_of(name, "The function", LANDSCAPES)
    return versions[whole_number(variables, "The number of variables", 1, 2) - 1]
