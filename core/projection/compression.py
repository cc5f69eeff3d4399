"""Compressing rows to k numbers with PCA, and rebuilding one of them a component at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, whole_number
from core.notation import count, num, sub, term
from core.projection.components import Components, share_of
from core.projection.principal import pca
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step
from core.vectors import vector


@dataclass(frozen=True)
class Keep(Step):
    """One row rebuilt from its first k numbers, of which `z` is the latest."""

    k: int
    z: float
    row_error: float
    error: float
    """The mean over all the rows."""
    rebuilt: Floats
    miss: Floats
    """How far each column of the rebuilt row is from the original."""

    def explain(self) -> Explanation:
        errors = f"‖x − x̂‖² = {num(self.row_error)}; over all rows its mean is {num(self.error)}"
        if not self.k:
            return Explanation(
                "With no numbers kept, the best guess for every row is the mean, μ.",
                (f"x̂ = μ = {vector(self.rebuilt, self.miss)}", errors),
            )
        i = sub(self.k)
        return Explanation(
            f"Keep one more number: z{i}, the row's position along component {self.k}. To rebuild "
            "the row, add that much of the component to the guess x̂.",
            (f"z{i} = (x − μ)·u{i} = {num(self.z)}, so x̂ ← x̂ + {term(self.z)} × u{i}", errors),
        )


@dataclass(frozen=True)
class Compressed:
    """The components that are kept."""

    found: Components
    reason: Reason = Reason.COMPLETED

    def summary(self) -> str:
        """What was saved, and what was lost."""
        k, columns = self.found.components.shape
        error, total = self.found.error(k), self.found.total
        return (
            f"{count(k, 'number')} for each row, in place of {columns:,}, "
            f"{'keeps' if k == 1 else 'keep'} {share_of(total - error, total)} of the variance. "
            f"The mean squared error is {num(error)}."
        )


def rebuild_row(x: Floats, found: Components) -> Steps[Compressed]:
    """Start from the mean, and add some of each component."""
    rebuilt = found.mean
    yield keep(0, 0.0, x, rebuilt, found.total)
    for k, u in enumerate(found.components, start=1):
        z = float((x - found.mean) @ u)
        rebuilt = rebuilt + z * u
        yield keep(k, z, x, rebuilt, found.error(k))
    return Compressed(found)


def keep(k: int, z: float, x: Floats, rebuilt: Floats, error: float) -> Keep:
    miss = np.abs(x - rebuilt)
    # With every component kept, all that is left of the miss is rounding error.
    return Keep(k, z, float(miss @ miss) if error else 0.0, error, rebuilt, miss)


def compress(x: ArrayLike, k: int, row: int = 0) -> RecordedRun[Compressed]:
    """Keep at most `k` components of `x`. Step t is `row` rebuilt from t numbers.

    >>> compress([[0, 0], [4, 0], [0, 2], [4, 2]], k=1)[1].rebuilt.tolist()
    [0.0, 1.0]
    """
    rows = as_points(x)
    example = rows[whole_number(row, "The row", 0, len(rows) - 1)].copy()
    return record(rebuild_row, example, pca(rows, keep=whole_number(k, "k", 1)).result)
