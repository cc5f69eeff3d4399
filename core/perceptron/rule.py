"""The perceptron rule, compiled. Unit k's weights are `w[k]` and its bias is `b[k]`."""

import math
from typing import NamedTuple

from numba import njit

from core.arrays import Floats, Ints

CLOSE_ENOUGH = 0.2
"""A sigmoid never quite reaches 0 or 1, so an output this near its target is no mistake."""

LONGEST_CYCLE = 100
"""How many epochs back to look for the same weights."""

compiled = njit(cache=True, nogil=True, fastmath={"reassoc"})


class Log(NamedTuple):
    """Enough to work out the weights at any step: where each epoch began, and every error."""

    weights: Floats
    biases: Floats
    errors: Floats
    mistakes: Ints
    zero: float
    """A net input no larger than this is rounding error."""
    same: float
    """The same for a difference between two weights."""
    look_back: int


@compiled
def activation(z: float, sigmoid: bool, zero: float) -> float:
    if sigmoid:
        return 1 / (1 + math.exp(-max(z, -700.0)))
    return 1.0 if z > zero else 0.0


@compiled
def log_weights(log: Log, epoch: int, w: Floats, b: Floats) -> None:
    for k in range(len(w)):
        log.biases[epoch, k] = b[k]
        for i in range(w.shape[1]):
            log.weights[epoch, k, i] = w[k, i]


@compiled
def count_mistakes(log: Log, epoch: int) -> int:
    """How many examples had a wrong output in this epoch."""
    errors, mistakes = log.errors, 0
    for n in range(errors.shape[1]):
        worst = 0.0
        for k in range(errors.shape[2]):
            worst = max(worst, abs(errors[epoch, n, k]))
        mistakes += worst > CLOSE_ENOUGH
    log.mistakes[epoch] = mistakes
    return mistakes


@compiled
def cycle_length(log: Log, epochs: int) -> int:
    """How many epochs ago the weights were as they are after `epochs`, or 0 if they never were."""
    w, b = log.weights, log.biases
    for ago in range(1, min(epochs, log.look_back) + 1):
        gap = 0.0
        for k in range(w.shape[1]):
            gap = max(gap, abs(b[epochs, k] - b[epochs - ago, k]))
            for i in range(w.shape[2]):
                if gap > log.same:
                    break
                gap = max(gap, abs(w[epochs, k, i] - w[epochs - ago, k, i]))
        if gap <= log.same:
            return ago
    return 0


@compiled
def perceptron_rule(
    x: Floats,
    targets: Floats,
    w: Floats,
    b: Floats,
    rate: float,
    sigmoid: bool,
    log: Log,
) -> int:
    """Show the examples in turn. Return how many epochs it took."""
    log_weights(log, 0, w, b)
    errors, zero = log.errors, log.zero
    for epoch in range(len(errors)):
        for n in range(len(x)):  # each example
            for k in range(len(w)):  # each output
                z = b[k]
                for i in range(x.shape[1]):
                    z += w[k, i] * x[n, i]
                y = activation(z, sigmoid, zero)
                error = errors[epoch, n, k] = targets[n, k] - y
                if abs(error) > 0:
                    b[k] += rate * error
                    for i in range(x.shape[1]):
                        w[k, i] += rate * error * x[n, i]
        log_weights(log, epoch + 1, w, b)
        if not count_mistakes(log, epoch):
            return epoch + 1
        if cycle_length(log, epoch + 1):  # it can only repeat
            return epoch + 1
    return len(errors)
