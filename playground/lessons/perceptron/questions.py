"""Your turn: apply the perceptron rule to the next row of a truth table."""

import numpy as np
from numpy.random import Generator

from core.arrays import Floats
from core.notation import count, num, sub
from core.perceptron import Example, Units, truth_table
from core.perceptron.steps import vector
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.questions import Blank, Mistake, Paper, Question, Quiz
from playground.lessons.perceptron.settings import OWN_TABLE, Settings
from playground.lessons.perceptron.work import Work
from playground.player.scene import Changes, Table

RULE = "The unit gives y = 1 if z = w·x + b is above 0, and otherwise y = 0."


def ask(work: Work, settings: Settings, step: int) -> Question | None:
    step = max(step, 0)
    if work.data or not work.learned or settings.activation != "step":
        return None
    if step + 1 >= work.run.recorded:
        return None
    example, k = work.step(step + 1), work.unit(settings)
    assert isinstance(example, Example)
    which = f" of output y{sub(k + 1)}" if work.targets.shape[1] > 1 else ""
    return Question(
        step,
        step + 1,
        f"Row {example.row + 1} is next. What are the weights and bias{which} after it?",
        [Blank(name) for name in _weight_names(work)],
        [_values(example.units, k).tolist()],
        given=[
            f"w = {vector(example.before.weights[k], 6)}, b = {num(example.before.biases[k], 6)}",
            f"x = {vector(example.inputs)}, t = {num(example.targets[k])}, α = {num(example.rate)}",
            RULE,
        ],
        mistakes=_mistakes(example, k),
        working=example.explain_unit(k).formula,
    )


def _mistakes(example: Example, k: int) -> list[Mistake]:
    """The usual slips, each only where it gives an answer of its own."""
    old, error, rate = _values(example.before, k), example.errors[k], example.rate
    x, towards = np.r_[example.inputs, 1], 2 * example.targets[k] - 1
    slips: list[tuple[str, Floats, str]] = []
    if example.before.net(example.inputs)[0, k] == 0:
        fired = old + rate * (example.targets[k] - 1) * x
        advice = "Here z is exactly 0. The unit fires only above 0, so y = 0."
        slips.append(("Fired at z = 0", fired, advice))
    if error:
        slips += [
            (
                "Sign of the update",
                old - rate * error * x,
                "The error is t − y, not y − t. Add when the output is too low, and subtract when "
                "it is too high.",
            ),
            (
                "Forgot the bias",
                old + rate * error * np.r_[example.inputs, 0],
                "The bias changes too, like the weight of an input that is always 1.",
            ),
            ("No update", old, "Work out z again: the output is wrong, so the rule applies."),
            ("Forgot the rate", old + error * x, "Multiply each change by the learning rate, α."),
            (
                "Ignored the inputs",
                old + rate * error,
                "Multiply each change by its input. A weight whose input is 0 stays as it is.",
            ),
        ]
    else:
        advice = "The output is already right, so t − y = 0 and nothing changes."
        slips += [("Updated when right", old + s * rate * x, advice) for s in (towards, -towards)]
    seen, mistakes = [_values(example.units, k)], []
    for name, values, advice in slips:
        if not any(np.allclose(values, other) for other in seen):
            seen.append(values)
            mistakes.append(Mistake(name, values.round(9).tolist(), advice))
    return mistakes


def invent(rng: Generator) -> Changes:
    """Two epochs on a gate that a line can learn, from weights that get some row wrong."""
    x, rate = truth_table(2), float(rng.choice([1, 1, 0.5, 0.1]))
    while True:
        targets, start = rng.integers(0, 2, 4), rng.integers(-2, 3, 3)
        is_learnable = 0 < targets.sum() < 4 and tuple(targets) not in ((0, 1, 1, 0), (1, 0, 0, 1))
        if is_learnable and ((x @ start[:2] + start[2] > 0) != targets).any():
            *weights, bias = (start * rate).round(1).tolist()
            table = {"data": OWN_TABLE, "targets": Cells.of(targets[:, None])}
            return table | {"weights": tuple(weights), "bias": (bias,), "rate": rate, "epochs": 2}


def paper(work: Work, settings: Settings) -> Paper:
    k, examples, start = work.unit(settings), _examples(work), work.step(0).units
    inputs = [f"x{sub(i + 1)}" for i in range(work.x.shape[1])]
    columns = ["Epoch", *inputs, "t", "z", "y", "t − y", *_weight_names(work)]
    given = [[str(e.epoch), *map(num, [*e.inputs, e.targets[k]])] for e in examples]
    worked = [
        [
            e.before.net(e.inputs)[0, k],
            e.targets[k] - e.errors[k],
            e.errors[k],
            *_values(e.units, k),
        ]
        for e in examples
    ]
    blank = [[*row, *[""] * (len(columns) - len(row))] for row in given]
    filled = [[*row, *map(num, values)] for row, values in zip(given, worked, strict=True)]
    return Paper(
        [
            f"A perceptron starts with w = {vector(start.weights[k])} and "
            f"b = {num(start.biases[k])}. {RULE}",
            f"Train it for {count(examples[-1].epoch, 'epoch')} with α = {num(settings.rate)}. "
            "After each row, w ← w + α(t − y)x and b ← b + α(t − y). Write down the new values.",
        ],
        tables=[Table("steps", "Training", columns, blank)],
        working=[
            f"Epoch {e.epoch}, row {e.row + 1}: {'; '.join(e.explain_unit(k).formula)}"
            for e in examples
        ],
        working_tables=[Table("steps", "Training", columns, filled)],
    )


def _examples(work: Work) -> list[Example]:
    return [step for step in work.run if isinstance(step, Example)]


def _values(units: Units, k: int) -> Floats:
    return np.asarray(np.r_[units.weights[k], units.biases[k]].round(9))


def _weight_names(work: Work) -> list[str]:
    return [*(f"w{sub(i + 1)}" for i in range(work.x.shape[1])), "b"]


QUIZ: Quiz[Settings, Work] = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={
        "a row where z is exactly 0": lambda work: any(
            not e.before.net(e.inputs).all() for e in _examples(work)
        ),
        "a last epoch with no mistakes": lambda work: not work.run.result.mistakes[-1],
    },
)
