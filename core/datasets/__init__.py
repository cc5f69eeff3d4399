"""The built-in data sets: seeded patterns of points, and real measurements."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, Ints, one_of, real_number, whole_number
from core.datasets import real, shapes

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["DATASETS", "DataSet", "load"]

FEWEST_ROWS = 10
MOST_ROWS = 1_000_000


@dataclass(frozen=True)
class DataSet:
    """A table's title and source, the columns to learn from and the column to predict."""

    title: str
    credit: str
    features: tuple[str, ...]
    target: str
    generated: bool
    make: Callable[[int, float, int], pd.DataFrame] = field(repr=False)


def load(name: str, rows: int = 300, noise: float = 0.1, seed: int = 0) -> pd.DataFrame:
    """A new copy of a data set. A real one comes whole, whatever the rows, noise and seed.

    >>> load("moons", rows=50).shape, load("iris", rows=50).shape
    ((50, 3), (150, 5))
    """
    return one_of(name, "The data set", DATASETS).make(rows, noise, seed)


def _generated(
    title: str, shape: Callable[[Ints, float, np.random.Generator], Floats], dealt: str = "AB"
) -> DataSet:
    """Points take their classes from `dealt` in turn, so a repeated letter is a larger class."""

    def make(rows: int, noise: float, seed: int) -> pd.DataFrame:
        import pandas as pd

        rows = whole_number(rows, "The number of rows", FEWEST_ROWS, MOST_ROWS)
        noise = real_number(noise, "The noise", 0, 1)
        rng = np.random.default_rng(whole_number(seed, "The seed"))
        letters, turns = np.unique(list(dealt), return_inverse=True)
        classes = turns[np.arange(rows) % len(turns)]
        points, order = shape(classes, noise, rng), rng.permutation(rows)
        x, y = points[order].T
        return pd.DataFrame({"x": x, "y": y, "class": letters[classes[order]]})

    credit = "These points are made up by the computer. They are not real measurements."
    return DataSet(title, credit, ("x", "y"), "class", True, make)


def _installed(
    name: str, title: str, credit: str, features: tuple[str, ...], target: str, *classes: str
) -> DataSet:
    return DataSet(
        title,
        f"{credit} From the UCI Machine Learning Repository, through scikit-learn.",
        features,
        target,
        False,
        lambda *_: real.from_scikit_learn(name, features, target, classes),
    )


DATASETS: dict[str, DataSet] = {
    "circle": _generated("Circle", shapes.circle),
    "xor": _generated("XOR", shapes.xor),
    "blobs": _generated("Two blobs", shapes.blobs),
    "moons": _generated("Moons", shapes.moons),
    "spiral": _generated("Spiral", shapes.spiral),
    "clusters": _generated("Four clusters", shapes.clusters, "ABCD"),
    "uneven": _generated("Uneven clusters", shapes.uneven, "AAAAAAAABC"),
    "stripes": _generated("Stripes", shapes.stripes, "ABC"),
    "uniform": _generated("No structure", shapes.uniform, "A"),
    "penguins": DataSet(
        "Palmer penguins",
        "Collected by Kristen Gorman and the Palmer Station Long Term Ecological Research "
        "Program. Published by Allison Horst, Alison Hill and Kristen Gorman (CC0).",
        real.PENGUINS,
        "species",
        False,
        lambda *_: real.penguins(),
    ),
    "iris": _installed(
        "iris",
        "Iris flowers",
        "Measured by Edgar Anderson and published by R. A. Fisher (1936).",
        real.IRIS,
        "species",
        *("setosa", "versicolor", "virginica"),
    ),
    "wine": _installed(
        "wine",
        "Italian wines",
        "Chemical analyses by M. Forina and colleagues, Genoa.",
        real.WINE,
        "grape variety",
        *("variety 1", "variety 2", "variety 3"),
    ),
    "breast_cancer": _installed(
        "breast_cancer",
        "Breast cancer (Wisconsin)",
        "Cell measurements by William Wolberg, Nick Street and Olvi Mangasarian (1995).",
        real.BREAST_CANCER,
        "diagnosis",
        *("malignant", "benign"),
    ),
    "digits": _installed(
        "digits",
        "Handwritten digits",
        "Collected by E. Alpaydin and C. Kaynak (1998).",
        real.DIGITS,
        "digit",
        *"0123456789",
    ),
}
