"""The forward pass and the backward pass, compiled.

Neurons are numbered from the first input to the last output, and layer L holds those from
`first[L]` up to `first[L + 1]`. Its activation is `f[L]`, and `a[j, n]` is neuron j's value for
example n. `w` lists the weights layer by layer, and within a layer by the neuron that they leave.
It ends with a bias for every neuron.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.exponential import exp, exp_fraction

LINEAR, TANH, SIGMOID, RELU, SOFTMAX = range(5)
"""Softmax outputs are judged by cross-entropy, and any other outputs by Σe²/2."""

CHUNK = 128
"""How many examples to pass forward together when not learning: few enough to stay in cache."""

# Sums may be reordered, but infinity and NaN must survive: they reveal divergence.
compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract", "reassoc"})


@compiled
def activate(z: Floats, activation: int) -> None:
    """Replace each weighted sum z by f(z)."""
    if activation == TANH:
        for n in range(len(z)):
            top, bottom = exp_fraction(2 * z[n])
            z[n] = (top - bottom) / (top + bottom)
    elif activation == SIGMOID:
        for n in range(len(z)):
            top, bottom = exp_fraction(z[n])
            z[n] = top / (top + bottom)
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
def forward(first: Ints, f: Ints, w: Floats, a: Floats) -> None:
    """From the inputs in `a`, find each layer in turn: aⱼ = f(bⱼ + Σ wᵢⱼ aᵢ).

    Softmax outputs are left as scores, since the loss is more exact when it starts from those.
    """
    k, biases = 0, len(w) - len(a)
    for layer in range(1, len(f)):
        before, start, end = first[layer - 1], first[layer], first[layer + 1]
        size = (start - before) * (end - start)
        np.dot(
            w[k : k + size].reshape(start - before, end - start).T, a[before:start], a[start:end]
        )
        for j in range(start, end):
            bias = w[biases + j]
            for n in range(a.shape[1]):
                a[j, n] += bias
        activate(a[start:end].ravel(), f[layer])
        k += size


@compiled
def softmax(z: Floats, p: Floats) -> Floats:
    """Fill `p` with probabilities, eᶻ / Σeᶻ.

    Each example's largest z is subtracted first. Returns a row of those, and a row of the sums.
    """
    classes, examples = z.shape
    parts = np.empty((2, examples))
    for n in range(examples):
        parts[0, n], parts[1, n] = z[0, n], 0.0
    for j in range(1, classes):
        for n in range(examples):
            parts[0, n] = max(parts[0, n], z[j, n])
    for j in range(classes):
        for n in range(examples):
            p[j, n] = exp(z[j, n] - parts[0, n])
            parts[1, n] += p[j, n]
    for j in range(classes):
        for n in range(examples):
            p[j, n] /= parts[1, n]
    return parts


@compiled
def output_error(a: Floats, y: Floats, output: int, delta: Floats) -> float:
    """Fill in δ = ∂J/∂z for the outputs `a` with targets `y`, and return the total loss."""
    loss = 0.0
    outputs, examples = a.shape
    if output == SOFTMAX:
        parts = softmax(a, delta)
        for n in range(examples):
            log_total = parts[0, n] + math.log(parts[1, n])
            for j in range(outputs):
                loss += y[j, n] * (log_total - a[j, n])  # −y ln p
                delta[j, n] -= y[j, n]  # p − y
    else:
        for j in range(outputs):
            for n in range(examples):
                error = a[j, n] - y[j, n]
                loss += error * error / 2
                delta[j, n] = error * slope(a[j, n], output)
    return loss


@compiled
def backward(first: Ints, f: Ints, w: Floats, a: Floats, delta: Floats, dw: Floats) -> None:
    """Pass the outputs' δ back, δᵢ = slope × Σ wᵢⱼ δⱼ, and find ∂J/∂wᵢⱼ = Σ aᵢ δⱼ over examples."""
    k = biases = len(w) - len(a)
    for layer in range(len(f) - 1, 0, -1):
        before, start, end = first[layer - 1], first[layer], first[layer + 1]
        shape, size = (start - before, end - start), (start - before) * (end - start)
        k -= size
        np.dot(a[before:start], delta[start:end].T, dw[k : k + size].reshape(shape))
        for j in range(start, end):
            total = 0.0
            for n in range(a.shape[1]):
                total += delta[j, n]
            dw[biases + j] = total
        if layer > 1:  # the inputs have nothing to learn
            np.dot(w[k : k + size].reshape(shape), delta[start:end], delta[before:start])
            passed, values = delta[before:start].ravel(), a[before:start].ravel()
            activation = f[layer - 1]
            for n in range(len(passed)):
                passed[n] *= slope(values[n], activation)


@compiled
def evaluate(first: Ints, f: Ints, w: Floats, x: Floats, values: Floats) -> None:
    """Fill `values`: a row for each of the last few neurons, a column for each row of `x`."""
    skipped = first[-1] - len(values)
    a = np.empty((len(x), first[0]))
    for start in range(0, len(x), CHUNK):
        rows = x[start : start + CHUNK]
        if len(rows) != a.shape[1]:
            a = np.empty((first[-1], len(rows)))
        for n in range(len(rows)):
            for i in range(x.shape[1]):
                a[i, n] = rows[n, i]
        forward(first, f, w, a)
        for j in range(len(values)):
            into, found = values[j][start:], a[skipped + j]
            for n in range(len(rows)):
                into[n] = found[n]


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
