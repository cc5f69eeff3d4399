"""One world on screen: its cells, four triangles of Q values in each, arrows and the agent."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Floats, Ints
from core.notation import num
from core.reinforcement.learning_steps import LearningStep, Move
from core.reinforcement.model import Model, are_best
from core.reinforcement.planning_steps import PlanningStep
from core.reinforcement.world import CLIFF, COIN, END, OFFSETS
from core.run import Step
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import (
    ACCENT,
    BLUE,
    CLEAR,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    SERIES,
    WASH,
    tint,
)
from playground.lessons.reinforcement.brushes import BRUSHES, brush_of
from playground.player.layers import Layer, Lines, Points, Raster, Texts
from playground.player.scene import Panel

SHADES = 12
SHADING = [
    tint(BLUE if level > 0 else ORANGE, 0.6 * abs(level) / SHADES)
    for level in range(-SHADES, SHADES + 1)
]
GROUND = {
    "erase": PAPER,
    "wall": BRUSHES["wall"][1],
    **{key: tint(BRUSHES[key][1], 0.55) for key in ("reward", "punishment", "cliff")},
    "coin": PAPER,
    "out of reach": WASH,
}
AGENT = SERIES[7]
DOWN, ACROSS = OFFSETS.T
MOST_LABELLED = {"q": 48, "values": 200, "visits": 200}
"""With more cells than this the numbers would be too small to read, and hovering gives them."""


@dataclass(frozen=True)
class Knowledge:
    """What a planner or a learner holds at one step."""

    q: Floats
    values: Floats
    policy: Ints
    """−1 where there is nothing to choose between the moves."""
    visits: Ints | None = None

    @classmethod
    def at(cls, step: Step) -> "Knowledge":
        if isinstance(step, LearningStep):
            q, visits = step.trace.after(step.moves)
            return cls(q, q.max(axis=1), _favourites(q), visits)
        assert isinstance(step, PlanningStep)
        q = step.q
        return cls(q, step.values, _favourites(q) if step.policy is None else step.policy)


def _favourites(q: Floats) -> Ints:
    return np.where(are_best(q).all(axis=1), -1, q.argmax(axis=1))


class WorldPicture:
    def __init__(self, model: Model, view: str, room: float = 1) -> None:
        """`room` is this picture's share of the space that a world on its own would have."""
        self._model, self._view = model, view
        self._states = np.flatnonzero(model.live)
        self._y, self._x = np.divmod(self._states, model.world.kinds.shape[1])
        self._labelled = model.live.size <= MOST_LABELLED[view] * room
        down, across = DOWN[: model.world.moves], ACROSS[: model.world.moves]
        x, y = self._x[:, None, None], self._y[:, None, None]
        corners_x = np.transpose([0 * across, across - down, across + down]) / 2
        corners_y = np.transpose([0 * down, down + across, down - across]) / 2
        self._triangles = (x + corners_x).reshape(-1, 3), (y + corners_y).reshape(-1, 3)
        self._sides = (x + 0.305 * across).ravel(), (y + 0.34 * down).ravel()
        square = np.array([-0.5, 0.5, 0.5, -0.5])
        self._squares = x[:, 0] + square, y[:, 0] + np.roll(square, 1)
        self._below = self._y + 0.28

    def panel(self, key: str, title: str, legend: bool = True, ruled: bool = True) -> Panel:
        """One that is not `ruled` gives the room for its axes to the cells."""
        model, world = self._model, self._model.world
        rows, columns = world.kinds.shape
        x = Axis("Column" * ruled, (-0.5, columns - 0.5), ticks=_numbers(columns), grid=False)
        y = Axis("Row" * ruled, (rows - 0.5, -0.5), ticks=_numbers(rows), grid=False)
        brushes = map(brush_of, world.kinds.ravel().tolist(), world.rewards.ravel().tolist())
        ground = np.array([list(GROUND).index(brush) for brush in brushes], dtype=np.uint8)
        ground[~model.live & (ground == 0)] = len(GROUND) - 1
        box = (*x.span, *y.span[::-1])
        floor = Raster(ground.reshape(rows, columns), box, list(GROUND.values()))
        lines = Raster(np.zeros((rows, columns), np.uint8), box, [CLEAR], rules=tint(MUTED, 0.6))
        return Panel(
            key,
            axes(title, x, y, self._legend() if legend else (), equal=True),
            under=[floor],
            over=[lines, *self._labels()],
            description=f"The world, with what {title or 'the agent'} knows about it",
        )

    def _legend(self) -> tuple[Key, ...]:
        if self._view == "visits":
            return (Key("Visited often", SHADING[-1], "square"),)
        name = "Q" if self._view == "q" else "V"
        return Key(f"{name} > 0", SHADING[-1], "square"), Key(f"{name} < 0", SHADING[0], "square")

    def _labels(self) -> list[Layer]:
        world, layers = self._model.world, list[Layer]()
        for kind, size, shift in ((END, 0.32, 0), (CLIFF, 0.28, 0), (COIN, 0.17, -0.33)):
            y, x = np.nonzero(world.kinds == kind)
            text = [("+" if r > 0 else "") + num(r, 3) for r in world.rewards[y, x]]
            if kind == COIN:
                gold = BRUSHES["coin"][1]
                layers.append(
                    Points(x + shift, y + shift, gold, size=0.31, scaled=True, outline=INK)
                )
            layers.append(Texts(x + shift, y + shift, text, INK, size=size, scaled=True, bold=True))
        size = 0.28 if self._labelled else 0.46
        down, across = ([place - 0.48 + size / 2] for place in world.start)
        return [
            *layers,
            Points(across, down, GREEN, size=size, scaled=True, outline=PAPER, handle="start"),
            Texts(
                across, down, ["S"], PAPER, size=0.8 * size, scaled=True, bold=True, handle="start"
            ),
        ]

    def layers(self, step: Step, known: Knowledge) -> list[Layer]:
        shapes, places, size = self._squares, (self._x, self._below), 0.24
        least = np.abs(self._model.prize).max()
        if self._view == "q":
            shapes, places, size = self._triangles, self._sides, 0.14
            numbers = known.q[self._states].ravel()
        elif self._view == "visits" and known.visits is not None:
            numbers, least = known.visits[self._states].astype(float), 1
        else:
            numbers = known.values[self._states]
        layers: list[Layer] = [
            Lines(*shapes, tint(MUTED, 0.22), group=_shades(numbers, least), width=1, fill=SHADING),
            *self._whereabouts(step),
            self._arrows(known.policy[self._states]),
        ]
        if self._labelled:
            text = [_short(number, 2 if self._view == "q" else 3) for number in numbers.tolist()]
            layers.append(Texts(*places, text, INK, size=size, scaled=True))
        return layers

    def _arrows(self, policy: Ints) -> Lines:
        chosen = policy >= 0
        crowded = self._labelled and self._view == "q"
        reach = np.array([-1, 1]) * (0.11 if crowded else 0.2 if self._labelled else 0.33)
        lift = 0.12 if self._labelled and not crowded else 0
        x = self._x[chosen, None] + ACROSS[policy[chosen], None] * reach
        y = self._y[chosen, None] + DOWN[policy[chosen], None] * reach - lift
        return Lines(x, y, INK, width=2 if self._labelled else 1.3, arrow=True)

    def _whereabouts(self, step: Step) -> list[Layer]:
        """The agent and its way there, and an outline on what has just been worked out."""
        world = self._model.world
        if isinstance(step, PlanningStep):
            if step.focus is None:
                return []
            return [self._outline(self._squares, int(np.searchsorted(self._states, step.focus)))]
        assert isinstance(step, LearningStep)
        route, width = step.trace.route(step.moves)[-200:].tolist(), world.kinds.shape[1]
        # Each stretch is painted once, as going over it again would hide the numbers.
        stretches = np.array(sorted({(min(s), max(s)) for s in pairwise(route)})).reshape(-1, 2)
        down, across = np.divmod(stretches, width)
        walked = (np.abs(np.diff(across)) + np.abs(np.diff(down))).ravel() == 1  # not a fall
        y, x = world.cell(route[-1])
        layers: list[Layer] = [
            Lines(across[walked], down[walked], tint(AGENT, 0.2), width=0.2, scaled=True),
            Points(
                [x],
                [y],
                tint(AGENT, 0.2),
                size=0.7 if self._model.is_end[route[-1]] else 0.36,
                scaled=True,
                outline=AGENT,
                outline_width=2.5,
            ),
        ]
        if isinstance(step, Move) and self._view == "q":
            place = int(np.searchsorted(self._states, step.state))
            layers.append(self._outline(self._triangles, place * world.moves + step.action))
        return layers

    def _outline(self, shapes: tuple[Floats, Floats], which: int) -> Lines:
        return Lines(shapes[0][which], shapes[1][which], ACCENT, width=3, fill=CLEAR)


def _shades(numbers: Floats, least: float) -> Ints:
    """Full strength is at least `least`. The root stops one cliff from washing out the rest."""
    scale = max(np.abs(numbers).max(), least) or 1
    levels = np.ceil(SHADES * np.sqrt(np.abs(numbers) / scale)) * np.sign(numbers)
    return np.asarray(levels + SHADES, dtype=np.int64)


def _short(number: float, decimals: int) -> str:
    """A number that fits in its share of a cell."""
    if abs(number) >= 10_000:
        return num(number / 1000, 2) + "k" if abs(number) < 1e6 else num(number / 1e6, 2) + "M"
    decimals = max(0, decimals - (abs(number) >= 10) - (abs(number) >= 100))
    return f"{round(number, decimals) + 0.0:g}".replace("-", "−")


def _numbers(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(count)))
