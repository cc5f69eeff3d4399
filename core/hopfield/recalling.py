"""Recall: letting a cue fall into the nearest valley of the energy."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, one_of, whole_number
from core.errors import InputError
from core.hopfield.memory import Memory, Signs
from core.hopfield.steps import Cue, Flip, Recalled, RecallStep, Stay, Sweep
from core.hopfield.updates import settle
from core.recorder import Steps, record
from core.run import ColumnRun, Run

MOST_SWEEPS = 200


def recall(memory: Memory, cue: ArrayLike, updates: str = "async", seed: int = 0) -> Run[Recalled]:
    """Update units one at a time in a seeded order ("async"), or all at once ("sync").

    >>> from core.hopfield import store
    >>> recall(store([[1, 1, 1, 0, 0]]), [1, 0, 1, 0, 0]).result.state.tolist()
    [1.0, 1.0, 1.0, -1.0, -1.0]
    """
    if not isinstance(memory, Memory):
        raise InputError("Nothing is stored. Give recall the result of store(patterns).")
    state, seed = memory.state(cue), whole_number(seed, "The seed")
    if one_of(updates, "The kind of update", {"async": False, "sync": True}):
        return record(all_at_once, memory, state)
    order, final = np.random.default_rng(seed).permutation(len(state)), state.copy()
    log = np.empty(MOST_SWEEPS * len(state), np.float32)
    visits = settle(memory.weights, final, order, log)
    trace = _Visits(memory, state, order, log[:visits] if visits > 0 else log)
    result = Recalled(memory, final, 1 if visits > 0 else 0, lambda: trace.energies)
    return ColumnRun(settle, 1 + len(trace.fields), trace.step, trace.columns, result)


def all_at_once(memory: Memory, s: Signs) -> Steps[Recalled]:
    """Every unit takes the sign of its input at the same moment."""
    states, energies = [s], [memory.energy(s)]
    yield Cue(s, energies[0])
    while not period(states) and len(states) <= MOST_SWEEPS:
        h = memory.weights @ s
        s = np.where(h * s < 0, -s, s)
        states += [s]
        energies += [memory.energy(s)]
        yield Sweep(s, energies[-1], states[-2], h)
    curve = np.array(energies)
    return Recalled(memory, s, period(states), lambda: curve)


def period(states: list[Signs]) -> int:
    """How many steps ago the latest state was last seen: 1, 2, or 0 for neither.

    With symmetric weights there are no longer cycles.
    """
    earlier = enumerate(states[-2:-4:-1], start=1)
    return next((ago for ago, state in earlier if (state == states[-1]).all()), 0)


class _Visits:
    """Each step of `settle`, read on demand from the net inputs that it logged."""

    def __init__(self, memory: Memory, cue: Signs, order: Ints, fields: Signs) -> None:
        self._memory, self._cue, self._order, self.fields = memory, cue, order, fields

    @cached_property
    def _units(self) -> Ints:
        return np.resize(self._order, len(self.fields))

    @cached_property
    def _flipped(self) -> NDArray[np.bool_]:
        state, sweeps = self._cue[self._order], []
        for first in range(0, len(self.fields), len(state)):
            h = self.fields[first : first + len(state)]
            sweeps.append(h * state[: len(h)] < 0)
            state[: len(h)][sweeps[-1]] *= -1
        return np.concatenate(sweeps)

    @cached_property
    def energies(self) -> Floats:
        falls = 2 * np.abs(self.fields) * self._flipped
        return np.cumsum(np.r_[self._memory.energy(self._cue), -falls], dtype=np.float64)

    def step(self, t: int) -> RecallStep:
        if t == 0:
            return Cue(self._cue, float(self.energies[0]))
        flips = np.bincount(self._units[:t][self._flipped[:t]], minlength=len(self._cue))
        state, unit = np.where(flips % 2, -self._cue, self._cue), int(self._units[t - 1])
        kind = Flip if self._flipped[t - 1] else Stay
        return kind(state, float(self.energies[t]), unit, self._memory.weights[unit])

    def columns(self) -> dict[str, NDArray[Any]]:
        """One entry for each step. Units are numbered from 1, and the cue has unit 0."""
        return {
            "unit": np.r_[0, self._units + 1],
            "h": np.r_[0, self.fields].astype(int),
            "flipped": np.r_[False, self._flipped],
            "energy": self.energies,
        }
