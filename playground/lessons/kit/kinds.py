"""The kinds of value that a setting can hold, each with one way to be read and written as text."""

import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from core import InputError

T = TypeVar("T")


class Kind(ABC, Generic[T]):
    bulky = False
    """Bulky values go after the # of a link, where no server limits their length."""

    @abstractmethod
    def parse(self, text: str) -> T:
        """The value that `text` stands for, or an InputError that says what to give instead."""

    def format(self, value: T) -> str:
        return str(value)

    def accept(self, value: Any) -> T:
        """A checked value, from text or from a value of the right type."""
        return self.parse(value if isinstance(value, str) else self.format(value))


@dataclass(frozen=True)
class Choice(Kind[str]):
    """One of some stable keys, each with its label."""

    options: Mapping[str, str]
    buttons: bool = False

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise InputError(f"Choose one of: {', '.join(self.options)}.")
        return text


@dataclass(frozen=True)
class Number(Kind[float]):
    """A number in a range: a slider if it has a `step` or `stops`, else a box to type in."""

    low: float
    high: float
    step: float | None = None
    stops: tuple[float, ...] = ()
    whole: bool = False

    def parse(self, text: str) -> float:
        try:
            value = float(text.replace("−", "-"))
        except ValueError:
            value = math.nan
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            what = "whole number" if self.whole else "number"
            raise InputError(f"Give a {what} from {self.low:,} to {self.high:,}.")
        return int(value) if self.whole else value

    def format(self, value: float) -> str:
        return f"{value:.15g}"


def whole(low: int, high: int, step: int | None = 1) -> Number:
    return Number(low, high, step, whole=True)


def ladder(*stops: float) -> Number:
    """A slider with uneven stops, as for a learning rate. A link may give any value between."""
    return Number(stops[0], stops[-1], stops=stops, whole=all(isinstance(s, int) for s in stops))


class Toggle(Kind[bool]):
    def parse(self, text: str) -> bool:
        return Choice({"on": "", "off": ""}).parse(text) == "on"

    def format(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Text(Kind[str]):
    """Whatever the user types. The lesson reads it, so a mistake is kept to be mended."""

    longest: int = 200
    lines: int = 1

    @property
    def bulky(self) -> bool:  # type: ignore[override]
        return self.longest > 200

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(f"Give at most {self.longest:,} characters.")
        return text


@dataclass(frozen=True)
class Numbers(Kind[tuple[float, ...]]):
    """A list of numbers, such as a position or the sizes of layers."""

    each: Number
    fewest: int
    most: int

    @property
    def bulky(self) -> bool:  # type: ignore[override]
        return self.most > 20

    def parse(self, text: str) -> tuple[float, ...]:
        parts = re.findall(r"[^\s,;]+", text)
        if not self.fewest <= len(parts) <= self.most:
            many = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
            raise InputError(f"Give {many} numbers, with commas between them.")
        return tuple(map(self.each.parse, parts))

    def format(self, value: tuple[float, ...]) -> str:
        return ",".join(map(self.each.format, value))


@dataclass(frozen=True)
class Names(Kind[tuple[str, ...]]):
    """Several of some `options` or, with none, any names, such as those of a table's columns."""

    options: Mapping[str, str] | None = None
    bulky = True

    def parse(self, text: str) -> tuple[str, ...]:
        try:
            names = json.loads(text or "[]")
        except (ValueError, RecursionError):
            names = None
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError('Give a list of names, such as ["height", "weight"].')
        checked = map(Choice(self.options).parse, names) if self.options else names
        return tuple(dict.fromkeys(checked))

    def format(self, value: tuple[str, ...]) -> str:
        return json.dumps(list(value), ensure_ascii=False, separators=(",", ":")) if value else ""
