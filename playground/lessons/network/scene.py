"""A network as it trains: its diagram, its decisions and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.network import Epoch, Trained
from core.notation import num, percent
from core.recorder import RecordedRun
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Key, series_keys
from playground.charts.surfaces import class_palette, decision_surface, lattice
from playground.charts.theme import ACCENT, INK, MUTED, PAPER, SERIES, SHAPES, SIGNED
from playground.lessons.kit import plane
from playground.lessons.kit.data import Data
from playground.lessons.network import diagram
from playground.lessons.network.settings import Settings
from playground.player.gestures import Action, Edit, Pointer
from playground.player.layers import Layer, Points, Raster
from playground.player.scene import Board, Changes, Download, Frame, Panel, Scene, Tip

SURFACE_SIDE = 48
RESIZERS = ("more", "fewer", "deeper", "shallower")


@dataclass(frozen=True)
class Training:
    data: Data
    held_out: Ints
    options: dict[str, Any]
    """What `train` was called with, apart from the data."""
    run: RecordedRun[Trained]

    def epoch(self, t: int) -> Epoch:
        step = self.run.at(t)
        assert isinstance(step, Epoch)
        return step


class NetworkScene(Scene):
    unit = "Epoch"
    live = True
    speeds = (1, 3, 10, 30, 60, 300, 1200, 3000)
    speed = 60

    def __init__(self, work: Training, settings: Settings) -> None:
        self._work, self._settings = work, settings
        self._plane = view = plane.Plane(work.data, settings)
        self._classes = [str(name) for name in work.data.classes[0]]
        network = work.epoch(0).network
        self._diagram = diagram.Diagram(network.sizes, work.data.prepared.columns, self._classes)
        self._surface, self._maps = self._lattice(SURFACE_SIDE), self._lattice(diagram.MAP_SIDE)
        self._palette = class_palette(len(self._classes))
        curves = [Curve(work.run, "train_loss", "Training", ACCENT)]
        if len(work.held_out):
            curves.append(Curve(work.run, "test_loss", "Test", INK, dashed=True))
        self._loss = CurveChart("loss", "Loss", "Epoch", "Cross-entropy, J", curves, steps=50)
        self.runs, self.tools = [work.run], view.tools(classes=2)
        self.actions = (
            *view.actions(),
            Action("deeper", "Add layer"),
            Action("shallower", "Remove layer"),
        )

    def _lattice(self, side: int) -> Floats:
        return self._scaled(lattice(*self._plane.spans, side))

    def _scaled(self, places: Floats) -> Floats:
        return self._work.data.prepared.scaling.apply(self._plane.fill(places))

    def board(self) -> Board:
        view = self._plane
        legend = series_keys(self._classes)
        if len(self._work.held_out):
            legend += (Key("Test point", MUTED, "circle-open"),)
        sliced = len(self._work.data.prepared.columns) > 2
        figure = view.figure(
            "Decisions (other columns at their mean)" if sliced else "Decisions", legend, zoom=False
        )
        decisions = Panel(
            plane.KEY,
            figure,
            over=self._points(),
            description="The points on the network's decisions",
        )
        return Board([self._diagram.panel(), decisions, self._loss.panel()], columns=(7.4, 7, 4.6))

    def _points(self) -> list[Layer]:
        view = self._plane
        classes, is_test = (
            self._work.data.classes[1][view.shown],
            np.isin(view.shown, self._work.held_out),
        )
        look: dict[str, Any] = {"shape": SHAPES, "size": view.size, "outline": PAPER}
        return [
            Points(view.x[some], view.y[some], SERIES, group=classes[some], hollow=hollow, **look)
            for some, hollow in ((~is_test, False), (is_test, True))
        ]

    def frame(self, t: int) -> Frame:
        epoch = self._work.epoch(t)
        probabilities = epoch.network.probabilities(self._surface)
        curves, ranges = self._loss.at(t)
        layers: dict[str, list[Layer]] = {
            diagram.KEY: self._diagram.layers(epoch.network, self._maps),
            plane.KEY: [decision_surface(probabilities, *self._plane.spans, self._palette)],
            "loss": curves,
        }
        status = f"Training loss {num(epoch.train_loss, 3)}."
        if len(self._work.held_out):
            status += f" Test loss {num(epoch.test_loss, 3)},"
            status += f" test accuracy {percent(epoch.test_accuracy)}."
        return Frame(layers, ranges={"loss": ranges}, status=status)

    def hover(self, pointer: Pointer) -> Tip | None:
        network = self._work.epoch(pointer.step).network
        if pointer.panel == "loss":
            return self._loss.hover(pointer)
        if pointer.panel == plane.KEY:
            return self._decision_tip(pointer)
        if neuron := self._diagram.neuron_at(pointer):
            layer, i = neuron
            levels = diagram.levels(diagram.neuron_values(network, self._surface)[layer][i])
            x, y = self._plane.spans
            large = Raster(
                levels.reshape(SURFACE_SIDE, -1), (*x, *y), SIGNED, ramp=True, smooth=True
            )
            bias = [f"Bias b = {num(network.biases[layer - 1][i])}"] if layer else []
            return Tip([self._diagram.name(layer, i), *bias], {plane.KEY: [large]})
        weight = self._diagram.weight_at(pointer, network)
        return Tip(weight[0], {diagram.KEY: [weight[1]]}) if weight else None

    def _decision_tip(self, pointer: Pointer) -> Tip:
        data, row = self._work.data, self._plane.row_at(pointer)
        if row is None:
            point, lines = (
                self._scaled(np.array([[pointer.x, pointer.y]])),
                [f"At ({num(pointer.x, 3)}, {num(pointer.y, 3)})"],
            )
        else:
            point = data.prepared.z[[row]]
            lines = [
                *self._plane.describe(row),
                f"{data.target}: {self._classes[data.classes[1][row]]}",
            ]
        chances = self._work.epoch(pointer.step).network.probabilities(point)[0]
        return Tip(
            [
                *lines,
                *(f"P({name}) = {p:.3f}" for name, p in zip(self._classes, chances, strict=True)),
            ]
        )

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in RESIZERS:
            return {"hidden": diagram.resized(self._settings.hidden, edit)}
        return self._plane.edit(edit)

    def downloads(self) -> Sequence[Download]:
        def predictions(t: int) -> Any:
            data = self._work.data
            is_test = np.isin(np.arange(len(data.prepared.z)), self._work.held_out)
            predicted = self._work.epoch(t).network.probabilities(data.prepared.z).argmax(axis=1)
            results = {
                "prediction": np.array(data.classes[0])[predicted],
                "used for": np.where(is_test, "testing", "training"),
            }
            return data.with_results(results)

        return [Download("Predictions (CSV)", "predictions.csv", predictions)]

    def script(self, t: int) -> str:
        options = "".join(
            f", {name}={value!r}" for name, value in (self._work.options | {"epochs": t}).items()
        )
        share, seed = self._settings.test_share, self._settings.seed
        test = ", test=(data.z[test], labels[test])" if len(self._work.held_out) else ""
        return (
            "from core.network import train\nfrom core.prepare import split\n\n"
            "labels = data.target.to_numpy()\n"
            f"training, test = split(len(labels), {share}, {seed}, labels)\n"
            f"run = train(data.z[training], labels[training]{options}{test})"
        )
