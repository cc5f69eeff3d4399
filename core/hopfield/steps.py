"""The steps of recall, in words and numbers. Sentences number units and patterns from 1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.hopfield.memory import Memory, Signs
from core.notation import count, num, sub, term
from core.run import Explanation, Reason, Step

MOST_WRITTEN = 12
"""Up to this many units, every number is written out."""


@dataclass(frozen=True)
class RecallStep(Step):
    """The units and their energy after a step."""

    state: Signs
    energy: float


class Cue(RecallStep):
    marker = "quiet"

    def explain(self) -> Explanation:
        on = np.count_nonzero(self.state > 0)
        return Explanation(
            f"The network starts as the cue: {count(int(on), 'unit')} on (+1) and "
            f"{len(self.state) - on:,} off (−1).",
            ("wᵢⱼ = Σ xᵢxⱼ over the stored patterns", f"E = −½ Σ wᵢⱼsᵢsⱼ = {num(self.energy)}"),
        )


@dataclass(frozen=True)
class Visit(RecallStep):
    """One unit weighs up the others."""

    unit: int
    weights: Signs

    @property
    def h(self) -> float:
        return float(self.weights @ self.state)

    def _sum(self) -> str:
        others = np.delete(np.arange(len(self.state)), self.unit)
        shown = others if len(self.state) <= MOST_WRITTEN else others[:3]
        terms = [f"{term(self.weights[j])}×{term(self.state[j])}" for j in shown]
        written = " + ".join(terms + ["…"] * (len(others) > len(shown))) or "0"
        return f"h{sub(self.unit + 1)} = Σ wᵢⱼsⱼ = {written} = {num(self.h)}"


class Stay(Visit):
    marker = "net_input"

    def explain(self) -> Explanation:
        why = f"is {'positive' if self.h > 0 else 'negative'}" if self.h else "is 0, a tie"
        return Explanation(
            f"Unit {self.unit + 1:,}'s input {why}, so it stays {_on_or_off(self)}.",
            (self._sum(), f"E = {num(self.energy)}, as before"),
        )


class Flip(Visit):
    marker = "flip"

    def explain(self) -> Explanation:
        fall, after = abs(self.h), self.energy
        return Explanation(
            f"Unit {self.unit + 1:,}'s input is {'positive' if self.h > 0 else 'negative'}, so it "
            f"flips {_on_or_off(self)} and the energy falls.",
            (
                self._sum(),
                f"E ← E − 2|h| = {num(after + 2 * fall)} − 2×{num(fall)} = {num(after)}",
            ),
        )


@dataclass(frozen=True)
class Sweep(RecallStep):
    """Every unit is updated from the same old state."""

    before: Signs
    fields: Signs

    def explain(self) -> Explanation:
        flipped = np.flatnonzero(self.state != self.before)
        what = count(len(flipped), "unit flips", "units flip") if len(flipped) else "none flips"
        lines = [
            f"h{sub(i + 1)} = {num(self.fields[i])}, so s{sub(i + 1)} becomes {num(self.state[i])}"
            for i in flipped[:2]
        ]
        return Explanation(
            f"Every unit looks at the same old state, and {what}.",
            (*lines, f"E = −½ Σ wᵢⱼsᵢsⱼ = {num(self.energy)}"),
        )


def _on_or_off(visit: Visit) -> str:
    return "on" if visit.state[visit.unit] > 0 else "off"


@dataclass(frozen=True)
class Recalled:
    """The last `state`. Its `period` is 1 if it is settled, 2 if it oscillates, else 0."""

    memory: Memory
    state: Signs
    period: int
    energies: Callable[[], Floats]
    """The energy at each step."""

    @property
    def reason(self) -> Reason:
        return Reason.CONVERGED if self.period == 1 else Reason.LIMIT_REACHED

    @property
    def pattern(self) -> int | None:
        """Which stored pattern was recalled, from 0, if any was."""
        apart = self.memory.differences(self.state)
        return int(apart.argmin()) if self.period == 1 and not apart.min() else None

    def summary(self) -> str:
        if self.period == 2:
            return (
                "It oscillates between two states for ever, because units flip together and undo "
                "each other's work. Update one at a time instead."
            )
        if not self.period:
            return "It had not settled at the limit on sweeps. Store fewer patterns."
        text = f"Settled on {self.memory.describe(self.state)}."
        if self.pattern is None and not self.memory.stable().all():
            unstable = count(int((~self.memory.stable()).sum()), "is", "are")
            text += f" Of those stored, {unstable} not stable: store fewer, or less alike ones."
        elif self.pattern is None:
            text += " Try a cue that is nearer to one pattern."
        if pair := self.memory.repeats():
            text += (
                f" Patterns {pair[0] + 1} and {pair[1] + 1} are the same or opposite, so that "
                "memory counts twice."
            )
        return text
