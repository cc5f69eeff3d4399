"""Colours by meaning. Each is a CSS variable that the player resolves for the light or dark theme.

The series are Okabe and Ito's colour-blind-safe set, then three of Paul Tol's. Every series also
has its own marker shape, so colour is never the only cue.
"""

PALETTE: dict[str, tuple[str, str]] = {
    "paper": ("#fdfcf9", "#12161f"),
    "wash": ("#f3f0e8", "#1c2230"),
    "rule": ("#d9d4c7", "#364054"),
    "muted": ("#5b6475", "#a3adc0"),
    "ink": ("#1b2333", "#e9ecf2"),
    "accent": ("#1f5fbf", "#7fb0ff"),
    "marker": ("#ffe9a3", "#4a4018"),
    "wall": ("#2f394d", "#aeb8cb"),
    "series0": ("#0072b2", "#56b4e9"),
    "series1": ("#e08a00", "#f0a830"),
    "series2": ("#009e73", "#2fc79b"),
    "series3": ("#c2599b", "#e393c3"),
    "series4": ("#d54a00", "#ff7b4a"),
    "series5": ("#3fa9e0", "#b5e0ff"),
    "series6": ("#9a8f00", "#f0e442"),
    "series7": ("#332288", "#9d8cf0"),
    "series8": ("#882255", "#d9607f"),
    "series9": ("#117733", "#9bd36a"),
}
"""Each colour's light and dark value."""


def _colour(name: str) -> str:
    return f"var(--w-{name})"


def tint(colour: str, opacity: float) -> str:
    """A theme colour, partly see-through."""
    return f"{colour[:-1]}/{opacity:.3g})"


PAPER, WASH, RULE, MUTED, INK = map(_colour, ["paper", "wash", "rule", "muted", "ink"])
ACCENT, MARKER, WALL = map(_colour, ["accent", "marker", "wall"])
CLEAR = tint(PAPER, 0)
SERIES = tuple(_colour(f"series{i}") for i in range(10))
BLUE, ORANGE, GREEN, PINK, RED, SKY = SERIES[:6]
SHAPES = (
    *("circle", "triangle-up", "square", "diamond", "cross"),
    *("triangle-down", "x", "star", "pentagon", "hexagon"),
)
SIGNED = (ORANGE, PAPER, BLUE)
"""A ramp from negative through zero to positive."""
