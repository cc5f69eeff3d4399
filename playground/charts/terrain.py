"""A path over a landscape, seen from above or as a surface that can be turned."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from playground.charts.figures import Axis, Key, figure, plain
from playground.charts.theme import ACCENT, CLEAR, INK, MUTED, PAPER, RULE, SHAPES, WASH
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Span

SIDE = 41
DOTTED_STEPS = 40
"""The early steps each get a dot, so that their lengths can be compared."""

HEIGHT_COLOURS = [[0, ACCENT], [1, WASH]]


def trail(x: Floats, y: Floats, colour: str, nth: int = 0, dotted: bool = True) -> list[Layer]:
    """A path, with a marker at its end. Later ones are thinner, so that none is hidden."""
    dots = DOTTED_STEPS if dotted else 1
    return [
        Lines(x, y, colour, width=2.5 - nth / 2),
        Points(x[:dots], y[:dots], colour, size=5.5, shape=SHAPES[nth]),
        Points(x[-1:], y[-1:], colour, size=16 - nth, shape=SHAPES[nth], outline=PAPER),
    ]


def mesh(x: Span, y: Span, side: int = SIDE) -> Floats:
    """Points that reach the very edges, as (x, y) rows with x changing fastest."""
    across, up = np.meshgrid(np.linspace(*x, side), np.linspace(*y, side))
    return np.column_stack([across.ravel(), up.ravel()])


def surface(
    title: str,
    x: Axis,
    y: Axis,
    z: Axis,
    heights: Floats,
    paths: Sequence[Key],
    distance: float = 1,
) -> str:
    """A 3-D figure of the `heights` on a `mesh`. Its first traces are moved by `flying_trail`.

    A narrow panel needs a greater `distance`, to keep the axes' titles in sight.
    """
    low, high = z.span
    heights = heights.reshape(SIDE, SIDE)
    traces: list[dict[str, Any]] = [
        {
            **{"type": "scatter3d", "mode": "lines+markers", "x": [], "y": [], "z": []},
            **{"name": plain(key.label), "line": {"color": key.colour, "width": 6}},
            "hovertemplate": f"{x.title} %{{x:.4g}}, {y.title} %{{y:.4g}}<extra></extra>",
        }
        for key in paths
    ]
    traces.append(
        {
            **{"type": "surface", "x": np.linspace(*x.span, SIDE), "y": np.linspace(*y.span, SIDE)},
            **{
                "z": heights,
                "surfacecolor": np.sqrt(np.clip((heights - low) / (high - low), 0, 1)),
            },
            **{"colorscale": HEIGHT_COLOURS, "opacity": 0.6, "showscale": False},
            "contours": {"z": {"show": True, "color": MUTED, "highlight": False}},
            "hovertemplate": f"{z.title} = %{{z:.4g}}<extra></extra>",
        }
    )
    hidden = Axis("", (0, 1))
    made = figure(title, hidden, hidden, traces=traces)
    scene: dict[str, Any] = {
        f"{name}axis": _axis(axis) for name, axis in zip("xyz", (x, y, z), strict=True)
    }
    scene |= {"aspectmode": "manual", "aspectratio": {"x": 1.1, "y": 1.1, "z": 0.7}}
    eye = {"x": 1.05 * distance, "y": -1.8 * distance, "z": 1.15 * distance}
    camera = {"eye": eye, "center": {"x": 0, "y": 0, "z": -0.2}}
    made.update_layout(
        scene=scene | {"camera": camera, "dragmode": "turntable"},
        uirevision="keep",
        showlegend=len(paths) > 1,
        xaxis=None,
        yaxis=None,
    )
    return str(made.to_json())


def flying_trail(x: Floats, y: Floats, z: Floats, colour: str) -> dict[str, Any]:
    """New attributes for one of a `surface`'s paths."""
    sizes = np.append(np.where(np.arange(len(x) - 1) < DOTTED_STEPS, 6, 0), 16)
    marker = {"size": sizes, "color": colour, "opacity": 1, "line": {"width": 0}}
    return {"x": x, "y": y, "z": z, "marker": marker}


def _axis(axis: Axis) -> dict[str, Any]:
    return {
        "title": {"text": plain(axis.title), "font": {"color": INK}},
        **{
            "range": axis.span,
            "nticks": 5,
            "tickangle": 0,
            "tickfont": {"size": 12, "color": MUTED},
        },
        **{"gridcolor": RULE, "backgroundcolor": CLEAR, "zeroline": False, "showspikes": False},
    }
