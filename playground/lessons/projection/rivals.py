"""An autoencoder that trains for as long as it is watched, beside PCA with as many numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from core.arrays import Floats
from core.network import Training
from core.notation import count, num
from core.prepare import Scaling
from core.projection import Components, pca
from core.projection.autoencoder import autoencoder, encoder, even_scaling
from core.run import Explanation
from playground.charts.curves import Curve, CurveChart, round_up
from playground.charts.figures import Axis, Key, axes, span_of
from playground.charts.theme import ACCENT, INK
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.lessons.projection import charts, pictures
from playground.lessons.projection.ghosts import Ghosts
from playground.lessons.projection.groups import Groups
from playground.lessons.projection.settings import Settings
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Span, Tip

FOR_EVER = 10**9
MOST_CODES = 600


@dataclass(frozen=True)
class Rivals:
    data: Data
    scaling: Scaling
    """From the prepared rows to those that both methods are given."""
    options: dict[str, Any]
    run: Training
    found: Components

    @property
    def pca_loss(self) -> float:
        """Halved, as the network's J is."""
        return self.found.error(len(self.found.components)) / 2


def start(data: Data, settings: Settings) -> Rivals:
    scaling = even_scaling(data.prepared.z)
    x, k = scaling.apply(data.prepared.z), min(settings.code, len(data.prepared.columns) - 1)
    options: dict[str, Any] = {"k": k}
    options |= {name: getattr(settings, name) for name in ("hidden", "rate", "seed")}
    run = autoencoder(x, epochs=FOR_EVER, **options)
    return Rivals(data, scaling, options, run, pca(x, keep=k).result)


class RivalsScene(Scene):
    """Two numbers or more are shown as maps. One number is shown by what is rebuilt from it."""

    unit = "Epoch"
    live = True
    speeds = (1, 3, 10, 30, 60, 300)
    speed = 30

    def __init__(self, work: Rivals, settings: Settings) -> None:
        self._work, self._plane = work, plane.Plane(work.data, settings)
        pixels = pictures.are_pixels(work.data)
        self._gallery = pictures.Gallery(work.data, 0, ["PCA", "Autoencoder"]) if pixels else None
        self._mapped = len(work.found.components) > 1 or pixels
        self._ghosts = Ghosts(self._plane)
        self._rows = self._plane.shown[:: -(-len(self._plane.shown) // MOST_CODES)]
        self._groups = Groups(work.data, self._rows)
        self._x = work.scaling.apply(work.data.prepared.z[self._rows])
        loss = Curve(work.run, "train_loss", "Autoencoder", ACCENT)
        self._loss = CurveChart("loss", "Rebuilding error", "Epoch", "J = Σe²/2m", [loss], 50)
        self.runs = [work.run]
        if not self._mapped:
            self.tools, self.actions = self._plane.tools(), self._plane.actions()
        self.caption = (
            f"{work.data.caption} For both methods, the columns are centred and then all divided "
            f"by {num(work.scaling.spread[0], 3)}."
        )

    def _by_pca(self, z: Floats) -> Floats:
        found, scaling = self._work.found, self._work.scaling
        return scaling.undo(found.rebuild(found.project(scaling.apply(z))))

    def _by_network(self, z: Floats, t: int) -> Floats:
        scaling = self._work.scaling
        return scaling.undo(self._work.run.epoch(t).network.outputs(scaling.apply(z)))

    def _codes(self, t: int | None) -> tuple[Floats, Floats]:
        """The first two of each row's k numbers: the network's at epoch `t`, or else PCA's."""
        if t is None:
            codes = self._work.found.project(self._x)
        else:
            codes = encoder(self._work.run.epoch(t).network).outputs(self._x)
        spread_out = np.sin(np.arange(len(codes)) * 2.4)
        return codes[:, 0], codes[:, 1] if codes.shape[1] > 1 else spread_out

    def _map(self, key: str, title: str, noun: str) -> Panel:
        x, y = self._codes(None)
        up = f"{noun} 2" if len(self._work.found.components) > 1 else ""
        figure = axes(
            title, Axis(f"{noun} 1", span_of(x)), Axis(up, span_of(y)), self._groups.legend
        )
        over = [self._groups.points(x, y, 5)] if key == "pca" else []
        return Panel(key, figure, over=over, description=f"{title}: each row's first numbers")

    def board(self) -> Board:
        if self._mapped:
            theirs = self._map("pca", "PCA", "Component")
            ours = self._map(plane.KEY, "Autoencoder", "Middle neuron")
        else:
            rebuilt = self._ghosts.layers(self._by_pca(self._ghosts.z))
            theirs = replace(self._ghosts.panel("pca", "PCA"), over=rebuilt)
            ours = self._ghosts.panel(plane.KEY, "Autoencoder")
        keys = Key("Autoencoder", ACCENT, "line"), Key("PCA", INK, "dash")
        x, y = Axis(self._loss.x_title, (0, 50)), Axis(self._loss.y_title, (0, 1))
        loss = replace(self._loss.panel(), figure=axes(self._loss.title, x, y, keys))
        if not self._gallery:
            return Board([ours, theirs, loss], columns=(4, 4, 3))
        rebuilt_pictures = self._by_pca(self._work.data.prepared.z[self._gallery.rows])
        gallery = Panel(
            "gallery",
            self._gallery.figure(""),
            over=[*self._gallery.fixed(), self._gallery.line(rebuilt_pictures, 1)],
            description="Ten pictures, and each one rebuilt by both methods",
        )
        return Board(
            [ours, theirs, gallery, loss],
            areas=["plane pca gallery", "plane pca loss"],
            columns=(4, 4, 5),
            rows=(1, 2),
        )

    def frame(self, t: int) -> Frame:
        curve, (across, up) = self._loss.at(t)
        level = Lines(across, [self._work.pca_loss] * 2, INK, dash=(5, 4))
        layers: dict[str, list[Layer]] = {"loss": [level, *curve]}
        ranges = {"loss": (across, (0.0, max(up[1], 1.1 * self._work.pca_loss)))}
        if self._mapped:
            x, y = self._codes(t)
            layers[plane.KEY] = [self._groups.points(x, y, 5)]
            ranges[plane.KEY] = _around_zero(x), _around_zero(y)
        else:
            layers[plane.KEY] = self._ghosts.layers(self._by_network(self._ghosts.z, t))
        if self._gallery:
            z = self._work.data.prepared.z[self._gallery.rows]
            layers["gallery"] = [self._gallery.line(self._by_network(z, t), 2)]
        status = (
            f"With {count(self._work.options['k'], 'number')} for each row, the autoencoder's J is "
            f"{num(self._work.run.epoch(t).train_loss, 3)} and PCA's is "
            f"{num(self._work.pca_loss, 3)}."
        )
        return Frame(layers, ranges=ranges, status=status)

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        epoch = self._work.run.epoch(t)
        if t:
            return [("", epoch.explain())]
        sentence = (
            f"The layers have {' → '.join(map(str, epoch.network.sizes))} neurons. There are no "
            "labels: each row is its own target, and must squeeze through the narrow middle. The "
            "weights start at random."
        )
        return [("", replace(epoch.explain(), sentence=sentence))]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel in ("loss", "gallery"):
            return self._loss.hover(pointer) if pointer.panel == "loss" else None
        if self._mapped:
            i = pointer.nearest(*self._codes(None if pointer.panel == "pca" else pointer.step))
            row = None if i is None else int(self._rows[i])
        else:
            row = self._plane.row_at(replace(pointer, panel=plane.KEY))
        if row is None:
            return None
        return Tip([*self._plane.describe(row), *self._groups.describe(row)])

    def edit(self, edit: Edit) -> Changes:
        return self._plane.edit(edit)

    def downloads(self) -> Sequence[Download]:
        def numbers(t: int) -> pd.DataFrame:
            work = self._work
            x = work.scaling.apply(work.data.prepared.z)
            codes = encoder(work.run.epoch(t).network).outputs(x).T
            results = {f"middle neuron {i + 1}": z for i, z in enumerate(codes)}
            results |= {charts.name(i).lower(): z for i, z in enumerate(work.found.project(x).T)}
            return work.data.with_results(results)

        return [Download("Compressed rows (CSV)", "compressed.csv", numbers)]

    def script(self, t: int) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._work.options.items())
        return (
            "from core.projection.autoencoder import autoencoder, even_scaling\n\n"
            "x = even_scaling(data.z).apply(data.z)\n"
            f"run = autoencoder(x{options}, epochs={t})"
        )


def _around_zero(values: Floats) -> Span:
    """A range that grows in jumps, so that the axes are seldom redrawn."""
    notch = round_up(max(float(np.abs(values).max()), 1e-9)) / 4
    return notch * np.floor(values.min() / notch - 0.1), notch * np.ceil(values.max() / notch + 0.1)
