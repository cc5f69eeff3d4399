"""All that tells one best-first search from another: which node it takes next."""

from dataclasses import dataclass
from typing import Any

from core.arrays import one_of, real_number
from core.notation import num
from core.search.loop import HIGH_H, LOW_H, NEWEST, OLDEST

METHODS = {"dijkstra": "g", "astar": "f", "greedy": "h", "breadth_first": "g"}
"""Each method, and the value by which it orders the frontier."""

TIES = {"low_h": LOW_H, "high_h": HIGH_H, "oldest": OLDEST, "newest": NEWEST}
DIGITS = 7
"""Enough significant figures to show a sum of typed weights in full."""


@dataclass(frozen=True)
class Rule:
    """`weight` multiplies h in A*. `ties` chooses between nodes of equal priority."""

    method: str = "astar"
    weight: float = 1
    ties: str = "low_h"

    def __post_init__(self) -> None:
        one_of(self.method, "The method", METHODS)
        one_of(self.ties, "The tie rule", TIES)
        real_number(self.weight, "The weight", 0, 1000)

    @property
    def letter(self) -> str:
        return METHODS[self.method]

    @property
    def informed(self) -> bool:
        """Whether it uses an estimate, h."""
        return self.letter != "g"

    @property
    def counts_moves(self) -> bool:
        """Whether g is the number of moves so far, whatever they cost."""
        return self.method == "breadth_first"

    @property
    def weights(self) -> tuple[float, float]:
        """What g and h are multiplied by in the priority."""
        return (0.0, 1.0) if self.method == "greedy" else (1.0, abs(float(self.weight)))

    def priority(self, g: Any, h: Any) -> Any:
        """For numbers, or arrays of them."""
        return self.weights[0] * g + self.weights[1] * h

    def working(self, g: float, h: float, digits: int = 4) -> str:
        """The priority as a sum.

        >>> Rule("astar", weight=2).working(3, 4)
        'f = g + 2 × h = 3 + 2 × 4 = 11'
        """
        total = num(self.priority(g, h), digits)
        if self.method != "astar":
            return f"{self.letter} = {total}"
        times = "" if self.weight == 1 else f"{num(self.weight)} × "
        return f"f = g + {times}h = {num(g, digits)} + {times}{num(h, digits)} = {total}"


def exceeds(value: Any, other: Any) -> Any:
    """Whether `value` is greater by more than rounding. For numbers, or arrays of them."""
    return value > other * (1 + 3e-12)
