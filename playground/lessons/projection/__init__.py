"""Dimensionality reduction: a line turned by hand, PCA, compression and an autoencoder."""

from collections.abc import Callable
from typing import Any

from core import InputError
from playground.lessons.kit.data import Data, Wants
from playground.lessons.kit.lesson import Inputs, Lesson
from playground.lessons.kit.plane import pad
from playground.lessons.projection import atlas, line, rebuild, rivals
from playground.lessons.projection.presets import PRESETS
from playground.lessons.projection.settings import Settings, follow
from playground.player.scene import Scene

MOST_WORK = 2_000_000_000
"""Rows × columns × the smaller of the two. PCA's main step cannot be interrupted."""

WAYS: dict[str, tuple[Callable[[Data, Settings], Any], Callable[[Any, Settings], Scene]]] = {
    "line": (line.start, line.LineScene),
    "map": (atlas.start, atlas.MapScene),
    "rebuild": (rebuild.start, rebuild.draw),
    "autoencoder": (rivals.start, rivals.RivalsScene),
}


def start(inputs: Inputs[Settings]) -> Any:
    rows, columns = inputs.data.prepared.z.shape
    if columns < 2:
        raise InputError("With one column there is nothing to reduce. Choose at least two columns.")
    if inputs.settings.method != "line" and rows * columns * min(rows, columns) > MOST_WORK:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns would take too long here. Choose fewer columns."
        )
    return WAYS[inputs.settings.method][0](inputs.data, inputs.settings)


LESSON = Lesson(
    defaults=Settings(),
    data=lambda s: Wants(label=True, most_rows=5000 if s.method == "autoencoder" else 200_000),
    start=start,
    draw=lambda work, settings: WAYS[settings.method][1](work, settings),
    idle=pad,
    follow=follow,
    presets=PRESETS,
    idea=(
        "Principal component analysis (PCA) describes each row with fewer numbers. Its first "
        "component is the direction in which the rows vary most, which is also the line that they "
        "are closest to. Each later one is the best direction at right angles to those before it. "
        "A component's loadings say how much of each column is in it.",
        "A variance divides by m, the number of rows. The error is the mean squared distance from "
        "a row to its rebuilt self, and a network's J is half of that. When columns are "
        "standardised, the formulas use the standardised values. Known groups only colour the "
        "points: no method here is told them.",
        "An autoencoder is a network that learns to copy each row through a narrow middle layer. "
        "It uses Adam: in its step α·m/√v, m is a running average of the slope, and v of the "
        "slope squared.",
        "Try it: turn the line until the error is least, then press Play to check. Choose another "
        "method to map your own table, compress handwritten digits, or see a network do the same "
        "job with curves.",
    ),
)
