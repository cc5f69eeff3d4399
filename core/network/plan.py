"""How a network is to be trained, checked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

from core.arrays import one_of, positive_number, real_number, whole_number
from core.errors import InputError
from core.network import descent
from core.network.examples import Task
from core.network.model import ACTIVATIONS, STARTS, Layout, Network

MOST_LAYERS = 6
MOST_NEURONS = 128
LARGEST_BATCH = 10_000
MOST_WORK = 100_000_000
"""Rows times weights, in batches of ten or more. An epoch cannot be interrupted."""

EXPLOSION = 1e6
"""A weight this large, or a loss this many times the untrained one, has exploded."""

OPTIMISERS = {"sgd": descent.SGD, "momentum": descent.MOMENTUM, "adam": descent.ADAM}


class Options(TypedDict, total=False):
    """The rarer arguments of `train` and `regress`. They are described in `Plan`."""

    optimiser: str
    l1: float
    l2: float
    weights: str
    target: float | None
    rates: Mapping[int, float] | None
    edits: Mapping[tuple[int, int], float] | None


@dataclass(frozen=True, eq=False)
class Plan:
    rate: float
    batch: int
    epochs: int
    seed: int
    optimiser: str = "sgd"
    l1: float = 0
    l2: float = 0
    """Training lowers J + l1·Σ|w| + l2·Σw²/2. The losses that it reports are J alone."""
    weights: str = "scaled"
    """The initial weights: one of STARTS."""
    target: float | None = None
    """Stop once the training loss is this low."""
    rates: Mapping[int, float] | None = None
    """Some epochs, each with the learning rate to use after it."""
    edits: Mapping[tuple[int, int], float] | None = None
    """Weights set by hand: {(epoch, place in `Network.w`): value}."""

    def check(self, task: Task, layout: Layout) -> None:
        whole_number(self.batch, "The batch size", 1, LARGEST_BATCH)
        whole_number(self.epochs, "The number of epochs")
        whole_number(self.seed, "The seed")
        one_of(self.optimiser, "The optimiser", OPTIMISERS)
        one_of(self.weights, "The choice of initial weights", STARTS)
        real_number(self.l1, "The L1 penalty")
        real_number(self.l2, "The L2 penalty")
        real_number(0 if self.target is None else self.target, "The target loss")
        for epoch, rate in [(0, self.rate), *(self.rates or {}).items()]:
            whole_number(epoch, "The epoch of a change")
            positive_number(rate, "The learning rate")
        for (epoch, place), value in (self.edits or {}).items():
            whole_number(epoch, "The epoch of a change")
            whole_number(place, "The place of an edited weight", 0, layout.parameters - 1)
            real_number(value, "An edited weight", -1000, 1000)
        rows = len(task.training.x) + (len(task.test.x) if task.test else 0)
        weights = layout.first_weights[-1]
        most = int(MOST_WORK / weights / max(1, 10 / self.batch))
        if rows > most:
            larger = "a larger batch, " if self.batch < 10 else ""
            raise InputError(
                f"A network with {weights:,} weights would be too slow on {rows:,} rows. "
                f"Use {larger}fewer neurons or columns, or at most {most:,} rows."
            )

    def rate_in(self, epoch: int) -> float:
        if self.rates and (earlier := [after for after in self.rates if after < epoch]):
            return float(self.rates[max(earlier)])
        return float(self.rate)

    def parting(self, other: "Plan") -> int:
        """The first epoch at whose end two plans' rates or edits differ, or else 0."""
        moments = {0, *(self.rates or ()), *(other.rates or ())}
        rates = [at for at in moments if self.rate_in(at + 1) != other.rate_in(at + 1)]
        edits = (self.edits or {}).items() ^ (other.edits or {}).items()
        return min([*rates, *(at for (at, _), _ in edits)], default=0)

    def edited(self, network: Network, epoch: int) -> Network:
        """The network with any weights that were set by hand at the end of this epoch."""
        if not self.edits:
            return network
        now = {place: value for (at, place), value in self.edits.items() if at == epoch}
        if not now:
            return network
        w = network.w.copy()
        w[list(now)] = list(now.values())
        return Network(network.layout, w)


def lay_out(
    task: Task, hidden: Iterable[int], activation: str | Iterable[str], output: str
) -> Layout:
    """The layers that join the task's inputs to its targets."""
    if not isinstance(hidden, Iterable):
        raise InputError(
            f"hidden is {hidden}. Give the size of each layer, such as (8, 8) or (4,)."
        )
    sizes = [whole_number(size, "A hidden layer's size", 1, MOST_NEURONS) for size in hidden]
    whole_number(len(sizes), "The number of hidden layers", 0, MOST_LAYERS)
    if isinstance(activation, str) or not isinstance(activation, Iterable):
        one_of(activation, "The activation", ACTIVATIONS)
        activation = [activation] * len(sizes)
    functions = list(activation)
    for name in functions:
        one_of(name, "The activation", ACTIVATIONS)
    x, y = task.training
    return Layout((x.shape[1], *sizes, y.shape[1]), (*functions, output), task.classes)
