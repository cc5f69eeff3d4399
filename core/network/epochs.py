"""One epoch of training, and how well the network does after it."""

import math

import numpy as np

from core.arrays import Floats, Ints
from core.errors import InputError
from core.network.descent import descend
from core.network.examples import Examples, Task
from core.network.model import Layout, Network
from core.network.plan import EXPLOSION, OPTIMISERS, Plan
from core.network.propagation import evaluate, judge
from core.network.steps import Epoch, Learned, Past, Update


def learn(now: Epoch, order: Ints, rate: float) -> tuple[Network, Learned]:
    """The network after one more pass through the examples, and how it got there."""
    plan, layout = now.plan, now.network.layout
    w, memory, batch = now.network.w.copy(), now.learned.memory.copy(), int(plan.batch)
    batches, sizes = math.ceil(len(order) / batch), np.zeros(layout.first_weights[-1])
    penalties = float(plan.l1), float(plan.l2)
    rule = OPTIMISERS[plan.optimiser], now.epoch * batches, batch, rate, *penalties
    place, before, gradient = descend(
        layout.first, layout.codes, w, memory, *now.task.training, order, rule, sizes
    )
    update = Update(place, before, w[place], gradient, rate, batches)
    return Network(layout, w), Learned(
        update, memory, np.add.reduceat(sizes, layout.first_weights[:-1])
    )


def untrained(network: Network, task: Task, plan: Plan) -> Epoch:
    # The optimisers are numbered by how much they remember about each weight.
    memory = np.zeros((OPTIMISERS[plan.optimiser], len(network.w)))
    nothing = Learned(None, memory, np.zeros(len(network.sizes) - 1))
    start = _marked(0, network, nothing, Past(0, 0, math.inf), task, plan)
    if not math.isfinite(start.train_loss) or (task.test and not math.isfinite(start.test_loss)):
        raise InputError("The numbers are too large for a network to add up. Standardise them.")
    return start


def measure(network: Network, learned: Learned, before: Epoch) -> Epoch:
    """The next epoch, or OverflowError if its loss or weights have run away."""
    past = before.past if before.epoch else Past(before.train_loss, 0, math.inf)
    if before.test_loss < past.best_test_loss:
        past = Past(past.first_loss, before.epoch, before.test_loss)
    now, w = _marked(before.epoch + 1, network, learned, past, before.task, before.plan), network.w
    # NaN fails every comparison, so it counts too.
    if now.train_loss < EXPLOSION * max(1, past.first_loss) and w.dot(w) < EXPLOSION**2:
        return now
    raise OverflowError


def _marked(
    epoch: int, network: Network, learned: Learned, past: Past, task: Task, plan: Plan
) -> Epoch:
    network = plan.edited(network, epoch)
    layout, w = network.layout, network.w.copy()
    marks = *_marks(layout, w, task.training), *_marks(layout, w, task.test)
    return Epoch(epoch, *marks, network, learned, past, task, plan)


def _marks(layout: Layout, w: Floats, examples: Examples | None) -> tuple[float, float]:
    """The loss and the accuracy. NaN stands for one that does not apply."""
    if examples is None:
        return math.nan, math.nan
    outputs = np.empty((layout.sizes[-1], len(examples.x)))
    evaluate(layout.first, layout.codes, w, examples.x, outputs)
    loss, accuracy = judge(outputs, examples.y, layout.codes[-1])
    return loss, accuracy if layout.classes else math.nan
