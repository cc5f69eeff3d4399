"""Numbers on a diagram that can be pressed to type a value, or dragged up and down."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from core import InputError
from core.notation import num
from playground.charts.theme import ACCENT, BLUE, ORANGE, WASH, tint
from playground.lessons.kit.kinds import Number
from playground.player.gestures import Edit, NeedsText
from playground.player.layers import Lines, Texts

PIXELS_A_NOTCH = 5
NOTCH = 0.1


def dials(x: ArrayLike, y: ArrayLike, labels: Sequence[str], handle: str) -> Texts:
    return Texts(x, y, labels, ACCENT, size=15, bold=True, background=WASH, handle=handle)


def links(x: ArrayLike, y: ArrayLike, weights: ArrayLike, inset: float = 0) -> Lines:
    """A line for each weight: thicker when it is larger, and dashed when it is negative."""
    values = np.asarray(weights, dtype=float)
    return Lines(
        x,
        y,
        (tint(ORANGE, 0.85), tint(BLUE, 0.8)),
        group=values >= 0,
        width=np.round(0.6 + 5 * np.tanh(np.abs(values) / 3), 1),
        dash=((6, 4), ()),
        inset=inset,
    )


def turned(value: float, edit: Edit, label: str, kind: Number) -> float:
    """What a dial that showed `value` shows after the gesture."""
    if len(edit.points) > 1:
        rise = (edit.points[-1][1] - edit.points[0][1]) / edit.pixel[1]
        moved = round(value + round(rise / PIXELS_A_NOTCH) * NOTCH, 6)
        return min(max(moved, kind.low), kind.high)
    if edit.text is None:
        raise NeedsText(label, num(value, 6))
    try:
        return kind.parse(edit.text.replace(",", "."))
    except InputError as cure:
        raise InputError(f"{label} cannot be “{edit.text[:20]}”. {cure}") from None
