"""The points seen through two of their columns, or through their first two principal components."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.notation import percent
from playground.charts.figures import Axis, Key, axes
from playground.lessons.clustering.settings import Settings
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit.plane import Plane

FEW_COLUMNS = 4
"""With more columns than this, two of them show too little, so the page opens on PCA."""


class View(Plane):
    def __init__(self, work: Clustering, settings: Settings) -> None:
        columns, self._words = work.z.shape[1], work.rows.words
        self.scaling = work.data.prepared.scaling
        self.can_turn = columns > 2 and not self._words
        self.whole = columns <= 2
        """Whether every column is on an axis, so that regions and radii can be drawn truly."""
        wanted = settings.through == "pca" or (settings.through == "auto" and columns > FEW_COLUMNS)
        self.pca: Any = work.components if columns > 2 and (wanted or self._words) else None
        super().__init__(work.data, settings)

    def place(self, x: Floats) -> tuple[Floats, Floats]:
        if self.pca is None:
            return super().place(x)
        scores = (self.scaling.apply(x) - self.pca.mean) @ self.pca.components.T
        return scores[..., 0], scores[..., 1]

    def place_scaled(self, z: Floats) -> tuple[Floats, Floats]:
        """Where points in the algorithm's own units are on the axes."""
        return self.place(self.scaling.undo(z))

    @property
    def directions(self) -> Floats:
        """How far one of the algorithm's units in each column moves a point: a row an axis."""
        if self.pca is not None:
            return np.asarray(self.pca.components)
        directions = np.zeros((2, len(self.scaling.spread)))
        directions[[0, 1], self.columns] = self.scaling.spread[list(self.columns)]
        return directions * [[1], [not self.flat]]

    def moved(self, z: Floats, to: tuple[float, float]) -> Floats:
        """The nearest point to `z` that is at this place on the axes."""
        directions, gap = self.directions, np.subtract(to, self.place_scaled(z))
        lengths = (directions**2).sum(axis=1)
        return np.asarray(z + (gap / np.where(lengths > 0, lengths, 1)) @ directions)

    def figure(self, title: str, legend: tuple[Key, ...] = (), zoom: bool = True) -> str:
        if self.pca is None:
            return super().figure(title, legend, zoom)
        if len(self.shown) < len(self.data.prepared.x):
            title += f" ({len(self.shown):,} rows drawn)"
        x, y = (
            Axis(f"Component {i + 1} ({percent(self.pca.explained[i])} of the variance)", span)
            for i, span in enumerate(self.spans)
        )
        return axes(title, x, y, legend, zoom=zoom)

    def describe(self, row: int) -> list[str]:
        if not self._words:
            return super().describe(row)
        weights, words = self.data.prepared.x[row], self.data.prepared.columns
        heaviest = [j for j in np.argsort(-weights)[:4] if weights[j]]
        return [self.data.name_of(row), *(f"{words[j]}: {weights[j]:.2f}" for j in heaviest)]
