"""The Hopfield page's settings."""

from dataclasses import dataclass

from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.gallery import DRAWING, LONGEST, Pictures
from playground.lessons.kit.kinds import Choice, ladder, whole
from playground.lessons.kit.settings import SEED, setting
from playground.lessons.kit.sprites import SPRITES


def _recalls(settings: "Settings") -> bool:
    return settings.method == "recall"


def _fills(settings: "Settings") -> bool:
    return settings.method == "capacity"


@dataclass(frozen=True)
class Settings:
    method: str = setting(
        "recall", "Method", Choice({"recall": "Recall", "capacity": "Capacity"}, buttons=True)
    )
    damage: int = setting(
        25,
        "Damage (%)",
        whole(0, 100, 5),
        "The share of the cue's cells that are flipped at random.",
        when=_recalls,
    )
    updates: str = setting(
        "async",
        "Update units",
        Choice({"async": "One at a time", "sync": "All at once"}, buttons=True),
        "Also called asynchronous and synchronous updates.",
        when=_recalls,
    )
    units: int = setting(100, "Units", ladder(20, 50, 100, 150, 200, 300), when=_fills)
    trials: int = setting(
        20,
        "Networks to try",
        ladder(1, 5, 10, 20, 50),
        "For each number of patterns. More give a smoother curve.",
        when=_fills,
    )
    rows: int = setting(10, "Rows", whole(1, LONGEST), place="more", when=_recalls)
    columns: int = setting(10, "Columns", whole(1, LONGEST), place="more", when=_recalls)
    seed: int = setting(
        0, "Seed", SEED, "The same seed gives the same random choices.", place="more"
    )
    patterns: tuple[Cells, ...] = setting(SPRITES, "Stored patterns", Pictures(), place="hidden")
    drawing: Cells = setting(SPRITES[0], "Drawing", DRAWING, place="hidden")
