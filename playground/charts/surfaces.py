"""Pictures of a function over the plane, such as a classifier's decisions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from playground.charts.theme import SERIES, tint
from playground.player.layers import Raster
from playground.player.scene import Span

SHADES = 24


def lattice(x: Span, y: Span, side: int) -> Floats:
    """The centres of `side` by `side` cells, as (x, y) rows in the order that a Raster reads."""
    middles = (np.arange(side) + 0.5) / side
    across, up = np.meshgrid(x[0] + middles * (x[1] - x[0]), y[0] + middles * (y[1] - y[0]))
    return np.column_stack([across.ravel(), up.ravel()])


def class_palette(classes: int) -> Sequence[str]:
    strengths = np.linspace(0.04, 0.42, SHADES)
    return [tint(colour, strength) for colour in SERIES[:classes] for strength in strengths]


def decision_surface(probabilities: Floats, x: Span, y: Span, palette: Sequence[str]) -> Raster:
    """The likeliest class at each point of a `lattice`, stronger where it is surer."""
    cells, classes = probabilities.shape
    by_class, even = np.ascontiguousarray(probabilities.T), 1 / classes
    top = np.maximum.reduce(by_class)
    shades = ((top - even) * ((SHADES - 0.5) / (1 - even))).astype(np.uint8)
    # Several times quicker than argmax, which is slow across so few classes.
    values = shades + (classes - 1) % len(SERIES) * SHADES
    for k in reversed(range(classes - 1)):
        np.putmask(values, by_class[k] == top, shades + k % len(SERIES) * SHADES)
    side = round(cells**0.5)
    return Raster(values.reshape(side, side), (*x, *y), palette, smooth=True)


def signed_levels(values: Floats, limit: Floats | float) -> NDArray[np.uint8]:
    """Values from −limit to limit as places on a ramp. Using only 63 levels helps deflate."""
    levels = np.asarray(values * (31 / limit) + 32.5).clip(1, 63).astype(np.uint8)
    return levels * np.uint8(4)


def class_levels(shares: Floats, winners: Ints, colours: Ints) -> NDArray[np.uint8]:
    """Places in `[CLEAR, *class_palette(n)]` for winners that ties have settled. −1 is clear.

    `colours` gives each class's place in SERIES.
    """
    even = 1 / max(shares.shape[1], 2)
    sureness = np.clip((shares[np.arange(len(winners)), winners] - even) / (1 - even), 0, 1)
    # Starting above the faintest shade keeps a narrow win apart from no decision at all.
    shade = SHADES // 6 + sureness * (SHADES * 2 // 3)
    return np.where(winners < 0, 0, 1 + colours[winners] * SHADES + shade).astype(np.uint8)
