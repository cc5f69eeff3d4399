"""What both methods share: the matrix and its editing, the top picks and the downloads."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
import pandas as pd

from core import InputError
from core.arrays import Floats, Ints
from core.notation import num
from core.recommender import Predictor
from core.recommender.predictor import in_sentence
from core.run import Reason
from playground.lessons.kit.kinds import Number
from playground.lessons.recommender import matrix, taste_map
from playground.lessons.recommender.settings import VIEWS, Settings
from playground.lessons.recommender.work import Work
from playground.player.gestures import Action, Edit, NeedsText, Pointer, Tool
from playground.player.scene import END, Changes, Download, Scene, Table, Tip

PICKS = "picks"
TURNS = {
    "users_back": ("‹ Users", "←", 0, -1),
    "users_on": ("Users ›", "→", 0, 1),
    "items_back": ("‹ Items", "↑", 1, -1),
    "items_on": ("Items ›", "↓", 1, 1),
}
"""The buttons that turn the matrix's pages: a label, a short one, an axis and a direction."""
MOST_ROWS, MOST_USERS, MOST_WORK = 100_000, 2000, 150_000_000
"""Limits on a download. The work is counted in ratings and items looked at."""


def _page_buttons(pages: tuple[int, int]) -> list[Action]:
    """With two pages, one button goes to and fro. The toolbar has room for two long labels."""
    keys = [key for key, (*_, axis, by) in TURNS.items() if pages[axis] > (1 if by > 0 else 2)]
    return [Action(key, TURNS[key][1] if len(keys) > 2 else TURNS[key][0]) for key in keys]


class RatingsScene(Scene):
    opening = END
    views: Sequence[str] = tuple(VIEWS)
    tools = (
        Tool("rate", "Rate", (matrix.KEY,), "point"),
        Tool("choose", "Pick user", (matrix.KEY, taste_map.KEY), "point"),
    )

    def __init__(self, work: Work, settings: Settings) -> None:
        self.work, self.settings, self.ratings = work, settings, work.ratings
        self.runs, self.caption = [work.run], work.caption
        self.matrix = matrix.Matrix(work, settings, self.order())
        self.view = settings.view if settings.view in self.views else "ratings"
        self.actions = [Action(k, VIEWS[k], pressed=k == self.view) for k in self.views]
        if self.view != "tastes":
            self.actions += _page_buttons(self.matrix.pages)

    @abstractmethod
    def model(self, t: int) -> Predictor:
        """What makes the predictions at step `t`."""

    @abstractmethod
    def predicted(self, t: int) -> Floats:
        """The predictions on the matrix's page, with NaN for any that have not been made."""

    def order(self) -> Ints:
        """The users in the order of the matrix's columns. The newcomer leads."""
        return np.roll(np.arange(len(self.ratings.users)), 1)

    def picks(self, t: int) -> Table:
        name = self.ratings.users[self.work.user]
        found = self.model(t).recommend(name)
        rows = [(item[:40], num(round(rating, 1)), why) for item, rating, why in found]
        title = f"Top picks for {in_sentence(name)[:20]}"
        rows = rows or [("", "", "Every item has been rated. Rub one out to see it predicted.")]
        return Table(PICKS, title, ("Item", "Predicted", "Why"), rows)

    def outcome(self) -> Sequence[tuple[str, str]]:
        name, result = self.ratings.users[self.work.user], self.work.run.result
        best = [] if result.reason is Reason.DIVERGED else result.model.recommend(name, 1)
        picks = [f"Top pick for {in_sentence(name)}: {item}." for item, _, _ in best]
        return [("", " ".join([result.summary(), *picks]))]

    def hover(self, pointer: Pointer) -> Tip | None:
        column, row = cell = self.matrix.cell_at(pointer.x, pointer.y)
        user, item = self.matrix.users[column], self.matrix.items[row]
        given, predicted = self.matrix.given[cell], self.predicted(pointer.step)[cell]
        lines = [f"{self.ratings.users[user]}, {self.ratings.items[item]}"]
        held = ", held out to test the prediction" if self.matrix.held[cell] else ""
        lines.append("Not rated" if np.isnan(given) else f"Rated {num(given)}{held}")
        return Tip(lines if np.isnan(predicted) else [*lines, f"Predicted {num(predicted, 3)}"])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in VIEWS:
            return {"view": edit.tool}
        if edit.tool in TURNS:
            _, _, axis, by = TURNS[edit.tool]
            page = (self.matrix.page[axis] + by) % self.matrix.pages[axis]
            return {("user_page", "item_page")[axis]: page}
        if not edit.done:
            return {}
        column, row = self.matrix.cell_at(*edit.points[0])
        user = self.ratings.users[self.matrix.users[column]]
        if edit.tool == "choose":
            return {"user": user, "user_page": 0}
        item = self.ratings.items[self.matrix.items[row]]
        rating = self._typed(edit, f"{user}: {item}", self.matrix.given[column, row])
        others = [change for change in self.settings.edits if change[:2] != (user, item)]
        if (
            rating is None
            and not self.matrix.held[column, row]
            and len(self.ratings.training.value) == 1
        ):
            raise InputError("That is the only rating to learn from. Add another first.")
        return {"edits": (*others, (user, item, rating))}

    def _typed(self, edit: Edit, cell: str, old: float) -> float | None:
        low, high = self.work.scale
        if edit.text is None:
            label = f"{cell} ({num(low)} to {num(high)}, or blank)"
            raise NeedsText(label, "" if np.isnan(old) else f"{old:g}")
        try:
            return (
                Number(low, high).parse(edit.text.replace(",", ".")) if edit.text.strip() else None
            )
        except InputError:
            raise InputError(
                f"“{edit.text[:20]}” is not a rating here. Give a number from {num(low)} to "
                f"{num(high)}, or leave it blank."
            ) from None

    def downloads(self) -> Sequence[Download]:
        users, items = len(self.ratings.users), len(self.ratings.items)
        most_users = max(
            1, min(MOST_USERS, MOST_WORK // (len(self.ratings.held) + 40 * items + 10 * users))
        )
        chosen = np.arange(min(users, most_users))
        each = MOST_ROWS // len(chosen)
        label = "Predictions" if items <= each else f"Top {each:,} predictions each"
        label += "" if users <= most_users else f", first {most_users:,} users"

        def table(t: int) -> pd.DataFrame:
            return self.model(t).table(chosen, each)

        return [Download(f"{label} (CSV)", "predictions.csv", table)]

    def script(self, t: int) -> str:
        return self.work.script
