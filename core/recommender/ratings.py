"""Ratings, stored as a list of the known ones. A blank is absent, never a zero."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints, real_number, whole_number
from core.errors import InputError

LARGEST_RATING = 1_000_000
Places = NDArray[np.uint32]
Change = tuple[str, str, float | None]
"""A user, an item and a rating, or None for a blank."""


class Entries(NamedTuple):
    """Some of the ratings, as places among the users and the items."""

    user: Places
    item: Places
    value: Floats


@dataclass(frozen=True, eq=False)
class Ratings:
    """Make one with `from_rows`, `from_sheet` or `from_matrix`."""

    users: tuple[str, ...]
    items: tuple[str, ...]
    entries: Entries
    held: Bools
    """Which entries are held out: never learned from, and used to test the predictions."""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        user, item, value = self.entries
        if not len(user) == len(item) == len(value) == len(self.held):
            raise InputError("The lists differ in length. Give a user and an item for each rating.")
        if self.held.all():
            raise InputError("There are no ratings to learn from. Give at least one.")
        if user.max() >= len(self.users) or item.max() >= len(self.items):
            raise InputError("A rating has no user or no item. Give a name for each.")
        if not (np.abs(value) <= LARGEST_RATING).all():
            raise InputError(f"A rating is enormous. Keep each within ±{LARGEST_RATING:,}.")

    def hold_out(self, share: float = 0.2, seed: int = 0) -> Self:
        """The same ratings, with a random share of them held out."""
        share, total = real_number(share, "The test share", 0, 1), len(self.held)
        order = np.random.default_rng(whole_number(seed, "The seed")).permutation(total)
        return replace(self, held=order < min(round(share * total), total - 1))

    def changed(self, changes: Iterable[Change] = (), new_users: Sequence[str] = ()) -> Self:
        """With users added at the end, then ratings set or blanked. None of those is held out."""
        wider = replace(self, users=tuple(dict.fromkeys([*self.users, *map(str, new_users)])))
        cells = {(wider.place_of_user(u), wider.place_of_item(i)): v for u, i, v in changes}
        given = [
            (*cell, real_number(value, "A rating", -LARGEST_RATING, LARGEST_RATING))
            for cell, value in cells.items()
            if value is not None
        ]
        keys = self.entries.user.astype(np.int64) * len(self.items) + self.entries.item
        kept = ~np.isin(keys, [user * len(self.items) + item for user, item in cells])
        entries = Entries._make(
            np.append(old[kept], np.array([row[column] for row in given], old.dtype))
            for column, old in enumerate(map(np.asarray, self.entries))
        )
        held = np.append(self.held[kept], np.zeros(len(given), dtype=bool))
        return replace(wider, entries=entries, held=held)

    def place_of_user(self, name: object) -> int:
        return _place(self._user_places, name, "user")

    def place_of_item(self, name: object) -> int:
        return _place(self._item_places, name, "item")

    @cached_property
    def _user_places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.users)}

    @cached_property
    def _item_places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.items)}

    @cached_property
    def training(self) -> Entries:
        return self._some(~self.held)

    @cached_property
    def held_out(self) -> Entries:
        return self._some(self.held)

    def _some(self, which: Bools) -> Entries:
        places = np.flatnonzero(which)
        return Entries._make(column[places] for column in self.entries)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and highest training ratings. Predictions are kept between them."""
        return float(self.training.value.min()), float(self.training.value.max())

    @cached_property
    def user_counts(self) -> Ints:
        return np.bincount(self.training.user, minlength=len(self.users))

    @cached_property
    def item_counts(self) -> Ints:
        return np.bincount(self.training.item, minlength=len(self.items))

    @cached_property
    def user_means(self) -> Floats:
        return self._means(self.training.user, self.user_counts)

    @cached_property
    def item_means(self) -> Floats:
        """An item that nobody has rated gets the mean of all the ratings."""
        return self._means(self.training.item, self.item_counts)

    def _means(self, owners: Places, counts: Ints) -> Floats:
        totals = np.bincount(owners, self.training.value, len(counts))
        return np.where(counts > 0, totals / np.maximum(counts, 1), self.training.value.mean())

    @cached_property
    def spread(self) -> float:
        """The root mean square distance of a training rating from its item's mean."""
        return rmse(self.item_means[self.training.item], self.training.value)

    @cached_property
    def baseline_error(self) -> float | None:
        """The held-out error from always predicting the item's mean."""
        _, item, value = self.held_out
        return rmse(self.item_means[item], value) if len(value) else None

    def rated_by(self, user: int, held_too: bool = False) -> tuple[Places, Floats]:
        """The items that a user has rated, and the ratings."""
        entries = self.entries if held_too else self.training
        theirs = entries.user == user
        return entries.item[theirs], entries.value[theirs]

    def blanks_of(self, user: int) -> Ints:
        """The items that a user has not rated."""
        return np.delete(np.arange(len(self.items)), self.rated_by(user, held_too=True)[0])

    def block(self, users: Ints, items: Ints) -> tuple[Floats, Bools]:
        """A row for each user: their ratings, with NaN for blanks, and which are held out."""
        rows, columns = np.full(len(self.users), -1), np.full(len(self.items), -1)
        rows[users], columns[items] = np.arange(len(users)), np.arange(len(items))
        row, column = rows[self.entries.user], columns[self.entries.item]
        inside = (row >= 0) & (column >= 0)
        values = np.full((len(users), len(items)), np.nan)
        held, cells = np.zeros(values.shape, dtype=bool), (row[inside], column[inside])
        values[cells], held[cells] = self.entries.value[inside], self.held[inside]
        return values, held


def rmse(predicted: Floats, true: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - true) ** 2)))


def as_ratings(ratings: object) -> Ratings:
    if not isinstance(ratings, Ratings):
        raise InputError("Those are not Ratings. Make them with from_rows or from_sheet.")
    return ratings


def _place(places: dict[str, int], name: object, kind: str) -> int:
    if str(name) not in places:
        raise InputError(f"There is no {kind} called “{name}”. Choose one that is in the table.")
    return places[str(name)]
