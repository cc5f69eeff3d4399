"""Training a network by stochastic gradient descent."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import one_of, whole_number
from core.network.epochs import again, learn, measure, shuffled, untrained
from core.network.examples import Task, classification, regression
from core.network.model import ACTIVATIONS, STARTS, Layout, random_network
from core.network.plan import Options, Plan, lay_out
from core.network.steps import Epoch, Trained
from core.recorder import RecordedRun, Steps
from core.run import Reason


def gradient_descent(now: Epoch, plan: Plan) -> Steps[Trained]:
    """Show the network its examples again and again."""
    rows = len(now.task.training.x)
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
        plan.check(layout)
        self.task, self.layout, self.plan = task, layout, plan
        # A stream of its own, so that the weights have nothing in common with made-up data.
        rng = np.random.default_rng(plan.seed).spawn(1)[0]
        network = random_network(layout, STARTS[plan.weights], rng)
        with np.errstate(all="ignore"):
            super().__init__(partial(gradient_descent, untrained(network, task, plan), plan))

    def epoch(self, t: int) -> Epoch:
        """The nearest epoch to `t` that has been reached and kept."""
        step = self.at(t)
        assert isinstance(step, Epoch)
        return step

    def branch(
        self,
        t: int,
        rate: float | None = None,
        edits: Mapping[int, float] | None = None,
    ) -> Self:
        """This run as far as epoch `t`, going on with another rate or with some weights changed.

        It is the run that `rates` and `edits` give, without working the earlier epochs out again.
        """
        self.advance(until=whole_number(t, "The epoch"))
        now = self[whole_number(t, "The epoch", 0, self.recorded - 1)]
        assert isinstance(now, Epoch)
        rates = {at: r for at, r in (self.plan.rates or {}).items() if at <= t}
        edited = {key: w for key, w in (self.plan.edits or {}).items() if key[0] <= t}
        plan = replace(
            self.plan,
            rates=rates | ({} if rate is None else {t: rate}),
            edits=edited | {(t, place): w for place, w in (edits or {}).items()},
        )
        run = type(self)(self.task, self.layout, plan)
        taken = self._near(0)
        while taken.t < t:
            run._kept.add(taken)
            run._numbers.add(taken)
            taken = self._near(taken.t + 1, later=True)
        run.recorded = run._seen[Epoch] = t
        run._steps = gradient_descent(again(now, plan), plan)
        run.advance(until=t)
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
