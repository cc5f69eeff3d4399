"""Questions on the next w and b."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.notation import num
from core.regression import Update
from core.regression.steps import DIGITS
from playground.lessons.kit.data import DRAWN
from playground.lessons.kit.drawings import Dots
from playground.lessons.kit.questions import Blank, Mistake, Paper, Question, Quiz
from playground.lessons.regression.settings import Settings
from playground.lessons.regression.tables import ROW_COLUMNS, row_working
from playground.lessons.regression.work import Regression
from playground.player.scene import Changes

MOST_LISTED = 6
STEPS_ON_PAPER = 2
FRIENDLY = ((2, 0.1), (2, 0.2), (3, 0.3), (4, 0.2))
"""Pairs of m and α for which α/m is a short decimal."""


def ask(work: Regression, settings: Settings, step: int) -> Question | None:
    """For one weight and no penalty, where the update can be done by hand."""
    run, step = work.run, max(step, 0)
    by_hand = run.problem.n == 1 and not run.problem.ridge and run.result.simultaneous
    if not by_hand or step + 1 >= run.recorded:
        return None
    update = run[step + 1]
    assert isinstance(update, Update)
    w, b, m = update.w, update.b, update.rows
    x, _, y = run.problem.table[run.rows(step + 1)].T
    given = [f"w = {num(w.before, 7)}, b = {num(b.before, 7)}, α = {num(update.rate)}, m = {m:,}"]
    if m <= MOST_LISTED:
        pairs = ", ".join(f"({num(a, 7)}, {num(c, 7)})" for a, c in zip(x, y, strict=True))
        given.append(f"(x, y){' with x standardised' if run.problem.terms.before else ''}: {pairs}")
    else:
        given.append(f"Σ(ŷ − y)x = {num(w.slope * m, 7)}, Σ(ŷ − y) = {num(b.slope * m, 7)}")
    return Question(
        step,
        step + 1,
        "Take one step of gradient descent on J = Σ(ŷ − y)²/2m. What are the new w and b?",
        [Blank("w"), Blank("b")],
        [(w.after, b.after)],
        given=given,
        mistakes=_mistakes(update, float(x.mean())),
        working=(*update.derivatives(), *update.updates()),
    )


def _mistakes(update: Update, mean_x: float) -> list[Mistake]:
    w, b, rate = update.w, update.b, update.rate

    def moved_by(factor: float) -> tuple[float, float]:
        return w.before - factor * w.slope, b.before - factor * b.slope

    late_slope = b.slope + (w.after - w.before) * mean_x
    usual = {
        "The gradient's sign": (
            moved_by(-rate),
            "You went uphill. The error is ŷ − y, and α times the slope is subtracted.",
        ),
        "Updating in sequence": (
            (w.after, b.before - rate * late_slope),
            "You used the new w to find b's slope. Find both slopes first, then move both.",
        ),
        "Forgetting 1/m": (
            moved_by(rate * update.rows),
            "You used the sums. Divide each by m to get the slope.",
        ),
        "Forgetting α": (moved_by(1), "You subtracted the whole slope. Multiply it by α first."),
        "Dividing by 2m": (
            moved_by(rate / 2),
            "The 2 in 2m cancels when the square is differentiated, so divide by m.",
        ),
    }
    return [
        Mistake(name, values, advice)
        for name, (values, advice) in usual.items()
        if not np.allclose(values, (w.after, b.after), rtol=1e-9, atol=0)
    ]


def invent(rng: Generator) -> Changes:
    """Whole-numbered points for which each usual mistake gives a different first step."""
    while True:
        m, rate = FRIENDLY[rng.integers(len(FRIENDLY))]
        x, y = np.sort(rng.choice(np.arange(-1, 4), m, replace=False)), rng.integers(-2, 6, m)
        w, b = rng.integers(-1, 3, 2).tolist()
        errors = w * x + b - y
        if errors.sum() and errors @ x and x.sum():
            dots = Dots.of(np.column_stack([x, y, np.zeros(m)]))
            return {"data": DRAWN, "points": dots, "rate": rate, "start": (w, b)}


def paper(work: Regression, settings: Settings) -> Paper:
    run, problem = work.run, work.problem
    (w, b), steps = run.path[0], range(1, min(STEPS_ON_PAPER, run.recorded - 1) + 1)
    working, to_fill, filled = [run[0].explain().formula[-1]], [], []
    for t in steps:
        update, sums = run[t], row_working(work, t)
        assert isinstance(update, Update) and sums
        working += [f"Step {t}", *update.derivatives(), *update.updates()]
        sums = replace(sums, key=f"step{t}", title=f"Step {t}")
        blank = [[*row[:3], *[""] * (len(ROW_COLUMNS) - 3)] for row in sums.rows]
        to_fill.append(replace(sums, rows=blank))
        filled.append(sums)
    last = float(problem.costs(run.path[len(steps)]))
    return Paper(
        [
            f"The model ŷ = wx + b is fitted to these m = {problem.m} points, with the cost "
            f"J = Σ(ŷ − y)²/2m. Start from w = {num(w)} and b = {num(b)}.",
            f"Find J. Then take {len(steps)} steps of batch gradient descent with "
            f"α = {num(run.result.rate)}, giving ∂J/∂w, ∂J/∂b and the new w and b each time. "
            "Find J again at the end.",
        ],
        tables=to_fill,
        working=[*working, f"At the end, J = {num(last, DIGITS)}"],
        working_tables=filled,
    )


def _overshoots(work: Regression) -> bool:
    moves = np.diff(work.run.path[: STEPS_ON_PAPER + 1, 0])
    return bool(len(moves) > 1 and moves[0] * moves[1] < 0)


QUIZ = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={
        "w turning back": _overshoots,
        "a start from zero": lambda work: not work.run.path[0].any(),
    },
)
