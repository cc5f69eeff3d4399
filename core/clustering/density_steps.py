"""The steps of DBSCAN, in words and numbers. Sentences number clusters and points from 1."""

from dataclasses import dataclass

from core.notation import count, num, sup
from core.run import Explanation, Step


@dataclass(frozen=True)
class Begin(Step):
    """No point has been visited."""

    marker = "UNSEEN"
    eps: float
    min_points: int

    def explain(self) -> Explanation:
        return Explanation(
            f"No point has been visited yet. A core point is one with at least "
            f"{count(self.min_points, 'point')}, counting itself, within the radius ε.",
            (f"ε = {num(self.eps)}, minPts = {self.min_points:,}",),
        )


@dataclass(frozen=True)
class Visit(Step):
    """A point, and how many points are within the radius of it."""

    eps: float
    min_points: int
    point: int
    neighbours: int

    def _told(self, verdict: str) -> Explanation:
        sign = "≥" if self.neighbours >= self.min_points else "<"
        return Explanation(
            f"Point {self.point + 1:,} has {count(self.neighbours, 'point')} within ε, counting "
            f"itself. {verdict}",
            (
                f"points with ‖x − x{sup(f'({self.point + 1})')}‖ ≤ {num(self.eps)}: "
                f"{self.neighbours:,} {sign} {self.min_points:,}",
            ),
        )


@dataclass(frozen=True)
class Noise(Visit):
    """A point with too few neighbours, which no cluster has reached so far."""

    marker = "NOISE"

    def explain(self) -> Explanation:
        return self._told("That is too few, so it is noise unless a cluster reaches it later.")


@dataclass(frozen=True)
class Border(Visit):
    """A point with too few neighbours, within the radius of a core point."""

    marker = "BORDER"
    cluster: int

    def explain(self) -> Explanation:
        return self._told(
            f"That is too few, so it is a border point: it belongs to cluster {self.cluster + 1}, "
            "which does not grow from it."
        )


@dataclass(frozen=True)
class Core(Visit):
    """A crowded point, through which `added` more join its cluster."""

    marker = "CORE"
    role = "of"
    cluster: int
    added: int

    def explain(self) -> Explanation:
        joining = (
            f"{count(self.added, 'more point joins', 'more points join')}, to be visited in turn."
            if self.added
            else "It has no new neighbours to add."
        )
        return self._told(f"It is a core point {self.role} cluster {self.cluster + 1}. {joining}")


@dataclass(frozen=True)
class Founder(Core):
    """A core point that no cluster has reached."""

    marker = "FOUNDER"
    role = "and starts"
