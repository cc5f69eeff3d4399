"""Which steps of a long run to draw."""

import numpy as np

from core.arrays import Ints

LATEST = 30
_LANDMARKS = np.unique(np.r_[0, 1.025 ** np.arange(700)].astype(np.int64))


def sample_steps(until: int) -> Ints:
    """Every early step, then ever fewer, then the latest few. Old ones stay put as `until` grows.

    >>> sample_steps(3).tolist(), len(sample_steps(100_000))
    ([0, 1, 2, 3], 388)
    """
    recent = np.arange(max(0, until - LATEST), max(0, until) + 1)
    return np.concatenate([_LANDMARKS[: np.searchsorted(_LANDMARKS, recent[0])], recent])
