"""The perceptron page's settings."""

from dataclasses import dataclass

from core.datasets import DATASETS
from playground.lessons.kit.data import DRAWN, SCALINGS, UPLOAD
from playground.lessons.kit.drawings import CellDrawing, Cells
from playground.lessons.kit.kinds import Choice, Number, Numbers, ladder, whole
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import SEED, setting

OWN_TABLE = "table"
TRUTH_TABLES = {
    "and-gate": "AND",
    "or-gate": "OR",
    "not-gate": "NOT",
    "majority-gate": "Majority of three",
    "xor-gate": "XOR",
    OWN_TABLE: "Your truth table",
}
"""None of these keys may be the name of a built-in data set, as plain "xor" is."""
POINTS = {name: DATASETS[name].title for name in ("blobs", "moons", "penguins", "iris")}
MOST_INPUTS, MOST_OUTPUTS, MOST_CLASSES, MOST_COLUMNS = 4, 3, 6, 64
WEIGHT = Number(-1000, 1000)


def _has_points(settings: "Settings") -> bool:
    return settings.data not in TRUTH_TABLES


def _is_own_table(settings: "Settings") -> bool:
    return settings.data == OWN_TABLE


def _learns(settings: "Settings") -> bool:
    return settings.method == "learn"


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = setting(
        "and-gate",
        "Data",
        Choice(TRUTH_TABLES | POINTS | {DRAWN: "Drawn points", UPLOAD: "Your table"}),
        place="data",
    )
    standardise: str = setting(
        "auto",
        "Standardise columns",
        Choice(SCALINGS),
        "The weights then apply to the standardised values. The picture keeps your own units.",
        place="more",
        when=_has_points,
    )
    seed: int = setting(
        0, "Seed", SEED, "Makes up the points, or samples rows.", place="more", when=_has_points
    )
    inputs: int = setting(2, "Inputs", whole(1, MOST_INPUTS), when=_is_own_table)
    outputs: int = setting(1, "Outputs", whole(1, MOST_OUTPUTS), when=_is_own_table)
    targets: Cells = setting(
        Cells.of([[1], [1], [1], [0]]), "Targets", CellDrawing(2, 2**MOST_INPUTS), place="hidden"
    )
    method: str = setting(
        "learn", "Method", Choice({"learn": "Learn", "hand": "Set by hand"}, buttons=True)
    )
    activation: str = setting(
        "step", "Activation", Choice({"step": "Step", "sigmoid": "Sigmoid"}, buttons=True)
    )
    rate: float = setting(
        1,
        "Learning rate, α",
        ladder(0.01, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5),
        "How far each error moves the weights.",
        when=_learns,
    )
    weights: tuple[float, ...] = setting(
        (),
        "Starting weights",
        Numbers(WEIGHT, 0, MOST_CLASSES * MOST_COLUMNS),
        "Such as 0.5, −1. List one output's, then the next's. Any that are left out are 0. You "
        "can also press or drag the numbers on the diagram.",
        place="more",
    )
    bias: tuple[float, ...] = setting(
        (),
        "Starting bias",
        Numbers(WEIGHT, 0, MOST_CLASSES),
        "One for each output. A threshold θ is a bias of −θ.",
        place="more",
    )
    epochs: int = setting(
        100,
        "Most epochs",
        ladder(1, 2, 3, 5, 10, 20, 50, 100, 200),
        "An epoch is one pass through the rows.",
        place="more",
        when=_learns,
    )
    shown: int = setting(1, "Output shown", whole(1, MOST_CLASSES), place="hidden", view=True)
