"""Changes made part of the way through a run. They are settings, so links and undo repeat them."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from core import InputError
from core.notation import count, num
from playground.lessons.kit.settings import differences
from playground.lessons.network.settings import MOST_CHANGES, Settings
from playground.player.scene import Changes

AFRESH: Changes = {"earlier_rates": (), "edits": ()}


def rows_of(numbers: Sequence[float], width: int) -> list[tuple[float, ...]]:
    return list(zip(*(numbers[i::width] for i in range(width)), strict=False))


def schedule(settings: Settings) -> dict[str, Any]:
    """The `rate`, `rates` and `edits` to train with."""
    earlier = sorted(rows_of(settings.earlier_rates, 2))
    first, *later = [*(rate for _, rate in earlier), settings.rate]
    return {
        "rate": first,
        "rates": {int(epoch): rate for (epoch, _), rate in zip(earlier, later, strict=True)},
        "edits": {(int(at), int(place)): w for at, place, w in rows_of(settings.edits, 3)},
    }


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """A new rate applies from the epoch on screen. Any other change to the run starts it afresh."""
    changed = {key for key, about in differences(before, after).items() if not about.view}
    if changed != {"rate"}:
        return AFRESH if changed else {}
    earlier = sorted(rows_of(before.earlier_rates, 2))
    in_use = next((rate for until, rate in earlier if until >= step), before.rate)
    rates = [row for row in earlier if row[0] < step]
    if step and in_use != after.rate:
        rates.append((step, in_use))
    if len(rates) > MOST_CHANGES:
        return AFRESH
    edits = [row for row in rows_of(before.edits, 3) if row[0] <= step]
    return {"earlier_rates": tuple(chain(*rates)), "edits": tuple(chain(*edits))}


def with_weight(settings: Settings, step: int, place: int, value: float) -> Changes:
    """Set a weight at this epoch. Later edits belonged to another future, so they go."""
    edits = [e for e in rows_of(settings.edits, 3) if e[0] <= step and e[:2] != (step, place)]
    if len(edits) >= MOST_CHANGES:
        raise InputError(f"A run holds {MOST_CHANGES} edits. Press Reset to start afresh.")
    return {"edits": (*chain(*edits), step, place, value)}


def describe(settings: Settings) -> str:
    """What has been changed on the way, if anything."""
    told = []
    if earlier := rows_of(settings.earlier_rates, 2):
        until, rate = max(earlier)
        told.append(f"α was {num(rate)} until epoch {num(until)}.")
    if edits := rows_of(settings.edits, 3):
        told.append(f"{count(len(edits), 'weight')} set by hand.")
    return " ".join([*told, "Reset starts afresh."]) if told else ""
