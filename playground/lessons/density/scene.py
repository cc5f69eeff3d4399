"""The kernel estimate as it is built or tuned, beside three other estimates."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.density import Add, Begin, Trial, histogram, knn_density
from core.gaussians import fit_gaussian
from core.kernels import KernelDensity, kernel_density
from core.notation import num
from core.vectors import vector
from playground.lessons.density import likelihood
from playground.lessons.density.settings import BANDWIDTH, Settings
from playground.lessons.density.views import Curves, Shading
from playground.lessons.density.work import Estimating
from playground.lessons.kit import plane
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.scene import END, Board, Changes, Download, Frame, Scene, Table, Tip

TUNE = Tool("tune", "", (likelihood.KEY,), "point")


class DensityScene(Scene):
    opening = END
    speeds = (0.5, 1, 2, 5, 10, 30, 100)

    def __init__(self, work: Estimating, settings: Settings) -> None:
        self._work, self._kernel = work, settings.kernel
        self._plane, self._flat = plane.Plane(work.data, settings), len(work.columns) == 1
        self._estimate = kernel_density(work.points, work.options["bandwidth"], settings.kernel)
        self._view = (Curves if self._flat else Shading)(work, self._plane, self._estimate)
        self._likelihood = likelihood.Likelihood(work.search.result) if work.search else None
        self._search = work.search if settings.choose == "held-out" else None
        self._bars, k = histogram(work.points, settings.bins), min(settings.k, len(work.points))
        self._densities: dict[str, tuple[str, Callable[[Floats], Floats]]] = {
            plane.KEY: ("Kernel estimate", self._estimate.density),
            "histogram": ("Histogram", self._bars.density),
            "gaussian": ("One Gaussian", fit_gaussian(work.points).density),
            "knn": (f"k-NN, k = {k}", lambda places: knn_density(work.points, k, places)),
        }
        self.runs = [self._search or work.build]
        self.speed = 2 if self._search or len(work.points) < 20 else 5
        self.tools, self.actions = [*self._plane.tools(), TUNE], list(self._plane.actions())
        if len(work.data.prepared.columns) > 1:
            self.actions += [
                Action(f"{d}-D", f"{d}-D", pressed=len(work.columns) == d) for d in (1, 2)
            ]
        if work.data.prepared.standardised:
            self.caption = f"{work.data.caption} The formulas and h use those values."
        elif self._flat:
            self.caption = f"{work.data.caption} Dashed blue is the kernel estimate."

    def board(self) -> Board:
        view = self._view
        panels = [view.main("Kernel estimate: P(x) = 1/N Σ K(x, xᵢ)")]
        for key, (title, density) in list(self._densities.items())[1:]:
            picture = self._bars if key == "histogram" else view.sample(density)
            panels.append(view.rival(key, title, picture))
        panels += [self._likelihood.panel()] if self._likelihood else []
        last = likelihood.KEY if self._likelihood else "knn"
        areas = ["plane histogram gaussian", f"plane knn {last}"]
        return Board(panels, areas=areas, columns=(2.1, 1, 1))

    def _estimate_at(self, t: int) -> KernelDensity:
        """While bandwidths are tried, the one on trial."""
        step = self.runs[0].at(t)
        if isinstance(step, Trial):
            return kernel_density(self._work.points, step.bandwidth, self._kernel)
        return self._estimate

    def frame(self, t: int) -> Frame:
        work, view, estimate = self._work, self._view, self._estimate_at(t)
        step, at = self.runs[0].at(t), np.array(work.options["at"])
        if isinstance(step, Add | Begin):
            bumps, density = (step.i, step.density) if isinstance(step, Add) else (0, 0.0)
            status = f"Bumps so far: {bumps:,} of {len(work.points):,}."
        else:
            bumps, density = len(work.points), estimate.density(at[None])[0]
            status = f"Trying h = {num(estimate.bandwidth, 3)}."
        picture = view.kernels(estimate, bumps, newest=isinstance(step, Add))
        picture += view.probe(work.scaling.undo(at), density * view.per_unit)
        layers = {plane.KEY: picture}
        if self._likelihood and work.search:
            trials = t + 1 if self._search else work.search.recorded
            layers[likelihood.KEY] = self._likelihood.layers(trials, estimate.bandwidth)
        return Frame(layers, status=status)

    def outcome(self) -> Sequence[tuple[str, str]]:
        text, density = self.runs[0].result.summary(), self._work.build.result.density
        if self._work.data.prepared.standardised and density and not self._search:
            text += f" In the table's own units, that is {num(density * self._view.per_unit)}."
        return [("", text)]

    def _values(self, z: Floats) -> dict[str, Floats]:
        return {name: of(z) * self._view.per_unit for name, of in self._densities.values()}

    def tables(self) -> Sequence[Table]:
        at = np.array([self._work.options["at"]])
        rows = [[name, num(values[0])] for name, values in self._values(at).items()]
        place = vector(self._work.scaling.undo(at[0]))
        return [Table("at", "Densities at x", ["Estimate", f"Density at {place}"], rows)]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == likelihood.KEY:
            return self._likelihood.hover(pointer) if self._likelihood else None
        place = np.array([pointer.x, pointer.y][: len(self._work.columns)])
        z = self._work.scaling.apply(place[None])
        values = {name: found[0] for name, found in self._values(z).items()}
        values["Kernel estimate"] = (
            self._estimate_at(pointer.step).density(z)[0] * self._view.per_unit
        )
        where = [f"{name}: {num(at)}" for name, at in zip(self._view.names, place, strict=True)]
        return Tip([*where, *(f"{name}: {num(value, 3)}" for name, value in values.items())])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in ("1-D", "2-D"):
            return {"dimensions": int(edit.tool[0])}
        if edit.tool == "probe":
            place = edit.points[-1][: len(self._work.columns)]
            # To the nearest few pixels, so that round numbers can be hit.
            digits = [-int(np.floor(np.log10(5 * size))) for size in edit.pixel]
            return {"at": tuple(map(round, place, digits))}
        if edit.tool == TUNE.key:
            h = min(max(edit.points[-1][0], BANDWIDTH.low), BANDWIDTH.high)
            return {"choose": "hand", "bandwidth": float(f"{h:.2g}")}
        if self._flat:
            # Height means nothing here: new points go on the axis, and the eraser works at any y.
            on_axis = tuple((x, 0.0) for x, _ in edit.points)
            edit = replace(edit, points=on_axis, pixel=(edit.pixel[0], 1e9))
        return self._plane.edit(edit)

    def downloads(self) -> Sequence[Download]:
        def rows(_: int) -> pd.DataFrame:
            return self._work.data.with_results(self._values(self._work.points))

        def grid(_: int) -> pd.DataFrame:
            places = pd.DataFrame(self._view.places, columns=self._view.names)
            values = self._values(self._work.scaling.apply(self._view.places))
            return pd.concat([places, pd.DataFrame(values)], axis=1)

        return [
            Download("Density at each row (CSV)", "densities.csv", rows),
            Download("Density on a grid (CSV)", "density-grid.csv", grid),
        ]

    def script(self, t: int) -> str:
        name = "choose_bandwidth" if self._search else "build_up"
        options = {"kernel": self._kernel} if self._search else self._work.options
        arguments = "".join(f", {key}={value!r}" for key, value in options.items())
        call = f"{name}(data.z[:, {self._work.columns}]{arguments})"
        return f"from core.density import {name}\n\nrun = {call}"
