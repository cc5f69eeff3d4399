"""A flat grid of points in a space of any number of columns, as a decision map needs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, whole_number
from core.errors import InputError

MOST_CELLS = 4_000_000


@dataclass(frozen=True)
class Slice:
    """Two `columns` take the values `across` and `up`. The rest stay as they are in `through`."""

    across: Floats
    up: Floats
    columns: tuple[int, int]
    through: Floats

    @classmethod
    def of(
        cls,
        across: ArrayLike,
        up: ArrayLike,
        columns: tuple[int, int] = (0, 1),
        through: ArrayLike = (0, 0),
    ) -> Self:
        """A checked slice.

        >>> Slice.of([1, 2], [5], columns=(0, 2), through=[0, 9, 0]).points().tolist()
        [[1.0, 9.0, 5.0], [2.0, 9.0, 5.0]]
        """
        xs, ys = as_points(across, "across").ravel(), as_points(up, "up").ravel()
        point = as_points(through, "through").ravel()
        places = {whole_number(c, "A column", 0, len(point) - 1) for c in columns}
        if len(columns) != 2 or len(places) != 2:
            raise InputError(f"The columns are {columns}. Give two different ones.")
        if (np.diff(xs) < 0).any() or (np.diff(ys) < 0).any():
            raise InputError("The grid's values are out of order. Give them from low to high.")
        if len(xs) * len(ys) > MOST_CELLS:
            raise InputError(f"The grid is too fine. Use at most {MOST_CELLS:,} cells.")
        return cls(xs, ys, columns, point)

    def points(self) -> Floats:
        """One row for each cell, going across the lowest line first."""
        points = np.empty((len(self.up), len(self.across), len(self.through)))
        points[:] = self.through
        points[:, :, self.columns[1]] = self.up[:, None]
        points[:, :, self.columns[0]] = self.across
        return points.reshape(-1, len(self.through))
