"""What training records, and how it puts that into words."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats
from core.network.examples import Task
from core.network.model import Layout, Network
from core.network.plan import Plan
from core.network.troubles import UNSCALED, Trouble, diagnose
from core.notation import count, num, percent, term
from core.run import Explanation, Reason, Step

_DIRECTIONS = {"momentum": "v", "adam": "m/√v"}


class Update(NamedTuple):
    """An epoch's last update to one weight, which is `network.w[place]`."""

    place: int
    before: float
    after: float
    gradient: float
    rate: float
    batches: int


class Learned(NamedTuple):
    """What an epoch leaves behind, apart from the weights."""

    update: Update | None
    memory: Floats
    """What the optimiser remembers about each weight."""
    slopes: Floats
    """For each layer, the sum of |∂J/∂w| over its weights and the epoch's batches."""


class Past(NamedTuple):
    """The untrained loss, and the earlier epoch that did best on the test set."""

    first_loss: float
    best_epoch: int
    best_test_loss: float


@dataclass(frozen=True, eq=False)
class Epoch(Step):
    """The network after `epoch` passes through the training set.

    A loss is the mean cross-entropy for classes, and Σe²/2m for numbers, which have no accuracy.
    """

    epoch: int
    train_loss: float
    train_accuracy: float
    test_loss: float
    test_accuracy: float
    network: Network
    learned: Learned
    past: Past
    task: Task
    plan: Plan

    def gradient_sizes(self) -> Floats:
        """The mean |∂J/∂w| of each layer's weights in this epoch. It is 0 before training."""
        batches = self.learned.update.batches if self.learned.update else 1
        return self.learned.slopes / np.diff(self.network.layout.first_weights) / batches

    @cached_property
    def trouble(self) -> Trouble | None:
        """The usual way of going wrong that this epoch shows, if any."""
        return diagnose(self) if self.epoch else None

    def explain(self) -> Explanation:
        if self.learned.update is None:
            loss = "mean of −ln p(right class)" if self.task.classes else "Σe²/2m"
            start = "zero" if self.plan.weights == "zero" else "random"
            return Explanation(
                f"The weights start at {start}, so the network can only guess. {self.marks()}",
                (f"J = {loss} = {num(self.train_loss)}",),
            )
        place, before, after, _, rate, batches = self.learned.update
        told = self.trouble or (
            f"the network saw every training point once, and updated its weights "
            f"{count(batches, 'time')}."
        )
        # Show enough digits for a small change to be seen.
        change = abs(after - before)
        digits = (
            min(8, max(4, 2 + math.ceil(math.log10(abs(after) / change or 1)))) if change else 4
        )
        name, direction = self._direction(self.learned.update)
        return Explanation(
            f"Epoch {self.epoch:,}: {told} The last update of the weight from "
            f"{_ends(self.network.layout, place)} was:",
            (
                f"w ← w − α·{name} = {num(before, digits)} − {num(rate)} × {term(direction)} "
                f"= {num(after, digits)}",
            ),
        )

    def _direction(self, update: Update) -> tuple[str, float]:
        """What the optimiser multiplied by the learning rate."""
        plan = self.plan
        if plan.optimiser != "sgd":
            return _DIRECTIONS[plan.optimiser], (update.before - update.after) / update.rate
        return "(∂J/∂w + penalty)" if plan.l1 or plan.l2 else "∂J/∂w", update.gradient

    def marks(self) -> str:
        """How well the network does, as a sentence."""
        if self.task.classes:
            marks = f"It gets {percent(self.train_accuracy)} of the training points right"
            test = self.task.test and f", and {percent(self.test_accuracy)} of the test points"
        else:
            marks = f"Its loss is {num(self.train_loss, 3)} on the training points"
            test = self.task.test and f", and {num(self.test_loss, 3)} on the test points"
        return f"{marks}{test or ''}."


@dataclass(frozen=True, eq=False)
class Trained:
    """How training ended. If it diverged, `last` is the epoch before it did."""

    last: Epoch
    reason: Reason

    @property
    def network(self) -> Network:
        return self.last.network

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The most probable class of each point, or the numbers predicted for it."""
        return self.network.predict(points)

    def summary(self) -> str:
        last = self.last
        if self.reason is Reason.DIVERGED:
            rate, reach = last.plan.rate_in(last.epoch + 1), last.task.reach
            scale = f", and standardise the inputs, which reach {num(reach, 3)}"
            return (
                f"Training diverged in epoch {last.epoch + 1:,}. A learning rate of "
                f"{num(rate)} is too large for this data: updates overshot until the numbers "
                f"exploded. Try a rate of {num(min(rate / 10, 0.1))} or less"
                f"{scale if reach > UNSCALED else ''}."
            )
        ending = f"The network trained for {count(last.epoch, 'epoch')}."
        if self.reason is Reason.TARGET_REACHED:
            ending = f"The loss reached its target after {count(last.epoch, 'epoch')}."
        if last.trouble:
            advice = f"Beware: {last.trouble}"
        elif last.train_loss > last.task.guessing / 5:
            advice = "Try more epochs, more neurons or a different learning rate."
        else:
            advice = "Try fewer neurons, to see how small a network can do as well."
        return f"{ending} {last.marks()} {advice}"


def _ends(layout: Layout, place: int) -> str:
    """The two neurons that a weight joins."""
    layer, i, j = layout.ends(place)
    source = f"neuron {i + 1} of hidden layer {layer}" if layer else f"input {i + 1}"
    if layer + 2 == len(layout.sizes):
        return f"{source} to output {j + 1} of {layout.sizes[-1]}"
    return f"{source} to neuron {j + 1} of hidden layer {layer + 1}"
