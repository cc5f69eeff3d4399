"""Matrix factorisation by gradient descent, with mean normalisation and regularisation."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, real_number, whole_number
from core.errors import InputError
from core.notation import count, num, term
from core.recommender.predictor import against_baseline, in_sentence, possessive
from core.recommender.ratings import Ratings, as_ratings
from core.recommender.tastes import Fit, Tastes, measure
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

MOST_NUMBERS = 1_000_000
RUNAWAY = 1000
"""A cost this many times the first has diverged."""


class Schedule(NamedTuple):
    rate: float
    penalty: float
    epochs: int
    patience: int


@dataclass(frozen=True)
class Epoch(Step):
    model: Tastes
    schedule: Schedule
    epoch: int
    cost: float
    training_error: float
    held_out_error: float | None
    watched: tuple[int, int]
    """A user and an item: if there is one, an item that they have rated."""
    update: tuple[float, float]
    """That user's first taste before this epoch, and the slope of J there."""

    def explain(self) -> Explanation:
        model, (user, item), (old, slope) = self.model, self.watched, self.update
        ratings = model.ratings
        who = f"{in_sentence(ratings.users[user])} and {ratings.items[item]}"
        prediction = f"{model.rule} = {model.working(user, item)}"
        if not self.epoch:
            told = "Nobody has tastes yet, so each prediction is just the item's mean, μ."
            return Explanation(f"{told} For {who}:", (prediction,))
        if not (rated := ratings.user_counts[user]):
            told = (
                f"with no ratings to learn from, {possessive(ratings.users[user])} tastes stay at 0"
            )
            return Explanation(f"Epoch {self.epoch:,}: {told}. For {who}:", (prediction,))
        rate, penalty = num(self.schedule.rate), num(self.schedule.penalty)
        step = f"{num(old, 3)} − {rate} × {term(slope, 3)} / ({rated:,} + {penalty})"
        return Explanation(
            f"Epoch {self.epoch:,}: every user and item takes a step, and J = {num(self.cost)}. "
            f"For {who}:",
            (
                f"w₁ ← w₁ − α × slope / (n + λ) = {step} = {num(model.w[user, 0], 3)}",
                prediction,
            ),
        )


@dataclass(frozen=True)
class Factorised:
    """`model` is from the last epoch, and `best` is the epoch with the lowest held-out error."""

    last: Epoch
    best: Epoch
    reason: Reason

    @property
    def model(self) -> Tastes:
        return self.last.model

    @property
    def overfits(self) -> bool:
        return (self.last.held_out_error or 0) > 1.03 * (self.best.held_out_error or 0)

    def summary(self) -> str:
        last, best = self.last, self.best
        if self.reason is Reason.DIVERGED:
            return (
                f"The cost ran away in epoch {last.epoch:,}, as each step overshot. "
                "Lower the learning rate, or standardise the ratings."
            )
        if last.held_out_error is None:
            error = num(last.training_error, 3)
            return f"Training error {error}. Hold some ratings out to test the predictions."
        told = f"Test error {against_baseline(last.held_out_error, self.model.ratings)}."
        if self.overfits:
            lowest = f"{num(best.held_out_error or 0, 3)} after {count(best.epoch, 'epoch')}"
            told += f" It was {lowest}, so this overfits: raise λ."
        return told


def factorise(
    ratings: Ratings,
    factors: int = 2,
    penalty: float = 1,
    rate: float = 0.5,
    epochs: int = 100,
    seed: int = 0,
    standardise: bool = False,
    item_bias: bool = False,
    patience: int | None = None,
    user: object = None,
) -> RecordedRun[Factorised]:
    """Learn `factors` tastes for each user, and as many features for each item.

    `standardise` measures ratings in units of their spread, which suits scales such as 0 to 100.
    `item_bias` learns a correction to each item's mean, which helps items with few ratings.
    With `patience`, training stops that many epochs after the lowest held-out error.
    Each step writes out its working for `user`: by default the first.
    """
    ratings, factors = as_ratings(ratings), whole_number(factors, "The number of factors", 1, 200)
    if (rows := len(ratings.users) + len(ratings.items)) * factors > MOST_NUMBERS:
        raise InputError(
            f"{rows:,} users and items with {factors} factors each make over {MOST_NUMBERS:,} "
            "numbers. Use fewer factors or a smaller table."
        )
    epochs = whole_number(epochs, "The number of epochs", 0, 1_000_000)
    schedule = Schedule(
        real_number(rate, "The learning rate", 0, 100),
        real_number(penalty, "The regularisation", 0, 1_000_000),
        epochs,
        epochs + 1 if patience is None else whole_number(patience, "The patience", 1),
    )
    rng = np.random.default_rng(whole_number(seed, "The seed"))
    # Features start at random, as equal ones would stay equal. An unrated item has none.
    x = rng.normal(0, 0.2 / factors**0.5, (len(ratings.items), factors))
    x[ratings.item_counts == 0] = 0
    w, b = np.zeros((len(ratings.users), factors)), np.zeros(len(ratings.users))
    scale = ratings.spread if standardise and ratings.spread > 1e-9 else 1
    model = Tastes(ratings, w, x, b, np.zeros(len(x)), scale, bool(item_bias))
    return record(descend, model, schedule, 0 if user is None else ratings.place_of_user(user))


def descend(
    model: Tastes,
    schedule: Schedule,
    watched: int,
) -> Steps[Factorised]:
    """Step down the slope of J, which counts only known ratings."""
    alpha, penalty = schedule.rate, schedule.penalty
    per_user, per_item = n_plus_lambda(model.ratings, penalty)
    fit = measure(model, penalty)
    history = History(model, fit, schedule, watched)
    yield history.first
    while not (result := history.ending()):
        w = model.w - alpha * fit.dw / per_user[:, None]
        x = model.x - alpha * fit.dx / per_item[:, None]
        b = model.b - alpha * fit.db / per_user
        c = model.c - alpha * fit.dc / per_item
        model = replace(model, w=w, x=x, b=b, c=c)
        fit = measure(model, penalty)  # J and its slopes
        yield history.add(model, fit)
    return result


def n_plus_lambda(ratings: Ratings, penalty: float) -> tuple[Floats, Floats]:
    """A slope sums over n ratings. Dividing by this lets one α suit busy and quiet users alike."""
    users, items = np.maximum(ratings.user_counts, 1), np.maximum(ratings.item_counts, 1)
    return users + penalty, items + penalty


class History:
    """Makes each epoch's step, and decides when to stop."""

    def __init__(self, model: Tastes, fit: Fit, schedule: Schedule, user: int) -> None:
        item = min(model.ratings.rated_by(user)[0].tolist(), default=0)
        self._schedule, self._watched = schedule, (user, item)
        self._update, self._grew = (0.0, 0.0), 0
        self.first = self._last = self._best = self._step(0, model, fit)

    def add(self, model: Tastes, fit: Fit) -> Epoch:
        before, self._last = self._last.model, self._step(self._last.epoch + 1, model, fit)
        # The error can stall while tastes are still growing from nothing, which is no time to stop.
        if np.vdot(model.w, model.w) > 1.05 * np.vdot(before.w, before.w):
            self._grew = self._last.epoch
        if (fit.held_out_error or 0) <= (self._best.held_out_error or 0):
            self._best = self._last
        return self._last

    def ending(self) -> Factorised | None:
        last, best = self._last, self._best
        if last.cost > RUNAWAY * self.first.cost + 1e-9:
            return Factorised(last, best, Reason.DIVERGED)
        if last.epoch - max(best.epoch, self._grew) >= self._schedule.patience:
            return Factorised(last, best, Reason.CONVERGED)
        done = last.epoch == self._schedule.epochs
        return Factorised(last, best, Reason.COMPLETED) if done else None

    def _step(self, epoch: int, model: Tastes, fit: Fit) -> Epoch:
        user, made = self._watched[0], self._update
        self._update = float(model.w[user, 0]), float(fit.dw[user, 0])
        errors = (fit.cost, fit.training_error, fit.held_out_error)
        return Epoch(model, self._schedule, epoch, *errors, self._watched, made)
