"""Gradient descent through one epoch, compiled. `propagation` describes the arrays."""

import math

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.network.propagation import backward, compiled, forward, output_error

SGD, MOMENTUM, ADAM = range(3)
BETA, BETA_2, EPSILON = 0.9, 0.999, 1e-8


@njit(cache=True, nogil=True)
def _shuffle(order: Ints, state: np.uint64) -> None:
    for i in range(len(order) - 1, 0, -1):
        state += np.uint64(0x9E3779B97F4A7C15)  # Steele, Lea and Flood's SplitMix generator
        z = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        j = ((z >> np.uint64(32)) * np.uint64(i + 1)) >> np.uint64(32)
        order[i], order[j] = order[j], order[i]


def shuffled(rows: int, seed: int, epoch: int) -> Ints:
    """An epoch's order of examples. It needs no earlier one, so training can resume anywhere."""
    order = np.arange(rows, dtype=np.int64)
    _shuffle(order, np.uint64((int(seed) * 2**32 + epoch) % 2**64))
    return order


@compiled
def flushed(value: float) -> float:
    """A number that keeps shrinking ends up too small for the processor to multiply quickly."""
    return 0.0 if abs(value) < 1e-100 else value


@compiled
def update(w: Floats, dw: Floats, memory: Floats, optimiser: int, rate: float, t: int) -> None:
    """The t-th update. Momentum remembers earlier gradients, and Adam their squares too."""
    if optimiser == SGD:
        for k in range(len(w)):
            w[k] = flushed(w[k] - rate * dw[k])
    elif optimiser == MOMENTUM:
        v = memory[0]
        for k in range(len(w)):
            v[k] = flushed(BETA * v[k] + dw[k])
            w[k] = flushed(w[k] - rate * v[k])
    else:
        m, v = memory[0], memory[1]
        rate *= math.sqrt(1 - BETA_2 ** float(t)) / (1 - BETA ** float(t))  # both began at zero
        for k in range(len(w)):
            m[k] = flushed(BETA * m[k] + (1 - BETA) * dw[k])
            v[k] = flushed(BETA_2 * v[k] + (1 - BETA_2) * dw[k] * dw[k])
            w[k] = flushed(w[k] - rate * m[k] / (math.sqrt(v[k]) + EPSILON))


@compiled
def gather(table: Floats, rows: Ints, into: Floats) -> None:
    """Copy the chosen rows of `table` into the columns of `into`."""
    for n in range(len(rows)):
        for i in range(table.shape[1]):
            into[i, n] = table[rows[n], i]


@compiled
def descend(
    first: Ints,
    f: Ints,
    w: Floats,
    memory: Floats,
    x: Floats,
    y: Floats,
    order: Ints,
    rule: tuple[int, int, int, float, float, float],
    sizes: Floats,
) -> tuple[int, float, float]:
    """One epoch: move `w` downhill after each batch of the examples in `order`.

    Adds the size of each weight's gradient in every batch to `sizes`. Returns the weight that was
    steepest in the last batch: its place, its old value and its gradient.
    """
    optimiser, t, batch, rate, l1, l2 = rule
    dw, outputs, steepest, old = np.empty(len(w)), first[-2], 0, 0.0
    for k in range(len(w)):
        dw[k] = 0.0
    a = delta = targets = np.empty((len(x), first[0]))
    for start in range(0, len(order), batch):
        rows = order[start : start + batch]
        if len(rows) != a.shape[1]:
            a, delta = np.empty((first[-1], len(rows))), np.empty((first[-1], len(rows)))
            targets = np.empty((y.shape[1], len(rows)))
        gather(x, rows, a)
        gather(y, rows, targets)
        forward(first, f, w, a)
        output_error(a[outputs:], targets, f[-1], delta[outputs:])
        backward(first, f, w, a, delta, dw)
        share = 1 / len(rows)
        for k in range(len(w)):
            dw[k] *= share
        for k in range(len(sizes)):  # biases are not penalised
            sizes[k] += abs(dw[k])
            dw[k] += l2 * w[k] + (l1 if w[k] > 0 else -l1 if w[k] < 0 else 0.0)
        if start + batch >= len(order):
            for k in range(len(sizes)):
                if abs(dw[k]) > abs(dw[steepest]):
                    steepest = k
            old = w[steepest]
        t += 1
        update(w, dw, memory, optimiser, rate, t)
    return steepest, old, dw[steepest]
