"""The steps of a perceptron, in words and numbers. Sentences number rows and outputs from 1."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from core import vectors
from core.arrays import Floats
from core.notation import count, num, sub, term
from core.perceptron.rule import CLOSE_ENOUGH
from core.perceptron.units import Units
from core.run import Explanation, Step


@dataclass(frozen=True)
class UnitStep(Step):
    """The units after a step."""

    units: Units

    def explain(self) -> Explanation:
        return self.explain_unit(0)

    @abstractmethod
    def explain_unit(self, k: int) -> Explanation:
        """The working for output `k`."""

    def _about(self, k: int) -> str:
        return f", output y{sub(k + 1)}" if len(self.units.biases) > 1 else ""


@dataclass(frozen=True)
class Start(UnitStep):
    rate: float
    marker = "log_weights"

    def explain_unit(self, k: int) -> Explanation:
        return Explanation(
            f"The starting weights{self._about(k)}. The rows will be shown one at a time, and "
            "each error will move the weights.",
            (
                f"w = {vector(self.units.weights[k])}, b = {num(self.units.biases[k])}",
                f"w ← w + α(t − y)x and b ← b + α(t − y), with α = {num(self.rate)}",
            ),
        )


@dataclass(frozen=True)
class RowStep(UnitStep):
    """A step that shows the units one example."""

    row: int
    inputs: Floats
    targets: Floats

    def _output_line(self, units: Units, k: int) -> str:
        z = units.net(self.inputs)[0]
        terms = [
            f"{term(w, 3)}×{term(x, 3)}" for w, x in zip(units.weights[k], self.inputs, strict=True)
        ]
        total = f"z = {' + '.join([*_some(terms), term(units.biases[k], 3)])} = {num(z[k], 3)}"
        if units.sigmoid:
            return f"{total}, so y = 1/(1 + e⁻ᶻ) = {num(units.activate(z)[k], 3)}"
        return f"{total} > 0, so y = 1" if z[k] > 0 else f"{total} ≤ 0, so y = 0"


@dataclass(frozen=True)
class Output(RowStep):
    """Units that were set by hand give their outputs."""

    outputs: Floats
    correct: bool

    def explain_unit(self, k: int) -> Explanation:
        fires = bool(self.units.predict(self.inputs)[0, k])
        return Explanation(
            f"Row {self.row + 1:,}{self._about(k)}: x = {vector(self.inputs)}. The unit "
            f"{'fires' if fires else 'stays silent'}, and the target is {num(self.targets[k])}, "
            f"so it is {'right' if fires == self.targets[k] else 'wrong'}.",
            ("z = w·x + b", self._output_line(self.units, k)),
        )


@dataclass(frozen=True)
class Example(RowStep):
    """One use of the rule. `mistakes` is the epoch's total, given on its last row."""

    before: Units
    errors: Floats
    rate: float
    epoch: int
    mistakes: int | None

    def explain(self) -> Explanation:
        return self.explain_unit(int(np.abs(self.errors).argmax()))

    def explain_unit(self, k: int) -> Explanation:
        error, target = self.errors[k], self.targets[k]
        formula = [self._output_line(self.before, k)]
        if error:
            verdict = "too low, so z is raised" if error > 0 else "too high, so z is lowered"
            change = f"{num(self.rate)}×({num(target)} − {num(target - error, 3)})"
            formula += [
                f"w = {vector(self.before.weights[k])} + {change}×{vector(self.inputs)} "
                f"= {vector(self.units.weights[k])}",
                f"b = {num(self.before.biases[k], 3)} + {change} = {num(self.units.biases[k], 3)}",
            ]
        else:
            verdict = "right, so nothing changes"
            formula.append(f"t − y = {num(target)} − {num(target)} = 0")
        sentence = (
            f"Epoch {self.epoch:,}, row {self.row + 1:,}{self._about(k)}: the target is "
            f"{num(target)} and the output is {verdict}."
        )
        if self.mistakes is not None:
            meaning = f" (errors above {CLOSE_ENOUGH})" * self.units.sigmoid
            meaning += " over all outputs" * bool(self._about(k))
            sentence += f" This epoch had {count(self.mistakes, 'mistake')}{meaning}."
        return Explanation(sentence, tuple(formula))


class Keep(Example):
    """Every output was exactly right."""

    marker = "activation"


class Correct(Example):
    """Some weights change."""

    marker = "abs"


def vector(values: Floats, digits: int = 3) -> str:
    """The shared form, but a lone negative number has brackets too, as it may follow ×."""
    text = vectors.vector(values, digits=digits)
    return f"({text})" if text.startswith("−") else text


def _some(parts: list[str]) -> list[str]:
    return parts if len(parts) <= vectors.SHOWN else [*parts[:2], "…"]
