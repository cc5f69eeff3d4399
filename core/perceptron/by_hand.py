"""Units whose weights are chosen by a person, tried on each example in turn."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from core.arrays import Floats
from core.perceptron.steps import Output
from core.perceptron.units import Units, checked_examples, checked_units
from core.recorder import RecordedRun, Steps, record
from core.run import Reason


@dataclass(frozen=True)
class Checked:
    units: Units
    right: int
    rows: int
    reason = Reason.COMPLETED

    def summary(self) -> str:
        if self.right == self.rows:
            return "These weights get every row right."
        return (
            f"These weights get {self.right:,} of {self.rows:,} rows right. "
            "Change a weight or the bias, or let the rule learn them."
        )


def check_by_hand(
    x: ArrayLike, targets: ArrayLike, weights: ArrayLike, bias: ArrayLike, activation: str = "step"
) -> RecordedRun[Checked]:
    """Work out each row's output, with no learning.

    >>> check_by_hand([[0], [1]], [1, 0], weights=[-1], bias=0.5).result.summary()
    'These weights get every row right.'
    """
    points, wanted = checked_examples(x, targets)
    units = checked_units(weights, bias, activation, wanted.shape[1], points.shape[1])
    return record(mcculloch_pitts, units, points, wanted)


def mcculloch_pitts(
    units: Units,
    x: Floats,
    targets: Floats,
) -> Steps[Checked]:
    """Weigh the inputs, add the bias, and fire above 0."""
    right = 0
    for row in range(len(x)):
        z = units.net(x[row])[0]  # w·x + b
        y = units.activate(z)
        correct = bool(((z > 0) == targets[row]).all())
        right += correct
        yield Output(units, row, x[row], targets[row], y, correct)
    return Checked(units, right, len(x))
