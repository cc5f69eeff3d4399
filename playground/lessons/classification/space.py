"""Two features as axes, and the slice through the others on which decisions are drawn."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.classes import TIE, Classifier, Decisions
from core.slices import Slice
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.surfaces import class_levels, class_palette
from playground.charts.theme import CLEAR, INK, PAPER, SERIES, SHAPES, tint
from playground.lessons.classification.features import Feature
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.work import Problem
from playground.lessons.kit.plane import Plane
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Points, Raster
from playground.player.scene import Span

JITTER = 0.3
MAP_PRODUCTS = 30_000_000
"""Maps get coarser as tables get larger, so that one needs about this much arithmetic."""
SHADE = tint(INK, 0.1)


class Space:
    """A category's axis has a band for each value, and points are scattered in their band."""

    def __init__(self, problem: Problem, settings: Settings, through: Floats) -> None:
        self.problem, self.through = problem, through
        self.plane = plane = Plane(problem.data, settings)
        first, second = (
            next(f for f in problem.features if column in f.columns) for column in plane.columns
        )
        others = [f for f in problem.features if f is not first]
        self.axes = [first, *(others[:1] if second is first else [second])]
        self.hidden = [f for f in problem.features if all(f is not axis for axis in self.axes)]
        self.numeric = len(self.axes) == 2 and not any(axis.values for axis in self.axes)
        spans, places = (
            [(-1.1, 1.1)] * 2,
            np.random.default_rng(0).uniform(-1, 1, (2, len(problem.x))),
        )
        for i, axis in enumerate(self.axes):
            places[i] = axis.of(problem.x) + places[i] * JITTER * bool(axis.values)
            spans[i] = (-0.5, len(axis.values) - 0.5) if axis.values else span_of(places[i])
        self.x, self.y = places
        self.spans: Sequence[Span] = plane.spans if problem.data.origin.on_plane else spans

    def place(self, points: Floats) -> tuple[Floats, Floats]:
        across = self.axes[0].of(points)
        return across, self.axes[1].of(points) if len(self.axes) == 2 else across * 0

    def fill(self, x: Floats, y: Floats) -> Floats:
        """Whole points, from places on the axes."""
        points = np.tile(self.through, (len(x), 1))
        for axis, places in zip(self.axes, (x, y), strict=False):
            axis.put(points, places)
        return points

    def figure(self, title: str, keys: Sequence[Key] = ()) -> str:
        problem = self.problem
        legend = [
            Key(n, SERIES[c], SHAPES[c])
            for n, c in zip(problem.names, problem.colours, strict=True)
        ]
        x, y = (
            Axis(axis.name if axis else "", span, ticks=axis.values if axis else (), grid=False)
            for axis, span in zip([*self.axes, None], self.spans, strict=False)
        )
        # Unscaled columns of about one size share a scale, so that a circle looks like one.
        wide, tall = (high - low for low, high in self.spans)
        equal = self.numeric and not problem.data.prepared.standardised and 0.6 < wide / tall < 1.6
        title += " (a slice)" * bool(self.hidden)
        return axes(title, x, y, (*legend, *keys), equal=equal)

    def caption(self) -> str:
        if not self.hidden:
            return ""
        held = [f"{f.name} = {f.text(self.through)}" for f in self.hidden[:3]]
        return (
            f"All {len(self.problem.features)} features are used. Any shading is the slice at "
            f"{', '.join(held)}{' and so on' if len(self.hidden) > 3 else ''}."
        )

    def points(self, rows: Ints | slice = slice(None), hollow: bool = False) -> Points:
        colours = self.problem.colours[self.problem.codes[rows]]
        return Points(
            self.x[rows], self.y[rows], SERIES, group=colours, shape=SHAPES,
            size=self.plane.size + 3 * (len(self.x) <= 30), outline=PAPER, hollow=hollow,
        )  # fmt: skip

    def rings(self, rows: Ints, colour: str = INK) -> Points:
        size = self.plane.size + (12 if len(self.x) <= 30 else 7)
        return Points(self.x[rows], self.y[rows], colour, size=size, hollow=True, outline_width=1.5)

    def row_at(self, pointer: Pointer) -> int | None:
        return pointer.nearest(self.x, self.y)

    def describe(self, point: Floats, most: int = 6) -> list[str]:
        return [f"{f.name} = {f.text(point)}" for f in [*self.axes, *self.hidden][:most]]

    @cached_property
    def key(self) -> object:
        """What a map depends on, apart from the model."""
        return [axis.name for axis in self.axes], [float(f.of(self.through)) for f in self.hidden]

    def cells(self, side: int, quick: bool = False) -> tuple[Floats, Floats]:
        """The middles of a map's cells along each axis. A `quick` model ignores most rows."""
        products = self.problem.x.shape[1] * (20 if quick else len(self.problem.x))
        side = max(24, min(side, math.isqrt(MAP_PRODUCTS // products)))
        sizes = [len(axis.values) or side for axis in self.axes] + [1]
        across, up = (
            low + (np.arange(size) + 0.5) / size * (high - low)
            for size, (low, high) in zip(sizes, self.spans, strict=False)
        )
        return across, up

    def lattice(self, cells: tuple[Floats, Floats]) -> Floats:
        return self.fill(*(values.ravel() for values in np.meshgrid(*cells)))

    def map(
        self, model: Classifier, cells: tuple[Floats, Floats], colours: Ints | None = None
    ) -> Raster:
        if self.numeric:
            across, up = (int(axis.columns[0]) for axis in self.axes)
            decisions = model.map(Slice.of(*cells, (across, up), self.through))
        else:
            decisions = model.decide(self.lattice(cells))
        return self.raster(self.levels(decisions, colours), cells)

    def levels(self, decisions: Decisions, colours: Ints | None = None) -> NDArray[np.uint8]:
        return class_levels(*decisions, self.problem.colours if colours is None else colours)

    def raster(self, levels: NDArray[np.uint8], cells: tuple[Floats, Floats]) -> Raster:
        values, box = levels.reshape(len(cells[1]), -1), (*self.spans[0], *self.spans[1])
        return Raster(values, box, self._palette, smooth=self.numeric)

    @cached_property
    def _palette(self) -> list[str]:
        return [CLEAR, *class_palette(int(self.problem.colours.max()) + 1)]

    def outline(self, distances: Callable[[Floats], Floats], radius: float) -> list[Layer]:
        """Everywhere on the slice within `radius` of `through`, by any measure of distance."""
        if any(axis.values for axis in self.axes):
            return [self.cells_within(distances, radius)]
        # Twice as far along a ray is twice the distance, so one probe finds each ray's edge.
        turn, (x, y) = np.linspace(0, 2 * np.pi, 241), self.place(self.through)
        across, up = (
            wave(turn) * (high - low)
            for wave, (low, high) in zip((np.cos, np.sin), self.spans, strict=True)
        )
        probes = distances(self.fill(x + across, y + up))
        reach = np.divide(radius, probes, out=np.full(len(turn), 3.0), where=3 * probes > radius)
        return [Lines(x + reach * across, y + reach * up, INK, width=1.5, fill=SHADE)]

    def cells_within(self, distances: Callable[[Floats], Floats], radius: float) -> Raster:
        cells = self.cells(96, quick=True)
        inside = distances(self.lattice(cells)) <= radius * (1 + TIE)
        values = inside.astype(np.uint8).reshape(len(cells[1]), -1)
        return Raster(values, (*self.spans[0], *self.spans[1]), [CLEAR, tint(INK, 0.16)])


def snapped(feature: Feature, place: float, span: Span, pixel: float) -> float:
    """A pointer's place, kept on the axis and given no more digits than a pixel justifies."""
    place = min(max(place, span[0]), span[1])
    if feature.values:
        return min(max(round(place), 0), len(feature.values) - 1)
    return round(place, -math.floor(math.log10(abs(pixel) * 4))) + 0.0 if pixel else place
