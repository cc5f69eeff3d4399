"""The two searches that the settings ask for."""

from dataclasses import dataclass
from functools import cached_property

from core.notation import num
from core.run import ColumnRun
from core.search import Audit, Route, Rule, audit, default_heuristic, solve
from playground.lessons.grid.ground import Ground, ground_of
from playground.lessons.grid.settings import HEURISTICS, Settings, Side
from playground.lessons.kit.lesson import Inputs
from playground.lessons.kit.searching import METHODS

SIDES = ("left", "right")


@dataclass(frozen=True)
class Race:
    """Each list is for the left and then the right."""

    ground: Ground
    sides: tuple[Side, Side]
    runs: list[ColumnRun[Route]]

    @property
    def routes(self) -> list[Route]:
        return [run.result for run in self.runs]

    @property
    def names(self) -> list[str]:
        left, right = map(self._name, self.sides)
        return [left, right] if left != right else [f"{left}, left", f"{right}, right"]

    @property
    def audited(self) -> int:
        """The right, unless only the left has a heuristic."""
        return int(self.sides[1].rule.informed or not self.sides[0].rule.informed)

    @cached_property
    def audit(self) -> Audit:
        return audit(self.routes[self.audited])

    @cached_property
    def by_heuristic(self) -> dict[str, tuple[int, float]]:
        """Cells expanded and path cost, for the audited method (or A*) with each heuristic."""
        ground, rule, found = self.ground, self.compared_rule, {}
        for key, label in list(HEURISTICS.items())[1:]:
            route = solve(ground.grid, ground.start, ground.goal, rule, key).result
            found[label] = route.expansions, route.cost
        return found

    @property
    def compared_rule(self) -> Rule:
        rule = self.sides[self.audited].rule
        return rule if rule.informed else Rule()

    def _name(self, side: Side) -> str:
        if not side.rule.informed:
            return METHODS[side.method]
        key = heuristic_of(side) or default_heuristic(self.ground.grid)
        times = f"{num(side.rule.weight)} × " * (side.method == "weighted")
        return f"{METHODS[side.method]} ({times}{HEURISTICS[key]})"


def heuristic_of(side: Side) -> str | None:
    return side.heuristic if side.rule.informed and side.heuristic != "auto" else None


def start(inputs: Inputs[Settings]) -> Race:
    ground, sides = ground_of(inputs.settings), inputs.settings.sides
    runs = [solve(ground.grid, ground.start, ground.goal, s.rule, heuristic_of(s)) for s in sides]
    return Race(ground, sides, runs)
