"""The Boltzmann page's settings."""

from dataclasses import dataclass

from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.gallery import DRAWING, LONGEST, Pictures
from playground.lessons.kit.kinds import Choice, Number, Numbers, ladder, whole
from playground.lessons.kit.settings import SEED, setting
from playground.lessons.kit.sprites import SPRITES

MOST_UNITS = 5
PAIRS = [(i, j) for j in range(MOST_UNITS) for i in range(j)]
"""In this order, adding a unit leaves the other weights where they are."""
WEIGHT = Number(-20, 20)
TEMPERATURE = ladder(0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)
METHODS = {
    "sample": "Sample at one temperature",
    "anneal": "Anneal: cool while sampling",
    "restricted": "Learn patterns (restricted)",
}


def _is_small(settings: "Settings") -> bool:
    return settings.method != "restricted"


def _learns(settings: "Settings") -> bool:
    return settings.method == "restricted"


@dataclass(frozen=True)
class Settings:
    method: str = setting("sample", "Method", Choice(METHODS))
    temperature: float = setting(
        1,
        "Temperature, T",
        TEMPERATURE,
        "The hotter it is, the more often a unit moves uphill. Annealing starts from here.",
        when=_is_small,
    )
    cool_to: float = setting(
        0.05, "Cool to", TEMPERATURE, when=lambda settings: settings.method == "anneal"
    )
    steps: int = setting(
        10_000,
        "Steps",
        ladder(10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000),
        "One unit is updated in each step.",
        when=_is_small,
    )
    units: int = setting(4, "Units", whole(2, MOST_UNITS), when=_is_small)
    weights: tuple[float, ...] = setting(
        (2, -1, -1, -1, -1, 4, 1, 1, -1, -1),
        "Weights",
        Numbers(WEIGHT, len(PAIRS), len(PAIRS)),
        place="hidden",
    )
    biases: tuple[float, ...] = setting(
        (0, 0, -0.5, -0.5, -0.5), "Biases", Numbers(WEIGHT, MOST_UNITS, MOST_UNITS), place="hidden"
    )
    hidden: int = setting(12, "Hidden units", whole(1, 16), when=_learns)
    rate: float = setting(
        0.3,
        "Learning rate, α",
        ladder(0.01, 0.03, 0.1, 0.3, 1, 3),
        "How far each epoch moves the weights.",
        when=_learns,
    )
    epochs: int = setting(300, "Epochs", ladder(10, 30, 100, 300, 1000, 3000), when=_learns)
    k: int = setting(
        10,
        "Steps in a training dream, k",
        ladder(1, 2, 5, 10, 20),
        "CD-k goes down to the visible units and up again k times.",
        place="more",
        when=_learns,
    )
    rows: int = setting(10, "Rows", whole(1, LONGEST), place="more", when=_learns)
    columns: int = setting(10, "Columns", whole(1, LONGEST), place="more", when=_learns)
    seed: int = setting(
        0, "Seed", SEED, "The same seed gives the same random choices.", place="more"
    )
    patterns: tuple[Cells, ...] = setting(SPRITES, "Stored patterns", Pictures(), place="hidden")
    drawing: Cells = setting(Cells.of([[0]]), "Drawing", DRAWING, place="hidden", view=True)
