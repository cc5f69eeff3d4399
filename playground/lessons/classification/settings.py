"""The classification page's settings."""

from collections.abc import Callable
from dataclasses import dataclass

from core.classification import METHODS
from core.evaluation import SCHEMES
from core.kernels import KERNELS
from core.neighbors import METRICS
from playground.lessons.kit.data import data_choice
from playground.lessons.kit.kinds import Choice, Number, Text, ladder, whole
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import redefault, setting

VIEWS = {
    "query": "How one query is decided",
    "sweep": "Errors as the setting changes",
    "evaluate": "Evaluation on unseen rows",
    "cost": "Why k-NN scales badly",
}
NOTHING = "none"
NEIGHBOURS = ladder(*range(1, 16), 17, 21, 25, 31, 41, 51, 75, 101, 201)
BANDWIDTH = ladder(0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 100, 1000)
RATE = ladder(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
VOTES = Choice({"plain": "One each", "weighted": "Worth 1/distance"})
SHAPE = Choice({name: kernel.title for name, kernel in KERNELS.items()})

When = Callable[["Settings"], bool]


def _has_data(settings: "Settings") -> bool:
    return settings.show != "cost"


def _uses(method: str, swept: bool = False) -> When:
    """A setting that the sweep runs through has no widget there."""
    hidden = ("cost", "sweep") if swept else ("cost",)
    return lambda s: method in (s.method, s.compare) and s.show not in hidden


def _twice(method: str, swept: bool = False) -> When:
    return lambda s: s.method == s.compare and _uses(method, swept)(s)


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice(
        *("moons", "blobs", "circle", "xor", "spiral", "clusters", "stripes", "uneven"),
        *("tie", "slant", "six_points", "weather"),
        *("iris", "penguins", "wine", "breast_cancer", "digits"),
    )
    rows: int = redefault(PlaneSettings, "rows", 80)
    noise: float = redefault(PlaneSettings, "noise", 0.4)
    show: str = setting("query", "Show", Choice(VIEWS))
    method: str = setting("knn", "Method", Choice(METHODS), when=_has_data)
    k: int = setting(5, "Neighbours, k", NEIGHBOURS, when=_uses("knn", swept=True))
    metric: str = setting(
        "euclidean",
        "Distance",
        Choice(METRICS),
        "Euclidean is the straight line. Standardised first divides each column by its standard "
        "deviation, and Mahalanobis also allows for correlation. Manhattan adds up the "
        "differences. Hamming counts the features that differ.",
        when=_uses("knn"),
    )
    bandwidth: float = setting(
        0.5,
        "Bandwidth, h",
        BANDWIDTH,
        "A Gaussian bump's standard deviation, or the radius of the other two.",
        when=_uses("kernel", swept=True),
    )
    kernel: str = setting("gaussian", "Kernel", SHAPE, when=_uses("kernel"))
    rate: float = setting(0.1, "Learning rate, α", RATE, when=_uses("logistic"))
    scheme: str = setting("folds", "Test on", Choice(SCHEMES), when=lambda s: s.show == "evaluate")
    compare: str = setting(
        NOTHING, "Compare with", Choice({NOTHING: "Nothing"} | METHODS), when=_has_data
    )
    k2: int = setting(1, "Second k", NEIGHBOURS, when=_twice("knn", swept=True))
    metric2: str = setting("euclidean", "Second distance", Choice(METRICS), when=_twice("knn"))
    bandwidth2: float = setting(2, "Second bandwidth", BANDWIDTH, when=_twice("kernel", swept=True))
    kernel2: str = setting("gaussian", "Second kernel", SHAPE, when=_twice("kernel"))
    rate2: float = setting(1, "Second learning rate", RATE, when=_twice("logistic"))
    query: str = setting(
        "",
        "Query",
        Text(20_000),
        "Give a value for each column, or name some, as in “x = 1.5; y = −2”. The rest take "
        "typical values. You can also drag the star.",
        place="more",
        when=lambda s: s.show == "query",
    )
    votes: str = setting("plain", "Votes", VOTES, place="more", when=_uses("knn"))
    votes2: str = setting("plain", "Second votes", VOTES, place="more", when=_twice("knn"))
    most_k: int = setting(
        50, "Largest k", whole(10, 100, 10), place="more", when=lambda s: s.show == "sweep"
    )
    steps: int = setting(
        300,
        "Iterations",
        ladder(30, 100, 300, 1000, 3000, 10_000),
        place="more",
        when=_uses("logistic"),
    )
    test_share: float = setting(
        0.3,
        "Test share",
        Number(0.1, 0.9, 0.05),
        place="more",
        when=lambda s: s.show == "sweep" or (s.show, s.scheme) == ("evaluate", "holdout"),
    )
