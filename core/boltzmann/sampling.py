"""Gibbs sampling, at one temperature or while cooling."""

import math
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.arrays import Floats, whole_number
from core.boltzmann.small import Machine, checked_temperature
from core.boltzmann.steps import Begin, SampleStep, Toss
from core.errors import InputError
from core.notation import count, num, percent
from core.run import ColumnRun, Reason

MOST_STEPS = 5_000_000
CLOSE = 0.05
"""A histogram this near the exact distribution counts as matching it."""
RECENT = 0.1
"""While cooling, the histogram counts only the latest steps: this share of the whole run."""

States = NDArray[np.uint16]
compiled = njit(cache=True, nogil=True)


@compiled
def sigmoid(z: float) -> float:
    return 1 / (1 + math.exp(-max(z, -700.0)))


@compiled
def state_number(s: Floats) -> int:
    number = 0
    for unit in s:
        number = 2 * number + int(unit)
    return number


@compiled
def gibbs(
    w: Floats,
    b: Floats,
    temperatures: Floats,
    draws: Floats,
    log: States,
) -> None:
    """Toss a loaded coin for each unit in turn."""
    s = np.zeros(len(b))
    for t in range(len(draws)):
        i = t % len(s)
        gap = b[i]  # E with unit i off, less E with it on
        for j in range(len(s)):
            gap += w[i, j] * s[j]
        p = sigmoid(gap / temperatures[t])
        s[i] = 1 if draws[t] < p else 0
        log[t + 1] = state_number(s)


def sample(
    machine: Machine,
    temperature: float = 1,
    steps: int = 10_000,
    seed: int = 0,
    cool_to: float | None = None,
) -> "ColumnRun[Samples]":
    """Update one unit a step, from all off. With `cool_to`, T falls by one factor each step."""
    if not isinstance(machine, Machine):
        raise InputError("There is no machine to sample. Make one with machine(weights, biases).")
    first = checked_temperature(temperature)
    last = first if cool_to is None else checked_temperature(cool_to)
    if last > first:
        raise InputError("The final temperature is above the first. Lower it, or start hotter.")
    steps = whole_number(steps, "The number of steps", 1, MOST_STEPS)
    temperatures = np.geomspace(first, last, steps) if last < first else np.full(steps, first)
    draws = np.random.default_rng(whole_number(seed, "The seed")).random(steps)
    states = np.zeros(steps + 1, np.uint16)
    gibbs(machine.weights, machine.biases, temperatures, draws, states)
    samples = Samples(machine, temperatures, draws, states)
    return ColumnRun(gibbs, steps + 1, samples.step, samples.columns, samples)


class Samples:
    """The number of the state at each step, from step 0."""

    reason = Reason.COMPLETED

    def __init__(
        self, machine: Machine, temperatures: Floats, draws: Floats, states: States
    ) -> None:
        self.machine, self.states = machine, states
        self._temperatures, self._draws = temperatures, draws
        self.cooled = bool(temperatures[-1] < temperatures[0])

    def temperature(self, t: int = MOST_STEPS) -> float:
        """The temperature at step `t`, or at the end."""
        return float(self._temperatures[max(self._within(t) - 1, 0)])

    def shares(self, t: int = MOST_STEPS) -> Floats:
        """The share of the steps up to `t` that were spent in each state."""
        end = self._within(t) + 1
        first = max(0, end - math.ceil(RECENT * len(self.states))) if self.cooled else 0
        counts = np.bincount(self.states[first:end], minlength=len(self.machine.states))
        return counts / (end - first)

    def distance(self, t: int = MOST_STEPS) -> float:
        """Total variation: the share of the histogram that would have to move to be exact."""
        exact = self.machine.distribution(self.temperature(t))
        return float(np.abs(self.shares(t) - exact).sum() / 2)

    def misplaced(self, t: int = MOST_STEPS) -> str:
        """The `distance` in words."""
        distance = self.distance(t)
        share = "under 1%" if distance < 0.01 else percent(distance)
        return f"{share} of the histogram is out of place"

    def summary(self) -> str:
        machine, last = self.machine, int(self.states[-1])
        if self.cooled:
            ending = f"It ended in {machine.name(last)}, with E = {num(machine.energies[last])}"
            if machine.energies[last] == machine.energies.min():
                return f"{ending}: no state is lower."
            best = int(machine.energies.argmin())
            return (
                f"{ending}, but {machine.name(best)} has {num(machine.energies[best])}. "
                "Start hotter, cool over more steps, or end colder."
            )
        text = f"After {count(len(self._draws), 'step')}, {self.misplaced()}."
        if self.distance() <= CLOSE:
            return text
        return f"{text} Take more steps, or raise the temperature."

    def step(self, t: int) -> SampleStep:
        now = self.machine, int(self.states[t]), self.temperature(t)
        if t == 0:
            return Begin(*now)
        return Toss(*now, (t - 1) % len(self.machine.biases), float(self._draws[t - 1]))

    def columns(self) -> dict[str, NDArray[Any]]:
        units = self.machine.states.T.astype(np.uint8)
        return {
            "temperature": np.r_[self._temperatures[0], self._temperatures],
            **{f"s{i + 1}": unit[self.states] for i, unit in enumerate(units)},
            "energy": self.machine.energies[self.states],
        }

    def _within(self, t: int) -> int:
        return min(whole_number(t, "The step"), len(self._draws))
