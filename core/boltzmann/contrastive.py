"""Training a restricted machine by contrastive divergence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, real_number, whole_number
from core.boltzmann.divergence import contrast, largest_change
from core.boltzmann.restricted import Restricted
from core.errors import InputError
from core.notation import count, num
from core.patterns import as_patterns
from core.recorder import RecordedRun, Steps, record
from core.run import Explanation, Reason, Step

SPREAD = 0.1
"""The standard deviation of the starting weights."""
MOST_WORK = 2 * 10**9
"""The limit on patterns × weights × k, which is an epoch's work."""
MOST_DRAWS = 20_000_000
"""The limit on the random numbers for one batch."""


@dataclass(frozen=True)
class Epoch(Step):
    """The machine after an epoch, and the mean squared `error` of its rebuilt units."""

    machine: Restricted
    epoch: int
    error: float


class Untrained(Epoch):
    def explain(self) -> Explanation:
        hidden, visible = self.machine.weights.shape
        return Explanation(
            f"{count(visible, 'visible unit')} and {count(hidden, 'hidden unit')} start with small "
            "random weights, so each dream is only a blurred average of the patterns.",
            ("P(hⱼ = 1) = σ(Σ wᵢⱼvᵢ + bⱼ)", "P(vᵢ = 1) = σ(Σ wᵢⱼhⱼ + aᵢ)"),
        )


@dataclass(frozen=True)
class Contrast(Epoch):
    """The rest is the working for the weight that the epoch's last batch moved furthest."""

    rate: float
    link: tuple[int, int]
    on_data: float
    in_dream: float

    def explain(self) -> Explanation:
        (j, i), after = self.link, self.machine.weights[self.link]
        before = after - self.rate * (self.on_data - self.in_dream)
        return Explanation(
            f"Epoch {self.epoch:,}: units that are on together in the patterns are joined more "
            "strongly, and those on together in a short dream less. This weight, between cell "
            f"{i + 1} and hidden unit {j + 1}, moves most.",
            (
                "w ← w + α(⟨vh⟩ in patterns − ⟨vh⟩ in dream)",
                f"w = {num(before, 3)} + {num(self.rate)}×({num(round(self.on_data, 3))} − "
                f"{num(round(self.in_dream, 3))}) = {num(after, 3)}",
            ),
        )


@dataclass(frozen=True)
class Trained:
    machine: Restricted
    patterns: Floats
    reason = Reason.COMPLETED

    @property
    def rebuilt(self) -> int:
        """How many patterns come back from the hidden units with every unit right."""
        return int(((self.machine.rebuild(self.patterns) > 0.5) == self.patterns).all(axis=1).sum())

    def summary(self) -> str:
        total = len(self.patterns)
        text = f"The hidden units rebuild {self.rebuilt:,} of {count(total, 'pattern')} exactly."
        if self.rebuilt == total:
            return text
        return f"{text} Try more hidden units, more epochs or another learning rate."


def train_restricted(
    patterns: ArrayLike,
    hidden: int = 8,
    rate: float = 0.1,
    epochs: int = 500,
    k: int = 1,
    batch: int = 10,
    seed: int = 0,
) -> RecordedRun[Trained]:
    """Learn 0/1 patterns, in batches taken in order, from dreams that are `k` steps long.

    >>> train_restricted([[1, 1, 0, 0], [0, 0, 1, 1]], hidden=2, rate=0.5).result.rebuilt
    2
    """
    data = as_patterns(patterns, "patterns").astype(float)
    hidden = whole_number(hidden, "The number of hidden units", 1, 1000)
    k = whole_number(k, "The length of a dream", 1, 1000)
    size = min(whole_number(batch, "The batch size", 1), len(data))
    if data.size * hidden * k > MOST_WORK or size * (data.shape[1] + hidden) * k > MOST_DRAWS:
        raise InputError("An epoch would take too long. Use fewer patterns, units or steps.")
    return record(
        contrastive_divergence,
        data,
        hidden,
        real_number(rate, "The learning rate", 1e-9, 1000),
        whole_number(epochs, "The number of epochs", 1, 10**9),
        k,
        size,
        whole_number(seed, "The seed"),
    )


def contrastive_divergence(
    data: Floats,
    hidden: int,
    rate: float,
    epochs: int,
    k: int,
    size: int,
    seed: int,
) -> Steps[Trained]:
    """Make the data likelier, and the machine's dreams less so."""
    rng = np.random.default_rng(seed)
    w = rng.normal(0, SPREAD, (hidden, data.shape[1]))
    a, b = log_odds(data), np.zeros(hidden)
    machine = Restricted(w, a, b)
    yield Untrained(machine, 0, rebuilding_error(machine, data))
    for epoch in range(1, epochs + 1):
        w, a, b, error = w.copy(), a.copy(), b.copy(), 0.0
        for first in range(0, len(data), size):
            v = data[first : first + size]
            draws = rng.random((k, len(v) * (len(a) + len(b))))
            wrong, awake, asleep = contrast(v, w, a, b, rate, draws)
            error += wrong / data.size
        machine = Restricted(w, a, b)
        working = largest_change(awake, asleep, len(v))
        yield Contrast(machine, epoch, error, rate, *working)
    return Trained(machine, data)


def log_odds(data: Floats) -> Floats:
    """Biases that make each unit about as often on as it is in the data.

    Without them, the hidden units would all be used up on what the patterns have in common.
    """
    on = np.clip(data.mean(axis=0), 0.02, 0.98)
    return np.asarray(np.log(on / (1 - on)))


def rebuilding_error(machine: Restricted, data: Floats) -> float:
    return float(np.square(data - machine.rebuild(data)).mean())
