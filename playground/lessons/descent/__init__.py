"""Plain descent, momentum and Adam on functions that are not all bowls."""

from typing import Any

import numpy as np

from core import InputError
from core.descent import landscape, minimise
from core.run import Reason
from playground.lessons.descent.scene import DescentScene, Race
from playground.lessons.descent.settings import METHODS, Settings
from playground.lessons.kit.lesson import Inputs, Lesson, Preset
from playground.player.scene import Changes


def start(inputs: Inputs[Settings]) -> Race:
    settings = inputs.settings
    land = landscape(settings.function, int(settings.variables))
    if len(settings.start) not in (0, len(land.start)):
        wanted = " and ".join(land.variables)
        raise InputError(
            f"The start does not suit this function. Give {wanted}, or leave it empty."
        )
    options: dict[str, Any] = {
        "function": settings.function,
        "start": settings.start or land.start,
        "rate": settings.rate or land.rate,
        "steps": settings.steps,
        "beta": settings.beta,
    }
    methods = dict.fromkeys([settings.method, *(METHODS if settings.compare != "none" else ())])
    return Race(options, {method: minimise(method=method, **options) for method in methods})


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """Each function has a start of its own."""
    moved = (before.function, before.variables) != (after.function, after.variables)
    return {"start": ()} if moved and after.start else {}


def _grounds(race: Race) -> list[str]:
    return [walk.result.ground for walk in race.walks.values()]


def _steps(race: Race, method: str) -> int:
    return race.walks[method].result.steps


RACE = {"compare": "methods"}
PRESETS: list[Preset[Race]] = [
    Preset(
        "Down a bowl",
        {},
        "α never changes. Why do the steps shrink?",
        "A step is α times the slope, and the tangent flattens near the bottom. Here each step is "
        "0.8 times as long as the one before.",
        lambda r: np.allclose(r.walk.path[1:] / r.walk.path[:-1], 0.8),
    ),
    Preset(
        "Too large a learning rate",
        {"rate": 1.1, "start": (0.5,)},
        "It starts near the bottom, and always heads downhill. Where will it end?",
        "Ever further away. Each step jumps over the bottom and lands 1.2 times as far out. "
        "For x², α must be below 1.",
        lambda r: (
            r.walk.result.reason is Reason.DIVERGED
            and np.allclose(r.walk.path[1:] / r.walk.path[:-1], -1.2)
        ),
        fails=True,
    ),
    Preset(
        "A local minimum",
        {"function": "minima"},
        "Will it find the lowest point?",
        "No. It stops in the first dip, where every way is up. Click elsewhere, or try momentum.",
        lambda r: _grounds(r) == ["local minimum"],
        fails=True,
    ),
    Preset(
        "A race over the hills",
        RACE | {"function": "minima", "variables": "2"},
        "All three start together. Which gets past the first dip?",
        "Only momentum, which arrives with enough speed to roll over the ridge. That is luck, not "
        "a promise: try other starts.",
        lambda r: _grounds(r) == ["local minimum", "global minimum", "local minimum"],
    ),
    Preset(
        "Stuck on a saddle",
        {"function": "saddle", "variables": "2", "view": "surface"},
        "The slope ends up as 0. Is this a minimum?",
        "No. It is the lowest point along x but a hilltop along y. The start is exactly on the "
        "ridge, so nothing tips it off. Start a little to one side and it escapes.",
        lambda r: (
            _grounds(r) == ["saddle"]
            and minimise("saddle", (-3.5, 0.01)).result.ground == "global minimum"
        ),
        fails=True,
    ),
    Preset(
        "A narrow valley",
        RACE | {"function": "valley", "variables": "2"},
        "Steep walls force a small α. Who is quickest along the floor?",
        "Momentum. Pushes from the two walls cancel, while pushes along the floor add up. It needs "
        "under a fifth of plain descent's steps.",
        lambda r: 5 * _steps(r, "momentum") < min(_steps(r, "plain"), _steps(r, "adam")),
    ),
    Preset(
        "Crossing a plateau",
        RACE | {"function": "plateau"},
        "The ground is almost flat. Who reaches the dip first?",
        "Adam. It divides by the slope's usual size, so its first steps are about α long however "
        "gentle the slope is. After 2,000 steps plain descent is still on the plateau.",
        lambda r: _steps(r, "adam") < _steps(r, "momentum") and r.walk.heights[2000] > 0.99,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=DescentScene,
    follow=follow,
    presets=PRESETS,
    idea=(
        "Gradient descent feels the slope g where it stands and steps the other way: x ← x − α·g. "
        "It cannot see the rest of the function, so it stops wherever the ground is flat, lowest "
        "or not. On the contour map, stronger blue is lower.",
        "Momentum keeps a velocity, v ← βv + g, and moves by α·v. Adam keeps running averages of g "
        "and g², corrects them for starting at 0 to get v̂ and ŝ, and moves by α·v̂/√ŝ. Each "
        "variable has its own v and s.",
        "Try it: click to start somewhere else, and raise α until it overshoots. A race gives all "
        "three the same α, but each has a best α of its own.",
    ),
)
