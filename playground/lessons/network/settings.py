"""The network page's settings."""

from dataclasses import dataclass

import numpy as np

from core.datasets import DATASETS, fields
from core.network.features import FEATURES
from playground.lessons.kit.data import DRAWN, SCALINGS, UPLOAD, Wants, data_choice
from playground.lessons.kit.drawings import CellDrawing, Cells
from playground.lessons.kit.kinds import Choice, Names, Number, Numbers, ladder, whole
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import setting

MOST_LAYERS, MOST_NEURONS = 6, 64
MOST_CHANGES, MOST_KEPT = 50, 80
PAD_SIDE = 32
BLANK_PAD = Cells.of(np.zeros((PAD_SIDE, PAD_SIDE)))
ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "Linear"}
OPTIMISERS = {"sgd": "Gradient descent (SGD)", "momentum": "Momentum", "adam": "Adam"}
STARTS = {
    "scaled": "Random, sized to suit each layer",
    "small": "Random, ten times smaller",
    "large": "Random, five times larger",
    "zero": "All zero",
}
VIEWS = {"loss": "Loss", "gradients": "Gradients", "results": "Results"}
PENALTY = ladder(0, 0.00001, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 1)
_PATTERNS = ("circle", "xor", "blobs", "moons", "spiral", "clusters")
_EITHER_WAY = ("penguins", "iris", "wine", DRAWN, UPLOAD)


def predicts_numbers(settings: "Settings") -> bool:
    if settings.data in _EITHER_WAY:
        return settings.task == "number"
    return settings.data in (*fields.SETS, "diabetes")


def has_features(settings: "Settings") -> bool:
    """Whether the columns are the x and y from which other inputs can be made."""
    if settings.data == DRAWN:
        return not predicts_numbers(settings)
    return settings.data in DATASETS and DATASETS[settings.data].generated


def is_drawable(settings: "Settings") -> bool:
    return settings.data in (*_PATTERNS, DRAWN)


def wants(settings: "Settings") -> Wants:
    return Wants(
        target="number" if predicts_numbers(settings) else "class",
        most_rows=20_000,
        prepared=settings.data not in (*fields.SETS, "digits"),
    )


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice(
        *_PATTERNS, *fields.SETS, "digits", "penguins", "iris", "wine", "diabetes"
    )
    task: str = setting(
        "class",
        "Predict",
        Choice({"class": "A class", "number": "A number"}, buttons=True),
        when=lambda s: s.data in _EITHER_WAY,
    )
    standardise: str = setting(
        "on",
        "Standardise columns",
        Choice(SCALINGS),
        "Gives every input, and a number to be predicted, mean 0 and standard deviation 1.",
        place="more",
        when=lambda s: s.data != "digits",
    )
    hidden: tuple[int, ...] = setting(
        (8, 8),
        "Hidden layers",
        Numbers(whole(1, MOST_NEURONS), 0, MOST_LAYERS),
        "The neurons in each layer, such as 4, 2: up to six layers of 64. The buttons "
        "on the diagram change this too.",
    )
    activation: str = setting(
        "tanh", "Activation", Choice(ACTIVATIONS), when=lambda s: bool(s.hidden)
    )
    rate: float = setting(
        0.1,
        "Learning rate, α",
        ladder(0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10),
        "How far each update moves the weights. Change it part of the way through, and training "
        "goes on from that epoch.",
    )
    features: tuple[str, ...] = setting(
        ("x", "y"),
        "Input features",
        Names({key: title for key, (title, _) in FEATURES.items()}),
        "What the network is told about each point.",
        when=has_features,
    )
    # Where there are drawing tools, the toolbar has no room for these.
    view: str = setting("loss", "Show", Choice(VIEWS, buttons=True), view=True, when=is_drawable)
    optimiser: str = setting(
        "sgd",
        "Optimiser",
        Choice(OPTIMISERS),
        "Momentum follows v ← 0.9v + ∂J/∂w. Adam divides a running mean m of the gradient by the "
        "root of a running mean v of its square. Both want a smaller learning rate.",
        place="more",
    )
    batch: int = setting(
        10,
        "Batch size",
        ladder(1, 2, 5, 10, 20, 50, 100, 300),
        "How many points each update learns from.",
        place="more",
    )
    l1: float = setting(
        0,
        "Lasso (L1) penalty, λ",
        PENALTY,
        "Adds λ·Σ|w| to the loss, which drives some weights to 0.",
        place="more",
    )
    l2: float = setting(
        0,
        "Ridge (L2) penalty, λ",
        PENALTY,
        "Adds λ·Σw²/2 to the loss, which keeps weights small.",
        place="more",
    )
    weights: str = setting("scaled", "Initial weights", Choice(STARTS), place="more")
    test_share: float = setting(
        0.3, "Test share", Number(0, 0.9, 0.1), "These points are never trained on.", place="more"
    )
    target_loss: float = setting(
        0, "Stop at a training loss of", Number(0, 1e6), "0 never stops.", place="more"
    )
    epochs: int = setting(
        0, "Stop at epoch", whole(0, 1_000_000, step=None), "0 never stops.", place="more"
    )
    pens: int = setting(
        2,
        "Classes to draw",
        whole(2, 4),
        place="more",
        view=True,
        when=lambda s: is_drawable(s) and not predicts_numbers(s),
    )
    earlier_rates: tuple[float, ...] = setting(
        (), "Earlier rates", Numbers(Number(0, 1e9), 0, 2 * MOST_CHANGES), place="hidden"
    )
    """Pairs: an epoch, and the rate that was used up to it."""
    edits: tuple[float, ...] = setting(
        (), "Edited weights", Numbers(Number(-1000, 1e9), 0, 3 * MOST_CHANGES), place="hidden"
    )
    """Triples: an epoch, a weight's place, and its new value."""
    kept: tuple[float, ...] = setting(
        (), "Kept curve", Numbers(Number(0, 1e300), 0, 2 * MOST_KEPT), place="hidden", view=True
    )
    """Pairs: an epoch and its loss."""
    neuron: tuple[int, ...] = setting(
        (), "Enlarged neuron", Numbers(whole(0, 99), 0, 2), place="hidden", view=True
    )
    digit: Cells = setting(
        BLANK_PAD, "Drawn digit", CellDrawing(2, PAD_SIDE), place="hidden", view=True
    )
