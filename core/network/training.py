"""Training a network by stochastic gradient descent."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import one_of
from core.history import STEP_OVERHEAD
from core.network.descent import shuffled
from core.network.epochs import learn, measure, untrained
from core.network.examples import Task, classification, regression
from core.network.model import ACTIVATIONS, STARTS, Layout, random_network
from core.network.plan import Options, Plan, lay_out
from core.network.steps import Epoch, Trained
from core.recorder import STEP_BYTES, RecordedRun, Steps
from core.run import Reason


def gradient_descent(now: Epoch) -> Steps[Trained]:
    """Show the network its examples again and again."""
    plan, rows = now.plan, len(now.task.training.x)
    yield now
    try:
        for epoch in range(now.epoch + 1, plan.epochs + 1):
            if good_enough(now):
                break
            order = shuffled(rows, plan.seed, epoch)
            # For each batch: pass forward to find the loss J,
            # pass back to find ∂J/∂w, then w ← w − α·∂J/∂w.
            network, how = learn(now, order, plan.rate_in(epoch))
            now = measure(network, how, before=now)
            yield now
    except OverflowError:
        return Trained(now, Reason.DIVERGED)
    if good_enough(now):
        return Trained(now, Reason.TARGET_REACHED)
    return Trained(now, Reason.LIMIT_REACHED)


def good_enough(now: Epoch) -> bool:
    return now.plan.target is not None and now.train_loss <= now.plan.target


class Training(RecordedRun[Trained]):
    """A run in which step t is the network after t epochs. Step 0 is untrained."""

    def __init__(self, task: Task, layout: Layout, plan: Plan) -> None:
        plan.check(task, layout)
        self.task, self.layout, self.plan = task, layout, plan
        # A stream of its own, so that the weights have nothing in common with made-up data.
        rng = np.random.default_rng(plan.seed).spawn(1)[0]
        network = random_network(layout, STARTS[plan.weights], rng)
        with np.errstate(all="ignore"):
            super().__init__(partial(gradient_descent, untrained(network, task, plan)))

    def epoch(self, t: int) -> Epoch:
        """The nearest epoch to `t` that has been reached and kept."""
        step = self.at(t)
        assert isinstance(step, Epoch)
        return step

    def revised(
        self,
        rate: float,
        rates: Mapping[int, float] | None = None,
        edits: Mapping[tuple[int, int], float] | None = None,
    ) -> Self:
        """The run with these rates and edits instead. It starts with the epochs that they share."""
        plan = replace(self.plan, rate=rate, rates=rates, edits=edits)
        run = type(self)(self.task, self.layout, plan)
        if parting := self.plan.parting(plan):
            last = self.epoch(parting - 1)
            # Leave room for new epochs, which would otherwise be thinned as soon as they were made.
            size = STEP_OVERHEAD + last.network.w.nbytes + last.learned.memory.nbytes
            every = 1 << (2 * size * last.epoch // STEP_BYTES).bit_length()
            earlier = {self.kept(t) for t in range(0, last.epoch, every)}
            for t in sorted(earlier):
                run._kept.add(taken := self._near(t))
                run._numbers.add(taken)
            run.recorded = run._seen[Epoch] = last.epoch
            run._steps = gradient_descent(replace(last, plan=plan))
            run.advance(until=last.epoch)
        return run


def train(
    x: ArrayLike,
    labels: Iterable[Hashable],
    hidden: Iterable[int] = (8, 8),
    activation: str | Iterable[str] = "tanh",
    rate: float = 0.03,
    batch: int = 10,
    epochs: int = 500,
    seed: int = 0,
    test: tuple[ArrayLike, Iterable[Hashable]] | None = None,
    **options: Unpack[Options],
) -> Training:
    """Train a classifier, with a softmax output for each class and cross-entropy as its loss.

    `hidden` gives the neurons in each hidden layer, and `activation` one function for all of them
    or one for each. `test` is a pair of points and labels on which the network is marked but never
    trained. Inputs are not scaled, so standardise large ones first.

    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> train(corners, [0, 1, 1, 0], rate=0.3).result.predict(corners).tolist()
    [0, 1, 1, 0]
    """
    task, plan = classification(x, labels, test), Plan(rate, batch, epochs, seed, **options)
    return Training(task, lay_out(task, hidden, activation, "softmax"), plan)


def regress(
    x: ArrayLike,
    y: ArrayLike,
    hidden: Iterable[int] = (8, 8),
    activation: str | Iterable[str] = "tanh",
    rate: float = 0.03,
    batch: int = 10,
    epochs: int = 500,
    seed: int = 0,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    output: str = "linear",
    **options: Unpack[Options],
) -> Training:
    """Train a network to give the numbers `y`, with an output for each column and J = Σe²/2m.

    `output` is the outputs' activation. The other arguments are as for `train`.

    >>> regress([0, 1, 2], [1, 3, 5], hidden=(), rate=0.3).result.predict([10]).round(3)
    array([21.])
    """
    one_of(output, "The outputs' activation", ACTIVATIONS)
    task, plan = regression(x, y, test), Plan(rate, batch, epochs, seed, **options)
    return Training(task, lay_out(task, hidden, activation, output), plan)
