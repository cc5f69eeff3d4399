"""Ratings from a table: one on each row, or a wide sheet with a column for each item."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_hashable

from core.arrays import Floats, Ints, one_of
from core.columns import is_numeric
from core.errors import InputError
from core.notation import count
from core.recommender.ratings import Entries, Ratings
from core.tables.table import unique_names

MOST_RATINGS = 1_000_000
REPEATS = {"refuse": "", "last": "the last is used", "mean": "their mean is used"}


def from_rows(
    frame: pd.DataFrame,
    user: str = "user",
    item: str = "item",
    rating: str = "rating",
    repeats: str = "refuse",
) -> Ratings:
    """`repeats` says what to do if a user rates an item twice: "refuse", "last" or "mean".

    >>> rows = pd.DataFrame({"user": [*"aab"], "item": [*"xxy"], "rating": [2, 5, 0]})
    >>> from_rows(rows, repeats="mean").entries.value.tolist()
    [3.5, 0.0]
    """
    remedy = one_of(repeats, "repeats", REPEATS)
    _check(frame, user, item, rating)
    if len({user, item, rating}) < 3:
        raise InputError(
            "The same column has been chosen twice. Choose different columns for the users, the "
            "items and the ratings."
        )
    values = _numbers(frame[rating])
    (who, users), (what, items) = _places(frame[user]), _places(frame[item])
    usable, notes = (who >= 0) & (what >= 0) & ~np.isnan(values), []
    if left_out := int(np.count_nonzero(~usable)):
        notes.append(f"{count(left_out, 'row')} with no user, item or rating left out.")
    who, what, values = who[usable], what[usable], values[usable]
    cells = pd.Series(values, index=who * len(items) + what)
    if len(repeated := cells.index[cells.index.duplicated()].unique()):
        if not remedy:
            first = divmod(repeated[0], len(items))
            raise InputError(
                f"“{users[first[0]]}” rated “{items[first[1]]}” more than once. Remove the "
                "repeats, or choose to use the last rating or the mean."
            )
        notes.append(f"{count(len(repeated), 'cell')} rated more than once: {remedy}.")
        cells = cells.groupby(level=0).agg(repeats)
        (who, what), values = np.divmod(cells.index.to_numpy(), len(items)), _numbers(cells)
    return _ratings(users, items, who, what, values, notes)


def from_sheet(
    frame: pd.DataFrame, user: str | None = None, without: Sequence[str] = ()
) -> Ratings:
    """A row for each user, named in the column `user`.

    Every other column of numbers is an item, unless it is listed in `without`. A row with no name
    and no ratings, such as a row of units, is not a user.
    """
    if isinstance(without, str) or not isinstance(without, Iterable):
        raise InputError("The columns to leave out are not a list. Give a list of their names.")
    not_items = [*without] if user is None else [*without, user]
    _check(frame, *not_items)
    others = frame.drop(columns=not_items)
    words = [name for name, column in others.items() if _is_words(column)]
    sheet = others.drop(columns=words)
    if words and not sheet.count().sum():
        _numbers(others[words[-1]])
    names = [None] * len(frame) if user is None else frame[user].tolist()
    users = [f"User {row + 1}" if pd.isna(n) else _name(n) for row, n in enumerate(names)]
    notes = [f"Text left out: {first_of(words)}."] if words else []
    columns = [_numbers(column) for _, column in sheet.items()]
    values = np.column_stack(columns) if columns else np.empty((len(frame), 0))
    empty = np.asarray(np.isnan(values).all(axis=1))
    if user is not None and (nobody := empty & pd.isna(frame[user]).to_numpy()).any():
        notes.append(f"{count(int(nobody.sum()), 'row')} with no name or rating left out.")
        users, values, empty = [*compress(users, ~nobody)], values[~nobody], empty[~nobody]
    if empty.any():
        notes.append(f"No ratings from {first_of([*compress(users, empty)])}.")
    who, what = np.nonzero(~np.isnan(values))
    items = [*map(_name, sheet.columns)]
    return _ratings(unique_names(users), unique_names(items), who, what, values[who, what], notes)


def from_matrix(values: ArrayLike) -> Ratings:
    """A row for each user and a column for each item, with None or NaN for a blank."""
    try:
        matrix = np.array(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        matrix = np.empty(0)
    if matrix.ndim != 2:
        raise InputError("That is not a table of numbers. Give rows of the same length.")
    return from_sheet(pd.DataFrame(matrix).rename(columns=lambda i: f"Item {i + 1}"))


def first_of(names: Sequence[object]) -> str:
    """The first name, and how many more there are."""
    more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
    return f"“{str(names[0])[:30]}”{more}"


def _check(frame: pd.DataFrame, *names: str) -> None:
    if not isinstance(frame, pd.DataFrame) or not frame.columns.is_unique:
        raise InputError("That is not a usable table. Give a DataFrame with distinct column names.")
    for name in names:
        if not is_hashable(name) or name not in frame:
            raise InputError(f"The table has no column called “{name}”. Choose one that it has.")


def _is_words(column: "pd.Series[Any]") -> bool:
    """A column that is mostly numbers is an item with a mistake in it."""
    if is_numeric(column):
        return False
    numbers = pd.to_numeric(column.astype("str"), errors="coerce")
    return bool(numbers.count() < column.count() / 2)


def _numbers(column: "pd.Series[Any]") -> Floats:
    numbers = column if is_numeric(column) else pd.to_numeric(column.astype("str"), errors="coerce")
    if len(text := np.flatnonzero(numbers.isna() & column.notna())):
        raise InputError(
            f"Row {text[0] + 1:,} of “{column.name}” is “{str(column.iloc[text[0]])[:40]}”, which "
            "is not a number. Write every rating as a number, such as 1 to 5, or leave it blank."
        )
    return numbers.to_numpy(float, na_value=np.nan)


def _places(column: "pd.Series[Any]") -> tuple[Ints, list[str]]:
    """Numbers and categories have an order of their own. Names keep the table's."""
    codes, values = pd.factorize(column, sort=is_numeric(column) or column.dtype == "category")
    return codes.astype(np.int64), unique_names(map(_name, values.tolist()))


def _name(value: object) -> str:
    """A column of numbers with a gap in it is read as floats, but user 7 is not called 7.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _ratings(
    users: list[str], items: list[str], who: Ints, what: Ints, values: Floats, notes: list[str]
) -> Ratings:
    if not len(values):
        raise InputError("The table holds no ratings. Fill some in, or choose other columns.")
    if len(values) > MOST_RATINGS:
        raise InputError(f"There are {len(values):,} ratings. Use at most {MOST_RATINGS:,}.")
    entries = Entries(who.astype(np.uint32), what.astype(np.uint32), values.astype(float))
    return Ratings(tuple(users), tuple(items), entries, np.zeros(len(values), bool), tuple(notes))
