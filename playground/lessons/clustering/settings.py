"""The clustering page's settings."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.arrays import LARGEST
from playground.lessons.kit.data import UPLOAD, Wants, data_choice
from playground.lessons.kit.kinds import Choice, Names, Number, Numbers, whole
from playground.lessons.kit.origin import TableColumn
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import differences, setting

MOST_K = 10
MOST_PLACED_COLUMNS = 100
METHODS = {
    "kmeans": "k-means",
    "dbscan": "DBSCAN",
    "agglomerative": "Agglomerative",
    "mixture": "Gaussian mixture",
}
STARTS = {
    "auto": "To suit the data",
    "random": "Random points",
    "k-means++": "Spread out (k-means++)",
    "hand": "Placed by hand",
}
LINKAGES = {"single": "Single", "complete": "Complete", "average": "Average", "ward": "Ward"}
VIEWS = {"steps": "Steps", "k": "Choose k", "profiles": "Profiles"}


def uses(*methods: str) -> Callable[["Settings"], bool]:
    return lambda settings: settings.method in methods or settings.compare in methods


def reads_words(settings: "Settings") -> bool:
    return settings.data == "headlines" or (settings.data == UPLOAD and settings.by == "words")


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice(
        *("clusters", "uneven", "stripes", "moons", "circle", "uniform"),
        *("penguins", "iris", "wine", "headlines"),
    )
    method: str = setting("kmeans", "Method", Choice(METHODS))
    k: int = setting(
        4, "Clusters, k", whole(1, MOST_K), when=uses("kmeans", "agglomerative", "mixture")
    )
    eps: float = setting(
        0.0,
        "Radius, ε (0 for automatic)",
        Number(0, LARGEST),
        "At 0 it is set a little above the knee of the k-distance plot, where you can drag it.",
        when=uses("dbscan"),
    )
    min_points: int = setting(
        5,
        "Points needed, minPts",
        whole(1, 30),
        "A core point has this many points within ε, counting itself.",
        when=uses("dbscan"),
    )
    linkage: str = setting(
        "ward",
        "Linkage",
        Choice(LINKAGES),
        "How far apart two clusters are: by their closest points (single), their furthest "
        "(complete), all pairs (average), or the rise in SSE from merging them (Ward).",
        when=uses("agglomerative"),
    )
    compare: str = setting(
        "none",
        "Compare with",
        Choice({"none": "Nothing"} | METHODS),
        "Beside itself, a method gets one random start, another linkage or twice the radius.",
    )
    other_linkage: str = setting(
        "single",
        "Second linkage",
        Choice(LINKAGES),
        when=lambda s: s.method == s.compare == "agglomerative",
    )
    by: str = setting(
        "numbers",
        "Cluster by",
        Choice({"numbers": "Numbers", "words": "Words"}, buttons=True),
        "Words groups the rows by the words that they share in one text column.",
        when=lambda s: s.data == UPLOAD,
    )
    text: str = setting(
        "",
        "Text column",
        TableColumn(among=lambda origin: list(dict.fromkeys(origin.texts + origin.categories))),
        place="data",
        when=lambda s: s.data == UPLOAD and s.by == "words",
    )
    start: str = setting(
        "auto",
        "Starting centres",
        Choice(STARTS),
        "To suit the data, points on a plane get random starts and tables get k-means++. Choose "
        "k-means++ to watch its picks, or drag a centre to place it. Unless its start is random or "
        "placed by hand, a mixture begins from the result of k-means.",
        place="more",
        when=uses("kmeans", "mixture"),
    )
    restarts: int = setting(
        10,
        "Starts to try",
        whole(1, 20),
        "The start that ends with the lowest SSE is played.",
        place="more",
        when=lambda s: uses("kmeans")(s) and s.start != "hand",
    )
    centres: tuple[float, ...] = setting(
        (),
        "Centres placed by hand",
        Numbers(Number(-LARGEST, LARGEST), 0, MOST_K * MOST_PLACED_COLUMNS),
        place="hidden",
    )
    placed_in: tuple[str, ...] = setting(("x", "y"), "Their columns", Names(), place="hidden")
    view: str = setting("steps", "View", Choice(VIEWS), place="hidden", view=True)
    through: str = setting(
        "auto",
        "Seen through",
        Choice({"auto": "To suit the data", "columns": "Two columns", "pca": "PCA"}),
        place="hidden",
        view=True,
    )


def wants(settings: Settings) -> Wants:
    return Wants(label=True, prepared=not reads_words(settings))


def follow(before: Settings, after: Settings, step: int) -> dict[str, Any]:
    """Choosing an axis shows it, and a radius means nothing once the units have changed."""
    changed = differences(before, after).keys()
    if changed & {"across", "up"}:
        return {"through": "columns"}
    return {"eps": 0} if changed & {"data", "columns", "standardise", "by", "text"} else {}
