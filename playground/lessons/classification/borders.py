"""The straight borders between the classes of a logistic model."""

import numpy as np

from core.classification import Scaled
from core.logistic import Logistic
from playground.charts.theme import INK
from playground.lessons.classification.space import Space
from playground.player.layers import Layer, Lines


def borders(space: Space, fitted: Scaled) -> list[Layer]:
    """For each pair of classes, the stretch of line where they tie and no other is ahead."""
    if not (isinstance(fitted.model, Logistic) and space.numeric):
        return []
    # Measured across the picture from 0 to 1, each class's score is z + slope · place.
    low, size = np.array([(start, end - start) for start, end in space.spans]).T
    corners = low + size * [[0, 0], [1, 0], [0, 1]]
    scores = fitted.model.scores(fitted.scale(space.fill(*corners.T))).T
    z, slope = scores[:, 0], scores[:, 1:] - scores[:, :1]
    a, b = np.triu_indices(len(z), 1)
    with np.errstate(all="ignore"):
        steepness = np.hypot(*(slope[a] - slope[b]).T)
        normal, away = (slope[a] - slope[b]) / steepness[:, None], (z[b] - z[a]) / steepness
        foot, along = normal * away[:, None], normal[:, ::-1] * [1, -1]
        gaps = slope[a, None] - slope
        lead = z[a, None] - z + np.einsum("pcj,pj->pc", gaps, foot)
        gain = np.einsum("pcj,pj->pc", gaps, along)
        lead[np.arange(len(b)), b] = gain[np.arange(len(b)), b] = 0
        first = np.where(gain > 0, -lead / gain, -2).max(axis=1, initial=-2)
        last = np.where(gain < 0, -lead / gain, 2).min(axis=1, initial=2)
        seen = (abs(away) < 2) & (first < last) & ~((gain == 0) & (lead < 0)).any(axis=1)
    ends = foot[seen, None] + np.c_[first, last][seen, :, None] * along[seen, None]
    x, y = np.moveaxis(low + size * ends, 2, 0)
    return [Lines(x, y, INK, width=2)] if seen.any() else []
