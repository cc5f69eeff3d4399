"""An experiment: how many random patterns can a network hold?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from core.arrays import whole_number
from core.hopfield.memory import Memory, Signs, hebb
from core.hopfield.recalling import MOST_SWEEPS
from core.hopfield.updates import settle
from core.notation import count, num, percent
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

NEARLY = 0.05
"""A pattern is nearly kept if, left to settle, at most this share of its units go wrong."""
TRIED = 4
"""How many of each network's patterns are left to settle."""
FULLEST, MOST_LOADS = 0.3, 30


@dataclass(frozen=True)
class Load(Step):
    """The shares of patterns that were exactly stable, and nearly kept, at one load."""

    units: int
    patterns: int
    trials: int
    stable: float
    nearly: float

    def explain(self) -> Explanation:
        stored = self.trials * self.patterns
        return Explanation(
            f"Store {count(self.patterns, 'random pattern')} in each of "
            f"{count(self.trials, 'network')}. Left to settle, {percent(self.nearly)} of those "
            f"tried stay within {percent(NEARLY)} of what was stored.",
            (
                f"load = {self.patterns} / {self.units} = {num(self.patterns / self.units, 3)}",
                f"exactly stable = {round(self.stable * stored):,} / {stored:,} "
                f"= {num(self.stable, 2)}",
            ),
        )


@dataclass(frozen=True)
class Capacity:
    loads: tuple[Load, ...]
    reason = Reason.COMPLETED

    def most(self, share: float = 0.9) -> int:
        """The most patterns before fewer than `share` are nearly kept."""
        kept = np.cumprod([load.nearly >= share for load in self.loads]).sum()
        return self.loads[kept - 1].patterns if kept else 0

    def summary(self) -> str:
        units = self.loads[0].units
        return (
            f"With up to {count(self.most(), 'pattern')} in {units} units, nine in ten were nearly "
            f"kept: {num(self.most() / units, 2)} for each unit. Theory gives 0.138 for a very "
            "large network."
        )


def capacity(units: int = 100, trials: int = 20, seed: int = 0) -> RecordedRun[Capacity]:
    """Fill `trials` networks with more and more random patterns, up to 0.3 for each unit."""
    return record(
        fill_up,
        whole_number(units, "The number of units", 10, 500),
        whole_number(trials, "The number of trials", 1, 200),
        whole_number(seed, "The seed"),
    )


def fill_up(units: int, trials: int, seed: int) -> Steps[Capacity]:
    """At each load, count the patterns that survive."""
    rng, loads = np.random.default_rng(seed), []
    for p in pattern_counts(units):
        stable = nearly = 0.0
        for _ in range(trials):
            patterns = random_patterns(p, units, rng)
            memory = Memory(patterns, hebb(patterns))
            stable += float(memory.stable().mean())
            nearly += share_nearly_kept(memory)
        shares = stable / trials, nearly / trials
        loads += [Load(units, p, trials, *shares)]
        yield loads[-1]
    return Capacity(tuple(loads))


def pattern_counts(units: int) -> range:
    most = round(FULLEST * units)
    gap = math.ceil(most / MOST_LOADS)
    return range(gap, most + 1, gap)


def random_patterns(patterns: int, units: int, rng: Generator) -> Signs:
    return np.asarray(np.copysign(np.float32(1), rng.random((patterns, units), np.float32) - 0.5))


def share_nearly_kept(memory: Memory) -> float:
    units, tried = len(memory.weights), memory.patterns[:TRIED]
    states, order, log = tried.copy(), np.arange(units), np.empty(MOST_SWEEPS * units, np.float32)
    for state in states:
        settle(memory.weights, state, order, log)
    return float(np.count_nonzero((states != tried).sum(axis=1) <= NEARLY * units) / len(tried))


def expected_stable(units: int, patterns: int) -> float:
    """The usual estimate of the share that is stable: other patterns act as Gaussian noise."""
    units = whole_number(units, "The number of units", 1)
    others = whole_number(patterns, "The number of patterns", 1) - 1
    wrong = math.erfc(math.sqrt((units - 1) / others / 2)) / 2 if others else 0.0
    return (1 - wrong) ** units
