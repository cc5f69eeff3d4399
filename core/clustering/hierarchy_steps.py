"""The steps of agglomerative clustering, in words and numbers."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.notation import count, num
from core.run import Explanation, Step

RULES = {
    "single": ("the shortest distance between their points", "min ‖a − b‖"),
    "complete": ("the longest distance between their points", "max ‖a − b‖"),
    "average": ("the mean distance between their points", "Σ‖a − b‖ / pairs"),
    "ward": ("set by how much merging them would raise the SSE", "√(2 × rise in SSE)"),
}
"""How far apart each linkage takes two clusters to be, in words and in symbols."""


@dataclass(frozen=True)
class Alone(Step):
    """Every point is a cluster."""

    clusters: int
    linkage: str

    def explain(self) -> Explanation:
        words, symbols = RULES[self.linkage]
        return Explanation(
            f"Every point starts as a cluster of its own, which makes {self.clusters:,}. "
            f"The distance between two clusters is {words}.",
            (f"d(A, B) = {symbols}",),
        )


@dataclass(frozen=True)
class Merge(Step):
    """The two closest clusters, each given as the places of its points in `rows`, become one."""

    first: Ints
    second: Ints
    height: float
    clusters: int
    linkage: str
    rows: Floats

    def explain(self) -> Explanation:
        return Explanation(
            f"The closest two clusters are A, {_named(self.first)}, and B, {_named(self.second)}. "
            f"Merge them, which leaves {count(self.clusters, 'cluster')}."
            + " Their sizes are m and n."
            * (self.linkage == "ward"),
            self._working(),
        )

    def _working(self) -> tuple[str, ...]:
        a, b, height = len(self.first), len(self.second), num(self.height)
        rule = f"d(A, B) = {RULES[self.linkage][1]}"
        if self.linkage == "average":
            return (f"{rule} = {num(self.height * a * b)} / {a * b:,} = {height}",)
        if self.linkage != "ward":
            return (f"{rule} = {height}",)
        origin = self.rows[self.first[0]]
        ours, theirs = (
            (self.rows[side] - origin).mean(axis=0) for side in (self.first, self.second)
        )
        square, rise = num(float(np.sum((ours - theirs) ** 2))), num(self.height**2 / 2)
        return (
            f"rise = mn / (m + n) × ‖mean A − mean B‖² = {a * b:,} / {a + b:,} × {square} = {rise}",
            f"d(A, B) = √(2 × {rise}) = {height}",
        )


@dataclass(frozen=True)
class Cut(Step):
    """The tree is cut between two heights."""

    clusters: int
    low: float
    high: float

    def explain(self) -> Explanation:
        if self.clusters == 1:
            sentence = "The tree is complete. A cut above its top leaves everything in one cluster."
            return Explanation(sentence, (f"cut ≥ {num(self.low)}",))
        undone = "merge" if self.clusters == 2 else f"{self.clusters - 1} merges"
        return Explanation(
            f"The tree is complete. Cutting it undoes the last {undone} and leaves "
            f"{self.clusters} clusters. A tall gap between merges is a good place to cut.",
            (f"last merge kept: {num(self.low)}, first merge undone: {num(self.high)}",),
        )


def _named(members: Ints) -> str:
    return f"point {members[0] + 1:,}" if len(members) == 1 else f"a group of {len(members):,}"
