"""A network as it trains on points: its diagram, and its answers over the plane."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.network import Network
from core.notation import num
from playground.charts.surfaces import lattice
from playground.lessons.kit import plane
from playground.lessons.kit.typed import typed_number
from playground.lessons.network import changes, diagram
from playground.lessons.network.outputs import SIDE, Heights, picture_of
from playground.lessons.network.scene import TrainingScene
from playground.lessons.network.settings import Settings
from playground.lessons.network.work import Work
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer
from playground.player.scene import Board, Changes, Tip


class MapScene(TrainingScene):
    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self._plane = view = plane.Plane(work.data, settings)
        self._picture = picture_of(work, view)
        self._diagram = diagram.Diagram(work.run.layout, work.input_names, work.output_names)
        self._enlarged = next((n for n in self._diagram.neurons if n == settings.neuron), None)
        self._surface, self._maps = self._lattice(SIDE), self._lattice(diagram.MAP_SIDE)
        self.tools = (*self._pens(), Tool("pick", "", (diagram.KEY,), "point"))
        self.actions = (*view.actions(), *self.actions)
        if work.units and work.data.prepared.standardised:
            self.caption = f"{work.data.caption} The loss uses “{work.data.target}” standardised."

    def _lattice(self, side: int) -> Floats:
        return self.work.features.apply(self._plane.fill(lattice(*self._plane.spans, side)))

    def _pens(self) -> list[Tool]:
        classes = 0 if self.work.units else max(self.settings.pens, len(self.work.output_names))
        return [
            replace(tool, label=tool.label.removeprefix("Class ")) if classes > 2 else tool
            for tool in self._plane.tools(classes)
        ]

    def board(self) -> Board:
        first = self.results_panel() if self.shows_results else self._diagram.panel(self._enlarged)
        title = self._diagram.name(*self._enlarged) if self._enlarged else ""
        return Board([first, self._picture.panel(title), self.chart.panel()], columns=(7.4, 7, 4.6))

    def pictures(self, t: int) -> dict[str, list[Layer]]:
        network = self.work.run.epoch(t).network
        if self._enlarged:
            layers = {plane.KEY: [self._large_map(network, *self._enlarged)]}
        else:
            outputs = network.values(self._surface, network.sizes[-1])
            layers = {plane.KEY: [self._picture.layer(outputs)]}
        if not self.shows_results:
            layers[diagram.KEY] = self._diagram.layers(network, self._values(network, self._maps))
        return layers

    def _values(self, network: Network, points: Floats) -> Floats:
        """Every neuron's values. Outputs are stretched to run from −1 to 1."""
        values = network.values(points, sum(network.sizes))
        outputs = values[-network.sizes[-1] :]
        if self.work.units and isinstance(self._picture, Heights):
            outputs[:] = np.clip(self._picture.signed(self.work.units.undo(outputs)), -1, 1)
        else:
            outputs[:] = 2 * outputs - 1
        return values

    def _large_map(self, network: Network, layer: int, i: int) -> Layer:
        values = self._values(network, self._surface)[network.layout.first[layer] + i]
        return self._picture.raster(diagram.levels(values))

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == plane.KEY:
            return self._picture.hover(pointer)
        if pointer.panel != diagram.KEY:
            return super().hover(pointer)
        network = self.work.run.epoch(pointer.step).network
        if neuron := self._diagram.neuron_at(pointer):
            layer, i = neuron
            bias = [f"Bias b = {num(network.biases[layer - 1][i])}"] if layer else []
            large = self._large_map(network, layer, i)
            return Tip([self._diagram.name(layer, i), *bias], {plane.KEY: [large]})
        return self._diagram.weight_tip(pointer, network)

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in diagram.RESIZERS:
            return {**changes.AFRESH, "hidden": diagram.resized(self.settings.hidden, edit)}
        if edit.tool in ("pick", "bias"):
            return self._pick(edit) if edit.done and edit.points else {}
        if drawn := self._plane.edit(edit):
            return {**changes.AFRESH, **drawn, "task": "number" if self.work.units else "class"}
        return super().edit(edit)

    def _pick(self, edit: Edit) -> Changes:
        """A press on a neuron keeps its map large. One on a weight or a bias sets it."""
        if edit.tool == "bias":
            place = self._diagram.bias_place(edit.index)
        elif neuron := self._diagram.neuron_at(edit.pointer(0)):
            return {"neuron": () if neuron == self._enlarged else neuron}
        else:
            place = self._diagram.weight_place(edit.pointer(0))
        if place is None:
            return {"neuron": ()}
        epoch = self.work.run.epoch(edit.step)
        label = "Bias" if edit.tool == "bias" else "Weight"
        value = typed_number(edit, label, float(f"{epoch.network.w[place]:.4g}"), 1000)
        return changes.with_weight(self.settings, epoch.epoch, place, value)
