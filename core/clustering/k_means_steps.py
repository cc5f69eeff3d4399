"""The steps of k-means, in words and numbers. Sentences number clusters and points from 1."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.clustering.centres import Labels, Points, differences
from core.clustering.working import SHOWN, listed, squared_gap
from core.notation import count, num, sub, sup
from core.run import Explanation, Step
from core.vectors import vector


@dataclass(frozen=True)
class Pick(Step):
    """k-means++ adds the last of `centres`, which was `square` away from the others."""

    centres: Floats
    candidates: int = 0
    square: float = 0.0
    total: float = 0.0

    def explain(self) -> Explanation:
        number = len(self.centres)
        place = f"μ{sub(number)} = {vector(self.centres[-1])}"
        if number == 1:
            return Explanation("k-means++ picks any point at random as centre 1.", (place,))
        chance = num(self.square / self.total if self.total else 0)
        return Explanation(
            f"Draw {self.candidates} points, favouring those at a large distance D from the "
            f"nearest centre. The one that lowers ΣD² most becomes centre {number}.",
            (f"chance = D² / ΣD² = {num(self.square)} / {num(self.total)} = {chance}", place),
        )


@dataclass(frozen=True)
class KMeansStep(Step):
    """The centres, and each point's cluster (−1 for none yet), after a step."""

    centres: Floats
    labels: Labels


@dataclass(frozen=True)
class Place(KMeansStep):
    """The starting centres."""

    def explain(self) -> Explanation:
        return Explanation(
            f"Place {count(len(self.centres), 'starting centre')}. No point has a cluster yet.",
            tuple(f"μ{sub(c + 1)} = {vector(at)}" for c, at in enumerate(self.centres[:SHOWN])),
        )


class Example(NamedTuple):
    """A point whose working is shown."""

    row: int
    point: Floats


def changes(points: Points, previous: Labels, labels: Labels) -> tuple[int, Example]:
    """How many points changed cluster, and the first that did (or else the first of all)."""
    changed, row = differences(previous, labels)
    return changed, Example(row, points.rows[row])


@dataclass(frozen=True)
class Assign(KMeansStep):
    """Every point joins its nearest centre."""

    sse: float
    changed: int
    example: Example

    def explain(self) -> Explanation:
        if not self.changed:
            outcome = "No point changes cluster, so k-means stops."
        elif self.changed == len(self.labels):
            outcome = "Every point joins a new cluster."
        else:
            outcome = f"This moves {count(self.changed, 'point')} to another cluster."
        row, point = self.example
        cluster = int(self.labels[row])
        centre = self.centres[cluster]
        empty = name_empty(np.bincount(self.labels, minlength=len(self.centres)))
        return Explanation(
            f"Assign each point to its nearest centre, which for point {row + 1:,} is "
            f"μ{sub(cluster + 1)}. {outcome} {empty}".strip(),
            (
                f"‖x{sup(f'({row + 1})')} − μ{sub(cluster + 1)}‖² = {squared_gap(point, centre)}",
                _sse(self.sse),
            ),
        )


@dataclass(frozen=True)
class Move(KMeansStep):
    """Every centre moves to the mean of its points."""

    sse: float
    sizes: Ints
    before: Floats

    def explain(self) -> Explanation:
        distances = np.linalg.norm(self.centres - self.before, axis=1)
        cluster = int(np.where(self.sizes > 0, distances, -1).argmax())
        centre, size, distance = self.centres[cluster], int(self.sizes[cluster]), distances[cluster]
        sentence = "Move each centre to the mean of its points. " + (
            f"Centre {cluster + 1}, with {count(size, 'point')}, moves furthest: {num(distance)}."
            if distance
            else "They are all there already."
        )
        if empty := name_empty(self.sizes):
            sentence += f" {empty} A centre with no points has no mean, so it stays where it is."
        mean = f"sum / count = {vector(centre * size)} / {size:,} = {vector(centre)}"
        return Explanation(sentence, (f"μ{sub(cluster + 1)} = {mean}", _sse(self.sse)))


def name_empty(sizes: Ints) -> str:
    """A sentence that names the clusters with no points, or nothing if there are none."""
    empty = [str(cluster + 1) for cluster in np.flatnonzero(sizes == 0)]
    if len(empty) > 1:
        return f"Clusters {listed(empty)} are empty."
    return f"Cluster {empty[0]} is empty." if empty else ""


def _sse(value: float) -> str:
    return f"SSE = Σ‖x − μ‖² = {num(value)}"
