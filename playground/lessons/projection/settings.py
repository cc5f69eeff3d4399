"""The projection page's settings."""

from dataclasses import dataclass
from typing import Any

from playground.lessons.kit.data import data_choice
from playground.lessons.kit.kinds import Choice, Number, Toggle, ladder, whole
from playground.lessons.kit.plane import Column, PlaneSettings
from playground.lessons.kit.settings import redefault, setting

MOST_KEPT = 64
METHODS = {
    "line": "Turn a line",
    "map": "Map a table with PCA",
    "rebuild": "Compress and rebuild",
    "autoencoder": "Autoencoder beside PCA",
}
SHAPES = ("cloud", "stripes", "horseshoe", "uniform")
SUITED = {"map": "penguins", "rebuild": "digits", "autoencoder": "horseshoe"}


def _in(*methods: str) -> Any:
    return lambda settings: settings.method in methods


def _has_axes(settings: "Settings") -> bool:
    return settings.method == "line" or (settings.method != "map" and settings.data != "digits")


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice(*SHAPES, "penguins", "iris", "wine", "breast_cancer", "digits")
    rows: int = redefault(PlaneSettings, "rows", 120)
    # Not view settings here: the line is fitted to these two columns alone.
    across: str = setting("", "Across", Column(1000), place="data", when=_has_axes)
    up: str = setting("", "Up", Column(1000), place="data", when=_has_axes)
    method: str = setting("line", "Method", Choice(METHODS))
    angle: float = setting(
        110,
        "Your line's angle (°)",
        Number(0, 180, 1),
        "You can also drag on the picture.",
        when=_in("line"),
    )
    solid: bool = setting(False, "3-D", Toggle(), place="hidden", view=True)
    k: int = setting(12, "Numbers kept, k", whole(1, MOST_KEPT), when=_in("rebuild"))
    row: int = setting(
        1,
        "Row to follow",
        whole(1, 1_000_000, step=None),
        "Counted among the rows that are used. You can also click on one.",
        place="more",
        when=_in("rebuild"),
    )
    code: int = setting(
        2,
        "Numbers kept, k",
        whole(1, 16),
        "The neurons in the middle layer. There are always fewer than there are columns.",
        when=_in("autoencoder"),
    )
    hidden: int = setting(
        16,
        "Hidden neurons",
        ladder(0, 4, 8, 16, 32, 64),
        "On each side of the middle layer. With none, the network is linear.",
        when=_in("autoencoder"),
    )
    rate: float = setting(
        0.01,
        "Learning rate, α",
        ladder(0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1),
        "How far each update moves the weights.",
        when=_in("autoencoder"),
    )


def follow(before: Settings, after: Settings, step: int) -> dict[str, Any]:
    """Bring in data that suits a new method, and leave the digits' pixels unscaled."""
    data = after.data
    if after.method != before.method and data in (*SHAPES, "digits"):
        if after.method == "line":
            data = "cloud" if data == "digits" else data
        elif data != "digits":
            data = SUITED[after.method]
    changes: dict[str, Any] = {"data": data} if data != after.data else {}
    if data != before.data and "digits" in (data, before.data):
        changes["standardise"] = "off" if data == "digits" else "auto"
    return changes
