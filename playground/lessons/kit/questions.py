"""What a lesson declares so that students can take its next step, on screen or on paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Generic, TypeVar

from numpy.random import Generator

from playground.player.scene import Changes, Panel, Table

S = TypeVar("S")
W = TypeVar("W")

Value = float | str


@dataclass(frozen=True)
class Blank:
    """Something to supply: one of `options`, a `name` to type (such as a cell), or a number."""

    label: str
    options: Sequence[str] = ()
    name: bool = False


@dataclass(frozen=True)
class Mistake:
    """A usual wrong answer, with a value for each blank. None matches anything."""

    name: str
    """A few words that label its bar when a class's answers are counted."""
    values: Sequence[Value | None]
    advice: str


@dataclass(frozen=True)
class Question:
    """Asked while `step` is on screen. Step `reveal` shows the answer."""

    step: int
    reveal: int
    prompt: str
    blanks: Sequence[Blank]
    answers: Sequence[Sequence[Value]]
    """Each right way to fill the blanks: the run's own first, then any that tie with it."""
    _: KW_ONLY
    given: Sequence[str] = ()
    """The numbers that are needed, so that nobody has to read them off the picture."""
    mistakes: Sequence[Mistake] = ()
    working: Sequence[str] = ()


@dataclass(frozen=True)
class Paper:
    """A whole problem for a worksheet, and its solution for the answer key."""

    statement: Sequence[str]
    _: KW_ONLY
    picture: Panel | None = None
    """It must not give the answer away. All its layers go in `under` and `over`."""
    tables: Sequence[Table] = ()
    """What is given, and any empty tables to fill in."""
    working: Sequence[str] = ()
    working_tables: Sequence[Table] = ()


@dataclass(frozen=True, kw_only=True)
class Quiz(Generic[S, W]):
    ask: Callable[[W, S, int], Question | None]
    """The first question whose `step` is at or after the given one, if this run has any left."""
    invent: Callable[[Generator], Changes]
    """Changes to the defaults that make a fresh small problem with friendly numbers."""
    paper: Callable[[W, S], Paper]
    """An invented problem, set out for printing."""
    features: Mapping[str, Callable[[W], bool]] = field(default_factory=dict)
    """What a teacher may require of a problem, such as "a tie". One is drawn that has it."""
