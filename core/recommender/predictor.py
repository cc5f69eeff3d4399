"""What every recommender can do once it can score items for a user."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import Floats, Ints, whole_number
from core.notation import num
from core.recommender.ratings import Ratings

YOU = "You"


class Recommendation(NamedTuple):
    item: str
    rating: float
    reason: str


class Predictor(ABC):
    ratings: Ratings

    @abstractmethod
    def scores(self, user: int, items: Ints) -> Floats:
        """Predictions, by place, before they are kept within the range of the ratings."""

    @abstractmethod
    def why(self, user: int, item: int) -> str:
        """What a prediction mainly rests on."""

    def score(self, user: int, item: int) -> float:
        return float(self.scores(user, np.array([item]))[0])

    def predictions(self, users: Ints, items: Ints) -> Floats:
        """A row for each user, by place."""
        return np.clip([self.scores(user, items) for user in users], *self.ratings.span)

    def predict(self, user: object, item: object) -> float:
        score = self.score(self.ratings.place_of_user(user), self.ratings.place_of_item(item))
        return float(np.clip(score, *self.ratings.span))

    def recommend(self, user: object, most: int = 5) -> list[Recommendation]:
        """The best of the items that a user has not rated, each with its reason."""
        ratings, place = self.ratings, self.ratings.place_of_user(user)
        blanks, scores = self._best_blanks(place, whole_number(most, "most", 1))
        return [
            Recommendation(ratings.items[item], float(score), self.why(place, item))
            for item, score in zip(blanks, scores, strict=True)
        ]

    def table(self, users: Ints | None = None, most: int | None = None) -> pd.DataFrame:
        """Each user's blanks and their predictions, best first: all, or up to `most` a user."""
        ratings = self.ratings
        users = np.arange(len(ratings.users)) if users is None else users
        most = None if most is None else whole_number(most, "most", 1)
        items, scores = zip(*(self._best_blanks(user, most) for user in users), strict=True)
        return pd.DataFrame(
            {
                "user": np.array(ratings.users, object)[users].repeat([*map(len, items)]),
                "item": np.array(ratings.items, object)[np.concatenate(items)],
                "predicted rating": np.concatenate(scores),
            }
        )

    def _best_blanks(self, user: int, most: int | None) -> tuple[Ints, Floats]:
        blanks = self.ratings.blanks_of(user)
        scores = self.scores(user, blanks)
        order = np.argsort(-scores, kind="stable")[:most]
        return blanks[order], np.clip(scores[order], *self.ratings.span)

    def _by_mean_alone(self, user: int, item: int) -> str:
        if not self.ratings.item_counts[item]:
            return "Nobody has rated it yet, so it is given the mean of all the ratings."
        mean, whose = num(self.ratings.item_means[item], 2), possessive(self.ratings.users[user])
        if not self.ratings.user_counts[user]:
            return f"Its mean rating is {mean}, and {whose} tastes are unknown."
        return f"Its mean rating is {mean}, though it is no special match for {whose} tastes."


def kept_within(score: float, ratings: Ratings) -> str:
    """The end of a prediction's formula."""
    low, high = ratings.span
    shown, kept = num(score, 3), num(min(max(score, low), high), 3)
    return shown if shown == kept else f"{shown}, kept to {kept}"


def against_baseline(error: float, ratings: Ratings) -> str:
    return f"{num(error, 3)}, against {num(ratings.baseline_error or 0, 3)} for item means"


def in_sentence(user: str) -> str:
    return "you" if user == YOU else user


def possessive(user: str) -> str:
    return "your" if user == YOU else f"{user}'s"
