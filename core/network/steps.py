"""What training records, and how it puts that into words."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import ArrayLike, NDArray

from core.network.model import Network
from core.notation import count, num, percent, term
from core.run import Explanation, Reason, Step


class Update(NamedTuple):
    """An epoch's last update to one weight, which is `network.w[place]`."""

    place: int
    before: float
    gradient: float
    rate: float
    batches: int


@dataclass(frozen=True, eq=False)
class Epoch(Step):
    """The network after `epoch` passes through the training set. Losses are mean cross-entropy."""

    epoch: int
    train_loss: float
    train_accuracy: float
    test_loss: float
    test_accuracy: float
    network: Network
    update: Update | None

    def explain(self) -> Explanation:
        if self.update is None:
            return Explanation(
                f"The weights start at random, so the network can only guess. {self.marks()}",
                (f"J = mean of −ln p(right class) = {num(self.train_loss)}",),
            )
        place, before, gradient, rate, batches = self.update
        after = self.network.w[place]
        # Show enough digits for a small change to be seen.
        change = abs(after - before)
        digits = (
            min(8, max(4, 2 + math.ceil(math.log10(abs(after) / change or 1)))) if change else 4
        )
        return Explanation(
            f"Epoch {self.epoch:,}: the network saw every training point once, and updated its "
            f"weights {count(batches, 'time')}. {self.marks()} {self.warning()}".rstrip()
            + f" Below is the last update of the weight from {_ends(self.network, place)}.",
            (
                f"w ← w − α·∂J/∂w = {num(before, digits)} − {num(rate)} × {term(gradient)} "
                f"= {num(after, digits)}",
            ),
        )

    def warning(self) -> str:
        """Names overshooting that never explodes, as with tanh, whose values cannot pass ±1."""
        guessing = math.log(len(self.network.classes))
        if self.epoch == 0 or self.train_loss < 2 * guessing:
            return ""
        return (
            "Its loss is much higher than guessing would give, so the updates are probably "
            "overshooting. Try a smaller learning rate."
        )

    def marks(self) -> str:
        """How many points the network gets right, as a sentence."""
        marks = f"It gets {percent(self.train_accuracy)} of the training points right"
        if math.isnan(self.test_accuracy):
            return f"{marks}."
        return f"{marks}, and {percent(self.test_accuracy)} of the test points."


@dataclass(frozen=True, eq=False)
class Trained:
    """How training ended. If it diverged, `last` is the epoch before it did."""

    last: Epoch
    reason: Reason
    rate: float

    @property
    def network(self) -> Network:
        return self.last.network

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The most probable class of each point."""
        return self.network.predict(points)

    def summary(self) -> str:
        last = self.last
        if self.reason is Reason.DIVERGED:
            return (
                f"Training diverged in epoch {last.epoch + 1:,}. A learning rate of "
                f"{num(self.rate)} is too large for this data: updates overshot until the numbers "
                f"exploded. Try a rate of {num(min(self.rate / 10, 0.1))} or less, and standardise "
                "any inputs that hold large numbers."
            )
        if last.warning():
            advice = last.warning()
        elif last.train_accuracy < 0.95:
            advice = "Try more epochs, more neurons or a different learning rate."
        elif last.train_accuracy - last.test_accuracy > 0.1:
            advice = "That gap suggests overfitting. Try more data or fewer neurons."
        else:
            advice = "Try fewer neurons, to see how small a network can do as well."
        return f"The network trained for {count(last.epoch, 'epoch')}. {last.marks()} {advice}"


def _ends(network: Network, place: int) -> str:
    """The two neurons that a weight joins."""
    layer, sizes = 0, network.sizes
    while place >= sizes[layer] * sizes[layer + 1]:
        place -= sizes[layer] * sizes[layer + 1]
        layer += 1
    i, j = divmod(place, sizes[layer + 1])
    source = f"neuron {i + 1} of hidden layer {layer}" if layer else f"input {i + 1}"
    if layer + 2 == len(sizes):
        return f"{source} to output {j + 1}"
    return f"{source} to neuron {j + 1} of hidden layer {layer + 1}"
