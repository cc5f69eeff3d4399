"""The function itself: a curve, a contour map or a surface."""

from functools import cache

import numpy as np

from core.descent import Landscape
from playground.charts import terrain
from playground.charts.figures import Axis, Key, axes, figure, span_of
from playground.charts.theme import ACCENT, INK, MUTED, PAPER, tint
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Panel

KEY = "ground"
MAP_SIDE = 90


def title(land: Landscape) -> str:
    return f"f({', '.join(land.variables)}) = {land.formula}"


@cache
def curve(land: Landscape, walkers: tuple[Key, ...]) -> Panel:
    x = np.linspace(*land.window[0], 401)
    heights, lowest = land.heights(x), np.ravel(land.lowest)
    up = span_of(heights, 0.12)
    legend = (*walkers, Key("Tangent", INK, "dash"), Key("Lowest point", INK, "x"))
    earth = np.r_[x[0], x, x[-1]], np.r_[up[0], heights, up[0]]
    under: list[Layer] = [
        Lines(*earth, ACCENT, width=0, fill=tint(ACCENT, 0.08)),
        Lines(x, heights, MUTED, width=2),
        Points(lowest, land.heights(lowest), INK, shape="x", size=11),
    ]
    made = axes(title(land), Axis("x", land.window[0]), Axis("f(x)", up), legend)
    return Panel(KEY, made, under=under, description="The function. Click to choose the start.")


@cache
def contours(land: Landscape, walkers: tuple[Key, ...]) -> Panel:
    across, up = land.window
    heights = land.heights(terrain.mesh(across, up, MAP_SIDE)).reshape(MAP_SIDE, MAP_SIDE)
    # Taking a root puts more of the lines on low ground, where the paths end.
    levels = ((heights - heights.min()) / np.ptp(heights)) ** 0.45
    trace = {
        **{"type": "contour", "z": levels.astype(np.float32), "hoverinfo": "skip"},
        **{"x": np.linspace(*across, MAP_SIDE), "y": np.linspace(*up, MAP_SIDE)},
        **{"colorscale": [[0, ACCENT], [1, PAPER]], "showscale": False, "opacity": 0.45},
        "contours": {"start": 0.065, "end": 0.99, "size": 0.0765},
        "line": {"color": ACCENT, "width": 0.8},
    }
    legend = (*walkers, Key("Downhill", INK, "line"), Key("Lowest point", INK, "x"))
    x, y = Axis("x", across, grid=False), Axis("y", up, grid=False)
    made = figure(title(land), x, y, legend, equal=True, traces=[trace]).to_json()
    lowest = np.array(land.lowest, dtype=float)
    marks = [Points(lowest[:, 0], lowest[:, 1], INK, shape="x", size=11)]
    about = "Contours of the function, bluer where it is lower. Click to choose the start."
    return Panel(KEY, made, under=marks, description=about)


@cache
def surface(land: Landscape, walkers: tuple[Key, ...]) -> Panel:
    across, up = land.window
    heights = land.heights(terrain.mesh(across, up))
    x, y, z = Axis("x", across), Axis("y", up), Axis("f", span_of(heights, 0.03))
    made = terrain.surface(f"{title(land)}: drag to turn", x, y, z, heights, walkers)
    return Panel("surface", made, description="The function as a surface, with the paths down it")
