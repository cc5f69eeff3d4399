"""Examples worth showing, each with a claim that a test checks."""

from typing import Any

import numpy as np

from core.clustering import dbscan, gaussian_mixture, kmeans
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit.drawings import Dots
from playground.lessons.kit.lesson import Preset

ALONG_STRIPES = [(-2, 1.5), (0.5, 0), (1, -2)]


def by_hand(points: list[tuple[int, int]], centres: list[tuple[float, float]]) -> dict[str, Any]:
    """The settings for k-means on these points, from these centres."""
    return {
        "data": "drawn",
        "points": Dots.of([(x, y, 0) for x, y in points]),
        "k": len(centres),
        "start": "hand",
        "centres": tuple(value for centre in centres for value in centre),
    }


def _purity(work: Clustering, which: int = 0) -> float:
    agreement = work.agreement(which)
    assert agreement
    return agreement.purity


def _sizes(work: Clustering) -> list[int]:
    return sorted(np.bincount(work.attempts[0].labels).tolist())


def _scaled(work: Clustering, times: float) -> int:
    """How many clusters DBSCAN finds with another radius."""
    return dbscan(work.z, times * work.run.result.eps).result.clusters


PRESETS: list[Preset[Clustering]] = [
    Preset(
        "Four clear groups",
        {},
        "Press Play. Can the sum of squared errors (SSE) ever go up?",
        "No. Assigning gives each point a centre that is at least as near, and the mean is the "
        "place with the least squared distance to a cluster's points.",
        lambda w: bool(w.run.table()["sse"].dropna().is_monotonic_decreasing),
    ),
    Preset(
        "An unlucky start",
        {"restarts": 1, "seed": 5},
        "The groups are obvious. Will k-means find them?",
        "No. One group ends with two centres, and two groups share one. No single step can improve "
        "that: it is a local minimum, with over twice the best SSE. Drag a centre to cure it.",
        lambda w: w.run.result.sse > 2 * kmeans(w.z, 4).result.sse,
        fails=True,
    ),
    Preset(
        "k-means++ spreads out",
        {"start": "k-means++", "restarts": 1, "seed": 5},
        "Larger dots are likelier to be drawn next. Where will each centre go?",
        "One lands in each group, as points far from the centres so far are favoured. On the same "
        "points as the unlucky start, one try is now enough.",
        lambda w: _purity(w) > 0.99 and len(set(w.run[5].labels)) == 4,
    ),
    Preset(
        "Stuck on four corners",
        by_hand([(0, 0), (0, 1), (4, 0), (4, 1)], [(2, 0), (2, 1)]),
        "Will the centres move? Then drag one of them to the left.",
        "No. Each is already the mean of its two points, so k-means is stuck at SSE 16. Splitting "
        "left from right gives SSE 1.",
        lambda w: (w.run.result.sse, w.best_sse) == (16, 1),
        fails=True,
    ),
    Preset(
        "An empty cluster",
        by_hand([(-5, -2), (-2, -2), (2, -2), (5, -2)], [(-5, 1), (4, 1), (0, 5)]),
        "What happens to centre 3?",
        "No point is nearest to it, so it has no mean to move to and stays where it is. Only two "
        "clusters are found. Starting each centre on a point makes this rare.",
        lambda w: _sizes(w) == [2, 2] and w.run.result.centres[2].tolist() == [0, 5],
        fails=True,
    ),
    Preset(
        "Two moons",
        {"data": "moons", "k": 2, "compare": "dbscan"},
        "Which method can separate the two moons?",
        "DBSCAN, which follows each moon from neighbour to neighbour. In k-means the border "
        "between two clusters is always straight, and no straight line separates the moons.",
        lambda w: (
            _purity(w) < 0.9 < 0.98 < _purity(w, 1) and w.attempts[1].run.result.clusters == 2
        ),
        fails=True,
    ),
    Preset(
        "DBSCAN and its radius",
        {"data": "circle", "method": "dbscan"},
        "Press Play, then drag ε up and down. What goes wrong each way?",
        "The radius from the data finds the disc and the ring. Half of it breaks them into "
        "pieces and noise. Twice it bridges the gap and leaves one cluster.",
        lambda w: w.run.result.clusters == 2 and (_scaled(w, 0.5) > 5, _scaled(w, 2)) == (True, 1),
    ),
    Preset(
        "Cutting a dendrogram",
        {"method": "agglomerative", "rows": 60, "k": 2},
        "Drag the cut into the tallest gap between merges. How many clusters are left?",
        "Four. Merges within a group are low, and the three merges between groups are high.",
        lambda w: max(range(2, 11), key=lambda k: np.ptp(w.run.result.tree.gap(k))) == 4,
    ),
    Preset(
        "Single linkage chains",
        {"method": "agglomerative", "compare": "agglomerative", "noise": 0.45},
        "The groups now touch. Which linkage still finds them?",
        "Ward. Single linkage needs only one close pair to merge two groups, so most points chain "
        "into one cluster, and a few outliers are left as the others.",
        lambda w: _purity(w) > 0.9 and np.bincount(w.attempts[1].labels).max() > 0.9 * len(w.z),
        fails=True,
    ),
    Preset(
        "Stripes need ellipses",
        {"data": "stripes", "k": 3, "compare": "mixture", "start": "hand"}
        | {"centres": tuple(np.ravel(ALONG_STRIPES).tolist())},
        "Both start from the same centres. Which will find the stripes?",
        "The mixture, whose Gaussians can stretch and turn. k-means prefers round clusters, so it "
        "cuts across the stripes.",
        lambda w: _purity(w) < 0.8 < 0.98 < _purity(w, 1),
    ),
    Preset(
        "A mixture gets stuck",
        {"data": "stripes", "k": 3, "method": "mixture"},
        "This mixture starts from the clusters of k-means. Will it find the stripes?",
        "No. Every round raises the likelihood, but only up to a local maximum, with Gaussians "
        "that lie across the stripes. The start in “Stripes need ellipses” climbs higher.",
        lambda w: (
            _purity(w) < 0.6
            and w.run.result.log_likelihood
            < gaussian_mixture(w.z, 3, start=ALONG_STRIPES).result.log_likelihood - 0.5
        ),
        fails=True,
    ),
    Preset(
        "A Gaussian collapses",
        by_hand(
            [(-4, -1), (-3, 1), (-3, -2), (-2, 0), (-1, 2), (-1, -1), (0, 1), (-2, -3), (5, 3)],
            [(-2, 0), (4, 4)],
        )
        | {"method": "mixture"},
        "What will Gaussian 2 do about the lonely point?",
        "It shrinks on to that one point. The likelihood then soars, though the model is no "
        "better, and only a floor on the variance stops it.",
        lambda w: w.run.result.mixture.flat.tolist() == [0, 2] and _sizes(w) == [1, 8],
        fails=True,
    ),
    Preset(
        "Penguins",
        {"data": "penguins", "k": 3, "view": "profiles"},
        "k-means is not told the species. Do its three clusters match them?",
        "Mostly: about nine penguins in ten are in their own species' cluster. The Known groups "
        "table counts them.",
        lambda w: 0.87 < _purity(w) < 0.94,
    ),
    Preset(
        "Penguins, unscaled",
        {"data": "penguins", "k": 3, "standardise": "off", "up": "body mass (g)"},
        "Why do the clusters end as flat bands?",
        "Mass is in thousands of grams and lengths are in tens of millimetres, so mass decides "
        "almost every distance. Fewer than three penguins in four are with their own species.",
        lambda w: _purity(w) < 0.75,
        fails=True,
    ),
    Preset(
        "Fisher's irises",
        {"data": "iris", "k": 3, "standardise": "off", "through": "pca"},
        "The best SSE known for these 150 flowers is 78.85. Do ten starts reach it?",
        "Yes: 78.85, with clusters of 62, 50 and 38. The flowers were measured by Edgar Anderson "
        "and published by R. A. Fisher in 1936.",
        lambda w: abs(w.run.result.sse - 78.851441) < 1e-6 and _sizes(w) == [38, 50, 62],
    ),
    Preset(
        "How many wines?",
        {"data": "wine", "k": 6, "view": "k"},
        "Each wine has 13 measurements. How many kinds do the charts suggest?",
        "Three: the SSE falls slowly after that, and the silhouette peaks there. The wines do come "
        "from three varieties of grape.",
        lambda w: w.choices.elbow == w.choices.best_silhouette == 3,
    ),
    Preset(
        "Made-up headlines",
        {"data": "headlines", "view": "profiles"},
        "k-means cannot read. Can it still sort headlines by topic? Hover over the points.",
        "Almost perfectly, from the words that they share. A headline about rain at a football "
        "match ends up with the weather.",
        lambda w: _purity(w) > 0.95 and w.attempts[0].labels[56] == w.attempts[0].labels[1],
    ),
]
