"""The density page's settings."""

from dataclasses import dataclass

from core.arrays import LARGEST
from core.kernels import KERNELS
from playground.lessons.kit.data import data_choice
from playground.lessons.kit.kinds import Choice, Number, Numbers, whole
from playground.lessons.kit.plane import Column, PlaneSettings
from playground.lessons.kit.settings import redefault, setting

WAYS = {"hand": "By hand", "held-out": "By held-out likelihood"}
WIDTHS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)
BANDWIDTH = Number(1e-30, 1e30, stops=WIDTHS)
"""Far wider than its slider, as the likelihood chart can choose one in any units."""


@dataclass(frozen=True)
class Settings(PlaneSettings):
    data: str = data_choice(
        "bumps", "clusters", "moons", "circle", "uniform", "three_points", "penguins", "iris"
    )
    rows: int = redefault(PlaneSettings, "rows", 40)
    # Not view settings here: the estimate is of the columns on the axes alone.
    across: str = setting("", "Across", Column(1000), place="data")
    up: str = setting(
        "", "Up", Column(1000), place="data", when=lambda settings: settings.dimensions == 2
    )
    dimensions: int = setting(1, "Dimensions", whole(1, 2), place="hidden")
    at: tuple[float, ...] = setting(
        (), "The place x", Numbers(Number(-LARGEST, LARGEST), 0, 2), place="hidden"
    )
    kernel: str = setting(
        "gaussian", "Kernel, K", Choice({key: kernel.title for key, kernel in KERNELS.items()})
    )
    choose: str = setting("hand", "Choose h", Choice(WAYS))
    bandwidth: float = setting(
        0.4,
        "Bandwidth, h",
        BANDWIDTH,
        "A Gaussian bump's standard deviation, or another bump's radius. You can also drag on "
        "the likelihood chart.",
        when=lambda settings: settings.choose == "hand",
    )
    bins: int = setting(10, "Histogram bins", whole(1, 40), "Along each axis.", view=True)
    k: int = setting(8, "Neighbours, k", whole(1, 50), "For the k-NN estimate.", view=True)
