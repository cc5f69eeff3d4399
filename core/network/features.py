"""From a table's columns to a network's inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, one_of
from core.errors import InputError
from core.prepare import Scaling

FEATURES: dict[str, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    "x": ("x", lambda x, y: x),
    "y": ("y", lambda x, y: y),
    "xx": ("x²", lambda x, y: x * x),
    "yy": ("y²", lambda x, y: y * y),
    "xy": ("xy", lambda x, y: x * y),
    "sinx": ("sin x", lambda x, y: np.sin(x)),
    "siny": ("sin y", lambda x, y: np.sin(y)),
}
"""Each feature's title, and how it is made from a point."""


def expand(points: ArrayLike, names: Sequence[str]) -> Floats:
    """A column for each of the named features of (x, y) points.

    >>> expand([[2, 3]], ["xx", "xy"])
    array([[4., 6.]])
    """
    if not len(names):
        raise InputError("The network has no inputs. Choose at least one feature, such as x.")
    x, y = as_points(points, "points", columns=2).T
    return np.column_stack([one_of(name, "A feature", FEATURES)[1](x, y) for name in names])


@dataclass(frozen=True)
class Features:
    """Makes the named features, or with no names takes the columns, and then scales them."""

    names: tuple[str, ...]
    scaling: Scaling

    @classmethod
    def of(cls, points: ArrayLike, names: Sequence[str], standardise: bool) -> Self:
        made = expand(points, names)
        return cls(tuple(names), Scaling.standard(made) if standardise else Scaling.none(made))

    def apply(self, points: ArrayLike) -> Floats:
        return self.scaling.apply(expand(points, self.names) if self.names else points)
