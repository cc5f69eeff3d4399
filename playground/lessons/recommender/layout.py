"""Which columns of a table hold the users, the items and the ratings."""

import re
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pandas as pd

from core.columns import is_numeric
from playground.lessons.kit.origin import Origin

ROW_NUMBERS = "(each row is a user)"
HEADINGS = "(each column is an item)"
CELLS = "(all the numbers)"

_USER = re.compile(r"(?i)user|person|student|pupil|customer|viewer|member|name|^id$")
_ITEM = re.compile(r"(?i)item|movie|film|product|title|book|isbn|song|game")
_RATING = re.compile(r"(?i)rating|score|star")


class Layout(NamedTuple):
    user: str
    item: str
    rating: str


_GUESSES: WeakKeyDictionary[Origin, Layout] = WeakKeyDictionary()


def _guess(origin: Origin) -> Layout:
    if origin not in _GUESSES:
        _GUESSES[origin] = _likeliest(origin.frame.head(20_000))
    return _GUESSES[origin]


def _likeliest(head: pd.DataFrame) -> Layout:
    """A rating on each row if the columns are named so or look so, and otherwise a wide sheet."""
    names = list(head.columns)
    items = [n for n in names if _ITEM.search(n) and not _RATING.search(n)]
    ratings = [n for n in names if _RATING.search(n) and not _USER.search(n)]
    users = [n for n in names if _USER.search(n) and n not in items]
    if users and items and len(ratings) == 1:
        return Layout(users[0], items[0], ratings[0])
    if 3 <= len(names) <= 4 and _lists_pairs(head[names[:2]]):
        return Layout(*names[:3])
    named = [n for n in users if not is_numeric(head[n]) or head[n].is_unique]
    texts = [n for n in names if not is_numeric(head[n])]
    return Layout([*named, *texts, ROW_NUMBERS][0], HEADINGS, CELLS)


def _lists_pairs(pairs: pd.DataFrame) -> bool:
    """Users and items each come up again and again, but seldom together."""
    recur = (pairs.nunique() <= 0.9 * len(pairs)).all() and pairs.notna().all(axis=None)
    like_ratings = all(is_numeric(c) and c.max() <= 10 for _, c in pairs.items())
    return bool(recur and not like_ratings and pairs.duplicated().mean() < 0.3)


def top_of_scale(highest: float) -> float:
    """The end of the usual scale that holds a rating, though nobody may have used that end."""
    return next((top for top in (1, 5, 10, 100) if top >= highest), highest)


def off_the_scale(origin: Origin, user: str) -> list[str]:
    """A survey's columns that are mostly above the others' scale, such as ages or totals."""
    numbers = origin.frame[[name for name in origin.numeric if name != user]]
    top = top_of_scale(numbers.max().median())
    if len(numbers.columns) < 3 or top > 100:
        return []
    return list(numbers.columns[numbers.median() > max(top, 5)])


def user_columns(origin: Origin) -> list[str]:
    return list(dict.fromkeys([_guess(origin).user, *origin.frame.columns, ROW_NUMBERS]))


def item_columns(origin: Origin) -> list[str]:
    return list(dict.fromkeys([_guess(origin).item, HEADINGS, *origin.frame.columns]))


def rating_columns(origin: Origin) -> list[str]:
    return list(dict.fromkeys([_guess(origin).rating, *origin.numeric]))
