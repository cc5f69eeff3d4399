"""Settings are declared once, as the fields of a frozen dataclass, and changed in one way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, TypeVar

from core import InputError
from playground.lessons.kit.kinds import Kind, Number, whole

T = TypeVar("T")
S = TypeVar("S")
Place = Literal["main", "more", "data", "hidden"]

SEED: Number = whole(0, 999_999, step=None)


@dataclass(frozen=True)
class Declared:
    label: str
    kind: Kind[Any]
    help: str
    place: Place
    view: bool
    when: Callable[[Any], bool] | None


def setting(
    default: T,
    label: str,
    kind: Kind[Any],
    help: str = "",
    *,
    place: Place = "main",
    view: bool = False,
    when: Callable[[Any], bool] | None = None,
) -> T:
    """A field of a lesson's settings. Its name is its key in links, so it must never change.

    `place` says where its widget goes: with the main settings, folded away under "More settings",
    in the data panel, or nowhere. A `view` setting changes the picture without restarting the run.
    The widget is shown only `when` the other settings make it matter.
    """
    return field(
        default=default, metadata={Declared: Declared(label, kind, help, place, view, when)}
    )


def redefault(settings_class: Any, key: str, default: T) -> T:
    """An inherited setting with another default."""
    return field(default=default, metadata={Declared: _declared(settings_class)[key]})


@cache
def _declared(settings_class: Any) -> dict[str, Declared]:
    return {f.name: f.metadata[Declared] for f in fields(settings_class)}


def declared(settings: object) -> dict[str, Declared]:
    return _declared(settings.__class__)  # type: ignore[arg-type]


def change(settings: S, changes: Mapping[str, Any]) -> tuple[S, list[str]]:
    """The settings with every usable change made, and a sentence on each one that was not."""
    known, accepted, problems = declared(settings), {}, []
    for key, value in changes.items():
        if key not in known:
            problems.append(f"This page has no setting called “{_short(key)}”, so it was left out.")
            continue
        try:
            accepted[key] = known[key].kind.accept(value)
        except InputError as cure:
            shown = "that value" if known[key].kind.bulky else f"“{_short(value)}”"
            problems.append(f"{known[key].label} cannot be {shown}. {cure}")
    return replace(settings, **accepted), problems  # type: ignore[type-var]


def differences(before: S, after: S) -> dict[str, Declared]:
    """The settings whose values differ."""
    return {k: d for k, d in declared(after).items() if getattr(before, k) != getattr(after, k)}


def _short(value: object) -> str:
    text = str(value)
    return text if len(text) <= 40 else text[:39] + "…"
