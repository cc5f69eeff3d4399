"""k-means on built-in sets, drawn points or the user's own table."""

from typing import Any

import numpy as np

from core.clustering import kmeans
from playground.lessons.clustering.scene import Clustering, KMeansScene
from playground.lessons.clustering.settings import Settings
from playground.lessons.kit.data import Wants
from playground.lessons.kit.lesson import Inputs, Lesson, Preset
from playground.lessons.kit.plane import pad


def start(inputs: Inputs[Settings]) -> Clustering:
    settings, data = inputs.settings, inputs.data
    suited = "random" if data.origin.on_plane else "k-means++"
    options: dict[str, Any] = {
        "k": settings.k,
        "start": suited if settings.start == "auto" else settings.start,
        "restarts": settings.restarts,
        "seed": settings.seed,
    }
    return Clustering(data, options, kmeans(data.prepared.z, **options))


def _purity(work: Clustering) -> float:
    """The share of points that are in the commonest true group of their cluster."""
    origin, labels = work.data.origin, work.run.result.labels
    truth = origin.frame[origin.target].iloc[work.data.prepared.rows].factorize()[0]
    return sum(int(np.bincount(truth[labels == c]).max()) for c in set(labels)) / len(labels)


PRESETS: list[Preset[Clustering]] = [
    Preset(
        "Four clear groups",
        {},
        "Press Play. Can the SSE ever go up?",
        "No. Assigning gives each point a centre that is at least as near, and the mean is the "
        "place with the least squared distance to a cluster's points.",
        lambda w: bool(w.run.table()["sse"].dropna().is_monotonic_decreasing),
    ),
    Preset(
        "An unlucky start",
        {"restarts": 1, "seed": 5},
        "The groups are obvious. Will k-means find them?",
        "No. One group ends with two centres, and two groups share one. No single step can improve "
        "that: it is a local minimum, with over twice the best SSE. Trying more starts cures it.",
        lambda w: w.run.result.sse > 2 * kmeans(w.data.prepared.z, 4).result.sse,
        fails=True,
    ),
    Preset(
        "Two moons",
        {"data": "moons", "k": 2},
        "Can k-means separate the two moons?",
        "No. Each point joins its nearest centre, so the border between two clusters is always a "
        "straight line, and no straight line separates the moons.",
        lambda w: _purity(w) < 0.9,
        fails=True,
    ),
    Preset(
        "Penguins",
        {"data": "penguins", "k": 3},
        "k-means is not told the species. Do its three clusters match them?",
        "Mostly: about nine penguins in ten are in their own species' cluster.",
        lambda w: 0.87 < _purity(w) < 0.94,
    ),
    Preset(
        "Penguins, unscaled",
        {"data": "penguins", "k": 3, "standardise": "off", "up": "body mass (g)"},
        "Why are the clusters now flat bands?",
        "Mass is in thousands of grams and lengths are in tens of millimetres, so mass decides "
        "almost every distance. Fewer than three penguins in four are with their own species.",
        lambda w: _purity(w) < 0.75,
        fails=True,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    data=Wants(),
    start=start,
    draw=KMeansScene,
    idle=pad,
    presets=PRESETS,
    idea=(
        "k-means looks for k groups by taking two steps in turn. Assign: every point x joins its "
        "nearest centre μ. Move: every centre goes to the mean of its points. It stops when no "
        "point changes cluster.",
        "Neither step can raise the sum of squared errors, SSE = Σ‖x − μ‖². When columns are "
        "standardised, the formulas and the SSE use the standardised values, while the picture and "
        "the centres are in your own units.",
        "Try it: draw your own points, or upload a table and download it with a cluster column. "
        "What happens when k is too large?",
    ),
)
