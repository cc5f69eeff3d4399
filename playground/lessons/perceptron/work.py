"""From the page's settings to examples, and from those to a run."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core import InputError
from core.arrays import Floats, Ints
from core.perceptron import GATES, Learned, UnitStep, check_by_hand, perceptron, truth_table
from core.run import Run
from playground.lessons.kit.data import Data
from playground.lessons.kit.lesson import Inputs
from playground.lessons.perceptron.settings import MOST_COLUMNS, TRUTH_TABLES, Settings


@dataclass(frozen=True)
class Work:
    x: Floats
    targets: Ints
    data: Data | None
    """Where the rows came from, unless it is a truth table."""
    options: dict[str, Any]
    """What the algorithm was called with."""
    run: Run[Any]

    @property
    def learned(self) -> Learned | None:
        """The result, unless the weights were set by hand."""
        result: Learned | None = self.run.result if "rate" in self.options else None
        return result

    def step(self, t: int) -> UnitStep:
        step = self.run.at(t)
        assert isinstance(step, UnitStep)
        return step

    def unit(self, settings: Settings) -> int:
        """The output that the pictures and formulas are about."""
        return min(settings.shown, self.targets.shape[1]) - 1

    def script(self) -> str:
        name = "perceptron" if self.learned else "check_by_hand"
        rows = f"x = {self.x.astype(int).tolist()}\ntargets = {self.targets.tolist()}"
        if self.data:
            classes = _firing_classes(self.data)
            rows = f"x = data.z\ntargets = [[v == c for c in {classes!r}] for v in data.target]"
        options = ", ".join(f"{key}={value!r}" for key, value in self.options.items())
        return f"from core.perceptron import {name}\n\n{rows}\nrun = {name}(x, targets, {options})"


def start(inputs: Inputs[Settings]) -> Work:
    settings = inputs.settings
    data = None if settings.data in TRUTH_TABLES else inputs.data
    x, targets = _table_rows(data) if data else _truth_rows(settings)
    shape = targets.shape[1], x.shape[1]
    options: dict[str, Any] = {
        "weights": _padded([settings.weights], 1, shape[0] * shape[1]).reshape(shape).tolist(),
        "bias": _padded([settings.bias], 1, shape[0])[0].tolist(),
        "activation": settings.activation,
    }
    if settings.method == "hand":
        return Work(x, targets, data, options, check_by_hand(x, targets, **options))
    options |= {"rate": settings.rate, "epochs": settings.epochs}
    return Work(x, targets, data, options, perceptron(x, targets, **options))


def _truth_rows(settings: Settings) -> tuple[Floats, Ints]:
    if (gate := settings.data.removesuffix("-gate")) in GATES:
        targets = np.array(GATES[gate])[:, None]
    else:
        targets = _padded(settings.targets.values, 2**settings.inputs, settings.outputs).astype(int)
    return truth_table(len(targets).bit_length() - 1).astype(float), targets


def _table_rows(data: Data) -> tuple[Floats, Ints]:
    names, codes = data.classes
    if len(names) < 2:
        raise InputError(
            "All the points have the same class, so there is nothing to tell apart. "
            "Add points of a second class, or predict another column."
        )
    if len(data.prepared.columns) > MOST_COLUMNS:
        raise InputError(
            f"There are {len(data.prepared.columns):,} columns. Choose at most {MOST_COLUMNS}."
        )
    return data.prepared.z, np.eye(len(names), dtype=int)[codes, -len(_firing_classes(data)) :]


def _firing_classes(data: Data) -> list[Any]:
    """Two classes need only one output. More get one each."""
    names = data.classes[0]
    return names[1:] if len(names) == 2 else names


def _padded(values: ArrayLike, rows: int, columns: int) -> Floats:
    """`values` cut down, or filled out with 0s, to this shape."""
    given, padded = np.asarray(values)[:rows, :columns], np.zeros((rows, columns))
    padded[: given.shape[0], : given.shape[1]] = given
    return padded
