"""Bounded memory for a run that may go on for ever.

Both stores thin the same way. The opening steps always stay. Of the rest, every n-th step of each
kind stays, and n doubles whenever the byte budget is passed. Counting by kind means that steps
which alternate, such as assign and move, both survive.
"""

from bisect import bisect_left, bisect_right
from dataclasses import fields
from numbers import Integral, Real
from operator import attrgetter
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats
from core.run import Step

OPENING = 8
"""How many steps of each kind are never thinned."""

STEP_OVERHEAD = 600
"""Roughly the bytes that Python needs for a kept step, apart from its arrays."""

MOST_UNWRITTEN = 64

_PLAIN = frozenset([int, float, str, bool, type(None), np.float64, np.int64])


class Taken(NamedTuple):
    """A step, its place in the run and among its own kind, and the line that yielded it."""

    t: int
    nth: int
    step: Step
    code: CodeType
    line: int


class KeptSteps:
    """Whole steps, arrays included, within a byte budget. The latest is always among them."""

    def __init__(self, budget: int) -> None:
        self.bytes = 0
        self._budget, self._every = budget, 1
        self._taken: list[Taken] = []
        self._arrays: set[int] = set()
        self._last_is_passing = False

    def add(self, taken: Taken) -> None:
        if self._last_is_passing:
            self._taken[-1] = taken
        else:
            self._taken.append(taken)
        self._last_is_passing = not self._stays(taken)
        if not self._last_is_passing:
            self._weigh(taken.step)
            if self.bytes > self._budget:
                self._thin()

    def near(self, t: int, later: bool = False) -> Taken:
        if later:
            index = bisect_left(self._taken, t, key=attrgetter("t"))
        else:
            index = bisect_right(self._taken, t, key=attrgetter("t")) - 1
        return self._taken[max(0, min(index, len(self._taken) - 1))]

    def _stays(self, taken: Taken) -> bool:
        return taken.nth < OPENING or taken.nth % self._every == 0

    def _weigh(self, step: Step) -> None:
        """Count the step's arrays, but only once those that steps share, such as the data."""
        size, counted, pending = STEP_OVERHEAD, self._arrays, [*step.__dict__.values()]
        for value in pending:
            if type(value) in _PLAIN or (identity := id(value)) in counted:
                continue
            counted.add(identity)
            if isinstance(value, np.ndarray):
                size += value.nbytes
            elif isinstance(value, (tuple, list)):
                pending += value
            elif not callable(value):
                pending += getattr(value, "__dict__", {}).values()
        self.bytes += size

    def _thin(self) -> None:
        self._every *= 2
        *earlier, latest = self._taken
        self._taken = [*filter(self._stays, earlier), latest]
        self._last_is_passing = not self._stays(latest)
        self.bytes, self._arrays = 0, set()
        for taken in filter(self._stays, self._taken):
            self._weigh(taken.step)
        # Shared data and the opening cannot be thinned, so leave room above what remains.
        self._budget = max(self._budget, self.bytes * 5 // 4)


class Numbers:
    """The plain numbers of every step, one column for each field name."""

    def __init__(self, budget: int) -> None:
        self.names = ["step", "nth", "kind"]
        self.kinds: list[str] = []
        self.whole = {"step"}
        self._budget, self._every, self._used = budget, 1, 0
        self._rows = np.empty((64, len(self.names)))
        self._unwritten: list[tuple[Any, ...]] = []
        self._layouts: dict[type, tuple[int, list[str]]] = {}
        self._last_is_passing = False

    @property
    def rows(self) -> Floats:
        self._write()
        return self._rows[: self._used]

    def add(self, taken: Taken) -> None:
        t, nth, step, _, _ = taken
        kind, names = self._layouts.get(type(step)) or self._learn(step)
        if self._last_is_passing:
            self._used -= 1
            del self._unwritten[-1:]
        elif self._used == len(self._rows):
            self._make_room()
        elif len(self._unwritten) == MOST_UNWRITTEN:
            self._write()
        self._unwritten.append((t, nth, kind, *map(step.__dict__.get, names)))
        self._used += 1
        self._last_is_passing = nth >= OPENING and nth % self._every > 0

    def _write(self) -> None:
        """NumPy takes many rows almost as quickly as one, and reads None as a gap."""
        if self._unwritten:
            self._rows[self._used - len(self._unwritten) : self._used] = self._unwritten
            self._unwritten.clear()

    def _learn(self, step: Any) -> tuple[int, list[str]]:
        """A new kind's number, and its field for each column, or "" where it has none."""
        own = [f.name for f in fields(step) if isinstance(getattr(step, f.name), Real)]
        new = [name for name in own if name not in self.names]
        rows = self.rows
        self.names += new
        self.whole |= {name for name in new if isinstance(getattr(step, name), Integral)}
        self._rows = np.full((len(self._rows), len(self.names)), np.nan)
        self._rows[: len(rows), : rows.shape[1]] = rows
        for _, names in self._layouts.values():
            names += [""] * len(new)
        layout = len(self.kinds), [name if name in own else "" for name in self.names[3:]]
        self._layouts[type(step)] = layout
        self.kinds.append(type(step).__name__)
        return layout

    def _make_room(self) -> None:
        rows, capacity = self.rows, len(self._rows)
        if 2 * rows.nbytes <= self._budget:
            capacity *= 2
        else:
            self._every *= 2
            rows = rows[(rows[:, 1] < OPENING) | (rows[:, 1] % self._every == 0)]
            capacity = max(capacity, len(rows) + 1)
        self._used = len(rows)
        self._rows = np.full((capacity, len(self.names)), np.nan)
        self._rows[: self._used] = rows
