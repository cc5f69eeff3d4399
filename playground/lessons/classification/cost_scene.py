"""Why k-NN scales badly: queries slow down with rows, and distances bunch up with columns."""

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.classification.costs import FEW, MANY, POINTS, ROWS, Bunched, Timed
from core.notation import count, num
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, BLUE, GREEN, INK, ORANGE, SHAPES, tint
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.work import Work
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Board, Download, Frame, Panel, Scene, Tip

SEARCHES = (
    Key(f"Every row, {MANY} columns", BLUE, SHAPES[0]),
    Key(f"k-d tree, {MANY} columns", ORANGE, SHAPES[1]),
    Key(f"k-d tree, {FEW} columns", GREEN, SHAPES[2]),
)
TICK = 3
"""Every third number of rows is named on the axis."""
MILLISECONDS = ("0.0001", "0.001", "0.01", "0.1", "1", "10")
EDGES = np.linspace(0, 1, 51)


class CostScene(Scene):
    names = ("Rows", "Columns")
    caption = "Made-up points, timed just now. A k-d tree is an index that skips far rows."
    speed = 1

    def __init__(self, work: Work, settings: Settings) -> None:
        self.runs, self._seed = work.runs, settings.seed

    def board(self) -> Board:
        rows = Axis("Rows (log scale)", (-0.1, 3.2), ticks=tuple(map(num, ROWS[::TICK])))
        time = Axis("Milliseconds (log scale)", (0, 5.3), ticks=MILLISECONDS)
        share, points = (
            Axis("Distance ÷ the farthest distance", (0, 1.02)),
            Axis("Points", (0, 400)),
        )
        return Board(
            [
                Panel(
                    "time",
                    axes("Time for one query", rows, time, SEARCHES),
                    description="Query time by rows",
                ),
                Panel(
                    "bunch",
                    axes(f"Distances to {POINTS:,} points", share, points),
                    description="A histogram of distances",
                ),
            ]
        )

    def _times(self, t: int) -> Floats:
        steps = (self.runs[0].at(s) for s in range(min(t, len(ROWS) - 1) + 1))
        return np.multiply([step.times for step in steps if isinstance(step, Timed)], 1000.0)

    def _bunched(self, t: int) -> tuple[Bunched, Floats]:
        step = self.runs[1].at(t)
        assert isinstance(step, Bunched)
        return step, np.histogram(step.distances / step.distances.max(), EDGES)[0]

    def frame(self, t: int) -> Frame:
        times, (step, counts) = self._times(t), self._bunched(t)
        curves: list[Layer] = []
        for key, y in zip(SEARCHES, np.log10(times.T) + 4, strict=True):
            x = np.arange(len(y)) / TICK
            curves += [Lines(x, y, key.colour), Points(x, y, key.colour, shape=key.shape)]
        outline = np.repeat(EDGES, 2), np.r_[0, np.repeat(counts, 2), 0]
        bars: list[Layer] = [
            Lines(*outline, ACCENT, width=1.5, fill=tint(ACCENT, 0.3)),
            Lines([step.ratio] * 2, [0, 300], INK, dash=(5, 4)),
            Texts(
                [step.ratio],
                [300],
                ["nearest"],
                INK,
                align="left" if step.ratio < 0.2 else "right",
                shift=(0, -10),
            ),
            Texts(
                [0.04],
                [370],
                [count(step.columns, "column")],
                INK,
                size=20,
                bold=True,
                align="left",
            ),
        ]
        return Frame({"time": curves, "bunch": bars})

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == "bunch":
            i = int(np.clip(np.searchsorted(EDGES, pointer.x) - 1, 0, len(EDGES) - 2))
            points = count(int(self._bunched(pointer.step)[1][i]), "point")
            return Tip([f"{EDGES[i]:.2f} to {EDGES[i + 1]:.2f}: {points}"])
        times = self._times(pointer.step)
        i = int(np.clip(round(pointer.x * TICK), 0, len(times) - 1))
        lines = (
            f"{key.label}: {num(ms, 2)} ms" for key, ms in zip(SEARCHES, times[i], strict=True)
        )
        return Tip([count(ROWS[i], "row"), *lines])

    def downloads(self) -> list[Download]:
        def times(_: int) -> pd.DataFrame:
            self.runs[0].advance()
            columns = [f"{key.label} (ms)" for key in SEARCHES]
            return pd.DataFrame(
                self._times(len(ROWS)), pd.Index(ROWS, name="rows"), columns
            ).reset_index()

        return [Download("Times (CSV)", "times.csv", times)]

    def script(self, t: int) -> str:
        call = f"runs = scaling_costs({self._seed})"
        return f"from core.classification.costs import scaling_costs\n\n{call}"
