"""Neighbour-based filtering for one user, a phase at a time."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, whole_number
from core.notation import count, num, term
from core.recommender.neighbourhood import Neighbourhood, Voters
from core.recommender.predictor import against_baseline, in_sentence, kept_within, possessive
from core.recommender.ratings import Ratings, as_ratings, rmse
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

MOST_TESTED = 2000
"""With more users than this, the held-out error is measured on an even sample of them."""
MOST_WORK = 200_000_000


@dataclass(frozen=True)
class Phase(Step):
    model: Neighbourhood
    user: int
    similarity: Floats

    @property
    def name(self) -> str:
        return in_sentence(self.model.ratings.users[self.user])

    @property
    def whose(self) -> str:
        return possessive(self.model.ratings.users[self.user])


@dataclass(frozen=True)
class Compare(Phase):
    def explain(self) -> Explanation:
        ratings, other = self.model.ratings, int(self.similarity.argmax())
        if self.similarity[other] <= 0:
            return Explanation(
                f"Similarity: nobody's ratings rise and fall with {self.whose} own. It takes "
                f"{self.model.overlap} items in common, not all rated the same.",
                ("similarity ≤ 0 for everyone",),
            )
        pair = ratings.rated_by(self.user), ratings.rated_by(other)
        _, mine, theirs = np.intersect1d(pair[0][0], pair[1][0], return_indices=True)
        a, b = (v - v.mean() for v in (pair[0][1][mine], pair[1][1][theirs]))
        return Explanation(
            f"Similarity: compare {self.name} with each user, on the items that both have rated. "
            f"{ratings.users[other]} is closest, on {count(len(a), 'item')}. Below, a and b are "
            "the two users' ratings of those, less their means.",
            (
                f"Σ ab / √(Σ a² × Σ b²) = {num(a @ b, 3)} / √({num(a @ a, 3)} × {num(b @ b, 3)}) "
                f"= {num(self.similarity[other], 3)}",
            ),
        )


@dataclass(frozen=True)
class Choose(Phase):
    item: int
    near: Voters

    def explain(self) -> Explanation:
        ratings, near = self.model.ratings, self.near
        raters = f"{count(ratings.item_counts[self.item], 'user')} rated {ratings.items[self.item]}"
        if not len(near.users):
            return Explanation(f"Neighbours: {raters}, and none has a similarity above 0.")
        listed = [f"{ratings.users[u]}: {num(s, 2)}" for u, s, _ in zip(*near, strict=True)]
        return Explanation(
            f"Neighbours: {raters}. Keep the {len(listed)} most like {self.name}.",
            (", ".join(_first_few(listed, 5)),),
        )


@dataclass(frozen=True)
class Average(Choose):
    prediction: float

    def explain(self) -> Explanation:
        ratings, near = self.model.ratings, self.near
        score = kept_within(self.prediction, ratings)
        if not len(near.users):
            whose = self.whose if ratings.user_counts[self.user] else "the item's"
            return Explanation(
                f"With no neighbours, fall back on {whose} mean rating.", (f"prediction = {score}",)
            )
        terms = [f"{num(s, 2)} × {term(round(d, 2))}" for _, s, d in zip(*near, strict=True)]
        return Explanation(
            f"Weighted average for {ratings.items[self.item]}: start from {self.whose} mean "
            "rating, and add how far each neighbour rated it above their own mean.",
            (
                "prediction = mean + Σ (similarity × difference) / Σ similarity",
                f"= {num(ratings.user_means[self.user], 3)} + ({' + '.join(_first_few(terms, 3))}) "
                f"/ {num(near.similarities.sum(), 3)} = {score}",
            ),
        )


@dataclass(frozen=True)
class FillIn(Phase):
    def explain(self) -> Explanation:
        return Explanation("Every other blank is filled in the same way, from its own neighbours.")


@dataclass(frozen=True)
class Filled:
    model: Neighbourhood
    reason: Reason = Reason.COMPLETED

    @cached_property
    def held_out_error(self) -> float | None:
        return self.error_for(len(self.model.ratings.users))

    def error_for(self, most_users: int) -> float | None:
        """The held-out error for an even sample of the users."""
        ratings = self.model.ratings
        users, values = ratings.held_out.user, ratings.held_out.value
        items = ratings.held_out.item.astype(np.int64)
        order = np.argsort(users, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(users[order])) + 1) if len(order) else []
        if not (groups := groups[:: -(-len(groups) // max(most_users, 1)) or 1]):
            return None
        scores = [self.model.scores(int(users[some[0]]), items[some]) for some in groups]
        return rmse(np.clip(np.concatenate(scores), *ratings.span), values[np.concatenate(groups)])

    def summary(self) -> str:
        return self._verdict

    @cached_property
    def _verdict(self) -> str:
        ratings = self.model.ratings
        most = min(MOST_TESTED, MOST_WORK // (len(ratings.held) + 10 * len(ratings.users)))
        sampled = len(ratings.users) > most
        if (error := self.error_for(most) if sampled else self.held_out_error) is None:
            return "The blanks are filled in. Hold some ratings out to test the predictions."
        sample = " for a sample of users:" if sampled else ""
        return f"Test error{sample} {against_baseline(error, ratings)}."


def by_neighbours(
    ratings: Ratings, user: object = None, k: int = 5, overlap: int = 3, shown: int = 20
) -> RecordedRun[Filled]:
    """Step through the first `shown` blanks of one user: by default the first.

    The result's `model` predicts for every user.
    """
    ratings = as_ratings(ratings)
    model = Neighbourhood(
        ratings, whole_number(k, "k", 1, 1000), whole_number(overlap, "overlap", 2, 10**6)
    )
    place = 0 if user is None else ratings.place_of_user(user)
    return record(fill_blanks, model, place, whole_number(shown, "shown"))


def fill_blanks(
    model: Neighbourhood,
    user: int,
    shown: int,
) -> Steps[Filled]:
    """Ask the most similar users who have rated each item."""
    similarity = model.similarities(user)
    yield Compare(model, user, similarity)
    for item in model.ratings.blanks_of(user)[:shown]:
        voters = model.voters(item, similarity)
        near = model.nearest(voters)  # up to k, all above 0
        yield Choose(model, user, similarity, item, near)
        score = model.score(user, item)  # their weighted average
        yield Average(model, user, similarity, item, near, score)
    yield FillIn(model, user, similarity)
    return Filled(model)


def _first_few(parts: list[str], most: int) -> list[str]:
    return parts if len(parts) <= most else [*parts[:most], "…"]
