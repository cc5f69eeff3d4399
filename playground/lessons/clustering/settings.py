"""The clustering page's settings."""

from dataclasses import dataclass

from playground.lessons.kit.data import data_choice
from playground.lessons.kit.kinds import Choice, whole
from playground.lessons.kit.plane import PlaneSettings
from playground.lessons.kit.settings import setting

STARTS = {
    "auto": "To suit the data",
    "random": "Random points",
    "k-means++": "Spread out (k-means++)",
}


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice(
        "clusters", "uneven", "stripes", "moons", "uniform", "penguins", "iris", "wine"
    )
    k: int = setting(4, "Clusters, k", whole(1, 10))
    start: str = setting(
        "auto",
        "Starting centres",
        Choice(STARTS),
        "To suit the data, points on a plane get random starts, which have further to move, and "
        "tables get k-means++.",
        place="more",
    )
    restarts: int = setting(
        10,
        "Starts to try",
        whole(1, 20),
        "The start that ends with the lowest SSE is played.",
        place="more",
    )
