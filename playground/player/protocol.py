"""What the player sends, checked and typed. `conversation.js` writes these messages."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from playground.player.gestures import Edit, Pointer


class Malformed(Exception):
    """A message that did not come from one of our pages."""


@contextmanager
def reading() -> Iterator[None]:
    """Around code that takes a message apart, and nothing else, so that no fault is hidden."""
    try:
        yield
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Malformed from error


@dataclass(frozen=True)
class Want:
    """Frames from step `first`, `stride` steps apart."""

    first: int = 0
    stride: int = 0
    count: int = 0


@dataclass(frozen=True)
class Request:
    scene: str = ""
    work: str = ""
    """The ids of the scene and the runs that the player has."""
    step: int = 0
    has_results: bool = False
    want: Want = Want()
    edits: tuple[tuple[str, Edit], ...] = ()
    link: str = ""
    insist: bool = False
    """Open the link even on a sheet that has been worked on."""


@reading()
def read_request(message: Any) -> Request:
    want = message["want"]
    return Request(
        str(message["scene"]),
        str(message["work"]),
        max(0, int(message["step"])),
        bool(message["hasResults"]),
        Want(int(want["first"]), int(want["stride"]), int(want["count"])),
        tuple((str(edit["id"]), _edit(edit)) for edit in message["edits"]),
        str(message["link"]),
        bool(message["insist"]),
    )


@reading()
def read_pointer(message: Any) -> Pointer:
    x, y = _pair(message["point"])
    return Pointer(
        str(message["panel"]), x, y, _pair(message["pixel"]), max(0, int(message["step"]))
    )


def _edit(message: Any) -> Edit:
    return Edit(
        str(message["tool"]),
        str(message["panel"]),
        tuple(map(_pair, message["points"])),
        int(message["index"]),
        _pair(message["pixel"]),
        max(0, int(message["step"])),
        None if message["text"] is None else str(message["text"]),
        bool(message["done"]),
    )


def _pair(values: Any) -> tuple[float, float]:
    x, y = map(float, values)
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError("not a finite position")
    return x, y
