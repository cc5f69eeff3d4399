"""The page's tables of numbers, and the row that the user types for a prediction."""

import re

import numpy as np

from core import InputError
from core.arrays import Floats
from core.notation import num
from core.prepare import Prepared, indicator_name
from core.regression import Model, Problem
from core.regression.model import without_dust
from playground.lessons.kit.kinds import Number
from playground.lessons.regression.work import Regression
from playground.player.scene import Table

MOST_ROWS = 20
ROW_COLUMNS = ("i", "x⁽ⁱ⁾", "y⁽ⁱ⁾", "ŷ⁽ⁱ⁾", "ŷ⁽ⁱ⁾ − y⁽ⁱ⁾", "(ŷ⁽ⁱ⁾ − y⁽ⁱ⁾)x⁽ⁱ⁾")


def row_working(work: Regression, t: int) -> Table | None:
    """The sums behind step `t`, row by row, for a small problem with one weight."""
    run, t = work.run, work.run.kept(t)
    if run.problem.n > 1 or run.result.batch > MOST_ROWS or not t:
        return None
    rows = run.rows(t)
    (w, b), (x, _, y) = run.path[t - 1], run.problem.table[rows].T
    errors = without_dust(w * x + b - y, np.abs(y))
    numbers = np.column_stack([x, y, y + errors, errors, errors * x])
    cells = [
        [str(i + 1), *(num(value, 5) for value in row)]
        for i, row in zip(work.training[rows], numbers.tolist(), strict=True)
    ]
    sums = without_dust(numbers[:, 3:].sum(axis=0), np.abs(numbers[:, 3:]).sum(axis=0))
    return Table(
        "rows", "Sums", ROW_COLUMNS, [*cells, ["Σ", "", "", "", *(num(s, 5) for s in sums)]]
    )


def answers(work: Regression) -> Table:
    """Each descent beside least squares, in the data's own units."""
    models: list[Model] = [*(run.result for run in work.runs), work.problem.best]
    names = [name or "Gradient descent" for name in work.options]
    rows = [
        [name, *(num(model.unscaled[j], 7) for model in models)]
        for j, name in enumerate([*(f"w for {term}" for term in work.terms), "b"])
    ]
    for name, problem in (("Training", work.problem), ("Test", work.run.test)):
        if problem:
            rows.append([f"{name} Σe²/2m", *(num(problem.cost_of(m), 6) for m in models)])
            rows.append([f"{name} R²", *(_r_squared(problem, m) for m in models)])
    return Table("answers", "Answers", ["In your units", *names, "Least squares"], rows)


def _r_squared(problem: Problem, model: Model) -> str:
    if np.ptp(problem.y) == 0:
        return "y is constant"
    return num(round(1 - 2 * problem.cost_of(model) / float(problem.y.var()), 4))


def read_query(text: str, prepared: Prepared) -> Floats:
    """One row of numbers from typed values. A category is given by its name."""
    sources = list(dict.fromkeys(prepared.sources))
    parts = [part.strip() for part in re.split(";" if ";" in text else ",", text)]
    if len(parts) != len(sources):
        wanted = ", ".join(sources[:12]) + ("…" if len(sources) > 12 else "")
        raise InputError(f"That is not one value for each column. Give: {wanted}.")
    row = np.zeros((1, len(prepared.columns)))
    for source, part in zip(sources, parts, strict=True):
        if source in prepared.columns:
            try:
                row[0, prepared.columns.index(source)] = Number(-1e30, 1e30).parse(part)
            except InputError:
                raise InputError(f"“{part}” cannot be used for {source}. Give a number.") from None
        elif (name := indicator_name(source, part)) in prepared.columns:
            row[0, prepared.columns.index(name)] = 1
        else:
            raise InputError(f"{source} is never “{part}”. Spell it as the table does.")
    return row
