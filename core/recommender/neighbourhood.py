"""Predicting a user's ratings from those of the users who are most like them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.notation import num
from core.recommender.predictor import Predictor, in_sentence, possessive
from core.recommender.ratings import Places, Ratings


class Lists(NamedTuple):
    """Each owner's ratings, from `first[owner]` up to the next owner's first."""

    first: Ints
    other: Places
    offset: Floats  # the rating less its user's mean


class Voters(NamedTuple):
    """Users who have rated an item, the most similar first."""

    users: Places
    similarities: Floats
    offsets: Floats


@dataclass(frozen=True, eq=False)
class Neighbourhood(Predictor):
    """Similarity is Pearson's correlation over the items that both users have rated.

    It is 0 unless they share `overlap` items. Only users with a similarity above 0 have a say.
    """

    ratings: Ratings
    k: int
    overlap: int

    @cached_property
    def _by_user(self) -> Lists:
        user, item, _ = self.ratings.training
        return self._lists(user, item, self.ratings.user_counts)

    @cached_property
    def _by_item(self) -> Lists:
        user, item, _ = self.ratings.training
        return self._lists(item, user, self.ratings.item_counts)

    def _lists(self, owners: Places, others: Places, counts: Ints) -> Lists:
        user, _, value = self.ratings.training
        order, offsets = np.argsort(owners, kind="stable"), value - self.ratings.user_means[user]
        return Lists(np.append(0, counts.cumsum()), others[order], offsets[order])

    def similarities(self, user: int) -> Floats:
        """How like `user` everyone is, by place. Their own entry is 0."""
        user, users = range(len(self.ratings.users))[user], len(self.ratings.users)
        sums, similarity = np.zeros((users, 6)), np.zeros(users)
        _correlate(user, self._by_user, self._by_item, self.overlap, sums, similarity)
        return similarity.round(12)  # so that rounding errors do not decide ties

    def voters(self, item: int, similarity: Floats) -> Voters:
        first, users, offsets = self._by_item
        theirs = slice(first[item], first[item + 1])
        order = np.argsort(-similarity[users[theirs]], kind="stable")
        ranked = users[theirs][order]
        return Voters(ranked, similarity[ranked], offsets[theirs][order])

    def nearest(self, voters: Voters) -> Voters:
        chosen = min(self.k, int(np.count_nonzero(voters.similarities > 0)))
        return Voters._make(column[:chosen] for column in voters)

    def scores(self, user: int, items: Ints) -> Floats:
        if not self.ratings.user_counts[user]:
            return self.ratings.item_means[items]
        places, shifts = np.arange(len(self.ratings.items))[items], np.zeros(len(items))
        _vote(places, self.similarities(user), self._by_item, np.empty((self.k, 2)), shifts)
        return np.asarray(self.ratings.user_means[user] + shifts)

    def why(self, user: int, item: int) -> str:
        ratings, name = self.ratings, in_sentence(self.ratings.users[user])
        if not ratings.user_counts[user]:
            return self._by_mean_alone(user, item)
        near = self.nearest(self.voters(item, self.similarities(user)))
        if not len(near.users):
            whose = possessive(ratings.users[user])
            return f"Nobody like {name} has rated it, so this is {whose} mean rating."
        best = np.argmax(near.similarities * near.offsets)
        rating = near.offsets[best] + ratings.user_means[near.users[best]]
        return (
            f"{ratings.users[near.users[best]]}, whose similarity to {name} is "
            f"{num(near.similarities[best], 2)}, gave it {num(round(rating, 9))}."
        )


@njit(cache=True, nogil=True)
def _correlate(
    user: int, by_user: Lists, by_item: Lists, overlap: int, sums: Floats, similarity: Floats
) -> None:
    for mine in range(by_user.first[user], by_user.first[user + 1]):
        item, a = by_user.other[mine], by_user.offset[mine]
        for theirs in range(np.uint64(by_item.first[item]), np.uint64(by_item.first[item + 1])):
            other, b = by_item.other[theirs], by_item.offset[theirs]
            sums[other, 0] += 1
            sums[other, 1] += a
            sums[other, 2] += b
            sums[other, 3] += a * a
            sums[other, 4] += b * b
            sums[other, 5] += a * b
    for other in range(len(sums)):
        n, a, b = sums[other, 0], sums[other, 1], sums[other, 2]
        aa, bb, ab = n * sums[other, 3], n * sums[other, 4], n * sums[other, 5]
        both_vary = aa - a * a > 1e-9 * aa and bb - b * b > 1e-9 * bb
        if other != user and n >= overlap and both_vary:
            similarity[other] = (ab - a * b) / np.sqrt((aa - a * a) * (bb - b * b))


@njit(cache=True, nogil=True)
def _vote(items: Ints, similarity: Floats, by_item: Lists, best: Floats, shifts: Floats) -> None:
    """For each item, the weighted mean offset of its nearest voters. `best` is working space."""
    for n in range(len(items)):
        found, bar = 0, 0.0
        for entry in range(by_item.first[items[n]], by_item.first[items[n] + 1]):
            weight = similarity[by_item.other[entry]]
            if weight > bar:
                found = min(found + 1, len(best))
                place = found - 1
                while place and best[place - 1, 0] < weight:
                    best[place, 0], best[place, 1] = best[place - 1, 0], best[place - 1, 1]
                    place -= 1
                best[place, 0], best[place, 1] = weight, by_item.offset[entry]
                bar = best[found - 1, 0] if found == len(best) else 0.0
        total = weights = 0.0
        for place in range(found):
            total += best[place, 0] * best[place, 1]
            weights += best[place, 0]
        shifts[n] = total / weights if found else 0.0
