"""The examples as points, with the border that a unit draws among them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from core.arrays import Floats, Ints
from core.notation import sub
from core.perceptron import Overlap, Units, truth_table
from core.perceptron.separability import border_name
from playground.charts.figures import Axis, Key, axes, series_keys
from playground.charts.surfaces import class_palette, decision_surface, lattice
from playground.charts.theme import INK, MUTED, PAPER, RED, SERIES, SHAPES, tint
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.lessons.perceptron.settings import Settings
from playground.player.layers import Layer, Lines, Points, Texts
from playground.player.scene import Panel

SIDE = 32
TARGET_KEYS = series_keys(["Target 0", "Target 1"])


class Space(ABC):
    """`places` says where each row is drawn. Colours follow the targets of the unit on show."""

    places: Floats
    size: float = 20

    def __init__(self, targets: Ints, unit: int) -> None:
        self._targets, self._unit = targets[:, unit], unit

    @abstractmethod
    def figure(self) -> str: ...

    @abstractmethod
    def border(self, units: Units) -> list[Layer]:
        """Where z = 0, and which side fires."""

    @abstractmethod
    def place(self, point: Floats) -> Floats:
        """Where some inputs, as the unit sees them, are drawn."""

    def panel(self) -> Panel:
        rows = Points(
            self.places[:, 0],
            self.places[:, 1],
            SERIES,
            group=self._targets,
            shape=SHAPES,
            size=self.size,
            outline=PAPER,
        )
        about = "The examples, and the border between firing and staying silent"
        return Panel(plane.KEY, self.figure(), over=[rows], description=about)

    def ring(self, row: int) -> Layer:
        x, y = self.places[row]
        return Points([x], [y], INK, size=self.size + 16, hollow=True, outline_width=2.5)

    def proof(self, found: Overlap) -> list[Layer]:
        """Each class's rows joined to the point that lies between them both."""
        rows, (x, y) = np.r_[found.silent, found.firing], self.place(found.point)
        ends = np.stack([self.places[rows], np.tile([x, y], (len(rows), 1))], axis=1)
        return [
            Lines(ends[..., 0], ends[..., 1], SERIES, group=self._targets[rows], width=3),
            Points([x], [y], RED, shape="x", size=20, outline=PAPER),
        ]


def _crossings(z: Floats, places: Floats, edges: Ints) -> Floats:
    """Where z changes sign along the edges between some corners."""
    a, b = edges[(z[edges[:, 0]] > 0) != (z[edges[:, 1]] > 0)].T
    return np.asarray(places[a] + (z[a] / (z[a] - z[b]))[:, None] * (places[b] - places[a]))


def _in_turn(points: Floats) -> Floats:
    """The corners of a convex shape, in order round it."""
    across, up = (points - points.mean(axis=0)).T
    return points[np.argsort(np.arctan2(up, across))]


def _edges(dimensions: int) -> Ints:
    pairs = combinations(range(2**dimensions), 2)
    return np.array([(a, b) for a, b in pairs if (a ^ b).bit_count() == 1])


SQUARE, CUBE = _edges(2), _edges(3)


class Flat(Space):
    """Two axes. The border across them is a straight line."""

    spans = ((-0.7, 1.7), (-0.7, 1.7))

    @abstractmethod
    def inputs_at(self, places: Floats) -> Floats:
        """What the unit is given at places on the axes."""

    def border(self, units: Units) -> list[Layer]:
        corners = np.array([(x, y) for x in self.spans[0] for y in self.spans[1]], dtype=float)
        z = units.net(self.inputs_at(corners))[:, self._unit]
        line, layers = _crossings(z, corners, SQUARE), list[Layer]()
        if units.sigmoid:
            y = units.activate(units.net(self.inputs_at(lattice(*self.spans, SIDE))))[:, self._unit]
            layers.append(decision_surface(np.c_[1 - y, y], *self.spans, class_palette(2)))
        else:
            for colour, side in zip(SERIES, (z <= 0, z > 0), strict=False):
                if side.any():
                    shape = _in_turn(np.vstack([corners[side], line]))
                    layers.append(
                        Lines(shape[:, 0], shape[:, 1], colour, fill=tint(colour, 0.16), width=0)
                    )
        return [*layers, Lines(line[:, 0], line[:, 1], INK, width=2.5)] if len(line) else layers


class Square(Flat):
    """A truth table with one input or two."""

    def __init__(self, x: Floats, targets: Ints, unit: int) -> None:
        super().__init__(targets, unit)
        self._inputs = x.shape[1]
        self.places = self.place(x)

    def place(self, point: Floats) -> Floats:
        return point if self._inputs == 2 else np.concatenate([point, 0 * point + 0.5], axis=-1)

    def inputs_at(self, places: Floats) -> Floats:
        return places[:, : self._inputs]

    def figure(self) -> str:
        x = Axis("x₁", self.spans[0], ticks=("0", "1"))
        y = Axis("x₂" if self._inputs == 2 else "", self.spans[1], ticks=("0", "1"))
        legend = (*TARGET_KEYS, Key("z = 0", INK, "line"))
        return axes(
            f"Its {border_name(self._inputs)}: it fires on the orange side",
            x,
            y,
            legend,
            equal=True,
        )


class Scatter(Flat):
    """Drawn points or a table. Columns that are not on the axes are held at their mean."""

    def __init__(self, data: Data, settings: Settings, targets: Ints, unit: int) -> None:
        super().__init__(targets, unit)
        self.view = plane.Plane(data, settings)
        self.places, self.size = np.c_[self.view.x, self.view.y], self.view.size
        self.spans, self._scaling = self.view.spans, data.prepared.scaling
        names = [str(name) for name in data.classes[0]]
        self._names: Sequence[str] = names if len(names) == 2 else ["The others", names[unit]]

    def place(self, point: Floats) -> Floats:
        return np.array(self.view.place(self._scaling.undo(point)))

    def inputs_at(self, places: Floats) -> Floats:
        return self._scaling.apply(self.view.fill(places))

    def figure(self) -> str:
        keys = series_keys([f"{name[:16]} (t = {t})" for t, name in enumerate(self._names)])
        wide = len(self._scaling.centre) > 2
        title = (
            "Its border, with other columns at their mean"
            if wide
            else "It fires on the orange side"
        )
        return self.view.figure(title, (*keys, Key("z = 0", INK, "line")), zoom=False)


class Cubes(Space):
    """Three inputs are the corners of a cube, which a plane cuts. Four make two cubes."""

    DIRECTIONS = np.array([(1, 0), (0.42, 0.34), (0, 1), (1.85, 0)])

    def __init__(self, x: Floats, targets: Ints, unit: int) -> None:
        super().__init__(targets, unit)
        self._x, self.places = x, self.place(x)
        self._cubes = np.arange(len(x)).reshape(8, -1).T
        self.size = 18 if len(self._cubes) == 1 else 13

    def place(self, point: Floats) -> Floats:
        return np.asarray(point @ self.DIRECTIONS[: point.shape[-1]])

    def figure(self) -> str:
        inputs = self._x.shape[1]
        x, y = Axis("", (-0.25, self.places[:, 0].max() + 0.25)), Axis("", (-0.3, 1.55))
        order = "".join(f"x{sub(i + 1)}" for i in range(inputs))
        legend = (*TARGET_KEYS, Key("Fires", tint(SERIES[1], 0.35)))
        return axes(
            f"Its {border_name(inputs)}: each corner is a row, {order}", x, y, legend, equal=True
        )

    def border(self, units: Units) -> list[Layer]:
        z, layers = units.net(self._x)[:, self._unit], list[Layer]()
        for rows in self._cubes:
            ends = self.places[rows][CUBE]
            layers.append(Lines(ends[..., 0], ends[..., 1], tint(MUTED, 0.6), width=1.2))
            if len(cut := _crossings(z[rows], self.places[rows], CUBE)):
                x, y = _in_turn(cut).T
                layers.append(Lines(x, y, INK, fill=tint(INK, 0.14)))
        names = ["".join(map(str, row)) for row in truth_table(self._x.shape[1])]
        return [
            *layers,
            Points(
                self.places[z > 0, 0],
                self.places[z > 0, 1],
                tint(SERIES[1], 0.35),
                size=self.size + 14,
            ),
            Texts(
                self.places[:, 0],
                self.places[:, 1],
                names,
                MUTED,
                size=13,
                shift=(0, self.size + 8),
            ),
        ]
