"""Textbook worlds, with the answers printed in the books."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from core.reinforcement import Plan
from core.reinforcement.world import ARROWS, Cell
from playground.lessons.reinforcement.settings import Settings, drawn


@dataclass(frozen=True)
class Textbook:
    credit: str
    changes: Mapping[str, Any]
    answers: Mapping[str, tuple[float, Callable[[Plan], float]]]
    """For each quantity, its published value and how to find it in a plan."""

    def is_on_screen(self, settings: Settings) -> bool:
        return all(getattr(settings, key) == value for key, value in self.changes.items())

    def agrees_with(self, plan: Plan) -> bool:
        return all(abs(find(plan) - value) <= 0.0005 for value, find in self.answers.values())


def _value(cell: Cell) -> Callable[[Plan], float]:
    return lambda plan: float(plan.values[cell])


def _q(column: int, action: int) -> Callable[[Plan], float]:
    return lambda plan: float(plan.q[0, column, action])


_UTILITIES = ((0.812, 0.868, 0.918), (0.762, None, 0.660), (0.705, 0.655, 0.611, 0.388))
_ROVER_Q = ((50, 12.5), (25, 6.25), (12.5, 10), (6.25, 20))

FOUR_BY_THREE = Textbook(
    "From Russell and Norvig, Artificial Intelligence: A Modern Approach, 3rd edition.",
    drawn(". . . +1 / . # . -1 / S . . .") | {"slip": 0.2, "step_cost": 0.04, "discount": 1},
    {
        f"V{row, column}": (value, _value((row, column)))
        for row, values in enumerate(_UTILITIES)
        for column, value in enumerate(values)
        if value
    },
)
ROVER = Textbook(
    "The Mars rover from Andrew Ng's machine learning course.",
    drawn("+100 . . S . +40") | {"slip": 0, "step_cost": 0, "discount": 0.5},
    {
        f"Q({0, column}, {ARROWS[action]})": (value, _q(column, action))
        for column, values in enumerate(_ROVER_Q, start=1)
        for action, value in enumerate(values)
    },
)
CLIFF_WALK = Textbook(
    "The cliff from Sutton and Barto, Reinforcement Learning: An Introduction.",
    drawn(" / ".join([" ".join("." * 12)] * 3 + ["S " + "C-100 " * 10 + "+0"]))
    | {"slip": 0, "step_cost": 1, "discount": 1},
    {"Best return": (-13, _value((3, 0)))},
)
TEXTBOOKS = (FOUR_BY_THREE, ROVER, CLIFF_WALK)
