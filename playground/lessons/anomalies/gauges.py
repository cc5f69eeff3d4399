"""Two charts along the scores: where each row is, and what each threshold would achieve."""

import numpy as np
from numpy.typing import ArrayLike

from core.anomalies.scales import LN_10
from core.arrays import Floats, Ints
from core.notation import num
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.layouts import adjusted
from playground.charts.theme import ACCENT, GREEN, INK, PAPER, PINK, RED, tint
from playground.lessons.anomalies.work import Search
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel, Tip

SCORES, MARKS = "scores", "marks"
MOST_CORNERS = 400
MEASURES = (("Precision", GREEN, (6, 4)), ("Recall", PINK, ()), ("F1", ACCENT, ()))


class Gauges:
    def __init__(self, work: Search, shown: Ints) -> None:
        self._work, self._ranking = work, work.run.result.ranking
        self._scale, ranked = work.scored.detector.scale, self._ranking.scores
        # One wild row would squash all the others against the edge, so it waits at the far edge.
        bulk = ranked[len(ranked) // 10] - ranked[-1]
        self._limits = ranked[-1], min(ranked[0], ranked[-1] + 12 * bulk) if bulk else ranked[0]
        self._span = span_of(self._along(np.array(self._limits)))
        self.x = self._along(np.clip(work.scored.detector.scores[shown], *self._limits))
        self.y: Floats = 0.75 * np.sin(shown * 2.4)

    def _along(self, scores: ArrayLike) -> Floats:
        return np.asarray(np.divide(scores, self.score_at(1)))

    def score_at(self, x: float) -> float:
        return x * -LN_10 if self._scale.is_density else x

    def panels(self, points: Points) -> list[Panel]:
        name = "log₁₀ p(x)" if self._scale.is_density else "Distance to the k-th neighbour"
        x = Axis(name, self._span)
        scores = axes("Every row's score: drag ε", x, Axis("", (-1, 1.45)))
        x = Axis("log₁₀ ε" if self._scale.is_density else "ε", self._span)
        if self._work.labels is None:
            marks = axes("What each ε would flag", x, Axis("Rows (%)", (-3, 103)))
        else:
            keys = tuple(Key(n, colour, "dash" if d else "line") for n, colour, d in MEASURES)
            marks = axes("How good each ε is", x, Axis("Mark (1 is best)", (-0.03, 1.05)), keys)
        scores, marks = (adjusted(figure, margin={"l": 62}) for figure in (scores, marks))
        return [
            Panel(SCORES, scores, over=[points], description="Each row's score, and ε"),
            Panel(MARKS, marks, under=self._curves(), description="The result of each threshold"),
        ]

    def _curves(self) -> list[Layer]:
        """Staircases: nothing changes until ε passes a row."""
        ranked, counts = self._ranking.scores, self._ranking.counts
        if len(counts) > MOST_CORNERS:
            counts = counts[np.unique(np.geomspace(1, len(counts), MOST_CORNERS).astype(int) - 1)]
        counts = np.append(counts, len(ranked))
        edges = np.repeat(self._along(np.clip(ranked[counts[1:] - 1], *self._limits)), 2)
        strange, usual = self._span if self._scale.is_density else self._span[::-1]
        x = np.r_[strange, edges, usual]
        if self._work.labels is None:
            return [Lines(x, np.repeat(100 * counts / len(ranked), 2), ACCENT, width=2.5)]
        return [
            Lines(x, np.repeat(values, 2), colour, width=3.5 if colour == ACCENT else 2, dash=dash)
            for values, (_, colour, dash) in zip(
                self._ranking.curves(counts), MEASURES, strict=True
            )
        ]

    def threshold(self, cut: float) -> dict[str, list[Layer]]:
        inset = 0.02 * (self._span[1] - self._span[0])
        x = float(np.clip(self._along(cut), self._span[0] + inset, self._span[1] - inset))
        edge = self._span[not self._scale.is_density]
        zone = tint(RED, 0.1)
        return {
            SCORES: [
                Lines([edge, x, x, edge], [-1, -1, 1.45, 1.45], zone, fill=zone, width=0.1),
                Lines([x, x], [-1, 1.45], INK, width=2.5),
                Points([x], [1.12], INK, size=22),
                Texts([x], [1.12], ["ε"], PAPER, size=16, bold=True, shift=(0, -1)),
            ],
            MARKS: [Lines([x, x], [-5, 105], INK)],
        }

    def hover(self, pointer: Pointer) -> Tip:
        cut = self.score_at(pointer.x)
        flagged = self._ranking.beyond(cut)
        lines = [f"ε = {self._scale.show(cut)} would flag {flagged:,}"]
        if marks := self._ranking.marks(flagged):
            lines += [f"{m[0]} {num(v, 3)}" for m, v in zip(MEASURES, marks, strict=False)]
        return Tip(lines)
