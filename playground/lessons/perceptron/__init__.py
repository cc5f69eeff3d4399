"""One neuron, set by hand or taught by the perceptron rule."""

from core.run import Reason
from playground.lessons.kit.data import Wants
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.lesson import Lesson, Preset
from playground.lessons.kit.plane import pad
from playground.lessons.perceptron.questions import QUIZ
from playground.lessons.perceptron.scene import PerceptronScene
from playground.lessons.perceptron.settings import MOST_CLASSES, OWN_TABLE, Settings
from playground.lessons.perceptron.work import Work, start


def _ends(work: Work, values: list[float], mistakes: list[int] | None = None) -> bool:
    """Whether it learns these weights and this bias, with these mistakes in each epoch."""
    result = work.run.result
    return (
        result.reason is Reason.CONVERGED
        and [*result.units.weights[0], *result.units.biases] == values
        and mistakes in (None, result.mistakes.tolist())
    )


def _right(work: Work) -> list[bool]:
    """For each output, whether it ends up right on every row."""
    return list((work.run.result.units.predict(work.x) == work.targets).all(axis=0))


PRESETS: list[Preset[Work]] = [
    Preset(
        "Learning AND",
        {},
        "Each mistake moves the line. Does the number of mistakes fall in every epoch?",
        "No: it goes 1, 3, 3, 2, 1, 0. Mending one row can break another. But a line exists, so "
        "the rule must find one (the convergence theorem): here w = (2, 1) and b = −2.",
        lambda w: _ends(w, [2, 1, -2], [1, 3, 3, 2, 1, 0]),
    ),
    Preset(
        "Set it by hand",
        {"method": "hand", "weights": (1, 1), "bias": (-0.5,)},
        "This unit computes OR, but the targets are AND. Drag one of its numbers to mend it.",
        "Lower the bias to about −1.5. One input alone then gives z = −0.5, and both give 0.5.",
        lambda w: (
            w.run.result.units.predict(w.x).ravel().tolist() == [0, 1, 1, 1]
            and (w.x.sum(axis=1) - 1.5 > 0).tolist() == w.targets.ravel().tolist()
        ),
    ),
    Preset(
        "Learning OR",
        {"data": "or-gate"},
        "The final line passes right through (0, 0). Why is that row still right?",
        "It ends with w = (1, 1) and b = 0, after 1, 2, 1 and 0 mistakes. At (0, 0), z = 0, and "
        "the unit fires only above 0.",
        lambda w: _ends(w, [1, 1, 0], [1, 2, 1, 0]),
    ),
    Preset(
        "Learning NOT",
        {"data": "not-gate"},
        "The unit must fire when its only input is 0. How can it?",
        "With a positive bias, b = 1. A negative weight, w = −1, cancels it when the input is 1.",
        lambda w: _ends(w, [-1, 1]),
    ),
    Preset(
        "Majority of three",
        {"data": "majority-gate"},
        "With three inputs the rows are the corners of a cube. What does the line become?",
        "A plane. It ends by cutting the four corners with two or more 1s off from the rest.",
        lambda w: _right(w) == [True],
    ),
    Preset(
        "XOR never settles",
        {"data": "xor-gate"},
        "Will it learn XOR if we wait long enough?",
        "Never. The mistakes go 2, 3, 4, and then the same epoch repeats for ever. The two "
        "diagonals cross, so no line has the 1s on one side and the 0s on the other (Minsky and "
        "Papert, 1969). A hidden layer solves it.",
        lambda w: w.run.result.cycle == 1 and w.run.result.mistakes.tolist() == [2, 3, 4],
        fails=True,
        leads_to=("network", "XOR with a hidden layer"),
    ),
    Preset(
        "Two outputs: a half adder",
        {"data": OWN_TABLE, "outputs": 2, "targets": Cells.from_text("00 01 01 10", "01")},
        "Adding two bits gives a carry, y₁, and a sum, y₂. Can both be learned?",
        "Only the carry, which is AND. Each output learns alone, and the sum is XOR.",
        lambda w: _right(w) == [True, False],
        fails=True,
    ),
    Preset(
        "A sigmoid",
        {"activation": "sigmoid"},
        "Why do the weights now change on every row, even once the line is right?",
        "A sigmoid never gives exactly 0 or 1, so there is always some error. The weights grow and "
        "the slope sharpens, until every output in an epoch is within 0.2 of its target.",
        lambda w: _right(w) == [True] and bool(w.run.table()["error"][1:].all()),
    ),
    Preset(
        "Points on a plane",
        {"data": "blobs", "rows": 40, "rate": 0.1, "weights": (2, -3), "bias": (1,)},
        "Does it find the best line? Draw more points and see.",
        "It stops at the first line that gets every point right, however close to them it passes.",
        lambda w: _right(w) == [True],
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    data=Wants(target="class", most_rows=2000, most_classes=MOST_CLASSES),
    start=start,
    draw=PerceptronScene,
    idle=lambda settings: pad(settings, classes=2),
    presets=PRESETS,
    quiz=QUIZ,
    idea=(
        "A McCulloch-Pitts unit multiplies each input by a weight and adds a bias: z = w·x + b. "
        "With the step activation it fires, y = 1, when z is above 0. A sigmoid gives "
        "y = 1/(1 + e⁻ᶻ) instead. Either way, the border z = 0 is straight.",
        "The perceptron rule takes one row at a time and compares y with the target t: "
        "w ← w + α(t − y)x and b ← b + α(t − y). It stops after an epoch with no mistakes, or "
        "when the weights come round again. Some books use a threshold θ, which is −b.",
        "Try it: press targets in the table to make your own gate. Of the 16 gates with two "
        "inputs, which two can it never learn?",
    ),
)
