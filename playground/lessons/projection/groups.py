"""Rows marked by their known group, which no method on this page is told."""

import numpy as np

from core.arrays import Floats, Ints
from playground.charts.figures import Key, series_keys
from playground.charts.theme import BLUE, MUTED, SERIES, SHAPES
from playground.lessons.kit.data import Data
from playground.player.layers import Points


class Groups:
    def __init__(self, data: Data, shown: Ints) -> None:
        self._data = data
        names, codes = data.groups if data.label else ([], np.zeros(len(data.prepared.x), int))
        self.names = [str(name) for name in names] if len(names) > 1 else []
        self.codes: Ints = codes[shown]
        self.legend: tuple[Key, ...] = series_keys(self.names)

    def points(self, x: Floats, y: Floats, size: float) -> Points:
        if not self.names:
            return Points(x, y, BLUE, size=size)
        colours, shapes = (MUTED, *SERIES), ("circle", *SHAPES)
        return Points(x, y, colours, group=self.codes + 1, shape=shapes, size=size)

    def describe(self, row: int) -> list[str]:
        """A line that names a prepared row's group, if it has one."""
        code = self._data.groups[1][row] if self.names else -1
        return [f"{self._data.label}: {self.names[code]}"] if code >= 0 else []
