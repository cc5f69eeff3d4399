"""From the settings to a run, and to the script that repeats it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.datasets.real import DIGITS
from core.network import Epoch, Training, regress, train
from core.network.features import FEATURES, Features
from core.network.handwriting import FULL
from core.prepare import Scaling, split
from playground.lessons.kit.data import Data
from playground.lessons.kit.lesson import Inputs
from playground.lessons.network.changes import schedule
from playground.lessons.network.settings import Settings, has_features, predicts_numbers

FOR_EVER = 10**9
_PASSED_ON = ("hidden", "activation", "batch", "seed", "optimiser", "l1", "l2", "weights")


@dataclass(frozen=True)
class Work:
    data: Data
    features: Features
    units: Scaling | None
    """How a number to be predicted was scaled. There is none for classes."""
    held_out: Ints
    options: dict[str, Any]
    """What training was called with, apart from the data and the changes on the way."""
    run: Training
    opening: int = 0

    def after(self, epochs: int) -> Epoch:
        self.run.advance(until=epochs)
        return self.run.epoch(epochs)

    @cached_property
    def inputs(self) -> Floats:
        return self.features.apply(self.data.prepared.x)

    @property
    def input_names(self) -> list[str]:
        return [FEATURES[name][0] for name in self.features.names] or [*self.data.prepared.columns]

    @cached_property
    def output_names(self) -> list[str]:
        return [self.data.target] if self.units else [str(name) for name in self.data.classes[0]]

    @cached_property
    def answers(self) -> Any:
        """Each row's number in the user's units, or the place of its class."""
        return np.asarray(self.data.prepared.target, float) if self.units else self.data.classes[1]

    @cached_property
    def is_test(self) -> Any:
        return np.isin(np.arange(len(self.inputs)), self.held_out)

    @cached_property
    def marked(self) -> Ints:
        """The rows on which results are shown: the test set, if there is one."""
        return self.held_out if len(self.held_out) else np.arange(len(self.inputs))

    @property
    def marked_name(self) -> str:
        return "test" if len(self.held_out) else "training"

    def predictions(self, t: int, inputs: Floats) -> Any:
        """The network's answers at epoch `t`, in the form of `answers`."""
        network = self.run.epoch(t).network
        scores = network.values(inputs, network.sizes[-1], softmax=False)
        return self.units.undo(scores[0]) if self.units else scores.argmax(axis=0)


def is_digits(data: Data, settings: Settings) -> bool:
    return settings.data == "digits" and data.prepared.columns == DIGITS


def start(inputs: Inputs[Settings]) -> Work:
    settings, data = inputs.settings, inputs.data
    previous: Work | None = inputs.previous
    features, units = _features(data, settings), None
    if predicts_numbers(settings):
        y = np.asarray(data.prepared.target, float)[:, None]
        units = Scaling.standard(y) if data.prepared.standardised else Scaling.none(y)
        answers: Any = units.apply(y)
    else:
        answers = data.classes[1]
    training, test = split(
        len(answers), settings.test_share, settings.seed, None if units else answers
    )
    options: dict[str, Any] = {name: getattr(settings, name) for name in _PASSED_ON}
    options |= {"epochs": settings.epochs or FOR_EVER, "target": settings.target_loss or None}
    if (
        previous
        and (previous.data, previous.options) == (data, options)
        and previous.features.names == features.names
        and np.array_equal(previous.held_out, test)
    ):
        run = previous.run.revised(**_fitting(settings, previous.run))
        return replace(previous, run=run, opening=run.plan.parting(previous.run.plan))

    x, learner = features.apply(data.prepared.x), regress if units else train
    held_out = (x[test], answers[test]) if len(test) else None
    run = learner(x[training], answers[training], rate=settings.rate, test=held_out, **options)
    if settings.earlier_rates or settings.edits:
        run = run.revised(**_fitting(settings, run))
    return Work(data, features, units, test, options, run)


def _features(data: Data, settings: Settings) -> Features:
    prepared = data.prepared
    if is_digits(data, settings):
        # Standardising would blow up the edge pixels that only a few digits touch.
        return Features((), Scaling(np.zeros(1), np.full(1, float(FULL))))
    if has_features(settings) and prepared.columns == ("x", "y"):
        return Features.of(prepared.x, settings.features, prepared.standardised)
    return Features((), prepared.scaling)


def _fitting(settings: Settings, run: Training) -> dict[str, Any]:
    """A new table may leave fewer weights than there were when one was edited."""
    changes = schedule(settings)
    edits = {key: w for key, w in changes["edits"].items() if key[1] < run.layout.parameters}
    return changes | {"edits": edits}


def script(work: Work, settings: Settings, t: int) -> str:
    standardised, plan = work.data.prepared.standardised, work.run.plan
    learner = "regress" if work.units else "train"
    imports, x, y = [f"from core.network import {learner}"], "data.z", "data.target.to_numpy()"
    if work.features.names:
        imports.append("from core.network.features import Features")
        x = f"Features.of(data.x, {work.features.names!r}, {standardised}).apply(data.x)"
    elif is_digits(work.data, settings):
        x = f"data.x / {FULL}"
    lines = [f"x = {x}", f"y = {y}"]
    scaled = work.units and standardised
    if scaled:
        lines += ["y = y.astype(float)[:, None]", "y = Scaling.standard(y).apply(y)"]
    imports.append(f"from core.prepare import {'Scaling, ' if scaled else ''}split")
    classes = "" if work.units else ", y"
    lines.append(f"training, test = split(len(y), {settings.test_share}, {settings.seed}{classes})")
    options = work.options | {"epochs": t, "rate": plan.rate}
    options |= {name: value for name in ("rates", "edits") if (value := getattr(plan, name))}
    arguments = ["x[training]", "y[training]", *(f"{k}={v!r}" for k, v in options.items())]
    if len(work.held_out):
        arguments.append("test=(x[test], y[test])")
    call = f"run = {learner}(\n" + "".join(f"    {each},\n" for each in arguments) + ")"
    return "\n".join([*imports, "", *lines, call])
