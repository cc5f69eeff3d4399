"""From the settings and the data to one descent, or to several that are compared."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from core import InputError
from core.arrays import Floats, Ints
from core.notation import count, num
from core.prepare import split
from core.regression import Descent, Fit, Problem, affordable_steps, gradient_descent
from core.run import Reason
from playground.lessons.kit.data import Data, Wants, chosen_columns
from playground.lessons.kit.lesson import Inputs
from playground.lessons.regression.settings import METHODS, Settings, uses_epochs

WANTS = Wants(target="number", most_rows=10_000)
TOLERANCE = 1e-4
MOST_KEPT = 1_000_000
"""Numbers in one run's path, as a class has many runs open at once."""

Options = dict[str, Any]


@dataclass(frozen=True)
class Regression:
    settings: Settings
    data: Data
    y: Floats
    training: Ints
    test: Ints
    options: dict[str, Options]
    """By name, what `gradient_descent` was called with, apart from the data."""
    runs: list[Descent]
    """The one that the settings describe is first."""
    notes: tuple[str, ...]

    @property
    def run(self) -> Descent:
        return self.runs[0]

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @cached_property
    def terms(self) -> list[str]:
        return self.problem.terms.names(self.data.prepared.columns)


def start(inputs: Inputs[Settings]) -> Regression:
    settings = inputs.settings
    if not chosen_columns(settings, inputs.origin, WANTS)[0] and inputs.origin.numeric:
        raise InputError(
            "Regression needs one column to predict and another to predict it from. "
            "Choose more columns, or use a table with two columns of numbers."
        )
    data = inputs.data
    assert data.prepared.target is not None
    x, y = data.prepared.x, data.prepared.target.to_numpy(float)
    training, test = split(len(y), settings.test_share, settings.seed)
    model: Options = {
        "degree": settings.degree,
        "ridge": settings.ridge,
        "standardise": standardises(settings, data, settings.degree),
    }
    problem = Problem(x[training], y[training], **model)
    options = {name: model | own for name, own in _contestants(settings, problem).items()}
    held_out = (x[test], y[test]) if len(test) else None
    runs = [gradient_descent(problem.x, problem.y, test=held_out, **o) for o in options.values()]
    return Regression(
        settings, data, y, training, test, options, runs, _notes(settings, data, runs[0].result)
    )


def standardises(settings: Settings, data: Data, degree: int) -> bool:
    """Unscaled powers differ so much in size that descent would hardly move."""
    return data.prepared.standardised or (settings.standardise == "auto" and degree > 1)


def _contestants(settings: Settings, problem: Problem) -> dict[str, Options]:
    """Each run's name and options. Runs that are compared differ in one thing only."""
    sizes = {"batch": problem.m, "mini": min(settings.batch, problem.m), "stochastic": 1}
    size, steps = sizes[settings.method], _steps_wanted(settings, problem.m)
    whole_table = problem.m == (1 if settings.compare == "methods" else size)
    rate = settings.rate or problem.suited_rate(whole_table)
    own: Options = {"rate": rate, "batch": size, "simultaneous": settings.simultaneous}

    changes: dict[str, Options] = {"": {}}
    if settings.compare == "rates":
        rates = [rate, *(float(f"{rate * factor:.3g}") for factor in (1 / 3, 3))]
        changes = {f"α = {num(r)}": {"rate": r} for r in rates}
    elif settings.compare == "methods":
        changes = {METHODS[m]: {"batch": sizes[m]} for m in (settings.method, *METHODS)}
    elif settings.compare == "order":
        orders = (settings.simultaneous, not settings.simultaneous)
        changes = {"At once" if o else "In turn": {"simultaneous": o} for o in orders}
    each = {name: own | change for name, change in changes.items()}

    limits = [affordable_steps(problem, o["batch"], o["simultaneous"]) for o in each.values()]
    shared: Options = {
        "steps": min(steps, MOST_KEPT // (problem.n + 1), min(limits) // len(each)),
        "tolerance": TOLERANCE if settings.stop != "never" else 0,
        "seed": settings.seed,
    }
    if settings.stop == "target":
        shared["target"] = settings.acceptable
    if len(settings.start) == problem.n + 1:
        shared["start"] = settings.start
    return {name: options | shared for name, options in each.items()}


def _steps_wanted(settings: Settings, m: int) -> int:
    """Compared methods all get the steps that the stochastic one needs for its epochs."""
    if not uses_epochs(settings):
        return settings.steps
    alone = settings.method == "mini" and settings.compare != "methods"
    return settings.epochs * math.ceil(m / (settings.batch if alone else 1))


def _notes(settings: Settings, data: Data, fit: Fit) -> tuple[str, ...]:
    notes, problem = [], fit.problem
    if fit.reason is Reason.LIMIT_REACHED and fit.steps < _steps_wanted(settings, problem.m):
        notes.append(f"A run of this size is limited to {count(fit.steps, 'step')}.")
    origin, wanted = data.origin, settings.target
    if wanted in origin.frame and wanted not in origin.numeric and not origin.on_plane:
        notes.append(f"“{wanted}” holds text, not numbers, so “{data.target}” is predicted.")
    if problem.terms.before and not data.prepared.standardised:
        notes.append("x and its powers are standardised.")
    if len(settings.start) not in (0, problem.n + 1):
        notes.append(f"The start needs {problem.n + 1} numbers, so every weight starts at 0.")
    if problem.is_ambiguous:
        few = problem.m <= problem.n
        cause = "There are too few rows" if few else "Columns are constant or collinear"
        notes.append(f"{cause}, so other weights fit just as well.")
    return tuple(notes)


def script(work: Regression) -> str:
    """Python that repeats the runs."""
    test = ", test=(x[test], y[test])" if len(work.test) else ""
    calls = [
        "gradient_descent(x[training], y[training]"
        + "".join(f", {name}={value!r}" for name, value in options.items())
        + f"{test})"
        for options in work.options.values()
    ]
    several = "runs = [\n" + "".join(f"    {call},\n" for call in calls) + "]"
    return (
        "from core.prepare import split\nfrom core.regression import gradient_descent\n\n"
        "x, y = data.x, data.target.to_numpy(float)\n"
        f"training, test = split(len(y), {work.settings.test_share}, {work.settings.seed})\n"
        + (several if len(calls) > 1 else f"run = {calls[0]}")
    )
