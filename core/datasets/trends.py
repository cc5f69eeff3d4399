"""Sets in which one number follows from others, for regression."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Floats, real_number, whole_number
from core.datasets.kinds import FEWEST_ROWS, MOST_ROWS, DataSet, typed

if TYPE_CHECKING:
    import pandas as pd

SIZE, PRICE = "size (1,000 sq ft)", "price ($1,000)"
NG = "A teaching example from Andrew Ng's Machine Learning Specialization."
EDGE = 5.9
"""Points stay on the drawing pad, however noisy they are."""


def trend(title: str, rule: Callable[[Floats], Floats], left: float = -5) -> DataSet:
    """Points scattered about y = rule(x), with x spread evenly from `left` to 5."""

    def make(rows: int, noise: float, seed: int) -> pd.DataFrame:
        import pandas as pd

        rows = whole_number(rows, "The number of rows", FEWEST_ROWS, MOST_ROWS)
        noise = real_number(noise, "The noise", 0, 1)
        rng = np.random.default_rng(whole_number(seed, "The seed"))
        x = left + (5 - left) * (np.arange(rows) + rng.random(rows)) / rows
        y = np.clip(rule(x) + rng.normal(0, 3 * noise, rows), -EDGE, EDGE)
        return pd.DataFrame({"x": x.round(2), "y": y.round(2)})

    credit = "These points are made up by the computer. They are not real measurements."
    return DataSet(title, credit, ("x",), "y", True, make, on_plane=True)


SETS: dict[str, DataSet] = {
    "line": trend("A straight trend", lambda x: x - 2, left=-2.5),
    "arch": trend("An arch", lambda x: 3.5 - 0.3 * x**2),
    "wave": trend("A wave", lambda x: 3 * np.sin(0.7 * x)),
    "two_houses": typed("Two houses", NG, {SIZE: [1.0, 2.0], PRICE: [300.0, 500.0]}, PRICE),
    "six_houses": typed(
        "Six houses",
        NG,
        {SIZE: [1, 1.7, 2, 2.5, 3, 3.2], PRICE: [250.0, 300, 480, 430, 630, 730]},
        PRICE,
    ),
}
