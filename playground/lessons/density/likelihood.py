"""How likely each bandwidth makes the points, with and without their own bumps."""

import math

import numpy as np

from core.density import Bandwidths
from core.notation import num
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.layouts import adjusted
from playground.charts.theme import ACCENT, INK, MUTED
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Panel, Tip

KEY = "likelihood"
DEPTH = 1.5
"""How far the chart goes below the best score. Narrow bumps score thousands less."""


class Likelihood:
    def __init__(self, tried: Bandwidths) -> None:
        self._tried = tried
        self._h, self._held_out, self._seen = np.array(
            [(trial.bandwidth, trial.held_out, trial.seen) for trial in tried.trials]
        ).T
        best = tried.best.seen if tried.best.unreached else tried.best.held_out
        self._span = best - DEPTH, max(best, tried.best.seen) + DEPTH / 2

    def panel(self) -> Panel:
        x = Axis("Bandwidth, h", span_of(np.log10(self._h), 0.03), log=True)
        keys = Key("Held out", ACCENT, "line"), Key("Seen", MUTED, "dash")
        figure = axes("Likelihood: drag h", x, Axis("Mean ln P", self._span), keys)
        figure = adjusted(figure, xaxis={"dtick": 1, "exponentformat": "none"})
        return Panel(KEY, figure, description="Mean log likelihood by bandwidth")

    def layers(self, trials: int, bandwidth: float) -> list[Layer]:
        """The first `trials`, and a line at the bandwidth in use."""
        h, held_out = self._h[:trials], np.maximum(self._held_out[:trials], self._span[0] - 20)
        best = int(held_out.argmax())
        return [
            Lines(h, self._seen[:trials], MUTED, dash=(5, 4)),
            Lines(h, held_out, ACCENT, width=2.5),
            Points(h[[best]], held_out[[best]], ACCENT, size=11),
            Lines([bandwidth] * 2, self._span, INK, width=2),
        ]

    def hover(self, pointer: Pointer) -> Tip:
        nearest = np.abs(np.log(self._h) - math.log(max(pointer.x, 1e-300))).argmin()
        trial = self._tried.trials[nearest]
        scores = f"Held out {num(trial.held_out)}", f"Seen {num(trial.seen)}"
        return Tip([f"h = {num(trial.bandwidth, 3)}", *scores])
