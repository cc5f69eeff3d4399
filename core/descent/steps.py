"""What each step down a function says about itself, and where the walk came to rest."""

import math
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from core.arrays import Floats
from core.descent.landscapes import Landscape
from core.descent.loop import BETA2
from core.notation import count, num, term
from core.run import Explanation, Reason, Step

PROBE = 0.1
"""How far to look around a resting place, to see what kind of place it is."""


class State(NamedTuple):
    """One variable at one step: its value, slope, velocity and mean squared slope."""

    x: float
    g: float
    v: float
    s: float


@dataclass(frozen=True)
class Begin(Step):
    marker = "start"

    land: Landscape
    position: tuple[float, ...]
    height: float

    def explain(self) -> Explanation:
        place = ", ".join(map(num, self.position))
        return Explanation(
            f"Start at {where(self.position)}. Only the slope underfoot says which way is down.",
            (
                f"f({', '.join(self.land.variables)}) = {self.land.formula}",
                f"f({place}) = {num(self.height)}",
            ),
        )


@dataclass(frozen=True)
class Move(Step):
    """Plain gradient descent."""

    marker = "PLAIN"
    idea: ClassVar[str] = "Step against the slope g: the gentler it is, the shorter the step."

    t: int
    before: tuple[State, ...]
    after: tuple[State, ...]
    rate: float
    beta: float
    height_before: float
    height: float

    def brief(self) -> str:
        length = math.dist([old.x for old in self.before], [new.x for new in self.after])
        way = "down" if self.height < self.height_before else "up"
        level = "still" if self.height == self.height_before else f"{way} to"
        height = num(self.height, _digits(self.height_before, self.height))
        return f"The step is {num(length, 3)} long, and f is {level} {height}."

    def explain(self) -> Explanation:
        states = zip("xy", self.before, self.after, strict=False)
        lines = [line for state in states for line in self.working(*state)]
        return Explanation(f"{self.idea} {self.brief()}", tuple(lines))

    def working(self, name: str, old: State, new: State) -> list[str]:
        slope = "f′(x)" if len(self.before) == 1 else f"∂f/∂{name}"
        return [f"g = {slope} = {num(old.g)}", self.update(name, old, new, term(old.g))]

    def update(self, name: str, old: State, new: State, direction: str) -> str:
        before, after = (num(state.x, _digits(old.x, new.x)) for state in (old, new))
        return f"{name} = {before} − {num(self.rate)} × {direction} = {after}"


@dataclass(frozen=True)
class MomentumMove(Move):
    marker = "MOMENTUM"
    idea = "Keep most of the old velocity, add the slope (v = βv + g), and move by α × v."

    def working(self, name: str, old: State, new: State) -> list[str]:
        velocity = f"v = {num(self.beta)} × {term(old.v)} + {term(old.g)} = {num(new.v)}"
        return [velocity, self.update(name, old, new, term(new.v))]


@dataclass(frozen=True)
class AdamMove(Move):
    marker = "ADAM"
    idea = "Divide the average slope v̂ by its typical size √ŝ, so that steepness hardly matters."

    def working(self, name: str, old: State, new: State) -> list[str]:
        mean, size = new.v / (1 - self.beta**self.t), math.sqrt(new.s / (1 - BETA2**self.t))
        update = self.update(name, old, new, f"{term(mean)} / {num(size)}" if size else "0")
        return [f"g = {num(old.g, 3)}, v̂ = {num(mean)}, √ŝ = {num(size)}", update]


@dataclass(frozen=True, eq=False)
class Resting:
    """Where a walk ended."""

    land: Landscape
    position: Floats
    height: float
    reason: Reason
    steps: int
    overshooting: bool
    """Whether the slope changed direction during its last few steps."""

    @property
    def ground(self) -> str:
        """The kind of flat place that this is, judged by a ring of points around it."""
        angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
        ring = np.column_stack([np.cos(angles), np.sin(angles)])
        ring = ring if len(self.position) == 2 else np.array([[-1.0], [1.0]])
        rises = self.land.heights(self.position + PROBE * ring) - self.height
        if np.abs(rises).max() < 1e-4:
            return "plateau"
        if rises.min() < 0:
            return "peak" if rises.max() < 0 else "saddle"
        nearest = np.linalg.norm(self.position - np.array(self.land.lowest), axis=1).min()
        return "global minimum" if nearest < PROBE else "local minimum"

    def headline(self) -> str:
        """How it ended, in one line."""
        steps = count(self.steps, "step")
        if self.reason is Reason.DIVERGED:
            return f"Diverged after {steps}."
        height = num(round(self.height, 6))
        if self.reason is Reason.LIMIT_REACHED:
            return f"Still moving after {steps}, with f = {height}."
        verb = "Reached" if self.ground == "global minimum" else "Stuck at"
        return f"{verb} a {self.ground} after {steps}, with f = {height}."

    def summary(self) -> str:
        if self.reason is Reason.DIVERGED:
            advice = "The overshoots kept growing, so try a smaller α."
        elif self.reason is Reason.LIMIT_REACHED and self.overshooting:
            advice = "It keeps overshooting, so try a smaller α."
        elif self.reason is Reason.LIMIT_REACHED:
            advice = "Try more steps, a larger α or another method."
        else:
            advice = f"The slope is almost 0 at {where(tuple(self.position.round(3)))}."
            if self.ground != "global minimum":
                advice += " There is lower ground elsewhere: try another start."
        return f"{self.headline()} {advice}"


def _digits(before: float, after: float) -> int:
    """Enough significant figures to show a small change, within reason."""
    return next((n for n in range(4, 9) if num(before, n) != num(after, n)), 4)


def where(position: tuple[float, ...]) -> str:
    return ", ".join(f"{name} = {num(x)}" for name, x in zip("xy", position, strict=False))
