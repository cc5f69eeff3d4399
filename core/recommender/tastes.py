"""The factor model: rating = item mean + the user's bias + user's tastes · item's features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.notation import num, term
from core.recommender.predictor import Predictor, kept_within
from core.recommender.ratings import Entries, Ratings


@dataclass(frozen=True, eq=False)
class Tastes(Predictor):
    """`w` and `b` have a row for each user, and `x` and `c` one for each item.

    They are in units of `scale`. Unless `item_bias` is set, `c` stays at 0.
    """

    ratings: Ratings
    w: Floats
    x: Floats
    b: Floats
    c: Floats
    scale: float = 1
    item_bias: bool = False

    @property
    def rule(self) -> str:
        learned = "b + c + w · x" if self.item_bias else "b + w · x"
        return f"μ + {learned}" if self.scale == 1 else f"μ + s × ({learned})"

    def scores(self, user: int, items: Ints) -> Floats:
        personal = self.b[user] + self.c[items] + self.x[items] @ self.w[user]
        return np.asarray(self.ratings.item_means[items] + self.scale * personal)

    def working(self, user: int, item: int) -> str:
        """One prediction, with its numbers."""
        w, x = self.w[user], self.x[item]
        products = [f"{term(_tidy(a))} × {term(_tidy(b))}" for a, b in zip(w, x, strict=True)]
        biases = [term(_tidy(bias)) for bias in (self.b[user], self.c[item])[: 1 + self.item_bias]]
        personal = " + ".join([*biases, *(products if len(w) < 3 else [term(_tidy(w @ x))])])
        personal = personal if self.scale == 1 else f"{num(self.scale, 3)} × ({personal})"
        score = kept_within(self.score(user, item), self.ratings)
        return f"{num(self.ratings.item_means[item], 3)} + {personal} = {score}"

    def why(self, user: int, item: int) -> str:
        """Tastes are built from the rated items' features, so name the one that helps the most."""
        ratings = self.ratings
        rated, values = ratings.rated_by(user)
        surprise = values - ratings.item_means[rated]
        support = surprise * (self.x[rated] @ self.x[item])
        if not len(rated) or support.max() <= 0 or self.w[user] @ self.x[item] < 0.05:
            return self._by_mean_alone(user, item)
        best = support.argmax()
        side, tastes = ("above", "similar") if surprise[best] > 0 else ("below", "opposite")
        return (
            f"{ratings.users[user]} gave {ratings.items[rated[best]]} {num(values[best])}, {side} "
            f"its mean, and the two suit {tastes} tastes."
        )


def _tidy(value: float) -> float:
    return round(float(value), 2)


class Fit(NamedTuple):
    """J and its slope for every parameter, and the errors in the ratings' own units."""

    cost: float
    dw: Floats
    dx: Floats
    db: Floats
    dc: Floats
    training_error: float
    held_out_error: float | None


def measure(model: Tastes, penalty: float) -> Fit:
    """J = ½ Σ e² + ½ λ (Σ w² + Σ x² + Σ b² + Σ c²), where e = (prediction − rating) / scale."""
    ratings, parameters = model.ratings, (model.w, model.x, model.b, model.c)
    slopes = (penalty * model.w, penalty * model.x, penalty * model.b, penalty * model.c)
    fixed = (ratings.item_means, float(model.scale), ratings.span, parameters, slopes)
    squares, training = _add_errors(ratings.training, True, *fixed)
    held_out = _add_errors(ratings.held_out, False, *fixed)[1]
    if not model.item_bias:
        slopes[-1][:] = 0
    cost = (squares + penalty * sum(float(np.vdot(p, p)) for p in parameters)) / 2
    return Fit(cost, *slopes, training, held_out if len(ratings.held_out.value) else None)


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract", "arcp"})
def _add_errors(
    entries: Entries,
    learning: bool,
    means: Floats,
    scale: float,
    span: tuple[float, float],
    parameters: tuple[Floats, Floats, Floats, Floats],
    slopes: tuple[Floats, Floats, Floats, Floats],
) -> tuple[float, float]:
    """Σ e², and the RMSE of predictions kept within `span`. When learning, add to the slopes."""
    (w, x, b, c), (dw, dx, db, dc), (users, items, values) = parameters, slopes, entries
    squares = kept_squares = 0.0
    for n in range(len(values)):
        user, item = users[n], items[n]
        personal = b[user] + c[item]
        for k in range(w.shape[1]):
            personal += w[user, k] * x[item, k]
        prediction = means[item] + scale * personal
        error = (prediction - values[n]) / scale
        squares += error * error
        kept_squares += (min(max(prediction, span[0]), span[1]) - values[n]) ** 2
        if learning:
            db[user] += error
            dc[item] += error
            for k in range(w.shape[1]):
                dw[user, k] += error * x[item, k]
                dx[item, k] += error * w[user, k]
    return squares, (kept_squares / max(len(values), 1)) ** 0.5
