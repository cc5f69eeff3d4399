"""Charts of how training is going: the loss by epoch, and the size of the gradient by layer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.network import Training
from core.notation import num, sup
from playground.charts.curves import Curve, CurveChart, round_up
from playground.charts.figures import Axis, axes
from playground.charts.theme import ACCENT, GREEN, INK, MUTED, tint
from playground.lessons.network.changes import rows_of
from playground.lessons.network.settings import MOST_KEPT
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Texts
from playground.player.scene import Panel, Span, Tip

KEY = "loss"
_POWERS = (-8, -6, -4, -2, 0)


@dataclass(frozen=True)
class _Kept:
    """An earlier run's curve, shown whole."""

    epochs: Floats
    losses: Floats

    def curve(self, name: str, until: int) -> tuple[Floats, Floats]:
        return self.epochs, self.losses


def loss_chart(run: Training, kept: Sequence[float]) -> CurveChart:
    curves, steps = [Curve(run, "train_loss", "Training", ACCENT)], 50
    if run.task.test:
        curves.append(Curve(run, "test_loss", "Test", INK, dashed=True))
    if rows := rows_of(kept, 2):
        curves.insert(0, Curve(_Kept(*np.transpose(rows)), "", "Kept", GREEN))
        steps = int(round_up(min(max(steps, rows[-1][0]), 1e9)))
    loss = "Cross-entropy, J" if run.task.classes else "J = Σe²/2m"
    return CurveChart(KEY, "Loss", "Epoch", loss, curves, steps=steps)


def to_keep(run: Training, t: int) -> tuple[float, ...]:
    """The training loss so far, in few enough digits to go in a link."""
    epochs, losses = run.curve("train_loss", t, most=MOST_KEPT - 1)
    return tuple(n for e, j in zip(epochs, losses, strict=True) for n in (e, float(f"{j:.3g}")))


class GradientChart:
    """A bar for each layer's weights, on a logarithmic scale, with the first layer at the top."""

    def __init__(self, run: Training) -> None:
        self._run = run
        hidden = len(run.layout.sizes) - 2
        self._names = (*map(str, range(1, hidden + 1)), "Out")
        self._spans = (0, len(_POWERS) - 0.6), (hidden + 0.6, -0.6)

    def panel(self) -> Panel:
        ticks = tuple(f"10{sup(power)}" if power else "1" for power in _POWERS)
        x = Axis("Mean |∂J/∂w|", self._spans[0], ticks=ticks)
        y = Axis("Weights into layer", self._spans[1], ticks=self._names, grid=False)
        return Panel(KEY, axes("Gradients", x, y), description="The gradient's size by layer")

    def at(self, t: int) -> tuple[list[Layer], tuple[Span, Span]]:
        y = np.arange(len(self._names))
        if not t:
            return [Texts([2.2], [y.mean()], ["None until epoch 1"], MUTED)], self._spans
        sizes = self._run.epoch(t).gradient_sizes()
        powers = np.log10(np.clip(sizes, 10.0 ** _POWERS[0], 1e3))
        ends = np.interp(powers, (_POWERS[0], 2), (0, len(_POWERS)))
        bars = np.outer(ends, [0, 1, 1, 0]), y[:, None] + [-0.35, -0.35, 0.35, 0.35]
        return [
            Lines(*bars, ACCENT, width=1, fill=tint(ACCENT, 0.3)),
            Texts(0 * y, y, [num(size, 2) for size in sizes], INK, align="left", shift=(6, 0)),
        ], self._spans

    def hover(self, pointer: Pointer) -> Tip | None:
        layer = round(pointer.y)
        if not pointer.step or not 0 <= layer < len(self._names):
            return None
        into = f"hidden layer {layer + 1}" if layer < len(self._names) - 1 else "the outputs"
        size = self._run.epoch(pointer.step).gradient_sizes()[layer]
        return Tip([f"The weights into {into}", f"Mean |∂J/∂w| in this epoch: {num(size)}"])
