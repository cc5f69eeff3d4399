"""The descent page's settings."""

from dataclasses import dataclass

from playground.lessons.kit.kinds import Choice, Number, Numbers, ladder
from playground.lessons.kit.rates import AUTO, rates
from playground.lessons.kit.settings import setting

FUNCTIONS = {
    "bowl": "A bowl",
    "minima": "Several minima",
    "saddle": "A saddle",
    "valley": "A narrow valley",
    "plateau": "A plateau",
}
METHODS = {"plain": "Plain descent", "momentum": "Momentum", "adam": "Adam"}
VIEWS = {"flat": "Contours", "surface": "3-D"}


@dataclass(frozen=True)
class Settings:
    function: str = setting("bowl", "Function", Choice(FUNCTIONS))
    variables: str = setting("1", "Variables", Choice({"1": "One", "2": "Two"}, buttons=True))
    method: str = setting("plain", "Method", Choice(METHODS))
    compare: str = setting(
        "none", "Compare with", Choice({"none": "Nothing", "methods": "The other methods"})
    )
    rate: float = setting(
        AUTO,
        "Learning rate, α",
        rates(0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.9, 1, 1.1, 2),
        "Every method uses the same α. “auto” picks one that shows this function's character.",
    )
    start: tuple[float, ...] = setting(
        (),
        "Start from",
        Numbers(Number(-10, 10), 0, 2),
        "x, or x and y. Clicking the picture sets this too.",
        place="more",
    )
    beta: float = setting(
        0.9,
        "Momentum, β",
        Number(0, 0.99, 0.01),
        "The share of the old velocity that is kept. Adam uses it as β₁.",
        place="more",
        when=lambda s: s.method != "plain" or s.compare != "none",
    )
    steps: int = setting(5000, "Most steps", ladder(10, 100, 1000, 5000, 20_000), place="more")
    view: str = setting("flat", "Picture", Choice(VIEWS), place="hidden", view=True)
