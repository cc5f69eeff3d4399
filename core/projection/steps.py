"""The steps of PCA, in words and numbers. Sentences number components from 1."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.notation import count, num, sub
from core.projection.components import Components, share_of
from core.run import Explanation, Step
from core.vectors import vector

STILL = 0.05
"""A line that turns by fewer degrees than this has all but stopped."""


def degrees_between(u: Floats, v: Floats) -> float:
    """The angle between two lines, given as unit vectors."""
    return float(np.degrees(np.arccos(min(1.0, abs(float(u @ v))))))


@dataclass(frozen=True)
class Centre(Step):
    """The mean is taken from every row."""

    mean: Floats
    centred: Floats
    """The first few rows, which show how large each column's values are."""

    def explain(self) -> Explanation:
        return Explanation(
            "Centre the data: subtract the mean μ from every row. The best line always passes "
            "through the mean, so only its direction is left to find.",
            (f"μ = {vector(self.mean, np.abs(self.centred).max(axis=0))}",),
        )


@dataclass(frozen=True)
class Measure(Step):
    """The covariance matrix is worked out."""

    total: float
    diagonal: Floats
    corner: Floats

    def explain(self) -> Explanation:
        rows = ", ".join(map(vector, self.corner))
        matrix = "has rows" if len(self.diagonal) <= 2 else "has the top left corner"
        return Explanation(
            "Work out the covariance matrix Σ. Its diagonal holds each column's variance, and its "
            "other entries say how pairs of columns rise and fall together.",
            (
                f"Σ = XᵀX / m {matrix} {rows}",
                f"total variance = sum of {vector(self.diagonal)} = {num(self.total)}",
            ),
        )


@dataclass(frozen=True)
class Heading(Step):
    """A direction u for one component, and the variance of the rows along it."""

    component: int
    u: Floats
    variance: float


@dataclass(frozen=True)
class Guess(Heading):
    """The direction that the search for a component starts from."""

    def explain(self) -> Explanation:
        rule = " at right angles to those already found" if self.component > 1 else ""
        return Explanation(
            f"Look for component {self.component}. Start from a guess: a direction u{rule}.",
            (f"u = {vector(self.u)}", f"variance along u = uᵀΣu = {num(self.variance)}"),
        )


@dataclass(frozen=True)
class Turn(Heading):
    """One round of power iteration."""

    degrees: float
    pulled: Floats

    def explain(self) -> Explanation:
        rule = ", keep it at right angles to those found" if self.component > 1 else ""
        moved = f"turns by {num(self.degrees, 3)}°" if self.degrees >= STILL else "hardly turns"
        return Explanation(
            f"Multiply u by Σ{rule} and scale it back to length 1. Σ stretches u most where the "
            f"data is most spread out, so the line swings that way. It {moved}.",
            (
                f"u = Σu / ‖Σu‖ = {vector(self.pulled)} / {num(np.hypot.reduce(self.pulled))} "
                f"= {vector(self.u)}",
                f"variance along u = uᵀΣu = {num(self.variance)}",
            ),
        )


@dataclass(frozen=True)
class Found(Heading):
    """The exact direction, and how far the turning had left to go."""

    total: float
    degrees: float

    def explain(self) -> Explanation:
        i = sub(self.component)
        how = "It is an eigenvector of Σ: multiplying by Σ stretches it without turning it."
        if self.degrees > 1:
            how = (
                f"The turning stopped {num(self.degrees, 2)}° away, as the variance hardly changed "
                "there. An exact eigenvector solver finishes the job."
            )
        return Explanation(
            f"This is component {self.component}. {how}",
            (
                f"Σu{i} = λ{i}u{i}, with u{i} = {vector(self.u)}",
                f"share = λ{i} / total = {num(self.variance)} / {num(self.total)} = "
                + share_of(self.variance, self.total),
            ),
        )


@dataclass(frozen=True)
class Solve(Step):
    """All the components, in order."""

    answer: Components

    def explain(self) -> Explanation:
        found = self.answer
        return Explanation(
            f"That gives {count(len(found.variances), 'component')} in all: the eigenvectors of Σ, "
            "in order of their variance λ. To compress a row, keep its position along the first k.",
            (f"λ = {vector(found.variances)}", f"shares = λ / total = {vector(found.explained)}"),
        )
