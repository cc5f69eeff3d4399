"""The reinforcement page's settings."""

from dataclasses import dataclass

import numpy as np

from core.reinforcement import World
from core.reinforcement.world import LONGEST, MOST_SLIP, OPEN
from playground.lessons.kit.kinds import Choice, Number, Text, ladder, whole
from playground.lessons.kit.settings import SEED, setting

PLANNERS = {"value": "Value iteration", "policy": "Policy iteration"}
LEARNERS = {"q": "Q-learning", "sarsa": "SARSA"}
STEER = "steer"
METHODS = LEARNERS | PLANNERS | {STEER: "You steer, it learns"}
VIEWS = {"q": "Q values", "values": "Values", "visits": "Visits"}
MOST_STEERED = 5000
SHARE = Number(0, 1, 0.05)


class Map(Text):
    """A world, written as `World.from_text` reads it."""

    def parse(self, text: str) -> str:
        return World.from_text(super().parse(text)).to_text()


def _explores(settings: "Settings") -> bool:
    return any(method in LEARNERS for method in settings.methods)


def _learns(settings: "Settings") -> bool:
    return _explores(settings) or settings.method == STEER


def _has_twins(settings: "Settings") -> bool:
    return settings.compare == settings.method and settings.method in LEARNERS


@dataclass(frozen=True)
class Settings:
    method: str = setting(
        "q",
        "Method",
        Choice(METHODS),
        "The two iterations are told the rules. Q-learning and SARSA must find out by moving.",
    )
    compare: str = setting(
        "none",
        "Compare with",
        Choice({"none": "Nothing"} | LEARNERS | PLANNERS),
        "Choose the same learner twice to compare two values of ε.",
        when=lambda s: s.method != STEER,
    )
    view: str = setting(
        "q",
        "Show",
        Choice(VIEWS, buttons=True),
        "A Q value for each move, a value for each cell, or how often a learner has been there. "
        "The two iterations make no visits, so they show values instead.",
        view=True,
    )
    by: str = setting(
        "move",
        "One step is",
        Choice({"move": "A move", "episode": "An episode"}, buttons=True),
        when=_explores,
    )
    epsilon: float = setting(
        0.2, "Exploration, ε", SHARE, "The chance of making a move at random.", when=_explores
    )
    second_epsilon: float = setting(0.5, "Second ε", SHARE, when=_has_twins)
    discount: float = setting(
        0.9,
        "Discount, γ",
        Number(0, 1, 0.01),
        "What a reward is worth for coming one move later.",
    )
    rate: float = setting(
        0.5,
        "Learning rate, α",
        ladder(0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1.0),
        "How far each update moves a Q value towards its target.",
        place="more",
        when=_learns,
    )
    slip: float = setting(
        0.0,
        "Slip chance",
        Number(0, MOST_SLIP, 0.05),
        "The chance that a move goes sideways instead, half to each side.",
        place="more",
    )
    step_cost: float = setting(
        0.1, "Step cost", Number(-100, 100), "Taken off for every move.", place="more"
    )
    decay: float = setting(
        1.0,
        "Decay of ε",
        ladder(0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1.0),
        "ε is multiplied by this after each episode.",
        place="more",
        when=_explores,
    )
    episodes: int = setting(
        100,
        "Episodes",
        ladder(1, 3, 10, 30, 100, 200, 500, 1000, 2000, 5000, 10_000),
        place="more",
        when=_explores,
    )
    longest: int = setting(
        500,
        "Most moves in an episode",
        ladder(5, 10, 20, 50, 100, 200, 500, 1000, 2000),
        place="more",
        when=_explores,
    )
    first_q: float = setting(
        0.0,
        "Starting Q",
        Number(-1000, 1000),
        "A high value makes untried moves look good, which is another way to explore.",
        place="more",
        when=_learns,
    )
    rows: int = setting(4, "Rows", whole(1, LONGEST), place="more")
    columns: int = setting(6, "Columns", whole(2, LONGEST), place="more")
    seed: int = setting(
        0, "Seed", SEED, "The same seed gives the same random choices.", place="more", when=_learns
    )
    moves: str = setting("", "Your moves", Text(MOST_STEERED), place="hidden")
    drawing: str = setting(
        ". . . . . +10 / . # # . # . / . . . . -10 . / S . # . . .",
        "Drawing",
        Map(10_000),
        place="hidden",
    )

    @property
    def methods(self) -> list[str]:
        """The one or two methods that run. A planner would only ever agree with itself."""
        pointless = self.compare == self.method and self.method in PLANNERS
        alone = self.compare == "none" or self.method == STEER or pointless
        return [self.method] if alone else [self.method, self.compare]

    def world(self) -> World:
        """The drawing, cut down or filled out with open cells to the chosen size."""
        drawn, room = World.from_text(self.drawing), ((0, self.rows), (0, self.columns))
        kinds = np.pad(drawn.kinds, room)[: self.rows, : self.columns]
        rewards = np.pad(drawn.rewards, room)[: self.rows, : self.columns]
        start = (min(drawn.start[0], self.rows - 1), min(drawn.start[1], self.columns - 1))
        kinds[start] = OPEN
        return World(kinds, rewards, start, self.slip, self.step_cost)


def drawn(text: str) -> dict[str, object]:
    """The settings that show the whole of a world."""
    rows, columns = World.from_text(text).kinds.shape
    return {"drawing": text, "rows": rows, "columns": columns}
