"""The cost J of a table: its value, the shape of its bowl, and its lowest point."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, real_number, whole_number
from core.errors import InputError
from core.moments import centre
from core.regression.model import LARGEST_TERM, Model, Terms, without_dust

MOST_DEGREE = 20
FEW_ROWS = 8
"""Up to this many rows are summed as they are, which keeps a worked example's numbers exact."""

COLLINEAR = 1e-10
"""A direction in which the standardised columns vary less than this does not count."""

NARROW = 1000

DISTINCT = 1e-5
"""While no direction has less than this share of the most variance, XᵀX keeps enough digits."""


class Problem:
    """J = Σ(ŷ − y)²/2m + λ·Σw²/2m for some examples, as a function of θ = (w₁ … wₙ, b)."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        degree: int = 1,
        ridge: float = 0,
        standardise: bool = False,
        terms: Terms | None = None,
    ) -> None:
        """A test set passes the training set's `terms`, so that it is scaled in the same way."""
        self.x, self.y = _examples(x, y)
        self.degree = whole_number(degree, "The degree", 1, MOST_DEGREE)
        self.ridge = real_number(ridge, "The ridge penalty λ", 0, 10**12)
        self.terms = terms or Terms.for_data(self.x, self.degree, standardise)
        self.m, self.n = len(self.y), len(self.terms.column)
        self.decay = np.append(np.full(self.n, self.ridge / self.m), 0.0)
        """λ/m for each weight. b is not penalised."""

    @cached_property
    def table(self) -> Floats:
        """A row for each example: its terms, a 1 for b to multiply, and y."""
        table = np.empty((self.m, self.n + 2))
        table[:, :-2], table[:, -2], table[:, -1] = self.terms.of(self.x), 1, self.y
        return table

    @cached_property
    def digest(self) -> Floats:
        """A few rows that have the same J and the same slopes as the whole table, for every θ.

        Rotating the errors does not change the sum of their squares, and QR finds the rotation
        that leaves only n + 2 rows. So a step takes no longer on a million rows than on ten.
        """
        if self.m <= max(FEW_ROWS, self.n + 2):
            return self.table
        rows = np.asarray(np.linalg.qr(self.table, mode="r"))
        return np.ascontiguousarray(rows * math.sqrt(len(rows) / self.m))

    def costs(self, thetas: Floats) -> Floats:
        """J for one θ, or for each row of `thetas`."""
        errors = thetas @ self.digest[:, :-1].T - self.digest[:, -1]
        errors = without_dust(errors, self._size_of_y)
        return np.asarray(((errors**2).mean(axis=-1) + thetas**2 @ self.decay) / 2)

    def cost_of(self, model: Model) -> float:
        """Σ(ŷ − y)²/2m for any model, with no penalty."""
        errors = without_dust(model.predict(self.x) - self.y, self._size_of_y)
        return float(errors @ errors) / (2 * self.m)

    @cached_property
    def spread(self) -> float:
        """How much y varies, or its size if it does not: a yardstick for errors."""
        return float(self.y.std() if np.ptp(self.y) else abs(self.y[0])) or 1.0

    @cached_property
    def _size_of_y(self) -> float:
        return float(np.abs(self.y).max())

    @cached_property
    def curvature(self) -> Floats:
        """J's second derivatives, which are the same everywhere."""
        rows = self.digest[:, :-1]
        return np.asarray(rows.T @ rows / len(rows) + np.diag(self.decay))

    def rate_limit(self, simultaneous: bool = True) -> float:
        """Batch descent converges for every α below this. If simultaneous, it diverges above it."""
        steepest = self._bends[-1] if simultaneous else self.curvature.diagonal().max()
        return 2 / float(steepest)

    def suited_rate(self, whole_table: bool = True) -> float:
        """A round α that cannot overshoot, and that leaves an easy bowl some steps to watch."""
        steepest = self._bends[-1]
        if not whole_table:  # then the most extreme row may be met on its own
            steepest = 2 * ((self.table[:, :-1] ** 2).sum(axis=1).max() + self.decay[0])
        gentlest = self._bends[self._bends > 1e-12 * self._bends[-1]][0]
        rate = min(1 / steepest, 0.05 / gentlest) * (1 + 1e-9)
        power = math.floor(math.log10(rate))
        return float(f"{math.floor(rate / 10.0**power)}e{power}")

    @property
    def is_narrow(self) -> bool:
        """Whether the bowl is so much steeper one way than another that any safe α crawls."""
        return bool(self._bends[-1] > NARROW * self._bends[0])

    @cached_property
    def _bends(self) -> Floats:
        """The curvature along each of the bowl's own axes, gentlest first."""
        return np.asarray(np.linalg.eigvalsh(self.curvature), dtype=np.float64)

    @cached_property
    def _solution(self) -> tuple[Model, int]:
        # Without a penalty, scaling cannot change the answer, and it keeps far more digits.
        terms = self.terms
        if not (self.ridge or terms.before):
            terms = Terms.for_data(self.x, self.degree, standardise=True)
        theta, rank = solve(terms.of(self.x), self.y, self.ridge)
        return Model(terms, theta), rank

    @property
    def best(self) -> Model:
        """The least-squares model."""
        return self._solution[0]

    @property
    def is_ambiguous(self) -> bool:
        """Whether other weights fit just as well, as with too few rows or collinear columns."""
        return self._solution[1] < self.n

    @property
    def lowest(self) -> Floats:
        """The θ at the bottom of the bowl."""
        return self.best.theta if self.terms.before else self.best.unscaled

    @cached_property
    def least_cost(self) -> float:
        penalty = float(self.lowest**2 @ self.decay) / 2 if self.ridge else 0
        return self.cost_of(self.best) + penalty


def solve(terms: Floats, y: Floats, ridge: float, intercept: bool = True) -> tuple[Floats, int]:
    """The θ with the least J, and how many of the terms are independent."""
    mean, rows, level = np.zeros(terms.shape[1]), terms, 0.0
    if intercept:
        (mean, rows), level = centre(terms), float(y.mean())
    wanted = y - level
    if ridge:  # the penalty is an extra row for each weight, which asks for it to be 0
        rows = np.vstack([rows, math.sqrt(ridge) * np.eye(len(mean))])
        wanted = np.append(wanted, np.zeros(len(mean)))
    scaled, sizes, rank = _closest(rows, wanted)
    w = without_dust(scaled, math.sqrt(wanted @ wanted)) / sizes
    return np.append(w, level - mean @ w), rank


def _closest(rows: Floats, wanted: Floats) -> tuple[Floats, Floats, int]:
    """The weights for columns scaled to length 1, the columns' lengths, and their rank.

    It uses the normal equations where they are safe, and the slower SVD where they are not.
    """
    products = rows.T @ rows
    sizes = np.sqrt(products.diagonal())
    sizes[sizes == 0] = 1
    variances, directions = np.linalg.eigh(products / sizes / sizes[:, None])
    if not variances[0] > DISTINCT * variances[-1]:
        scaled, _, rank, _ = np.linalg.lstsq(rows / sizes, wanted, rcond=COLLINEAR)
        return np.asarray(scaled, np.float64), sizes, int(rank)
    inverse = (directions / variances) @ directions.T / sizes
    first = inverse @ (wanted @ rows)
    # Fitting what is left over wins back the digits that XᵀX lost.
    return first + inverse @ ((wanted - rows @ (first / sizes)) @ rows), sizes, len(sizes)


def least_squares(
    x: ArrayLike,
    y: ArrayLike,
    degree: int = 1,
    intercept: bool = True,
    ridge: float = 0,
    standardise: bool = False,
) -> Model:
    """The model with the lowest possible J, found directly.

    Where many models tie, it is the one with the smallest standardised weights. `standardise`
    matters only with `ridge`, whose penalty then falls on the standardised weights.

    >>> model = least_squares([1, 2], [300, 500])
    >>> model.weights.round(6).tolist(), round(model.intercept, 6)
    ([200.0], 100.0)
    """
    problem = Problem(x, y, degree, ridge, standardise)
    if intercept:
        return problem.best
    if standardise:
        raise InputError("Standardising moves the origin. Keep the intercept, or turn it off.")
    theta, _ = solve(problem.table[:, :-2], problem.y, problem.ridge, intercept=False)
    return Model(problem.terms, theta)


def _examples(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    points, targets = as_points(x), as_points(y, "y")
    if targets.shape != (len(points), 1):
        raise InputError(
            f"x has {len(points):,} rows, but y has shape {targets.shape}. "
            "Give one number to predict for each row."
        )
    if np.abs(targets).max() >= LARGEST_TERM:
        raise InputError("A value of y is too large to work with. Use larger units.")
    return points, targets[:, 0]
