"""Turns a generator that reads like the textbook into a Run."""

from __future__ import annotations

import math
import threading
import time
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from types import CodeType
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

import numpy as np

from core.arrays import Floats
from core.history import KeptSteps, Numbers, Taken
from core.run import R_co, Result, Run, Step
from core.source import Source, source_at

if TYPE_CHECKING:
    import pandas as pd

P = ParamSpec("P")
R = TypeVar("R", bound=Result)
Steps = Generator[Step, None, R]
"""What an algorithm is: it yields at least one step, then returns its result."""

STEP_BYTES = 6_000_000
NUMBER_BYTES = 3_000_000
MOST_WAITING, LONGEST_WAIT = 64, 0.001
"""Steps are filed when they are read, or after this many steps or seconds.

Arrays take time to fill, so the steps that are waiting cannot hold much memory.
"""


def record(algorithm: Callable[P, Steps[R]], *args: P.args, **kwargs: P.kwargs) -> RecordedRun[R]:
    """The run of `algorithm(*args, **kwargs)`.

    The algorithm may be called again to replay a step that was thinned away, so it must leave its
    arguments unchanged and make its own random generator from a seed.
    """
    return RecordedRun(partial(algorithm, *args, **kwargs))


class RecordedRun(Run[R_co]):
    """A run of coarse steps, taken on demand and kept within a byte budget."""

    def __init__(self, begin: Callable[[], Steps[R_co]]) -> None:
        self.finished, self.recorded = False, 0
        self._begin, self._steps = begin, begin()
        self._kept, self._numbers = KeptSteps(STEP_BYTES), Numbers(NUMBER_BYTES)
        self._seen: dict[type, int] = {}
        self._waiting: list[tuple[int, int, Step, CodeType, int]] = []
        self._due = time.perf_counter() + LONGEST_WAIT
        self._failure: Exception | None = None
        self._lock = threading.RLock()

    def advance(self, until: float = math.inf, seconds: float = math.inf) -> None:
        deadline = time.perf_counter() + seconds
        # Overflow is how a run diverges, and each algorithm checks for that itself.
        with self._lock, np.errstate(all="ignore"):
            if self._failure:
                raise self._failure
            while not self.finished and self.recorded <= until:
                self._take_step()
                now = time.perf_counter()
                if now > self._due or len(self._waiting) == MOST_WAITING:
                    self._file()
                if now > deadline:
                    break

    def _take_step(self) -> None:
        try:
            step = next(self._steps)
        except StopIteration as stop:
            self._result: R_co = stop.value
            self.finished = True
            return
        except Exception as failure:
            self._failure = failure  # a dead generator would otherwise look finished
            raise
        inner: Any = self._steps
        while inner.gi_yieldfrom and getattr(inner.gi_yieldfrom, "gi_frame", None):
            inner = inner.gi_yieldfrom
        nth = self._seen.get(type(step), 0)
        self._waiting.append((self.recorded, nth, step, inner.gi_code, inner.gi_frame.f_lineno))
        self._seen[type(step)] = nth + 1
        self.recorded += 1

    def _file(self) -> None:
        waiting, self._waiting = self._waiting, []
        for taken in map(Taken._make, waiting):
            self._kept.add(taken)
            self._numbers.add(taken)
        self._due = time.perf_counter() + LONGEST_WAIT

    @property
    def result(self) -> R_co:
        self.advance()
        return self._result

    def kept(self, t: int, later: bool = False) -> int:
        return self._near(t, later).t

    def at(self, t: int) -> Step:
        return self._near(t).step

    def source(self, t: int) -> Source:
        taken = self._near(t)
        return source_at(taken.code, taken.line)

    def curve(self, name: str, until: int, most: int = 200) -> tuple[Floats, Floats]:
        """The steps up to `until` and the field `name` at each, sampled to about `most` points."""
        with self._lock:
            self._file()
            names, rows = self._numbers.names, self._numbers.rows
            if name not in names:
                return np.empty(0), np.empty(0)
            # bisect, because np.searchsorted would first copy the whole strided column.
            end = bisect_right(rows[:, 0], until)
            steps, values = rows[:end, 0], rows[:end, names.index(name)]
            if len(self._seen) > 1 and np.isnan(values[-most:]).any():
                steps, values = steps[~np.isnan(values)], values[~np.isnan(values)]
            # A power of two keeps the earlier samples in place while the curve grows.
            every = 1 << max(0, (len(steps) - 1) // most).bit_length()
            chosen = np.minimum(np.arange(0, len(steps) + every - 1, every), len(steps) - 1)
            chosen = chosen[~np.isnan(values[chosen])]
            return steps[chosen], values[chosen]

    def table_so_far(self) -> pd.DataFrame:
        """Past some tens of thousands of steps, the rows are an even sample of them."""
        import pandas as pd

        with self._lock:
            self._file()
            table = pd.DataFrame(self._numbers.rows.copy(), columns=self._numbers.names)
            table["kind"] = np.array(self._numbers.kinds)[table["kind"].to_numpy(int)]
        whole = [name for name in table if name in self._numbers.whole]
        return table.astype(dict.fromkeys(whole, "Int64")).drop(columns="nth")

    def _near(self, t: int, later: bool = False) -> Taken:
        with self._lock:
            if not self.recorded:
                self.advance(until=0)
            self._file()
            return self._kept.near(t, later)

    def _step(self, t: int) -> Step:
        taken = self._near(t)
        return taken.step if taken.t == t else next(islice(self, t, None))

    def __iter__(self) -> Iterator[Step]:
        """Every step, thinned or not, from a fresh replay."""
        steps = self._begin()
        while True:
            with np.errstate(all="ignore"):
                step = next(steps, None)
            if step is None:
                return
            yield step
