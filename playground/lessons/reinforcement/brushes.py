"""Drawing a world."""

from dataclasses import replace

from core.reinforcement import World
from core.reinforcement.world import CLIFF, COIN, END, LARGEST_REWARD, OPEN, WALL
from playground.charts import theme
from playground.charts.theme import GREEN, MARKER, PAPER, PINK, RED
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.typed import typed_number
from playground.player.gestures import Edit, Tool

SIDES = ("left", "right")
BRUSHES = {
    "wall": ("Wall", theme.WALL, WALL, 0),
    "reward": ("Win", GREEN, END, 10),
    "punishment": ("Lose", RED, END, -10),
    "cliff": ("Cliff", PINK, CLIFF, -100),
    "coin": ("Coin", MARKER, COIN, 1),
    "erase": ("Erase", PAPER, OPEN, 0),
}
"""Each brush's label and colour, the kind of cell that it paints and what that pays at first."""
TOOLS = tuple(
    Tool(
        key,
        label,
        SIDES,
        "cells",
        colour="" if kind == OPEN else colour,
        rubs_out=(1, PAPER) if kind == WALL else None,
    )
    for key, (label, colour, kind, _) in BRUSHES.items()
)


def brush_of(kind: int, reward: float) -> str:
    if kind == END:
        return "punishment" if reward < 0 else "reward"
    return next(key for key, brush in BRUSHES.items() if brush[2] == kind)


def painted(world: World, edit: Edit) -> World:
    """The world after a stroke. Pressing a cell with its own brush asks what it should pay."""
    cells, kinds, rewards = Cells.of(world.kinds), world.kinds.copy(), world.rewards.copy()
    if edit.tool == "start":
        cell = cells.cell_at(*edit.points[-1])
        return replace(world, start=cell) if edit.done or kinds[cell] == OPEN else world
    first, stroke = cells.cell_at(*edit.points[0]), cells.under(edit)
    _, _, kind, reward = BRUSHES[edit.tool]
    alike = [
        c for c in zip(*kinds.nonzero(), strict=True) if brush_of(kinds[c], rewards[c]) == edit.tool
    ]
    if first in alike and kind == WALL:
        kind = OPEN
    elif first in alike and len(edit.points) == 1:
        if edit.done:
            rewards[first] = typed_number(
                edit, "This cell's reward", rewards[first], LARGEST_REWARD
            )
        return replace(world, rewards=rewards)
    stroke[world.start] = False
    kinds[stroke] = kind
    rewards[stroke] = rewards[first if first in alike else alike[0]] if alike else reward
    return replace(world, kinds=kinds, rewards=rewards)
