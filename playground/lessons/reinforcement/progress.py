"""The chart beside the world: returns by episode, or the start's value by step, and the optimum."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Floats
from core.notation import num
from core.recorder import RecordedRun
from core.reinforcement.learning_steps import LearningStep
from core.reinforcement.model import Model
from core.reinforcement.trace import Trace
from core.run import Run
from playground.charts.curves import round_up
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import GREEN, INK, MUTED, PINK, SHAPES
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel, Span, Tip

KEY = "progress"
COLOURS = (PINK, GREEN)
MOST_POINTS = 25


class Progress:
    """Where there is a learner, a planner beside it is the optimum and has no curve of its own."""

    def __init__(self, model: Model, runs: Sequence[Run[Any]], names: Sequence[str]) -> None:
        named = list(zip(names, runs, strict=True))
        learners = [(name, run) for name, run in named if not isinstance(run, RecordedRun)]
        self._named, self._learning = learners or named, bool(learners)
        self._best = None if model.optimum is None else float(model.optimum[model.start])

    def panel(self) -> Panel:
        keys = [
            Key(name, colour, "line")
            for (name, _), colour in zip(self._named, COLOURS, strict=False)
        ]
        keys += [Key("Best possible", INK, "dash")] if self._best is not None else []
        x, y = ("Episode", "Return") if self._learning else ("Step", "Value of the start")
        figure = axes("", Axis(x, (0, 10)), Axis(y, (0, 1)), tuple(keys))
        return Panel(KEY, figure, description=f"{y} by {x.lower()}")

    def at(self, t: int) -> tuple[list[Layer], tuple[Span, Span]]:
        right, curves = self._curves(t)
        low, high = span_of(
            [*self._extent(right, curves), *([] if self._best is None else [self._best])], 0.1
        )
        layers: list[Layer] = []
        if self._best is not None:
            layers.append(Lines([0, right * 1.03], [self._best] * 2, INK, width=1.5, dash=(5, 4)))
        for (x, y), colour, shape in zip(curves, COLOURS, SHAPES, strict=False):
            layers += [Lines(x, y, colour, width=2.5), Points(x[-1:], y[-1:], colour, shape=shape)]
        if self._learning and (block := _block(right)) > 1:
            note = [f"Means of {block:,} episodes"]
            layers.append(
                Texts([right], [low], note, MUTED, size=13, align="right", shift=(0, -11))
            )
        return layers, ((0, right * 1.03), (low, high))

    def hover(self, pointer: Pointer) -> Tip:
        right, curves = self._curves(pointer.step)
        lines = [] if self._best is None else [f"Best possible: {num(self._best)}"]
        for (name, _), (x, y) in zip(self._named, curves, strict=True):
            if len(x):
                i, block = np.abs(x - pointer.x).argmin(), _block(right)
                where = "episode" if self._learning else "step"
                if self._learning and block > 1:
                    where = f"mean of episodes {(x[i] - 1) // block * block + 1:,.0f} to"
                lines.append(f"{name}, {where} {x[i]:,.0f}: {num(y[i])}")
        return Tip(lines or ["No episode has finished yet"])

    def _curves(self, t: int) -> tuple[int, list[tuple[Floats, Floats]]]:
        """How long the x axis is, and each curve so far."""
        runs = [run for _, run in self._named]
        if not self._learning:
            planned = [r.curve("start_value", t) for r in runs if isinstance(r, RecordedRun)]
            return int(round_up(max(t, 10))), planned
        returns = [_returns_so_far(run.at(t)) for run in runs]
        right = int(round_up(max(10, *map(len, returns))))
        return right, [_block_means(some, _block(right)) for some in returns]

    def _extent(self, right: int, curves: list[tuple[Floats, Floats]]) -> list[float]:
        """What the y axis must hold. It changes seldom, as each change redraws the chart."""
        if not self._learning:
            ends = np.concatenate([y for _, y in curves])
            return [
                np.sign(v) * round_up(abs(v)) for v in (ends.min(), ends.max()) if abs(v) > 1e-9
            ] + [0]
        extent = []
        for _, run in self._named:
            means = _block_means(run.result.returns[:right], _block(right))[1]
            # The first episodes can be so bad that they would flatten the rest.
            later = means[len(means) // 8 :] if right > 10 else means
            extent += [later.min(), later.max()] if len(later) else [0]
        return extent


def _returns_so_far(step: Any) -> Floats:
    assert isinstance(step, LearningStep)
    trace: Trace = step.trace
    finished = int(np.searchsorted(trace.bounds[1:], step.moves, side="right"))
    under_way = trace.steered and step.moves == trace.moves > 0
    if under_way and not trace.model.is_end[trace.route(step.moves)[-1]]:
        finished -= 1
    return trace.returns[:finished]


def _block(right: int) -> int:
    return 1 if right <= 50 else right // MOST_POINTS


def _block_means(returns: Floats, block: int) -> tuple[Floats, Floats]:
    firsts = np.arange(0, len(returns), block)
    lasts = np.minimum(firsts + block, len(returns))
    return lasts.astype(float), np.add.reduceat(returns, firsts) / (lasts - firsts)
