"""From the settings to the runs. The search for a bandwidth is kept while the points stay."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats
from core.density import Bandwidths, Built, build_up, choose_bandwidth
from core.prepare import Scaling
from core.recorder import RecordedRun
from playground.lessons.density.settings import Settings
from playground.lessons.kit.data import Data
from playground.lessons.kit.lesson import Inputs
from playground.lessons.kit.plane import shown_columns


@dataclass(frozen=True)
class Estimating:
    data: Data
    columns: list[int]
    scaling: Scaling
    """Of those columns."""
    points: Floats
    options: dict[str, Any]
    """What `build_up` was called with, apart from the points."""
    search: RecordedRun[Bandwidths] | None
    """None when the points are all in one place."""
    build: RecordedRun[Built]


def start(inputs: Inputs[Settings]) -> Estimating:
    settings, data, before = inputs.settings, inputs.data, inputs.previous
    prepared = data.prepared
    shown = shown_columns(prepared.columns, settings, inputs.data.origin)
    columns = list(dict.fromkeys(shown[: settings.dimensions]))
    scaling = Scaling(prepared.scaling.centre[columns], prepared.scaling.spread[columns])
    points, search = prepared.z[:, columns], None
    same = before and before.data is data and before.columns == columns
    if same and before.search and before.options["kernel"] == settings.kernel:
        search = before.search
    elif settings.choose == "held-out" or np.ptp(points, axis=0).any():
        search = choose_bandwidth(points, settings.kernel)
    by_search = search and settings.choose == "held-out"
    options: dict[str, Any] = {
        "at": _place(settings.at, scaling, points).tolist(),
        "bandwidth": search.result.bandwidth if search and by_search else settings.bandwidth,
        "kernel": settings.kernel,
    }
    return Estimating(data, columns, scaling, points, options, search, build_up(points, **options))


def _place(wanted: tuple[float, ...], scaling: Scaling, points: Floats) -> Floats:
    """Where the user put x or, if that was for other data, the median of the points."""
    middle = np.asarray(np.median(points, axis=0))
    if len(wanted) != len(middle):
        return middle
    place = scaling.apply(wanted)
    near = np.abs(place - middle) <= np.maximum(2 * np.ptp(points, axis=0), 12)
    return place if near.all() else middle
