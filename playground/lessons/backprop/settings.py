"""The backpropagation page's settings, and the numbers that they stand for."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from playground.lessons.kit.kinds import Choice, Number, Numbers, Toggle, ladder, whole
from playground.lessons.kit.settings import SEED, setting
from playground.lessons.network.settings import ACTIVATIONS
from playground.player.scene import Changes

LARGEST = 1000
MOST_EXAMPLES = 8
DETAILED_ROUNDS = 8
PACES = {"detail": "Each step", "rounds": "Whole rounds"}
_LIST = Numbers(Number(-LARGEST, LARGEST), 0, 27)


@dataclass(frozen=True)
class Settings:
    layers: tuple[int, ...] = setting(
        (2, 2, 2),
        "Layers",
        Numbers(whole(1, 3), 2, 4),
        "The neurons in each layer, from the inputs to the outputs: two to four layers of up to "
        "three.",
    )
    activation: str = setting(
        "sigmoid", "Activation", Choice(ACTIVATIONS), when=lambda s: len(s.layers) > 2
    )
    output: str = setting("sigmoid", "Outputs' activation", Choice(ACTIVATIONS))
    rate: float = setting(
        0.5,
        "Learning rate, α",
        ladder(0.001, 0.01, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10),
        "How far each update moves the weights.",
    )
    train_biases: bool = setting(
        False, "Train the biases", Toggle(), "Many worked examples leave them as they are."
    )
    goal: float = setting(
        0.001,
        "Acceptable error",
        ladder(0, 0.00001, 0.0001, 0.001, 0.01, 0.1),
        "The rounds stop once E is this small.",
        place="more",
    )
    rounds: int = setting(
        10_000,
        "Most rounds",
        whole(1, 100_000, step=None),
        f"“Each step” shows the first {DETAILED_ROUNDS}.",
        place="more",
    )
    digits: int = setting(4, "Significant figures", whole(2, 9), place="more", view=True)
    seed: int = setting(0, "Seed", SEED, "Chooses new starting weights.", place="more")
    pace: str = setting("detail", "Pace", Choice(PACES), place="hidden")
    weights: tuple[float, ...] = setting(
        (0.15, 0.2, 0.25, 0.3, 0.4, 0.45, 0.5, 0.55), "Weights", _LIST, place="hidden"
    )
    biases: tuple[float, ...] = setting((0.35, 0.35, 0.6, 0.6), "Biases", _LIST, place="hidden")
    inputs: tuple[float, ...] = setting((0.05, 0.1), "Inputs", _LIST, place="hidden")
    targets: tuple[float, ...] = setting((0.01, 0.99), "Targets", _LIST, place="hidden")


def numbers(settings: Settings) -> dict[str, Floats]:
    """The weights, biases, inputs and targets. Lists that fall short are filled at random."""
    sizes, rng = settings.layers, np.random.default_rng(settings.seed)
    rows = min(max(1, len(settings.inputs) // sizes[0]), MOST_EXAMPLES)

    def filled(given: tuple[float, ...], size: int, low: int = -9) -> Floats:
        tenths = rng.choice([n for n in range(low, 10) if n], size) / 10
        return np.concatenate([given[:size], tenths[len(given) :]])

    return {
        "weights": filled(settings.weights, sum(n * m for n, m in pairwise(sizes))),
        "biases": filled(settings.biases, sum(sizes[1:])),
        "inputs": filled(settings.inputs, rows * sizes[0], low=1).reshape(rows, -1),
        "targets": filled(settings.targets, rows * sizes[-1], low=1).reshape(rows, -1),
    }


def flat(values: ArrayLike) -> tuple[float, ...]:
    return tuple(np.ravel(values).tolist())


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """New layers or a new seed bring new weights. The examples keep what columns they can."""
    if (before.layers, before.seed) == (after.layers, after.seed):
        return {}
    old = numbers(before)
    kept = {
        key: flat(np.pad(old[key], ((0, 0), (0, width)), constant_values=0.5)[:, :width])
        for key, width in (("inputs", after.layers[0]), ("targets", after.layers[-1]))
    }
    return {"weights": (), "biases": (), **kept}
