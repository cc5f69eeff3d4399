"""A Gaussian mixture's ellipses and blended colours, beside its rising likelihood."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.clustering.components import Mixture
from core.clustering.mixture_steps import Guess, Maximise
from core.notation import percent
from playground.charts.curves import Curve, CurveChart
from playground.charts.ellipses import ellipse
from playground.charts.figures import Key
from playground.charts.theme import ACCENT, CLEAR, INK, SERIES, SHAPES, tint
from playground.lessons.clustering.picture import CHART, Chart, Picture, curve_so_far
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Changes, Panel, Tip

BLENDS = np.linspace(0.5, 1, 6)
"""How much of a point's colour comes from its likeliest component, and not the next."""


class MixturePicture(Picture):
    speed = 5

    def legend(self) -> tuple[Key, ...]:
        return (*super().legend(), Key("1σ and 2σ", INK, "line"))

    def _sharing(self, t: int) -> Mixture | None:
        """The Gaussians that the latest E step used."""
        step = self.run.at(t)
        if isinstance(step, Guess):
            return None
        mixture: Mixture = step.before if isinstance(step, Maximise) else step.mixture
        return mixture

    def layers(self, t: int) -> list[Layer]:
        mixture, sharing = self.run.at(t).mixture, self._sharing(t)
        points = self._blended(sharing) if sharing else [self.points(np.full(len(self.view.x), -1))]
        return [*points, *self._outlines(mixture), *self.centres(mixture.means)]

    def _outlines(self, mixture: Mixture) -> list[Layer]:
        view, present = self.view, np.flatnonzero(mixture.weights)
        means = np.column_stack(view.place_scaled(mixture.means[present]))
        spreads = view.directions @ mixture.covariances[present] @ view.directions.T
        if view.flat:
            spreads[:, 1, 1] = 0.25
        fills = [tint(colour, 0.05) for colour in SERIES]
        return [
            Lines(*ellipse(means, spreads, radius, 40), SERIES, group=present, fill=fills, width=w)
            for radius, w in ((2, 1.2), (1, 2))
        ]

    def _blended(self, mixture: Mixture) -> list[Layer]:
        """A point's likeliest colour, as see-through as it is unsure, over the next likeliest."""
        view, k = self.view, len(mixture.weights)
        shares = mixture.responsibilities(self.work.z[view.shown])
        ranked = np.argsort(-shares, axis=1, kind="stable")[:, [0, min(1, k - 1)]]
        (first, second), (most, next_most) = ranked.T, np.take_along_axis(shares, ranked, 1).T
        sureness = most / (most + next_most * (k > 1))
        level = np.rint((sureness - 0.5) * 2 * (len(BLENDS) - 1)).astype(int)
        beneath = np.where(level < len(BLENDS) - 1, first * k + second, k * k)
        layers = [
            ([*SERIES[:k] * k, CLEAR], beneath, k),
            (
                [tint(c, b) for c in SERIES[:k] for b in BLENDS],
                first * len(BLENDS) + level,
                len(BLENDS),
            ),
        ]
        return [
            Points(view.x, view.y, colours, group=group, shape=_each(k, n), size=view.size)
            for colours, group, n in layers
        ]

    def about(self, row: int, t: int) -> list[str]:
        if (mixture := self._sharing(t)) is None:
            return ["Not shared out yet"]
        shares = mixture.responsibilities(self.work.z[row : row + 1])[0].round(3)
        likeliest = [c for c in np.argsort(-shares)[:3] if shares[c] >= 0.005]
        return [f"Cluster {c + 1}: {percent(shares[c])}" for c in likeliest]

    @cached_property
    def _likelihood(self) -> CurveChart:
        curve = Curve(self.run, "log_likelihood", "Mean log-likelihood", ACCENT)
        return CurveChart(CHART, "How well it fits", "Step", curve.label, [curve], from_zero=False)

    def chart_panel(self) -> Panel:
        return self._likelihood.panel()

    def chart(self, t: int) -> Chart:
        self.run.advance(until=1)
        return curve_so_far(self._likelihood, t, 1)

    def chart_tip(self, pointer: Pointer) -> Tip | None:
        return self._likelihood.hover(pointer)

    def drag(self, edit: Edit) -> Changes:
        return self.place_centre(self.run.at(edit.step).mixture.means, edit)

    def results(self) -> dict[str, ArrayLike]:
        sureness = self.run.result.responsibilities.max(axis=1)
        return super().results() | {"probability": sureness.round(4)}


def _each(k: int, times: int) -> list[str]:
    return [shape for shape in SHAPES[:k] for _ in range(times)]
