"""One batch of contrastive divergence, compiled.

Random numbers are drawn beforehand, as passing a Generator in costs more than a small batch.
`w[j, i]` joins hidden unit j to visible unit i. `a` and `b` are the visible and hidden biases.
"""

import numpy as np
from numba import njit

from core.arrays import Floats

compiled = njit(cache=True, nogil=True, error_model="numpy", fastmath={"contract", "reassoc"})


@compiled
def squash(z: Floats, bias: Floats) -> Floats:
    """The sigmoid of z + bias, in place and to 9 digits.

    e⁻ᶻ is a short series raised to the power 1024, which the processor does several at a time.
    """
    for n in range(z.shape[0]):
        for i in range(z.shape[1]):
            x = min(max(-z[n, i] - bias[i], -30.0), 30.0) * (1 / 1024)
            power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120)))))
            for _ in range(10):
                power *= power
            z[n, i] = 1 / (1 + power)
    return z


@compiled
def toss(chances: Floats, draws: Floats) -> Floats:
    """1 where the next of the draws is below the chance, else 0."""
    units = np.empty(chances.shape)
    for n in range(chances.shape[0]):
        for i in range(chances.shape[1]):
            units[n, i] = draws[n * chances.shape[1] + i] < chances[n, i]
    return units


@compiled
def nudge(w: Floats, rate: float, awake: Floats, asleep: Floats) -> None:
    for j in range(w.shape[0]):
        for i in range(w.shape[1]):
            w[j, i] += rate * (awake[j, i] - asleep[j, i])


@compiled
def nudge_biases(b: Floats, rate: float, awake: Floats, asleep: Floats) -> None:
    for n in range(len(awake)):
        for i in range(len(b)):
            b[i] += rate * (awake[n, i] - asleep[n, i])


@compiled
def squared_error(v: Floats, rebuilt: Floats) -> float:
    total = 0.0
    for n in range(v.shape[0]):
        for i in range(v.shape[1]):
            total += (v[n, i] - rebuilt[n, i]) ** 2
    return total


@compiled
def largest_change(
    awake: Floats, asleep: Floats, rows: int
) -> tuple[tuple[int, int], float, float]:
    """The weight that moved furthest, and its ⟨vh⟩ in the patterns and in the dream."""
    link, largest = (0, 0), 0.0
    for j in range(awake.shape[0]):
        for i in range(awake.shape[1]):
            change = abs(awake[j, i] - asleep[j, i])
            if change > largest:
                largest = change
                link = (j, i)
    return link, awake[link] / rows, asleep[link] / rows


@compiled
def contrast(
    v: Floats,
    w: Floats,
    a: Floats,
    b: Floats,
    rate: float,
    draws: Floats,
) -> tuple[float, Floats, Floats]:
    """Learn from a batch, v, and a dream that starts there."""
    h = h_dream = squash(v @ w.T, b)  # up
    error, v_dream = 0.0, v
    for step in range(len(draws)):  # k times
        chances = squash(toss(h_dream, draws[step]) @ w, a)  # down
        v_dream = toss(chances, draws[step, h.size :])
        h_dream = squash(v_dream @ w.T, b)  # and up again
        if step == 0:
            error = squared_error(v, chances)
    awake, asleep = h.T @ v, h_dream.T @ v_dream
    nudge(w, rate / len(v), awake, asleep)
    nudge_biases(a, rate / len(v), v, v_dream)
    nudge_biases(b, rate / len(v), h, h_dream)
    return error, awake, asleep
