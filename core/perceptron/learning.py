"""Teaching units by the perceptron rule, and reading each step back from the loop's log."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.arrays import Floats, Ints, real_number, whole_number
from core.errors import InputError
from core.notation import count, sub
from core.perceptron.rule import CLOSE_ENOUGH, LONGEST_CYCLE, Log, cycle_length, perceptron_rule
from core.perceptron.separability import Overlap, border_name, overlap
from core.perceptron.steps import Correct, Keep, Start, UnitStep
from core.perceptron.units import ROUNDING, Units, checked_examples, checked_units
from core.run import ColumnRun, Reason

MOST_ERRORS = 20_000_000
"""The limit on examples × outputs × epochs, each of which is logged."""
MOST_IN_TABLE = 12
"""How many weights get a column in the table of steps."""


def perceptron(
    x: ArrayLike,
    targets: ArrayLike,
    rate: float = 1,
    epochs: int = 100,
    activation: str = "step",
    weights: ArrayLike | None = None,
    bias: ArrayLike | None = None,
    stop_on_cycle: bool = True,
) -> "ColumnRun[Learned]":
    """Learn 0/1 `targets`, a column for each output, taking the rows of `x` in order.

    >>> learned = perceptron([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]).result
    >>> learned.units.weights, learned.units.biases, learned.mistakes
    (array([[2., 1.]]), array([-2.]), array([1, 3, 3, 2, 1, 0]))
    """
    points, wanted = checked_examples(x, targets)
    start = checked_units(weights, bias, activation, wanted.shape[1], points.shape[1])
    rate = real_number(rate, "The learning rate", 1e-9, 1_000_000)
    epochs = whole_number(epochs, "The number of epochs", 1, 100_000)
    if epochs * max(wanted.size, start.weights.size) > MOST_ERRORS:
        raise InputError("That is too many steps to record. Use fewer epochs or less data.")
    reach = max(1.0, points.max(), -points.min())
    same = ROUNDING * (rate + np.abs(start.weights).max() + np.abs(start.biases).max())
    log = Log(
        weights=np.empty((epochs + 1, *start.weights.shape)),
        biases=np.empty((epochs + 1, len(start.biases))),
        errors=np.empty((epochs, *wanted.shape)),
        mistakes=np.empty(epochs, np.int64),
        zero=float(same * reach**2),
        same=float(same),
        look_back=LONGEST_CYCLE if stop_on_cycle else 0,
    )
    w, b = start.weights, start.biases
    taken = perceptron_rule(points, wanted, w, b, rate, start.sigmoid, log)
    learned = Learned(points, wanted, rate, start.sigmoid, log, taken)
    return ColumnRun(perceptron_rule, learned.steps, learned.step, learned.columns, learned)


class Learned:
    """The final `units`, the `mistakes` in each epoch, and the length of any `cycle`."""

    def __init__(
        self, x: Floats, targets: Floats, rate: float, sigmoid: bool, log: Log, epochs: int
    ) -> None:
        self.x, self.targets, self.rate = x, targets, rate
        self._sigmoid, self._log = sigmoid, log
        self.mistakes = log.mistakes[:epochs]
        self.steps = 1 + epochs * len(x)
        self.units = self._units_after(epochs, 0)
        self.cycle = cycle_length(log, epochs) if self.mistakes[-1] else 0
        self.reason = Reason.LIMIT_REACHED if self.mistakes[-1] else Reason.CONVERGED

    def predict(self, x: ArrayLike) -> Ints:
        """A row of 0s and 1s for each row of `x`."""
        return self.units.predict(x)

    @cached_property
    def obstacle(self) -> tuple[int, Overlap] | None:
        """The first output that no weights could get right, and the proof."""
        for unit in np.flatnonzero((self.predict(self.x) != self.targets).any(axis=0)):
            if found := overlap(self.x, self.targets[:, unit]):
                return int(unit), found
        return None

    def summary(self) -> str:
        """How it ended and, if mistakes remain, whether any weights could do better."""
        epochs, (rows, inputs) = len(self.mistakes), self.x.shape
        score = f"{self.units.rows_right(self.x, self.targets):,} of {rows:,} rows right"
        if self.reason is Reason.CONVERGED:
            return f"Learned: epoch {epochs:,} had no mistakes, and it gets {score}."
        if self.cycle:
            span = f"epochs {epochs - self.cycle + 1:,} to " if self.cycle > 1 else "epoch "
            ending = (
                f"A cycle: the weights come round again, so {span}{epochs:,} would repeat for ever."
            )
        else:
            ending = f"Stopped after {count(epochs, 'epoch')}, with {score}."
        if self.obstacle is None:
            return f"{ending} {self._advice()}"
        unit, proof = self.obstacle
        which = f" for y{sub(unit + 1)}" if self.targets.shape[1] > 1 else ""
        return f"{ending} No {border_name(inputs)} can work{which}: {proof.because()}"

    def _advice(self) -> str:
        """What to try when it fell short of weights that exist."""
        rows, inputs = self.x.shape
        if self.units.rows_right(self.x, self.targets) < rows:
            scaling = ", or standardise the columns" if np.abs(self.x).max() != 1 else ""
            exists = f"A {border_name(inputs)} that gets every row right exists."
            return f"{exists} Allow more epochs{scaling}."
        if self._sigmoid:
            return (
                f"Some outputs were still more than {CLOSE_ENOUGH} from their targets. "
                "Allow more epochs, or raise the rate."
            )
        return "One more epoch would confirm it."

    def step(self, t: int) -> UnitStep:
        """Step 0 is the start, and each later one is an example."""
        if t == 0:
            return Start(self._units_after(0, 0), self.rate)
        epoch, row = divmod(t - 1, len(self.x))
        errors = self._log.errors[epoch, row]
        return (Correct if errors.any() else Keep)(
            units=self._units_after(epoch, row + 1),
            row=row,
            inputs=self.x[row],
            targets=self.targets[row],
            before=self._units_after(epoch, row),
            errors=errors,
            rate=self.rate,
            epoch=epoch + 1,
            mistakes=int(self.mistakes[epoch]) if row == len(self.x) - 1 else None,
        )

    def columns(self) -> dict[str, NDArray[Any]]:
        """One entry for each step. The start is row 0 of epoch 0."""
        log, (rows, inputs), outputs = self._log, self.x.shape, self.targets.shape[1]
        errors = log.errors[: len(self.mistakes)]
        epoch, row = np.divmod(np.arange(self.steps - 1), rows)
        columns = {"epoch": np.r_[0, epoch + 1], "row": np.r_[0, row + 1]}
        for k in range(outputs):
            suffix, change = f" of y{k + 1}" * (outputs > 1), self.rate * errors[:, :, k]
            columns[f"error{suffix}"] = np.r_[0, errors[:, :, k].ravel()]
            for i in range(min(inputs, max(1, MOST_IN_TABLE // outputs))):
                weights = np.cumsum(np.r_[log.weights[0, k, i], (change * self.x[:, i]).ravel()])
                columns[f"w{i + 1}{suffix}"] = self._tidy(weights)
            columns[f"b{suffix}"] = self._tidy(np.cumsum(np.r_[log.biases[0, k], change.ravel()]))
        return columns

    def _units_after(self, epoch: int, rows: int) -> Units:
        """The units after `epoch` whole epochs and `rows` more examples."""
        w, b = self._log.weights[epoch], self._log.biases[epoch]
        if rows:
            changes = self.rate * self._log.errors[epoch, :rows]
            w, b = w + changes.T @ self.x[:rows], b + changes.sum(axis=0)
        return Units(self._tidy(w), self._tidy(b), self._sigmoid)

    def _tidy(self, weights: Floats) -> Floats:
        return np.where(np.abs(weights) <= self._log.same, 0.0, weights)
