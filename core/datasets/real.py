"""Real measurements, read from files on this computer. docs/credits.md names their sources."""

from __future__ import annotations

from importlib.resources import files
from typing import TYPE_CHECKING

import numpy as np

from core.datasets.kinds import DataSet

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
DIABETES = (
    *("age", "sex", "body mass index", "blood pressure", "total cholesterol", "LDL", "HDL"),
    *("cholesterol / HDL", "log triglycerides", "blood sugar"),
)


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


def diabetes() -> pd.DataFrame:
    """In the units that were measured, which scikit-learn would otherwise rescale."""
    import pandas as pd
    from sklearn.datasets import load_diabetes

    x, progression = load_diabetes(return_X_y=True, scaled=False)
    return pd.DataFrame(x, columns=list(DIABETES)).assign(progression=progression)


def _installed(
    name: str, title: str, credit: str, features: tuple[str, ...], target: str, *classes: str
) -> DataSet:
    return DataSet(
        title,
        f"{credit} From the UCI Machine Learning Repository, through scikit-learn.",
        features,
        target,
        False,
        lambda *_: from_scikit_learn(name, features, target, classes),
    )


SETS = {
    "penguins": DataSet(
        "Palmer penguins",
        "Collected by Kristen Gorman and the Palmer Station Long Term Ecological Research "
        "Program. Published by Allison Horst, Alison Hill and Kristen Gorman (CC0).",
        PENGUINS,
        "species",
        False,
        lambda *_: penguins(),
    ),
    "iris": _installed(
        "iris",
        "Iris flowers",
        "Measured by Edgar Anderson and published by R. A. Fisher (1936).",
        IRIS,
        "species",
        *("setosa", "versicolor", "virginica"),
    ),
    "wine": _installed(
        "wine",
        "Italian wines",
        "Chemical analyses by M. Forina and colleagues, Genoa.",
        WINE,
        "grape variety",
        *("variety 1", "variety 2", "variety 3"),
    ),
    "breast_cancer": _installed(
        "breast_cancer",
        "Breast cancer (Wisconsin)",
        "Cell measurements by William Wolberg, Nick Street and Olvi Mangasarian (1995).",
        BREAST_CANCER,
        "diagnosis",
        *("malignant", "benign"),
    ),
    "digits": _installed(
        "digits",
        "Handwritten digits",
        "Collected by E. Alpaydin and C. Kaynak (1998).",
        DIGITS,
        "digit",
        *"0123456789",
    ),
    "diabetes": DataSet(
        "Diabetes progression",
        "Published by Bradley Efron, Trevor Hastie, Iain Johnstone and Robert Tibshirani (2004). "
        "Through scikit-learn.",
        ("body mass index", *(name for name in DIABETES if name != "body mass index")),
        "progression",
        False,
        lambda *_: diabetes(),
    ),
}
