"""Densities drawn as curves over one column, or as shading over two, in the user's units."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from core.arrays import Floats
from core.density import Histogram
from core.kernels import KernelDensity, kernel_density
from playground.charts.ellipses import ellipse
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.surfaces import lattice
from playground.charts.theme import ACCENT, INK, MUTED, ORANGE, PAPER, tint
from playground.lessons.density.work import Estimating
from playground.lessons.kit import plane
from playground.player.layers import Layer, Lines, Points, Raster, Texts
from playground.player.scene import Panel, Span

MOST_BUMPS = 60
SHADING = (tint(ACCENT, 0), tint(ACCENT, 0.95))


class View(ABC):
    """Every panel shares one scale, on which `top` is the finished kernel estimate's peak."""

    places: Floats
    """Where densities are worked out, in the user's units."""
    top: float

    def __init__(self, work: Estimating, view: plane.Plane) -> None:
        self._work, self._plane = work, view
        self.per_unit = 1 / float(work.scaling.spread.prod())
        """Turns a density of standardised values into one in the user's units."""
        self.names = [work.data.prepared.columns[i] for i in work.columns]
        self.x = work.data.prepared.x[:, work.columns]

    def sample(self, density: Callable[[Floats], Floats]) -> Floats:
        return density(self._work.scaling.apply(self.places)) * self.per_unit

    def _so_far(self, estimate: KernelDensity, bumps: int) -> Floats:
        """The sum of the first bumps, each still with a share of 1/N."""
        if not bumps:
            return np.zeros(len(self.places))
        kernel = self._work.options["kernel"]
        some = kernel_density(estimate.points[:bumps], estimate.bandwidth, kernel)
        return self._of(some) * bumps / len(estimate.points)

    @abstractmethod
    def _of(self, estimate: KernelDensity) -> Floats: ...

    @abstractmethod
    def main(self, title: str) -> Panel:
        """The kernel estimate's panel, without the estimate."""

    @abstractmethod
    def kernels(self, estimate: KernelDensity, bumps: int, newest: bool) -> list[Layer]:
        """The first `bumps` added up, with the last of them picked out if it is the `newest`."""

    @abstractmethod
    def probe(self, at: Floats, density: float) -> list[Layer]:
        """The place x."""

    @abstractmethod
    def rival(self, key: str, title: str, picture: Floats | Histogram) -> Panel:
        """Another estimate, from its density at `places` or as a histogram."""


def _handle(x: float, y: float) -> list[Layer]:
    return [
        Points([x], [y], INK, size=22, handle="probe"),
        Texts([x], [y], ["x"], PAPER, size=15, bold=True, shift=(0, -1)),
    ]


class Curves(View):
    def __init__(self, work: Estimating, view: plane.Plane, estimate: KernelDensity) -> None:
        super().__init__(work, view)
        self._span: Span = view.spans[0]
        if not work.data.origin.on_plane:
            self._span = span_of(self.x, margin=0.75 if len(self.x) < 10 else 0.2)
        self.places = np.linspace(*self._span, 600)[:, None]
        self._whole = self._of(estimate)
        self.top = float(self._whole.max()) or self.per_unit
        self._height = (-0.06 * self.top, 1.25 * self.top)

    def _of(self, estimate: KernelDensity) -> Floats:
        return self.sample(estimate.density)

    def main(self, title: str) -> Panel:
        keys = Key("Sum, P(x)", ACCENT, "line"), Key("Bumps, K / N", ORANGE, "line")
        x, y = Axis(self.names[0], self._span), Axis("Density", self._height)
        figure = axes(title, x, y, (*keys, Key("Points", INK, "triangle-up")))
        return Panel(plane.KEY, figure, description="Bumps on the points, and their sum")

    def _area(self, x: Floats, y: Floats, colour: str, width: float) -> list[Layer]:
        y, shade = np.minimum(y, 100 * self.top), tint(colour, 0.16)
        under = Lines(np.r_[x[0], x, x[-1]], np.r_[0, y, 0], shade, fill=shade, width=0.1)
        return [under, Lines(x, y, colour, width=width)]

    def kernels(self, estimate: KernelDensity, bumps: int, newest: bool) -> list[Layer]:
        # All bumps have one shape, so one is worked out and then moved to each point.
        reach = 3.5 if self._work.options["kernel"] == "gaussian" else 1
        corners = 61 if len(self.x) < 15 else 21
        u = np.r_[-reach - 1e-6, np.linspace(-reach, reach, corners), reach + 1e-6]
        peak = np.exp(estimate.log_peak) * self.per_unit / len(self.x)
        height = np.minimum(peak * estimate.kernel.profile(u**2), 100 * self.top)
        across = u * estimate.bandwidth * self._work.scaling.spread[0]
        some = self.x[:bumps][-MOST_BUMPS:]
        floor = np.full(len(self.x), self._height[0] / 2)
        layers = [
            *self._area(self.places[:, 0], self._so_far(estimate, bumps), ACCENT, 3),
            Lines(some + across, np.tile(height, (len(some), 1)), tint(ORANGE, 0.6), width=1.2),
            Points(
                self.x[:, 0],
                floor,
                (tint(MUTED, 0.35), INK),
                group=(np.arange(len(floor)) < bumps).astype(int),
                shape="triangle-up",
                size=8,
            ),
        ]
        if newest:
            layers += self._area(some[-1] + across, height, ORANGE, 3)
            layers.append(Points(some[-1], floor[:1], ORANGE, shape="triangle-up", size=14))
        return layers

    def probe(self, at: Floats, density: float) -> list[Layer]:
        x, y, top = float(at[0]), min(density, 100 * self.top), 1.14 * self.top
        line = Lines([x, x], [0, top], INK, width=1.5, dash=(4, 4))
        return [line, Points([x], [y], INK, size=9), *_handle(x, top)]

    def rival(self, key: str, title: str, picture: Floats | Histogram) -> Panel:
        if isinstance(picture, Histogram):
            x = np.repeat(self._work.scaling.undo(picture.edges.T)[:, 0], 3)[1:-1]
            heights = picture.heights * self.per_unit
            y = np.r_[np.column_stack([0 * heights, heights, heights]).ravel(), 0]
        else:
            x, y = self.places[:, 0], picture
        over = [
            *self._area(x, y, MUTED, 2),
            Lines(self.places[:, 0], self._whole, ACCENT, width=1.5, dash=(4, 3)),
        ]
        # A k-NN estimate can have a spike of any height, which must not flatten the rest.
        most = np.inf if isinstance(picture, Histogram) else 4 * max(self.top, np.quantile(y, 0.8))
        top = float(np.clip(1.08 * y.max(), self._height[1], most))
        figure = axes(title, Axis(self.names[0], self._span), Axis("Density", (0, top)))
        return Panel(key, figure, over=over, description=f"{title}, and the kernel estimate dashed")


class Shading(View):
    SIDE = 72

    def __init__(self, work: Estimating, view: plane.Plane, estimate: KernelDensity) -> None:
        super().__init__(work, view)
        self.places = lattice(*view.spans, self.SIDE)
        self.top = float(self._of(estimate).max()) or self.per_unit

    def _of(self, estimate: KernelDensity) -> Floats:
        z = self._work.scaling.apply(self.places)
        return estimate.grid(z[: self.SIDE, 0], z[:: self.SIDE, 1]).ravel() * self.per_unit

    def _raster(self, values: Floats, box: tuple[float, ...], smooth: bool = True) -> Raster:
        levels = np.rint(np.minimum(values / self.top, 1) * 51) * 5
        return Raster(levels.astype(np.uint8), box, SHADING, ramp=True, smooth=smooth)

    def _picture(self, values: Floats) -> list[Layer]:
        (x, y), grid = self._plane.spans, values.reshape(self.SIDE, self.SIDE)
        return [self._raster(grid, (*x, *y))]

    def main(self, title: str) -> Panel:
        keys = Key("Points", INK), Key("Denser", ACCENT, "square"), Key("Radius h", ORANGE, "line")
        figure = self._plane.figure(title, keys, zoom=False)
        return Panel(plane.KEY, figure, description="The points, shaded by the sum of their bumps")

    def kernels(self, estimate: KernelDensity, bumps: int, newest: bool) -> list[Layer]:
        added = (np.arange(len(self.x)) < bumps).astype(int)
        size, colours = 6 if len(self.x) <= 100 else 3, (tint(MUTED, 0.35), INK)
        rim = np.diag((self._work.scaling.spread * estimate.bandwidth) ** 2)
        layers = [
            *self._picture(self._so_far(estimate, bumps)),
            Points(self.x[:, 0], self.x[:, 1], colours, group=added, size=size),
        ]
        if bumps:
            layers.append(Lines(*ellipse(self.x[bumps - 1], rim, corners=32), ORANGE, width=2.5))
        x, y = self.x[bumps - 1]
        return [*layers, Points([x], [y], ORANGE, size=10)] if newest else layers

    def probe(self, at: Floats, density: float) -> list[Layer]:
        return _handle(at[0], at[1])

    def rival(self, key: str, title: str, picture: Floats | Histogram) -> Panel:
        if isinstance(picture, Histogram):
            box = tuple(self._work.scaling.undo(picture.edges.T)[[0, -1]].T.ravel())
            over: list[Layer] = [self._raster(picture.heights.T * self.per_unit, box, False)]
        else:
            over = self._picture(picture)
        figure = self._plane.figure(title, zoom=False)
        return Panel(key, figure, over=over, description=f"{title}, shaded on the same scale")
