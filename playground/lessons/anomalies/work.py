"""From the settings to a run. Moving ε keeps the scores, which are the slow part."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core import InputError
from core.anomalies import METHODS, Anomalies, Detector, detect, fit_detector
from core.anomalies.crowds import scotts_rule
from core.arrays import Bools, Floats
from core.recorder import RecordedRun
from playground.lessons.anomalies.settings import Settings
from playground.lessons.kit.data import Data
from playground.lessons.kit.lesson import Inputs

STAGES = 20
RARE = 0.25
MOST_WORK = 700_000_000
"""Roughly the arithmetic in scoring the rows, which cannot be interrupted."""


@dataclass(frozen=True)
class Scored:
    data: Data
    options: dict[str, Any]
    """What `fit_detector` was called with."""
    detector: Detector
    surfaces: dict[tuple[int, int], Floats] = field(default_factory=dict)
    """The scores across the picture, for each pair of axes that has been shown."""


@dataclass(frozen=True)
class Search:
    scored: Scored
    anomaly: Any
    """The known group that counts as anomalous, if any."""
    labels: Bools | None
    options: dict[str, Any]
    """What `detect` was called with, apart from the detector and the labels."""
    run: RecordedRun[Anomalies]


def start(inputs: Inputs[Settings]) -> Search:
    settings, data = inputs.settings, inputs.data
    scored = _scored(data, settings, inputs.previous)
    code = _anomalous_group(data, settings.anomaly.strip())
    anomaly, labels = (
        (None, None) if code is None else (data.groups[0][code], data.groups[1] == code)
    )
    rules: dict[str, dict[str, Any]] = {
        "share": {"share": settings.share / 100},
        "value": {"epsilon": settings.epsilon},
        "best": {"epsilon": "best"} if labels is not None else {"share": settings.share / 100},
    }
    options = rules[settings.rule] | {"stages": STAGES}
    return Search(
        scored, anomaly, labels, options, detect(scored.detector, labels=labels, **options)
    )


def _scored(data: Data, settings: Settings, previous: Search | None) -> Scored:
    z = data.prepared.z
    options: dict[str, Any] = {"method": settings.method}
    if settings.method == "kernel":
        options["bandwidth"] = settings.width * scotts_rule(z)
    elif settings.method == "knn":
        options["k"] = settings.k
    if previous and previous.scored.data is data and previous.scored.options == options:
        return previous.scored
    _check_size(settings.method, *z.shape)
    return Scored(data, options, fit_detector(z, **options))


def _check_size(method: str, rows: int, columns: int) -> None:
    if method in ("features", "gaussian"):
        most = MOST_WORK // (columns * (columns + 100)) if columns <= 1000 else 0
    elif method == "knn" and columns <= 3:
        most = 100_000  # a k-d tree is quick in so few dimensions
    else:
        most = int((MOST_WORK / (columns + 12)) ** 0.5)
    if rows > most:
        cure = "fewer columns" if method in ("features", "gaussian") else "a Gaussian method"
        raise InputError(
            f"{METHODS[method]} would take too long on {rows:,} rows of {columns:,} columns. "
            f"Use {cure}" + (f", or at most {most:,} rows." if most else ".")
        )


def _anomalous_group(data: Data, wanted: str) -> int | None:
    """The place, among the known groups, of the one that holds the anomalies."""
    if not data.label:
        return None
    values, codes = data.groups
    names = [str(value).removesuffix(".0") for value in values]
    if data.origin.on_plane:
        return names.index("B") if "B" in names else None
    if wanted and wanted not in names:
        raise InputError(
            f"“{data.label}” has no group called “{wanted}”. Under More settings, give one of "
            f"these or nothing: {', '.join(names)}."
        )
    if wanted:
        return names.index(wanted)
    sizes = np.bincount(codes[codes >= 0])
    return int(sizes.argmin()) if len(sizes) == 2 and sizes.min() <= RARE * sizes.sum() else None
