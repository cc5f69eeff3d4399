"""What PCA finds, and how to compress and rebuild rows with it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, whole_number
from core.notation import count, num
from core.run import Reason

MOST_OF_IT = 0.95


@dataclass(frozen=True)
class Components:
    """Directions at right angles, widest first: each row of `components` is a unit vector.

    A variance divides by m, the number of rows. `total` is the sum of all the columns' variances.
    """

    mean: Floats
    components: Floats
    variances: Floats
    total: float
    reason: Reason = Reason.COMPLETED

    @property
    def explained(self) -> Floats:
        """Each component's share of the variance."""
        return self.variances / self.total

    def project(self, x: ArrayLike, k: int | None = None) -> Floats:
        """Each row's position along the first `k` components, or along all of them."""
        points = as_points(x, columns=len(self.mean))
        points -= self.mean
        return points @ self.components[: self._first(k)].T

    def rebuild(self, scores: ArrayLike) -> Floats:
        """The rows that these positions, as `project` gives them, stand for."""
        along = as_points(scores, "scores")
        return along @ self.components[: self._first(along.shape[1])] + self.mean

    def error(self, k: int) -> float:
        """The mean squared distance from a row of the data to itself rebuilt from `k` numbers."""
        lost = self.total - float(self.variances[: self._first(k)].sum())
        return lost if lost > 1e-13 * self.total else 0.0

    def needed(self, share: float = MOST_OF_IT) -> int | None:
        """The fewest components that keep `share` of the variance, if those found are enough."""
        enough = np.cumsum(self.explained) >= share - 1e-12
        return int(enough.argmax()) + 1 if enough.any() else None

    def summary(self) -> str:
        """How much of the variance the first components keep."""
        first, *others = (share_of(v, self.total) for v in np.cumsum(self.variances[:2]))
        text = f"The first component keeps {first} of the variance"
        text += f", and the first two keep {others[0]}." if others else "."
        if (needed := self.needed()) and needed > 2:
            text += f" Keeping {MOST_OF_IT:.0%} takes {count(needed, 'component')}."
        return text

    def _first(self, k: int | None) -> int:
        found = len(self.components)
        return found if k is None else whole_number(k, "The number of components", 1, found)


def share_of(part: float, whole: float) -> str:
    """A percentage to one decimal place, which is 100% only when nothing is missing.

    >>> share_of(1, 3), share_of(0.9999, 1), share_of(2, 2)
    ('33.3%', '99.9%', '100%')
    """
    share = part / whole
    return "100%" if abs(share - 1) < 1e-12 else f"{num(min(round(100 * share, 1), 99.9))}%"
