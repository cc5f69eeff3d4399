"""Patterns stored by Hebb's rule. Units are +1 or −1."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Ints, real_number, whole_number
from core.errors import InputError
from core.notation import count
from core.patterns import as_patterns

Signs = NDArray[np.float32]
"""Single precision is exact here: within the limits, every sum is a whole number below 2²⁴."""

MOST_PATTERNS = 2000
BAND = 192
MOST_MIXED = 12
"""With more patterns than this, mixtures of three are not looked for."""


def as_signs(values: ArrayLike, name: str, units: int | None = None, one: bool = False) -> Signs:
    signs = 2 * as_patterns(values, name, units, one).astype(np.float32) - 1
    return signs.ravel() if one else signs


def hebb(patterns: Signs) -> Signs:
    """wᵢⱼ counts the patterns in which units i and j agree, less those in which they differ."""
    units = patterns.shape[1]
    weights = np.empty((units, units), np.float32)
    # This is patterns.T @ patterns. As wⱼᵢ = wᵢⱼ, each band is mirrored while it is in the cache.
    for first in range(0, units, BAND):
        band, later = slice(first, first + BAND), slice(first + BAND, units)
        np.matmul(patterns[:, band].T, patterns[:, first:], out=weights[band, first:])
        weights[later, band] = weights[band, later].T
    np.fill_diagonal(weights, 0)
    return weights


@dataclass(frozen=True)
class Memory:
    patterns: Signs
    weights: Signs

    def state(self, values: ArrayLike) -> Signs:
        """One pattern or picture as a state of these units."""
        return as_signs(values, "the cue", len(self.weights), one=True)

    def energy(self, state: ArrayLike) -> float:
        """E = −½ Σ wᵢⱼsᵢsⱼ."""
        signs = self.state(state)
        return float(-(signs * (self.weights @ signs)).sum(dtype=float) / 2)

    def stable(self) -> NDArray[np.bool_]:
        """For each pattern, whether no unit would flip."""
        return np.asarray((self.patterns * (self.patterns @ self.weights) >= 0).all(axis=1))

    def differences(self, state: ArrayLike) -> Ints:
        """In how many units the state differs from each pattern."""
        return np.asarray((self.patterns != self.state(state)).sum(axis=1))

    def repeats(self) -> tuple[int, int] | None:
        """The first two patterns that are the same or opposite, and so give the same weights."""
        seen: dict[bytes, int] = {}
        for later, pattern in enumerate(self.patterns * self.patterns[:, :1]):
            if (earlier := seen.setdefault(pattern.tobytes(), later)) != later:
                return earlier, later
        return None

    def describe(self, state: ArrayLike) -> str:
        """What a settled state is: a stored pattern, or which kind of spurious one."""
        apart = self.differences(state)
        if not apart.min():
            return f"pattern {apart.argmin() + 1}"
        if apart.max() == len(self.weights):
            return f"a spurious state, pattern {apart.argmax() + 1} with every unit reversed"
        if mixed := self._mixture(self.state(state)):
            return "a spurious state, a mixture of patterns {}, {} and {}".format(*mixed)
        return f"a spurious state, {count(apart.min(), 'unit')} from pattern {apart.argmin() + 1}"

    def _mixture(self, state: Signs) -> list[int]:
        """Three patterns, perhaps reversed, of which the state is the majority vote."""
        if len(self.patterns) <= MOST_MIXED:
            facing = self.patterns * np.sign(self.patterns @ state)[:, None]
            for three in combinations(range(len(facing)), 3):
                if (facing[list(three)].sum(axis=0) * state > 0).all():
                    return [p + 1 for p in three]
        return []


def store(patterns: ArrayLike) -> Memory:
    """A network that holds the patterns, each a row or a picture. One given twice counts twice.

    >>> store([[1, 0, 1]]).weights.astype(int).tolist()
    [[0, -1, 1], [-1, 0, -1], [1, -1, 0]]
    """
    signs = as_signs(patterns, "patterns")
    if len(signs) > MOST_PATTERNS:
        raise InputError(f"There are {len(signs):,} patterns. Store at most {MOST_PATTERNS:,}.")
    return Memory(signs, hebb(signs))


def damage(pattern: ArrayLike, share: float, seed: int = 0) -> Signs:
    """The pattern with a share of its units flipped. A larger share flips those and more."""
    signs = as_signs(pattern, "the pattern", one=True)
    flips = round(real_number(share, "The damage", 0, 1) * len(signs))
    # A stream of its own, or recall with the same seed would visit the damaged units first.
    rng = np.random.default_rng([whole_number(seed, "The seed"), 1])
    signs[rng.permutation(len(signs))[:flips]] *= -1
    return signs
