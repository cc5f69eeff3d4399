"""Examples of dimensionality reduction, each with a claim that a test checks."""

from typing import Any

import numpy as np

from core.projection import trade_off
from playground.lessons.kit.lesson import Preset
from playground.lessons.projection.line import ANGLES, Turning
from playground.lessons.projection.rivals import Rivals


def _one_angle_wins_both(work: Turning) -> bool:
    variance, error = trade_off(work.data.prepared.z, ANGLES)
    return bool(variance.argmax() == error.argmin() and abs(ANGLES[error.argmin()] - 30) <= 4)


def _groups_show_only_in_the_second(work: Turning) -> bool:
    scores, groups = work.run.result.project(work.data.prepared.z), work.data.groups[1]
    between = np.var([scores[groups == g].mean(axis=0) for g in range(3)], axis=0)
    first, second = between / scores.var(axis=0)
    return bool(first < 0.05 and second > 0.9)


def _shares(work: Any, *published: float) -> bool:
    return bool(np.allclose(work.run.result.explained[:2], published, atol=1e-6, rtol=0))


def _against_pca(work: Rivals, epochs: int) -> float:
    work.run.advance(until=epochs)
    return work.run.epoch(epochs).train_loss / work.pca_loss


DIGITS = {"data": "digits", "standardise": "off"}
BENT = {"method": "autoencoder", "data": "horseshoe", "rows": 300, "code": 1}

PRESETS: list[Preset[Any]] = [
    Preset(
        "Find the best line",
        {},
        "Turn the line. Is the angle with the most variance also the one with the least error?",
        "Yes, at about 30°. By Pythagoras' theorem, variance and error always add up to the same "
        "total, so raising one lowers the other.",
        _one_angle_wins_both,
    ),
    Preset(
        "The widest is not the best",
        {"data": "stripes", "rows": 300, "angle": 135},
        "Your line keeps the three groups apart. Will PCA's line?",
        "No. PCA is not told the groups. It picks the direction with the most variance, which runs "
        "along the stripes and mixes all three together.",
        _groups_show_only_in_the_second,
        fails=True,
    ),
    Preset(
        "Iris in two numbers",
        {"method": "map", "data": "iris", "standardise": "off"},
        "Each flower has four measurements. How much is lost by drawing only two numbers?",
        "Little. The first two components keep 92.46% and 5.31% of the variance, the well-known "
        "values for Fisher's data. Standardised, they keep 72.96% and 22.85%.",
        lambda w: _shares(w, 0.924619, 0.053066),
    ),
    Preset(
        "Wines, unscaled",
        {"method": "map", "data": "wine", "standardise": "off"},
        "One component keeps 99.8% of the variance. Has PCA found a deep pattern?",
        "No. Proline is in the hundreds and most columns are below ten, so the component is almost "
        "pure proline. Standardise the columns, under More settings, and look again.",
        lambda w: (
            round(w.run.result.explained[0], 3) == 0.998 and w.run.result.components[0, -1] > 0.999
        ),
        fails=True,
    ),
    Preset(
        "Compress digits",
        {"method": "rebuild", **DIGITS},
        "Each picture is 64 numbers. How few are enough to read the digit?",
        "Most can be read from about a dozen, which keep 78.5% of the variance. Press Play to add "
        "the components one at a time.",
        lambda w: round(w.run.result.found.explained.sum(), 3) == 0.785,
    ),
    Preset(
        "An autoencoder bends",
        BENT,
        "Both methods keep one number for each point. Which rebuilds the horseshoe better?",
        "The autoencoder. PCA can only rebuild along a straight line, but hidden neurons can bend. "
        "By epoch 200 its error is under a tenth of PCA's.",
        lambda w: _against_pca(w, 200) < 0.1,
    ),
    Preset(
        "A linear autoencoder",
        BENT | {"hidden": 0},
        "With no hidden neurons to bend it, can the network beat PCA?",
        "No. It can only rebuild along a straight line, and PCA's is the best there is. "
        "Backpropagation closes in on that same error.",
        lambda w: 1 <= _against_pca(w, 200) < 1.02,
        fails=True,
    ),
    Preset(
        "Digits through two neurons",
        {"method": "autoencoder", **DIGITS, "hidden": 32, "rate": 0.003},
        "No one tells the network which digit is which. Will it still sort them?",
        "Largely, because pictures that look alike need similar numbers. By epoch 60 its error is "
        "over a fifth below PCA's.",
        lambda w: _against_pca(w, 60) < 0.8,
    ),
]
