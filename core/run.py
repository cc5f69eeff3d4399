"""The Run: what an algorithm did, step by step, and how it ended."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.source import Source, source_naming

if TYPE_CHECKING:
    import pandas as pd


class Reason(StrEnum):
    """Why a run ended."""

    FOUND = "found"
    NO_ROUTE = "no route"
    CONVERGED = "converged"
    TARGET_REACHED = "target reached"
    DIVERGED = "diverged"
    LIMIT_REACHED = "limit reached"
    COMPLETED = "completed"  # a method with a fixed list of phases has been through them all


@dataclass(frozen=True)
class Explanation:
    """One step in words, and as lines of the course's notation with its numbers filled in."""

    sentence: str
    formula: tuple[str, ...] = ()


class Step(ABC):
    """A frozen dataclass that holds one step's operands. Its arrays must never be written to."""

    marker: ClassVar[str] = ""
    """For a compiled loop: a name that appears in the line that records this kind of step."""

    @abstractmethod
    def explain(self) -> Explanation:
        """What happened in this step."""


class Result(Protocol):
    """What an algorithm returns."""

    @property
    def reason(self) -> Reason:
        """Why the run ended."""

    def summary(self) -> str:
        """How the run ended and, if it fell short, what to try next."""


R_co = TypeVar("R_co", bound=Result, covariant=True)


class Run(ABC, Generic[R_co]):
    """A sequence of steps and a result, computed only as far as anyone has asked.

    `result`, `table()` and `len()` run it to its end. A page calls `advance` in slices instead.
    """

    finished: bool
    recorded: int
    """How many steps have been taken so far."""

    def advance(self, until: float = math.inf, seconds: float = math.inf) -> None:
        """Take steps until step `until` exists, `seconds` have passed or the run ends."""

    def kept(self, t: int, later: bool = False) -> int:
        """The nearest step to `t` that can be shown at once: at or before it, unless `later`."""
        return max(0, min(t, self.recorded - 1))

    def at(self, t: int) -> Step:
        """The step to show at position `t`, which may be thinned away or past the end."""
        return self[self.kept(t)]

    @property
    @abstractmethod
    def result(self) -> R_co:
        """The algorithm's answer."""

    @abstractmethod
    def source(self, t: int) -> Source:
        """The function that took the step shown at `t`, with that step's lines marked."""

    @abstractmethod
    def table_so_far(self) -> pd.DataFrame:
        """One row for each step taken so far."""

    @abstractmethod
    def _step(self, t: int) -> Step: ...

    def table(self) -> pd.DataFrame:
        """One row for each step of the whole run."""
        self.advance()
        return self.table_so_far()

    def __len__(self) -> int:
        self.advance()
        return self.recorded

    def __bool__(self) -> bool:
        return True  # without this, `if run` would call len() and run to the end

    def __getitem__(self, t: int) -> Step:
        index = t + len(self) if t < 0 else t
        if index >= self.recorded:
            self.advance(until=index)
        if not 0 <= index < self.recorded:
            raise IndexError(f"There is no step {t}: this run has {self.recorded} steps.")
        return self._step(index)

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, range(len(self)))


class ColumnRun(Run[R_co]):
    """A finished run of many tiny steps, which a compiled loop wrote into columns.

    `columns` returns them by name, one entry a step, and `read` turns one row into a Step.
    Neither is called until it is needed.
    """

    finished = True

    def __init__(
        self,
        loop: Callable[..., Any],
        steps: int,
        read: Callable[[int], Step],
        columns: Callable[[], Mapping[str, NDArray[Any]]],
        result: R_co,
    ) -> None:
        self.recorded = steps
        self._loop, self._read, self._columns, self._result = loop, read, columns, result

    @property
    def result(self) -> R_co:
        return self._result

    def source(self, t: int) -> Source:
        return source_naming(getattr(self._loop, "py_func", self._loop).__code__, self.at(t).marker)

    def table_so_far(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({"step": np.arange(self.recorded), **self._columns()})

    def _step(self, t: int) -> Step:
        return self._read(t)
