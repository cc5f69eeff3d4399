"""The forward pass, the backward pass and gradient descent, compiled.

Neurons are numbered from the first input to the last output, and layer L holds those from
`first[L]` up to `first[L + 1]`. `a[j, n]` is neuron j's value for example n, and `b[j]` its bias.
`w` lists the weights layer by layer, and within a layer by the neuron that they leave.

The examples are always the innermost loop, which the processor does several at a time. Everything
compiled is in this one file because Numba's cache does not notice changes to other files.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats, Ints

LINEAR, TANH, SIGMOID, RELU, SOFTMAX = range(5)
"""Softmax outputs are judged by cross-entropy, and any other outputs by Σe²/2."""

ACTIVATIONS = {"tanh": TANH, "sigmoid": SIGMOID, "relu": RELU, "linear": LINEAR}

CHUNK = 128
"""How many examples to pass forward together when not learning: few enough to stay in cache."""

_SERIES = tuple(1 / math.factorial(k) for k in range(10, -1, -1))

# Sums may be reordered, but infinity and NaN must survive: they reveal divergence.
compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract", "reassoc"})


@compiled
def exp(z: float) -> float:
    """eᶻ to 13 digits, with z held within ±40, beyond which tanh and the sigmoid are flat.

    The library's exp and tanh take one number at a time, and would be most of an epoch's work.
    """
    small = min(max(z, -40.0), 40.0) / 256
    power = 0.0
    for k in range(len(_SERIES)):
        power = power * small + _SERIES[k]
    for _ in range(8):
        power *= power
    return power


@compiled
def activate(z: Floats, activation: int) -> None:
    """Replace each weighted sum z by f(z)."""
    if activation == TANH:
        for n in range(len(z)):
            z[n] = 1 - 2 / (exp(2 * z[n]) + 1)
    elif activation == SIGMOID:
        for n in range(len(z)):
            z[n] = 1 / (1 + exp(-z[n]))
    elif activation == RELU:
        for n in range(len(z)):
            z[n] = max(z[n], 0.0)


@compiled
def slope(a: float, activation: int) -> float:
    """The derivative of f at z, written in terms of a = f(z)."""
    if activation == TANH:
        return 1 - a * a
    if activation == SIGMOID:
        return a * (1 - a)
    if activation == RELU:
        return 1.0 if a > 0 else 0.0
    return 1.0


@compiled
def forward(first: Ints, w: Floats, b: Floats, hidden: int, output: int, a: Floats) -> None:
    """From the inputs in `a`, find each layer in turn: aⱼ = f(bⱼ + Σ wᵢⱼ aᵢ).

    Softmax outputs are left as scores, since the loss is more exact when it starts from those.
    """
    k, examples, last = 0, a.shape[1], len(first) - 2
    for layer in range(1, last + 1):
        before, start, end = first[layer - 1], first[layer], first[layer + 1]
        for j in range(start, end):
            for n in range(examples):
                a[j, n] = b[j]
        for i in range(before, start):
            for j in range(start, end):
                weight = w[k]
                for n in range(examples):
                    a[j, n] += weight * a[i, n]
                k += 1
        activate(a[start:end].ravel(), output if layer == last else hidden)


@compiled
def softmax(z: Floats, p: Floats) -> Floats:
    """Fill `p` with probabilities, eᶻ / Σeᶻ, and return ln Σeᶻ for each example."""
    classes, examples = z.shape
    top, total = z[0].copy(), np.zeros(examples)
    for j in range(classes):
        for n in range(examples):
            top[n] = max(top[n], z[j, n])
    for j in range(classes):
        for n in range(examples):
            p[j, n] = exp(z[j, n] - top[n])
            total[n] += p[j, n]
    for j in range(classes):
        for n in range(examples):
            p[j, n] /= total[n]
    for n in range(examples):
        total[n] = top[n] + math.log(total[n])
    return total


@compiled
def output_error(a: Floats, y: Floats, output: int, delta: Floats) -> float:
    """Fill in δ = ∂J/∂z for the outputs `a` with targets `y`, and return the total loss."""
    loss = 0.0
    outputs, examples = a.shape
    if output == SOFTMAX:
        log_total = softmax(a, delta)
        for j in range(outputs):
            for n in range(examples):
                loss += y[j, n] * (log_total[n] - a[j, n])  # −y ln p
                delta[j, n] -= y[j, n]  # p − y
    else:
        for j in range(outputs):
            for n in range(examples):
                error = a[j, n] - y[j, n]
                loss += error * error / 2
                delta[j, n] = error * slope(a[j, n], output)
    return loss


@compiled
def backward(
    first: Ints, w: Floats, hidden: int, a: Floats, delta: Floats, dw: Floats, db: Floats
) -> None:
    """Pass the outputs' δ back, δᵢ = slope × Σ wᵢⱼ δⱼ, and find ∂J/∂wᵢⱼ = the mean of aᵢ δⱼ."""
    k, examples = len(w), a.shape[1]
    for layer in range(len(first) - 2, 0, -1):
        before, start, end = first[layer - 1], first[layer], first[layer + 1]
        for j in range(start, end):
            total = 0.0
            for n in range(examples):
                total += delta[j, n]
            db[j] = total / examples
        for i in range(start - 1, before - 1, -1):
            k -= end - start
            for j in range(start, end):
                total = 0.0
                for n in range(examples):
                    total += a[i, n] * delta[j, n]
                dw[k + j - start] = total / examples
            if layer > 1:  # the inputs have nothing to learn
                for n in range(examples):
                    delta[i, n] = 0.0
                for j in range(start, end):
                    weight = w[k + j - start]
                    for n in range(examples):
                        delta[i, n] += weight * delta[j, n]
                for n in range(examples):
                    delta[i, n] *= slope(a[i, n], hidden)


@compiled
def gather(table: Floats, rows: Ints, into: Floats) -> None:
    """Copy the chosen rows of `table` into the columns of `into`."""
    for n in range(len(rows)):
        row = rows[n]
        for i in range(table.shape[1]):
            into[i, n] = table[row, i]


@compiled
def descend(
    first: Ints,
    w: Floats,
    b: Floats,
    hidden: int,
    output: int,
    x: Floats,
    y: Floats,
    order: Ints,
    batch: int,
    rate: float,
) -> tuple[int, float, float]:
    """One epoch: move `w` and `b` downhill after each batch of the examples in `order`.

    Returns the weight that the last batch moved most: its place, its old value and its gradient.
    """
    dw, db = np.zeros(len(w)), np.zeros(len(b))
    a = delta = targets = np.empty((0, 0))
    outputs, steepest, old = first[-2], 0, 0.0
    for start in range(0, len(order), batch):
        rows = order[start : start + batch]
        if len(rows) != a.shape[1]:
            a, delta = np.empty((len(b), len(rows))), np.empty((len(b), len(rows)))
            targets = np.empty((y.shape[1], len(rows)))
        gather(x, rows, a)
        gather(y, rows, targets)
        forward(first, w, b, hidden, output, a)
        output_error(a[outputs:], targets, output, delta[outputs:])
        backward(first, w, hidden, a, delta, dw, db)
        if start + batch >= len(order):
            for k in range(len(w)):
                if abs(dw[k]) > abs(dw[steepest]):
                    steepest = k
            old = w[steepest]
        for k in range(len(w)):
            w[k] -= rate * dw[k]
        for j in range(len(b)):
            b[j] -= rate * db[j]
    return steepest, old, dw[steepest]


@compiled
def evaluate(
    first: Ints, w: Floats, b: Floats, hidden: int, output: int, x: Floats, keep: int
) -> Floats:
    """The values of the neurons from number `keep` on, with a column for each row of `x`."""
    values = np.empty((len(b) - keep, len(x)))
    a = np.empty((0, 0))
    for start in range(0, len(x), CHUNK):
        rows = np.arange(start, min(start + CHUNK, len(x)))
        if len(rows) != a.shape[1]:
            a = np.empty((len(b), len(rows)))
        gather(x, rows, a)
        forward(first, w, b, hidden, output, a)
        for j in range(len(values)):
            for n in range(len(rows)):
                values[j, start + n] = a[keep + j, n]
    return values


@compiled
def judge(a: Floats, y: Floats, output: int) -> tuple[float, float]:
    """The mean loss of the outputs `a`, and the share of examples whose largest output is right."""
    outputs, examples = a.shape
    targets, right = np.empty((outputs, examples)), 0.0
    for n in range(examples):
        best = 0
        for j in range(outputs):
            targets[j, n] = y[n, j]
            if a[j, n] > a[best, n]:
                best = j
        right += y[n, best]
    loss = output_error(a, targets, output, np.empty((outputs, examples)))
    return loss / examples, right / examples
