"""Plotly figures in the house style, as the JSON that a Panel takes."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from playground.charts.theme import CLEAR, INK, MUTED, PAPER, RULE, SERIES, SHAPES, tint
from playground.player.scene import Span

LONGEST_LABEL = 44


@dataclass(frozen=True)
class Axis:
    """An axis with no title is not drawn. A logarithmic axis's span is in powers of ten."""

    title: str
    span: Span
    log: bool = False
    ticks: tuple[str, ...] = ()
    """Names for the positions 0, 1, 2 and so on."""
    grid: bool = True


@dataclass(frozen=True)
class Key:
    """One entry of a legend. `shape` is a Plotly symbol, "line" or "dash"."""

    label: str
    colour: str
    shape: str = "circle"


def series_keys(labels: Sequence[str]) -> tuple[Key, ...]:
    """Legend entries for as many classes or clusters as there are distinct colours."""
    return tuple(map(Key, labels, SERIES, SHAPES))


def plain(text: str, longest: int = LONGEST_LABEL) -> str:
    """Text that Plotly shows as it is, though it would read tags and the player theme colours."""
    short = text if len(text) <= longest else text[: longest - 1] + "…"
    return html.escape(short, quote=False).replace("var(", "var&#40;")


def span_of(values: ArrayLike, margin: float = 0.06) -> Span:
    """A range that holds `values` with some room, even when they are all the same."""
    low, high = float(np.min(values)), float(np.max(values))
    room = (high - low) * margin or abs(high) * margin or 1.0
    return low - room, high + room


def figure(
    title: str,
    x: Axis,
    y: Axis,
    legend: tuple[Key, ...] = (),
    *,
    equal: bool = False,
    zoom: bool = False,
    traces: Sequence[Any] = (),
) -> go.Figure:
    """Titled axes with a legend. `equal` gives x and y one scale, so that circles are round."""
    layout = {
        "template": {},
        "title": {
            "text": plain(title, 80),
            "font": {"size": 16, "weight": 650},
            **{"x": 0.5, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 7}},
        },
        "font": {"family": '"Source Sans", sans-serif', "size": 14, "color": INK},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "margin": {"l": 4, "r": 10, "t": 28 if title else 6, "b": 4},
        "xaxis": _axis(x, zoom),
        "yaxis": _axis(y, zoom) | ({"scaleanchor": "x"} if equal else {}),
        "showlegend": bool(legend),
        "legend": {
            **{"orientation": "h", "x": 0.5, "xanchor": "center", "xref": "container"},
            **{"y": 0, "yanchor": "bottom", "yref": "container"},
            **{"itemclick": False, "itemdoubleclick": False},
        },
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": RULE, "font": {"color": INK}},
        "dragmode": "pan" if zoom else False,
    }
    return go.Figure([*traces, *map(_legend_trace, legend)], layout)


@lru_cache(maxsize=256)
def axes(
    title: str,
    x: Axis,
    y: Axis,
    legend: tuple[Key, ...] = (),
    *,
    equal: bool = False,
    zoom: bool = False,
) -> str:
    """An empty `figure` as JSON, for layers to be painted on. Cached, as each stroke asks again."""
    return str(figure(title, x, y, legend, equal=equal, zoom=zoom).to_json())


def _axis(axis: Axis, zoom: bool) -> dict[str, Any]:
    ticks = {"tickvals": list(range(len(axis.ticks))), "ticktext": [*map(plain, axis.ticks)]}
    return {
        "visible": bool(axis.title),
        "title": {"text": plain(axis.title), "standoff": 8, "font": {"size": 15}},
        "type": "log" if axis.log else "linear",
        "range": axis.span,
        "fixedrange": not zoom,
        "constrain": "domain",
        "automargin": True,
        "zeroline": False,
        "showgrid": axis.grid,
        "showline": True,
        "linecolor": RULE,
        "gridcolor": tint(RULE, 0.45),
        "tickfont": {"size": 13, "color": MUTED},
        "exponentformat": "power",
        "minexponent": 6,
        "separatethousands": True,
        **(ticks if axis.ticks else {}),
        # Between powers of ten, Plotly would label ticks with a bare 2 and 5.
        **({"dtick": 1} if axis.log and 2 <= abs(axis.span[1] - axis.span[0]) <= 6 else {}),
    }


def _legend_trace(key: Key) -> dict[str, Any]:
    trace = {"type": "scatter", "x": [None], "y": [None], "name": plain(key.label, 24)}
    if key.shape in ("line", "dash"):
        dash = "dot" if key.shape == "dash" else "solid"
        return trace | {"mode": "lines", "line": {"color": key.colour, "width": 3, "dash": dash}}
    return trace | {
        "mode": "markers",
        "marker": {"color": key.colour, "symbol": key.shape, "size": 11},
    }
