"""Backpropagation on a small network, one calculation at a time."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import as_points, one_of, positive_number, real_number, whole_number
from core.errors import InputError
from core.network.examples import numeric_examples
from core.network.model import ACTIVATIONS, Layout, Network
from core.network.plan import EXPLOSION
from core.network.round_steps import Change, Check, Delta, Error, Forward, Learnt, Start, Working
from core.network.rounds import Round, Rule, Wiring, total_error, work_out
from core.recorder import RecordedRun, Steps, record
from core.run import Reason

MOST_LAYERS, MOST_NEURONS, MOST_EXAMPLES = 8, 16, 1000


def repeat(network: Network, rule: Rule) -> Steps[Learnt]:
    """Take the examples in turn until the error is acceptable."""
    first = error = total_error(network, rule.examples)
    idle = 0
    yield Start(work_out(1, network, rule), 0, error)
    for n in range(1, rule.rounds + 1):
        now = work_out(n, network, rule)
        new_error = total_error(now.after, rule.examples)
        if exploded(now, new_error / max(1, first)):
            return Learnt(network, error, n - 1, Reason.DIVERGED)
        if rule.detailed:
            yield from one_round(now, n)
        # Every weight has moved: w ← w − α·∂E/∂w.
        yield Check(now, n, new_error, error)
        idle = 0 if any(now.after.w != network.w) else idle + 1
        network, error = now.after, new_error
        if error <= rule.goal:
            return Learnt(network, error, n, Reason.TARGET_REACHED)
        if idle == len(rule.examples.x):
            return Learnt(network, error, n, Reason.CONVERGED)
    return Learnt(network, error, rule.rounds, Reason.LIMIT_REACHED)


def one_round(now: Round, n: int) -> Iterator[Working]:
    """Forward, back, and only then the updates."""
    for j in now.rule.wiring.forwards:
        yield Forward(now, n, j)  # a = f(b + Σ w·a)
    yield Error(now, n, now.found.loss)  # E = Σ(a − t)²/2
    for j in now.rule.wiring.backwards:
        delta = now.delta[j]  # slope × (a − t), or slope × Σ w·δ
        yield Delta(now, n, j, delta)
    for link in now.rule.trained:
        gradient = now.found.gradient[link.place]  # δ × a
        weight = now.after.w[link.place]  # w − α × gradient
        yield Change(now, n, link, gradient, weight)


def exploded(now: Round, growth: float) -> bool:
    """NaN fails every comparison, so it counts."""
    return not (growth < EXPLOSION**2 and np.abs(now.after.w).max() < EXPLOSION**2)


def small_network(
    sizes: Sequence[int],
    weights: ArrayLike,
    biases: ArrayLike,
    activation: str = "sigmoid",
    output: str = "sigmoid",
) -> Network:
    """A network from w₁, w₂ and so on, which list the weights into each neuron in turn.

    `sizes` runs from the inputs to the outputs, and every neuron but the inputs has a bias.
    """
    whole_number(len(sizes), "The number of layers", 2, MOST_LAYERS)
    sizes = tuple(whole_number(size, "A layer's size", 1, MOST_NEURONS) for size in sizes)
    for name in (activation, output):
        one_of(name, "The activation", ACTIVATIONS)
    wiring = Wiring(Layout(sizes, (*[activation] * (len(sizes) - 2), output)))
    w = np.zeros(wiring.layout.parameters)
    for name, given, links in (
        ("weights", weights, wiring.weights),
        ("biases", biases, wiring.biases),
    ):
        values = as_points(given, name).ravel()
        if len(values) != len(links):
            raise InputError(f"There are {len(values)} {name}. Give {len(links)} for these layers.")
        w[[link.place for link in links]] = values
    return Network(wiring.layout, w)


def backpropagate(
    network: Network,
    x: ArrayLike,
    targets: ArrayLike,
    rate: float = 0.5,
    rounds: int = 10_000,
    goal: float = 0.001,
    train_biases: bool = True,
    detailed: bool = True,
) -> RecordedRun[Learnt]:
    """Learn from one example a round, until E = Σe²/2 over all of them is at most `goal`.

    Each sum, δ and update is a step, or with `detailed` off each round is.

    >>> neuron = small_network([1, 1], weights=[2], biases=[0], output="linear")
    >>> backpropagate(neuron, [1], [1], rounds=1, train_biases=False).result.network.weights
    [array([[1.5]])]
    """
    if not isinstance(network, Network) or network.classes:
        raise InputError("This needs a network whose outputs are numbers. Use small_network.")
    examples = numeric_examples(x, targets, network.sizes[0], network.sizes[-1])
    whole_number(len(examples.x), "The number of examples", 1, MOST_EXAMPLES)
    rule = Rule(
        Wiring(network.layout),
        examples,
        positive_number(rate, "The learning rate"),
        bool(train_biases),
        real_number(goal, "The acceptable error"),
        whole_number(rounds, "The number of rounds"),
        detailed,
    )
    with np.errstate(all="ignore"):
        if not math.isfinite(total_error(network, examples)):
            raise InputError("These numbers are too large to multiply. Use smaller ones.")
    return record(repeat, network, rule)
