"""The regression page's settings."""

from dataclasses import dataclass

from playground.lessons.kit.data import SCALINGS, DataSettings, data_choice
from playground.lessons.kit.kinds import Choice, Number, Numbers, Text, Toggle, ladder, whole
from playground.lessons.kit.rates import AUTO, rates
from playground.lessons.kit.settings import redefault, setting

MOST_DEGREE = 12
METHODS = {"batch": "Batch", "mini": "Mini-batch", "stochastic": "Stochastic"}
COMPARISONS = {
    "none": "Nothing",
    "rates": "α ÷ 3 and α × 3",
    "methods": "The other methods",
    "order": "The other update order",
}
STOPS = {"converged": "It has converged", "target": "J is acceptable", "never": "Steps run out"}
VIEWS = {"flat": "Contours", "bowl": "3-D", "degrees": "Degrees"}
RATES = rates(1e-8, 1e-6, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1, 2, 3)


def uses_epochs(settings: "Settings") -> bool:
    return settings.method != "batch" or settings.compare == "methods"


@dataclass(frozen=True)
class Settings(DataSettings):
    data: str = data_choice(
        "line", "arch", "wave", "two_houses", "six_houses", "diabetes", "penguins"
    )
    rows: int = redefault(DataSettings, "rows", 20)
    noise: float = redefault(DataSettings, "noise", 0.25)
    standardise: str = setting(
        "auto",
        "Standardise columns",
        Choice(SCALINGS | {"auto": "Tables and polynomials"}),
        "Feature scaling gives each column mean 0 and standard deviation 1, for a rounder bowl.",
        place="more",
    )
    method: str = setting(
        "batch",
        "Method",
        Choice(METHODS),
        "Each step learns from every example (batch), from a few (mini-batch) or from just one "
        "(stochastic).",
    )
    rate: float = setting(
        AUTO,
        "Learning rate, α",
        RATES,
        "Each step is α times the slope. “auto” picks an α that is safe for this data. To type any "
        "other value, press α on the chart of J.",
    )
    degree: int = setting(
        1,
        "Polynomial degree",
        whole(1, MOST_DEGREE),
        "Degree 2 adds x², degree 3 adds x³, and so on.",
    )
    start: tuple[float, ...] = setting(
        (),
        "Start from w, b",
        Numbers(Number(-1e30, 1e30), 0, 20),
        "Type w and b, such as 1, -2, or click the contours. How near can you get to the least J "
        "by hand? With several weights, give each one and then b. Empty means 0.",
    )
    predict: str = setting(
        "",
        "Predict for x",
        Text(),
        "A value for each column in your own units, with commas between them.",
        view=True,
    )
    compare: str = setting("none", "Compare with", Choice(COMPARISONS), place="more")
    simultaneous: bool = setting(
        True,
        "Update w and b at once",
        Toggle(),
        "When off, w moves first and b's slope is found with the new w: a common slip.",
        place="more",
    )
    stop: str = setting(
        "converged",
        "Stop when",
        Choice(STOPS),
        "It has converged when the slopes over the whole table are almost 0.",
        place="more",
    )
    acceptable: float = setting(
        1.0, "Acceptable J", Number(0, 1e15), place="more", when=lambda s: s.stop == "target"
    )
    steps: int = setting(
        50_000,
        "Most steps",
        ladder(1, 10, 100, 1000, 10_000, 50_000, 100_000),
        place="more",
        when=lambda s: not uses_epochs(s),
    )
    epochs: int = setting(
        10,
        "Epochs",
        ladder(1, 2, 5, 10, 20, 50, 100, 500),
        "An epoch is one pass through the examples.",
        place="more",
        when=uses_epochs,
    )
    batch: int = setting(
        5,
        "Batch size",
        ladder(2, 5, 10, 20, 50, 100),
        place="more",
        when=lambda s: s.method == "mini" or s.compare == "methods",
    )
    ridge: float = setting(
        0.0,
        "Ridge (L2) penalty, λ",
        ladder(0.0, 0.001, 0.01, 0.1, 1, 10, 100, 1000),
        "Regularisation: it adds λΣw²/2m to J, so that large weights cost more.",
        place="more",
    )
    test_share: float = setting(
        0.0, "Test share", Number(0, 0.9, 0.1), "These rows are never trained on.", place="more"
    )
    view: str = setting("flat", "Picture", Choice(VIEWS), place="hidden", view=True)
