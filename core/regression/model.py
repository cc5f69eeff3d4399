"""The model f(x) = w·x + b, and the powers and scaling that its inputs go through."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, as_points
from core.errors import InputError
from core.moments import column_moments
from core.notation import sup
from core.prepare import MOST_NUMBERS, Scaling

MOST_TERMS = 120
LARGEST_TERM = 1e60
"""A slope multiplies two of these, and has to leave room for a run to diverge."""


@dataclass(frozen=True)
class Terms:
    """What the weights multiply: each column, then each column squared, and so on.

    Standardising happens twice. Before the powers it stops them from being nearly the same, and
    after them it gives them all one size.
    """

    column: Ints
    power: Ints
    before: Scaling | None = None
    after: Scaling | None = None

    @classmethod
    def for_data(cls, x: Floats, degree: int, standardise: bool) -> Self:
        columns = np.arange(x.shape[1])
        curved = columns
        if degree > 1 and len(columns) > 1:  # a category's 0s and 1s are their own powers
            curved = columns[~((x == 0) | (x == 1)).all(axis=0)]
        column = np.concatenate([columns, np.tile(curved, degree - 1)])
        power = np.repeat(np.arange(1, degree + 1), [len(columns), *[len(curved)] * (degree - 1)])
        if len(column) > MOST_TERMS or len(column) * len(x) > MOST_NUMBERS:
            raise InputError(
                f"This model would have {len(column):,} weights, which is too many. "
                "Use fewer columns or a lower degree."
            )
        if not standardise:
            return cls(column, power)
        before = _standard(x)
        if not (before.spread > 1e-140 ** (1 / degree)).all():
            raise InputError(
                "A column's values are too close together to work with. "
                "Use smaller units or a lower degree."
            )
        after = Scaling.standard(cls(column, power, before).of(x)) if degree > 1 else None
        return cls(column, power, before, after)

    def of(self, x: Floats) -> Floats:
        """A row of terms for each row of `x`."""
        with np.errstate(over="ignore", invalid="ignore"):
            terms = self.before.apply(x) if self.before else x
            if self.power[-1] > 1:
                terms = terms[:, self.column] ** self.power
            terms = self.after.apply(terms) if self.after else terms
        if not -LARGEST_TERM < terms.min() <= terms.max() < LARGEST_TERM:
            raise InputError(
                "A value of x, or one of its powers, is too large to work with. "
                "Standardise the columns, or use smaller values or a lower degree."
            )
        return terms

    def names(self, columns: Sequence[str]) -> list[str]:
        pairs = zip(self.column, self.power, strict=True)
        return [columns[c] + (sup(int(p)) if p > 1 else "") for c, p in pairs]

    @cached_property
    def unscaling(self) -> Floats:
        """The matrix that turns (w₁ … wₙ, b) into the same model in the data's own units."""
        n = len(self.column)
        expand, unscale = np.eye(n + 1), np.eye(n + 1)
        if self.after:
            unscale[range(n), range(n)] = 1 / self.after.spread
            unscale[n, :n] = -self.after.centre / self.after.spread
        for j in range(n) if self.before else ():
            assert self.before
            # The binomial theorem multiplies out ((x − centre) / spread)ᵖ.
            c, p = self.column[j], int(self.power[j])
            step, shift = 1 / self.before.spread[c], -self.before.centre[c] / self.before.spread[c]
            for k, place in enumerate([n, *np.flatnonzero(self.column == c)[:p]]):
                expand[place, j] = comb(p, k) * step**k * shift ** (p - k)
        return expand @ unscale


@dataclass(frozen=True, eq=False)
class Model:
    """`weights` and `intercept` are in the data's own units, whatever scaling was used."""

    terms: Terms
    theta: Floats
    """w₁ … wₙ and then b, for the terms as they were scaled."""

    @cached_property
    def unscaled(self) -> Floats:
        """`weights`, and then `intercept`."""
        matrix = self.terms.unscaling
        return without_dust(matrix @ self.theta, np.abs(matrix) @ np.abs(self.theta))

    @property
    def weights(self) -> Floats:
        """One for each term, lowest power first."""
        return self.unscaled[:-1]

    @property
    def intercept(self) -> float:
        return float(self.unscaled[-1])

    def predict(self, x: ArrayLike) -> Floats:
        """ŷ for each row of `x`."""
        points = as_points(
            np.ravel(x) if np.isscalar(x) else x, columns=int(self.terms.column.max()) + 1
        )
        return np.asarray(self.terms.of(points) @ self.theta[:-1] + self.theta[-1])


def _standard(x: Floats) -> Scaling:
    """`Scaling.standard` in one pass, unless a column may be constant."""
    mean, variances = column_moments(x)
    return Scaling(mean, np.sqrt(variances)) if variances.min() > 0 else Scaling.standard(x)


def without_dust(values: Floats, size: Floats | float) -> Floats:
    """Zero in place of what is only the rounding error of numbers of this size."""
    return np.where(np.abs(values) <= 4e-15 * size, 0.0, values)
