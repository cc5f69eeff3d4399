"""Collaborative filtering on a matrix of ratings that the user can edit."""

import numpy as np

from core.run import Reason
from playground.lessons.kit.data import Wants
from playground.lessons.kit.lesson import Lesson, Preset
from playground.lessons.recommender.factor_scene import FactorScene
from playground.lessons.recommender.neighbour_scene import NeighbourScene
from playground.lessons.recommender.settings import FIRST_EDITS, Settings
from playground.lessons.recommender.work import Work, start
from playground.player.scene import Changes, Scene


def draw(work: Work, settings: Settings) -> Scene:
    return (FactorScene if settings.method == "factors" else NeighbourScene)(work, settings)


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """Different tables may well both have a “User 1”, so typed ratings stay with their own."""
    if before.data == after.data:
        return {}
    return {"edits": FIRST_EDITS, "user": "", "user_page": 0, "item_page": 0}


def _share_of_baseline(work: Work) -> float:
    result = work.run.result
    return float(getattr(result, "last", result).held_out_error / work.ratings.baseline_error)


def _gets_item_means(work: Work) -> bool:
    items = np.arange(len(work.ratings.items))
    return np.array_equal(work.run.result.model.scores(work.user, items), work.ratings.item_means)


def _overfits(work: Work) -> bool:
    result = work.run.result
    numbers = result.model.w.size + result.model.x.size + result.model.b.size
    fitted = result.last.training_error < 0.05 and numbers > len(work.ratings.training.value)
    return bool(fitted and result.overfits and 0.9 < _share_of_baseline(work) < 1.1)


PRESETS: list[Preset[Work]] = [
    Preset(
        "Hidden tastes",
        {},
        "Press a cell in the You column to rate a film. Nothing says which films are alike, so "
        "how does it know?",
        "Films that the same people like are pulled the same way on the map. Two numbers for each "
        "film and user cut the test error by over a third.",
        lambda w: _share_of_baseline(w) < 2 / 3,
    ),
    Preset(
        "Asking the neighbours",
        {"method": "neighbours"},
        "Step through one blank. Does every user who rated the film have a say?",
        "No. Only the three whose ratings rise and fall most like yours, each weighted by their "
        "similarity. That already beats giving everyone the film's mean.",
        lambda w: _share_of_baseline(w) < 1 and "Keep the 3 most" in w.run[1].explain().sentence,
    ),
    Preset(
        "Cold start",
        {"edits": (), "view": "picks"},
        "You have rated nothing. What can it recommend?",
        "Only what is popular. With no ratings your tastes stay at 0, so each prediction is the "
        "film's mean, as it would be for any newcomer. Rate a few and watch the list change.",
        _gets_item_means,
        fails=True,
    ),
    Preset(
        "Overfitting",
        {"data": "film_survey", "factors": 6, "penalty": 0, "rate": 0.3, "epochs": 500},
        "With 6 factors and no penalty, the training error falls almost to 0. Is that good?",
        "No. There are more numbers to learn than ratings, so it fits the noise too, and the "
        "test error climbs back to about that of the item means. Raise λ to cure it.",
        _overfits,
        fails=True,
    ),
    Preset(
        "Steps that are too large",
        {"rate": 2},
        "Does a higher learning rate always learn faster?",
        "No. With α = 2 each step overshoots by more than the last, and the cost runs away.",
        lambda w: w.run.result.reason is Reason.DIVERGED,
        fails=True,
    ),
    Preset(
        "100,000 ratings",
        {"data": "many_ratings", "factors": 4, "penalty": 2, "user": "User 1"}
        | {"item_bias": True, "rate": 0.7, "epochs": 100},
        "Over nine cells in ten are blank. Is that enough to learn from?",
        "Yes. There are about 100 ratings for each user's five numbers, and the test error "
        "ends more than a quarter below that of the item means.",
        lambda w: _share_of_baseline(w) < 0.75,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    data=Wants(prepared=False),
    start=start,
    draw=draw,
    follow=follow,
    presets=PRESETS,
    idea=(
        "Collaborative filtering predicts your ratings from other people's, knowing nothing about "
        "the items. A blank means “not rated”, never 0. Some ratings are held out to test it, by "
        "the root mean square error (RMSE), against simply predicting each item's mean.",
        "Matrix factorisation predicts μ + b + w · x: the item's mean, the user's generosity, and "
        "how well the user's tastes w match the item's features x. Starting from μ is "
        "called mean normalisation. Gradient descent lowers "
        "J = ½ Σ e² + ½ λ (Σ w² + Σ x² + Σ b²), where e is the error on a known rating. Each slope "
        "is divided by n + λ, where n counts that user's or item's ratings.",
        "Nearest neighbours finds the users whose ratings are most correlated with yours, and "
        "averages how far they rated an item above their own means.",
        "Try it: press any cell to change it. Upload a class survey with a column for each item, "
        "or rows of user, item and rating. Can you name the two directions on the map?",
    ),
)
