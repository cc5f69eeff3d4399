"""Real measurements, read from files on this computer. docs/credits.md names their sources."""

from __future__ import annotations

from importlib.resources import files
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

PENGUINS = ("bill length (mm)", "bill depth (mm)", "flipper length (mm)", "body mass (g)")
IRIS = ("sepal length (cm)", "sepal width (cm)", "petal length (cm)", "petal width (cm)")
WINE = (
    "alcohol",
    "malic acid",
    "ash",
    "alkalinity of ash",
    "magnesium",
    "total phenols",
    "flavanoids",
    "non-flavanoid phenols",
    "proanthocyanins",
    "colour intensity",
    "hue",
    "OD280/OD315",
    "proline",
)
_NUCLEUS = (
    "radius",
    "texture",
    "perimeter",
    "area",
    "smoothness",
    "compactness",
    "concavity",
    "concave points",
    "symmetry",
    "fractal dimension",
)
BREAST_CANCER = tuple(
    pattern.format(name) for pattern in ("mean {}", "{} error", "worst {}") for name in _NUCLEUS
)
DIGITS = tuple(f"row {row} column {column}" for row in range(1, 9) for column in range(1, 9))


def penguins() -> pd.DataFrame:
    """All 344 penguins. Cells that were not measured stay missing."""
    import pandas as pd

    with (files("core.datasets") / "penguins.csv").open("rb") as file:
        return pd.read_csv(file, header=0, names=["species", "island", *PENGUINS, "sex", "year"])


def from_scikit_learn(
    name: str, features: tuple[str, ...], target: str, classes: tuple[str, ...]
) -> pd.DataFrame:
    """A set that is installed with scikit-learn, its classes named rather than numbered."""
    import pandas as pd
    from sklearn import datasets

    x, numbers = getattr(datasets, f"load_{name}")(return_X_y=True)
    return pd.DataFrame(
        {**dict(zip(features, x.T, strict=True)), target: np.take(classes, numbers)}
    )
