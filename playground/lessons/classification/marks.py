"""What is drawn on the plane at each step of a query's working."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats, Ints
from core.classification import Scaled
from core.classification.bayes import GaussianClassifier, KernelClassifier
from core.classification.density_steps import AddUp, Compare, Fit, Locate, Reach, Weigh
from core.classification.vote_steps import Measure, Rank, Vote
from core.logistic import Iteration
from core.neighbors import Neighbours
from core.notation import num
from core.run import Step
from playground.charts.ellipses import ellipse
from playground.charts.theme import INK, PAPER, SERIES, tint
from playground.lessons.classification.borders import borders
from playground.lessons.classification.space import Space
from playground.lessons.classification.work import Work
from playground.player.layers import Layer, Lines, Points, Raster, Texts

SIDE, TRAINING_SIDE = 160, 56
MOST_SPOKES = 300


class Marks:
    def __init__(self, work: Work, space: Space) -> None:
        self._work, self._problem, self._space = work, work.problem, space
        self.x, self.y = map(float, space.place(work.query))

    def layers(self, side: int, step: Step) -> list[Layer]:
        space, of = self._space, self._work.sides[side]
        match step:
            case Iteration(model=model):
                fitted = Scaled(self._problem.data.prepared.scaling, model)
                return [
                    space.map(fitted, space.cells(TRAINING_SIDE, True)),
                    *borders(space, fitted),
                ]
            case Measure() | Reach():
                return [self._spokes(np.arange(len(space.x))[:MOST_SPOKES], tint(INK, 0.18), 1)]
            case Rank(model=model, order=order, voters=voters, radius=radius):
                return self._neighbours(of.fitted, model, order[:voters], radius)
            case Vote(model=model, voters=voters, distances=distances):
                radius = distances[voters].max()
                marks = self._neighbours(of.fitted, model, voters, radius)
                return [self._map(side), *_unshaded(marks)]
            case Weigh(model=model):
                return self._weights(of.fitted, model)
            case AddUp(model=model):
                return [self._map(side), *_unshaded(self._weights(of.fitted, model))]
            case Fit(model=model):
                return self._gaussians(of.fitted, model)
            case Locate(model=model, distances=distances):
                return self._gaussians(of.fitted, model, distances)
            case Compare(model=model):
                return [self._map(side), *self._gaussians(of.fitted, model)]
        return []

    def _map(self, side: int) -> Raster:
        space, of = self._space, self._work.sides[side]
        if of.maps.get("key") != space.key:
            cells = space.cells(SIDE, quick=isinstance(of.fitted.model, GaussianClassifier))
            of.maps.update(map=space.map(of.fitted, cells), key=space.key)
        raster: Raster = of.maps["map"]
        return raster

    def _spokes(self, rows: Ints, colour: str, width: float) -> Lines:
        x, y = (
            np.column_stack([np.full(len(rows), at), places[rows]])
            for at, places in ((self.x, self._space.x), (self.y, self._space.y))
        )
        return Lines(x, y, colour, width=width)

    def _neighbours(
        self, fitted: Scaled, model: Neighbours, rows: Ints, radius: float
    ) -> list[Layer]:
        space, metric = self._space, model.index.metric
        query = metric.place(fitted.scale(self._work.query[None]))

        def distances(points: Floats) -> Floats:
            return np.asarray(metric.between(query, metric.place(fitted.scale(points)))[0])

        shape = space.outline(distances, radius) if metric.power else self._cross(distances, radius)
        return [*shape, self._spokes(rows[:MOST_SPOKES], tint(INK, 0.55), 1.2), space.rings(rows)]

    def _cross(self, distances: Callable[[Floats], Floats], radius: float) -> list[Layer]:
        """By Hamming distance, a number is near only where it is exactly the same."""
        space = self._space
        layers: list[Layer] = [space.cells_within(distances, radius)]
        if space.numeric and radius == 1:
            x = np.array([space.spans[0], [self.x] * 2])
            layers.append(Lines(x, np.array([[self.y] * 2, space.spans[1]]), INK, width=1.5))
        return layers

    def _weights(self, fitted: Scaled, model: KernelClassifier) -> list[Layer]:
        space, bump = self._space, model.densities[0]
        query = fitted.scale(self._work.query[None])
        weights = bump.kernel.profile(model.u_squared(query))
        rows = np.flatnonzero(weights > 0.02)
        halos = Points(
            space.x[rows],
            space.y[rows],
            [tint(colour, 0.4) for colour in SERIES],
            group=self._problem.colours[self._problem.codes[rows]],
            size=space.plane.size + 20 * np.sqrt(weights[rows]),
        )
        rim = space.outline(
            lambda points: np.linalg.norm(fitted.scale(points) - query, axis=1), bump.bandwidth
        )
        return [*rim, halos]

    def _gaussians(
        self, fitted: Scaled, model: GaussianClassifier, distances: Floats | None = None
    ) -> list[Layer]:
        """Each class's mean, and its ellipses at one and two standard deviations."""
        space, colours = self._space, self._problem.colours
        x, y = space.place(fitted.scaling.undo([g.mean for g in model.densities]))
        layers: list[Layer] = []
        if space.numeric:
            columns = [int(axis.columns[0]) for axis in space.axes]
            units = np.outer(*[fitted.scaling.spread[columns]] * 2)
            shadows = [g.covariance[np.ix_(columns, columns)] * units for g in model.densities]
            for radius, dash in ((1, ()), (2, (6, 4))):
                outlines = ellipse(np.c_[x, y], shadows, radius)
                layers.append(Lines(*outlines, SERIES, group=colours, dash=dash))
        if distances is not None:
            ends = np.c_[x * 0 + self.x, x], np.c_[y * 0 + self.y, y]
            labels = [num(distance, 3) for distance in distances]
            layers.append(Lines(*ends, INK, width=1.5))
            layers.append(Texts(ends[0].mean(1), ends[1].mean(1), labels, INK, background=PAPER))
        return [*layers, Points(x, y, SERIES, group=colours, shape="x", size=16, outline=INK)]


def _unshaded(layers: list[Layer]) -> list[Layer]:
    """Shaded cells would muddy the colours of a map beneath them."""
    return [layer for layer in layers if not isinstance(layer, Raster)]
