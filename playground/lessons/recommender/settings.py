"""The recommender page's settings."""

import json
from dataclasses import dataclass

from core import InputError, datasets
from core.recommender.predictor import YOU
from core.recommender.ratings import LARGEST_RATING, Change
from playground.lessons.kit.data import UPLOAD, DataSettings
from playground.lessons.kit.kinds import Choice, Kind, Number, Text, Toggle, ladder, whole
from playground.lessons.kit.origin import TableColumn
from playground.lessons.kit.settings import setting
from playground.lessons.recommender import layout

SETS = {name: datasets.DATASETS[name].title for name in datasets.ratings.SETS}
METHODS = {"factors": "Matrix factorisation", "neighbours": "Nearest neighbours"}
VIEWS = {"ratings": "Ratings", "tastes": "Tastes", "picks": "Top picks"}
SCALINGS = {"auto": "If they are not like 1 to 5 stars", "on": "Always", "off": "Never"}
REPEATS = {"last": "Use the last", "mean": "Use their mean", "refuse": "Stop and say so"}
USER = TableColumn(among=layout.user_columns)
ITEM = TableColumn(among=layout.item_columns)
RATING = TableColumn(among=layout.rating_columns)
MOST_EDITS = 1000
FIRST_EDITS: tuple[Change, ...] = (
    (YOU, "Space battle", 5),
    (YOU, "War story", 2),
    (YOU, "Sad love story", 1),
    (YOU, "Animal cartoon", 4),
    (YOU, "Nature film", 2),
)


class Edits(Kind[tuple[Change, ...]]):
    """Ratings that have been typed in or rubbed out."""

    bulky = True

    def parse(self, text: str) -> tuple[Change, ...]:
        number = Number(-LARGEST_RATING, LARGEST_RATING)
        try:
            edits = tuple(
                (str(user), str(item), None if value is None else number.parse(str(value)))
                for user, item, value in json.loads(text or "[]")
            )
        except (ValueError, TypeError, RecursionError):
            raise InputError("The typed ratings are damaged. Copy the whole link again.") from None
        if len(edits) > MOST_EDITS:
            raise InputError(f"Type at most {MOST_EDITS:,} ratings, or upload them as a table.")
        return edits

    def format(self, value: tuple[Change, ...]) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _factorises(settings: "Settings") -> bool:
    return settings.method == "factors"


def _asks_neighbours(settings: "Settings") -> bool:
    return settings.method == "neighbours"


def _uploaded(settings: "Settings") -> bool:
    return settings.data == UPLOAD


def _in_rows(settings: "Settings") -> bool:
    return _uploaded(settings) and settings.item_column != layout.HEADINGS


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = setting("films", "Data", Choice(SETS | {UPLOAD: "Your table"}), place="data")
    user_column: str = setting("", "Users", USER, place="data", when=_uploaded)
    item_column: str = setting("", "Items", ITEM, place="data", when=_uploaded)
    rating_column: str = setting("", "Ratings", RATING, place="data", when=_in_rows)
    method: str = setting("factors", "Method", Choice(METHODS))
    factors: int = setting(
        2,
        "Factors",
        whole(1, 20),
        "How many tastes each user has, and how many features each item.",
        when=_factorises,
    )
    penalty: float = setting(
        1.0,
        "Ridge (L2) penalty, λ",
        ladder(0.0, 0.1, 0.3, 1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 30.0, 100.0),
        "Regularisation: it pulls tastes towards 0, so a few ratings cannot give extreme ones.",
        when=_factorises,
    )
    k: int = setting(3, "Neighbours, k", whole(1, 50), when=_asks_neighbours)
    overlap: int = setting(
        3,
        "Fewest items in common",
        whole(2, 20),
        "Two users who share fewer rated items than this have a similarity of 0.",
        when=_asks_neighbours,
    )
    rate: float = setting(
        0.5,
        "Learning rate, α",
        ladder(0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0),
        "How far each epoch moves the tastes.",
        place="more",
        when=_factorises,
    )
    epochs: int = setting(
        60,
        "Epochs",
        ladder(10, 30, 60, 100, 200, 500, 1000),
        "An epoch is one pass through the ratings.",
        place="more",
        when=_factorises,
    )
    test_share: float = setting(
        0.15,
        "Test share",
        Number(0, 0.5, 0.05),
        "These ratings are held out: never learned from, and used to test the predictions.",
        place="more",
    )
    standardise: str = setting(
        "auto",
        "Standardise ratings",
        Choice(SCALINGS),
        "Measures ratings in units of their spread, s, so that α and λ suit any scale.",
        place="more",
        when=_factorises,
    )
    item_bias: bool = setting(
        False,
        "Learn a bias for each item",
        Toggle(),
        "Adds c to the item's mean, to allow for who happened to rate it.",
        place="more",
        when=_factorises,
    )
    repeats: str = setting(
        "last", "If an item is rated twice", Choice(REPEATS), place="more", when=_in_rows
    )
    same_scale: bool = setting(
        True,
        "Leave out columns on another scale",
        Toggle(),
        "In a survey, a column of ages or totals is not an item.",
        place="more",
        when=_uploaded,
    )
    user: str = setting(
        "", "Recommend for", Text(1000), "A user's name. Pick user sets this too.", place="more"
    )
    edits: tuple[Change, ...] = setting(FIRST_EDITS, "Typed ratings", Edits(), place="hidden")
    view: str = setting("ratings", "View", Choice(VIEWS), place="hidden", view=True)
    user_page: int = setting(0, "Page of users", whole(0, 10**6), place="hidden", view=True)
    item_page: int = setting(0, "Page of items", whole(0, 10**6), place="hidden", view=True)
