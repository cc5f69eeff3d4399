"""The usual ways in which training goes wrong, and how each is recognised."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from core.arrays import Bools
from core.notation import num

if TYPE_CHECKING:
    from core.network.steps import Epoch

UNSCALED = 50
"""Inputs larger than this swamp weights of the usual size."""


@dataclass(frozen=True)
class Trouble:
    name: str
    evidence: str
    cure: str

    def __str__(self) -> str:
        return f"{self.name}. {self.evidence} {self.cure}"


def diagnose(now: Epoch) -> Trouble | None:
    """The first trouble that fits, starting with those that cause others."""
    checks = _zero_weights, _unscaled, _dead, _overshooting, _vanishing, _overfitting
    return next(filter(None, (check(now) for check in checks)), None)


def dead_neurons(now: Epoch) -> Bools:
    """For each neuron, whether it is a ReLU that gives 0 for every training point."""
    layout = now.network.layout
    is_relu = np.repeat([name == "relu" for name in ("", *layout.functions)], layout.sizes)
    if not is_relu.any():
        return is_relu
    values = now.network.values(now.task.training.x, len(is_relu), softmax=False)
    return np.asarray(is_relu & (values.max(axis=1) <= 0))


def _zero_weights(now: Epoch) -> Trouble | None:
    if now.plan.weights != "zero" or len(now.network.sizes) < 3:
        return None
    first = now.network.weights[0]
    if first.any() and (first.shape[1] == 1 or not np.allclose(first, first[:, :1])):
        return None
    return Trouble(
        "zero initial weights",
        "The hidden neurons in a layer all get the same updates, so they stay alike.",
        "Start from random weights.",
    )


def _unscaled(now: Epoch) -> Trouble | None:
    if now.task.reach <= UNSCALED or now.train_loss < now.task.guessing / 2:
        return None
    return Trouble(
        "unscaled inputs",
        f"They reach {num(now.task.reach, 3)}, which swamps the neurons.",
        "Standardise the columns.",
    )


def _dead(now: Epoch) -> Trouble | None:
    layout = now.network.layout
    if "relu" not in layout.functions:
        return None
    relus = sum(n for n, f in zip(layout.sizes[1:], layout.functions, strict=True) if f == "relu")
    if 3 * (dead := dead_neurons(now).sum()) < relus:
        return None
    return Trouble(
        "dead ReLUs",
        f"For {dead} of the {relus}, every training point gives 0, where there is no slope to "
        "learn from.",
        "Start again with a smaller learning rate or more neurons.",
    )


def _overshooting(now: Epoch) -> Trouble | None:
    """It may never explode, as with tanh, whose values cannot pass ±1."""
    by_hand = any(0 <= now.epoch - at < 10 for at, _ in now.plan.edits or ())
    if now.train_loss <= max(2 * now.task.guessing, now.past.first_loss) or by_hand:
        return None
    return Trouble(
        "overshooting",
        "The loss is much higher than guessing would give.",
        "Try a smaller learning rate.",
    )


def _vanishing(now: Epoch) -> Trouble | None:
    if len(now.network.sizes) < 4 or now.train_loss < 0.8 * now.task.guessing:
        return None
    first, *_, last = now.gradient_sizes()
    if first >= last / 100:
        return None
    return Trouble(
        "vanishing gradients",
        f"They average {num(last, 2)} in the last layer but {num(first, 2)} in the first, "
        "which hardly learns.",
        "Try fewer layers, or another activation or size of initial weights.",
    )


def _overfitting(now: Epoch) -> Trouble | None:
    _, epoch, best = now.past
    worse = now.test_loss > max(1.25 * best, best + 0.15 * now.task.guessing)
    if not worse or now.train_loss > best * 0.7:
        return None
    return Trouble(
        "overfitting",
        f"The training loss is only {num(now.train_loss, 2)}, but the test loss has risen from "
        f"{num(best, 2)} at epoch {epoch:,} to {num(now.test_loss, 2)}.",
        "Stop earlier, or try more data or a penalty.",
    )
