"""From a table and the typed ratings to a run, and to the Python that repeats it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core import InputError
from core.notation import count, num
from core.recommender import Ratings, by_neighbours, factorise, from_rows, from_sheet
from core.recommender.predictor import YOU
from core.recommender.reading import first_of
from core.recorder import RecordedRun
from core.tables.table import unique_names
from playground.lessons.kit.data import UPLOAD
from playground.lessons.kit.lesson import Inputs
from playground.lessons.kit.origin import Origin
from playground.lessons.recommender.layout import (
    CELLS,
    HEADINGS,
    ROW_NUMBERS,
    off_the_scale,
    top_of_scale,
)
from playground.lessons.recommender.settings import ITEM, RATING, USER, Settings


@dataclass(frozen=True)
class Work:
    ratings: Ratings
    """The table's users, then the newcomer."""
    user: int
    """Whom the recommendations are for."""
    scale: tuple[float, float]
    """The lowest and highest rating that may be typed."""
    run: RecordedRun[Any]
    caption: str
    script: str


def start(inputs: Inputs[Settings]) -> Work:
    settings, origin = inputs.settings, inputs.origin
    read, columns = _reader(settings, origin)
    table: Ratings = read(origin.frame, **columns)
    you = unique_names([*table.users, YOU])[-1]
    users, items = {*table.users, you}, set(table.items)
    edits = [edit for edit in settings.edits if edit[0] in users and edit[1] in items]
    # Holding out comes first, so that typing one rating does not reshuffle the others.
    ratings = table.hold_out(settings.test_share, settings.seed).changed(edits, [you])

    first_to_rate = table.users[table.entries.user.min()]
    by_default = you if ratings.user_counts[-1] or settings.data != UPLOAD else first_to_rate
    user = settings.user if settings.user in users else by_default
    method, options = _method(settings, ratings, user)
    size = (
        f"{origin.title}: {count(len(table.held), 'rating')} of {count(len(items), 'item')} by "
        f"{count(len(table.users), 'user')}, {ratings.held.sum():,} held out."
    )
    notes = [size, *table.notes]
    if odd := columns.get("without"):
        notes.append(f"On another scale, so left out: {first_of(odd)}.")
    if settings.data == UPLOAD and origin.notes:
        notes.append("The Data tab has notes on how the file was read.")
    if options.get("standardise"):
        notes.append(f"Standardised, with s = {num(ratings.spread, 3)}.")
    if settings.user not in ("", user):
        notes.append(f"Nobody is called “{settings.user[:20]}”.")
    script = (
        f"from core.recommender import {method.__name__}, {read.__name__}\n{origin.script}\n"
        f"ratings = {_call(read, 'frame', columns)}\n"
        f"ratings = ratings.hold_out({settings.test_share}, seed={settings.seed})\n"
        f"ratings = ratings.changed({edits!r}, new_users={[you]!r})\n"
        f"run = {_call(method, 'ratings', options)}\n"
        f"print(*run.result.model.recommend({user!r}), sep='\\n')"
    )
    place, run = ratings.place_of_user(user), method(ratings, **options)
    return Work(ratings, place, _scale_of(table), run, " ".join(notes), script)


def _reader(settings: Settings, origin: Origin) -> tuple[Callable[..., Ratings], dict[str, Any]]:
    own = settings if settings.data == UPLOAD else Settings()
    user, item = USER.chosen(own.user_column, origin), ITEM.chosen(own.item_column, origin)
    if item == HEADINGS:
        odd = off_the_scale(origin, user) if own.same_scale else []
        columns = {"user": None if user == ROW_NUMBERS else user}
        return from_sheet, {**columns, "without": odd} if odd else columns
    rating = RATING.chosen(own.rating_column, origin)
    if user == ROW_NUMBERS or rating == CELLS:
        raise InputError(
            "A table with a rating on each row needs three columns. Choose one each for Users, "
            "Items and Ratings."
        )
    return from_rows, {"user": user, "item": item, "rating": rating, "repeats": own.repeats}


def _method(
    settings: Settings, ratings: Ratings, user: str
) -> tuple[Callable[..., RecordedRun[Any]], dict[str, Any]]:
    if settings.method == "neighbours":
        return by_neighbours, {"user": user, "k": settings.k, "overlap": settings.overlap}
    keys = ("factors", "penalty", "rate", "epochs", "seed", "item_bias")
    options = {key: getattr(settings, key) for key in keys} | {"user": user}
    unlike_stars = ratings.spread > 1e-9 and not 0.5 <= ratings.spread <= 1.6
    if settings.standardise == "on" or (settings.standardise == "auto" and unlike_stars):
        options["standardise"] = True
    return factorise, options


def _scale_of(table: Ratings) -> tuple[float, float]:
    low, high = table.span
    return min(low, 1 if high > 1 else 0), top_of_scale(high)


def _call(function: Callable[..., Any], first: str, options: dict[str, Any]) -> str:
    return f"{function.__name__}({first}{''.join(f', {k}={v!r}' for k, v in options.items())})"
