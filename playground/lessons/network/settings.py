"""The network page's settings."""

from dataclasses import dataclass

from playground.lessons.kit.data import data_choice
from playground.lessons.kit.kinds import Choice, Number, Numbers, ladder, whole
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import redefault, setting

MOST_LAYERS, MOST_NEURONS = 6, 8
ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "Sigmoid", "linear": "Linear"}


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice("circle", "xor", "blobs", "moons", "spiral", "penguins", "iris")
    standardise: str = redefault(PlaneSettings, "standardise", "on")
    hidden: tuple[int, ...] = setting(
        (8, 8),
        "Hidden layers",
        Numbers(whole(1, MOST_NEURONS), 0, MOST_LAYERS),
        "The neurons in each layer, such as 4, 2: up to six layers of eight. The + and − buttons "
        "on the diagram change this too.",
    )
    activation: str = setting("tanh", "Activation", Choice(ACTIVATIONS))
    rate: float = setting(
        0.1,
        "Learning rate, α",
        ladder(0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10),
        "How far each update moves the weights.",
    )
    batch: int = setting(
        10,
        "Batch size",
        ladder(1, 2, 5, 10, 20, 50, 100, 300),
        "How many points each update learns from.",
        place="more",
    )
    test_share: float = setting(
        0.3,
        "Share kept for testing",
        Number(0, 0.9, 0.1),
        "These points are never trained on.",
        place="more",
    )
