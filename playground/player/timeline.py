"""Advances a scene's runs in short slices and cuts frames from them."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.run import Explanation
from core.source import Source
from playground.player.scene import Frame, Scene

SLICE = 0.08
"""The seconds of work that one request may take, so that nobody waits long behind it."""

SLICE_PER_FRAME = 0.007
"""A run that cannot keep up with the chosen speed plays more slowly, not more jerkily."""

MOST_FRAMES = 60


@dataclass(frozen=True)
class Shot:
    """Everything on screen at step `t`."""

    t: int
    frame: Frame
    notes: Sequence[tuple[str, Explanation]]
    source: Source | None


def recorded(scene: Scene) -> int:
    """How many steps can be shown. A scene with nothing to run has one."""
    going = [run.recorded for run in scene.runs if not run.finished]
    return max(1, min(going) if going else max((run.recorded for run in scene.runs), default=1))


def finished(scene: Scene) -> bool:
    return all(run.finished for run in scene.runs)


def advance(scene: Scene, until: float, seconds: float) -> None:
    for run in scene.runs:
        run.advance(until, seconds / len(scene.runs))


def shot(scene: Scene, t: int) -> Shot:
    return Shot(t, scene.frame(t), scene.explain(t), scene.source(t))


def shots(scene: Scene, first: int, stride: int, count: int) -> Iterator[Shot]:
    """Up to `count` shots, `stride` steps apart, each snapped to a kept step.

    With a stride of 0 it is one shot: as near to `first` as one slice of work can get.
    """
    deadline = time.perf_counter() + SLICE
    target, previous = first, None
    for _ in range(min(count, MOST_FRAMES)):
        advance(scene, target, SLICE_PER_FRAME if stride else SLICE)
        t = _snap(scene, target, later=stride > 0)
        if t == previous:
            return
        yield shot(scene, t)
        target, previous = t + stride, t
        if time.perf_counter() > deadline:
            return


def _snap(scene: Scene, t: int, later: bool) -> int:
    t = max(0, min(t, recorded(scene) - 1))
    kept = [run.kept(t, later) for run in scene.runs if t < run.recorded]
    return (min if later else max)(kept, default=0)
