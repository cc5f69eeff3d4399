"""Users and items on one plane, where an item suits the users who lie in its direction."""

import math
from itertools import product

import numpy as np

from core.arrays import Floats, Ints
from core.notation import num
from core.recommender import Tastes
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import GREEN, INK, MUTED, PAPER, PINK, tint
from playground.lessons.recommender.matrix import cut
from playground.lessons.recommender.work import Work
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel, Span, Tip

KEY = "map"
MOST_SHOWN = 300
MOST_LABELLED = 40
"""Among more items than this, names could not be read, and hovering gives them."""
USER_COLOUR = tint(PINK, 0.6)
BEHIND = tint(PAPER, 0.7)


class TasteMap:
    def __init__(self, work: Work, factors: int, labelled: Ints) -> None:
        self._ratings, self._factors = work.ratings, factors
        self._crowded = len(work.ratings.items) > MOST_LABELLED
        self._labelled = labelled[:0] if self._crowded else labelled
        self._users = np.append(_spread(len(work.ratings.users)), work.user)
        self._items = np.append(_spread(len(work.ratings.items)), self._labelled)

    def panel(self) -> Panel:
        name = "Taste" if self._factors < 3 else "Main taste"
        up = f"{name} 2" if self._factors > 1 else "(only one taste)"
        legend = (Key("User", USER_COLOUR), Key("Item", GREEN, "square"))
        figure = axes(
            "Map of tastes", Axis(f"{name} 1", (-2, 2)), Axis(up, (-2, 2)), legend, equal=True
        )
        return Panel(KEY, figure, description="Users and items, placed by their tastes")

    def at(self, model: Tastes, pixels: float) -> tuple[list[Layer], tuple[Span, Span]]:
        """`pixels` is roughly the map's width, from which to judge whether labels would overlap."""
        users, items = self._places(model)
        reach = max(1.5, math.ceil(2.1 * max(np.abs(users).max(), np.abs(items).max())) / 2)
        you, names = users[-1], [cut(self._ratings.items[item], 18) for item in self._labelled]
        named = items[len(items) - len(names) :]
        names.insert(0, cut(self._ratings.users[self._users[-1]], 18))
        spots = _label_spots(np.vstack([you, named]), names, reach, 2 * reach / pixels)
        shown = np.flatnonzero(~np.isnan(spots[:, 0]))[1:]
        size = 5 if self._crowded else 8
        return [
            Points(users[:-1, 0], users[:-1, 1], USER_COLOUR, size=size - 1),
            Points(items[:, 0], items[:, 1], GREEN, shape="square", size=size, outline=PAPER),
            Texts(spots[shown, 0], spots[shown, 1], [names[i] for i in shown], INK, size=12),
            Lines([0, you[0]], [0, you[1]], MUTED, width=1.5, dash=(4, 3)),
            Points(you[:1], you[1:], PINK, shape="star", size=15, outline=INK),
            Texts(
                spots[:1, 0], spots[:1, 1], names[:1], INK, size=13, bold=True, background=BEHIND
            ),
        ], ((-reach, reach), (-reach, reach))

    def user_at(self, model: Tastes, pointer: Pointer) -> int | None:
        found = pointer.nearest(*self._places(model)[0].T)
        return None if found is None else int(self._users[found])

    def hover(self, model: Tastes, pointer: Pointer) -> Tip | None:
        found = pointer.nearest(*np.vstack(self._places(model)).T)
        if found is None:
            return None
        if found < len(self._users):
            user = self._users[found]
            w, b = _listed(model.w[user]), num(model.b[user], 2)
            return Tip([self._ratings.users[user], f"w = {w}", f"b = {b}"])
        item = self._items[found - len(self._users)]
        x, mean = _listed(model.x[item]), num(self._ratings.item_means[item], 3)
        return Tip([self._ratings.items[item], f"x = {x}", f"μ = {mean}"])

    def _places(self, model: Tastes) -> tuple[Floats, Floats]:
        plane = np.eye(self._factors, 2)
        if self._factors > 2:
            # The plane that holds most of the features, turned to lie nearest the first two
            # axes. Otherwise the map would flip and spin from one epoch to the next.
            widest = np.linalg.eigh(model.x.T @ model.x)[1][:, -2:]
            left, _, right = np.linalg.svd(widest.T @ plane)
            plane = widest @ left @ right
        return model.w[self._users] @ plane, model.x[self._items] @ plane


def _label_spots(points: Floats, names: list[str], reach: float, pixel: float) -> Floats:
    """Above or below each point and clear of earlier labels, or NaN where there is no room.

    The first point is the chosen user's star, which no label may cover.
    """
    spots, boxes = np.full(points.shape, np.nan), [(points[0, 0], points[0, 1], 7 * pixel)]
    for i, ((x, y), name) in enumerate(zip(points.tolist(), names, strict=True)):
        half, rise = 2.9 * len(name) * pixel, math.copysign((12 if i else 18) * pixel, y)
        for middle, height in product((x, x + half, x - half), (y + rise, y - rise)):
            across = min(max(middle, half - reach), reach - half)
            clear = all(
                abs(across - u) > half + h or abs(height - v) > 12 * pixel for u, v, h in boxes
            )
            if clear and abs(height) < reach - 6 * pixel:
                spots[i] = across, height
                boxes.append((across, height, half))
                break
    return spots


def _spread(total: int) -> Ints:
    return np.arange(0, total, math.ceil(total / MOST_SHOWN))


def _listed(values: Floats) -> str:
    shown = [num(round(value, 2)) for value in values[:5]]
    return f"({', '.join(shown)}{', …' if len(values) > 5 else ''})"
