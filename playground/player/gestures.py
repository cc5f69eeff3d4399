"""What the user can do to a picture, and what the player reports when they do it."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats


@dataclass(frozen=True)
class Tool:
    """A way of drawing on some panels. Tools with a label get a button, and one is in hand.

    `trace` says what the player shows at once, and which points it reports:

    - "cells": every whole-numbered cell crossed, painted `size` cells wide;
    - "dots": a dot every `size` pixels;
    - "path": the pointer's path, drawn `size` pixels wide;
    - "point": where the press began and where the pointer is now, with nothing drawn;
    - "line": the same two points, joined by a line and reported only on release.
    """

    key: str
    label: str
    panels: tuple[str, ...]
    trace: Literal["cells", "dots", "path", "point", "line"]
    _: KW_ONLY
    colour: str = ""
    size: float = 1
    rubs_out: tuple[int, str] | None = None
    """A stroke that begins on this value of the panel's first raster is shown in this colour."""


@dataclass(frozen=True)
class Action:
    """A button above the picture. Pressing it sends an Edit with this key and no points."""

    key: str
    label: str
    _: KW_ONLY
    pressed: bool | None = None
    """For a button that switches between views: whether this is the view on screen."""
    shortcut: str = ""
    """A KeyboardEvent.key, which then takes priority over the player's own shortcuts."""


@dataclass(frozen=True)
class Pointer:
    """A place on a panel at a step. `pixel` is the size of one pixel in x and y units."""

    panel: str
    x: float
    y: float
    pixel: tuple[float, float]
    step: int

    def distances(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """How many pixels away each of the given places is."""
        across = (np.asarray(x, dtype=float) - self.x) / self.pixel[0]
        down = (np.asarray(y, dtype=float) - self.y) / self.pixel[1]
        return np.asarray(np.hypot(across, down))

    def nearest(self, x: ArrayLike, y: ArrayLike, within: float = 14) -> int | None:
        """Which of the given places is under the pointer, if any."""
        distances = self.distances(x, y)
        return int(distances.argmin()) if distances.size and distances.min() <= within else None


@dataclass(frozen=True)
class Edit:
    """One gesture so far. While it lasts it is sent again, whole, to the scene it began on."""

    tool: str
    panel: str = ""
    points: tuple[tuple[float, float], ...] = ()
    index: int = 0
    """Which mark of a layer with a handle is being dragged."""
    pixel: tuple[float, float] = (1, 1)
    step: int = 0
    text: str | None = None
    """The user's answer to NeedsText."""
    done: bool = True

    def pointer(self, which: int = -1) -> Pointer:
        """Where the gesture is now, or at another of its points."""
        return Pointer(self.panel, *self.points[which], self.pixel, self.step)


class NeedsText(Exception):
    """Raised by `Scene.edit` to ask for a value. The same Edit comes back with `text` set."""

    def __init__(self, label: str, initial: str = "") -> None:
        self.label, self.initial = label, initial
