"""The table that stands beside each step of a query's working."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.arrays import Floats, Ints
from core.classification.density_steps import AddUp, Compare, Fit, Locate, Reach, Weigh, from_log
from core.classification.vote_steps import Measure, Rank, Vote
from core.logistic import Iteration, Logistic
from core.notation import num
from core.prepare import Prepared
from core.run import Step
from playground.lessons.classification.work import Work
from playground.player.scene import Table

MOST_LISTED = 40
MOST_WEIGHTS = 60
RUNNERS_UP = 4


def step_table(key: str, step: Step, work: Work, name: str) -> Table:
    """Of two methods, each has a tab with its `name`."""
    title, columns, marked = _contents(step, work)
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    return Table(key, name or title, list(columns), rows, marked=marked)


def _contents(step: Step, work: Work) -> tuple[str, Mapping[str, Sequence[str]], Sequence[int]]:
    problem = work.problem
    classes = {"Class": problem.names}

    def listed(rows: Ints, **values: Floats) -> dict[str, Sequence[str]]:
        rows = rows[:MOST_LISTED]
        return {
            "Row": [problem.data.name_of(row).removeprefix("Row ") for row in rows],
            "Class": [problem.names[code] for code in problem.codes[rows]],
            **{name: [num(v) for v in column[rows]] for name, column in values.items()},
        }

    match step:
        case Measure(distances=distances):
            more = f", first {MOST_LISTED} rows" if len(distances) > MOST_LISTED else ""
            return f"Distances{more}", listed(np.arange(len(distances)), Distance=distances), [0]
        case Rank(order=order, distances=distances, voters=voters):
            columns = listed(order[: voters + RUNNERS_UP], Distance=distances)
            return "Nearest first", _ranked(columns), range(min(voters, MOST_LISTED))
        case Vote(voters=voters, distances=distances, model=model):
            worth = np.zeros(len(distances))
            worth[voters] = _worth(distances[voters], model.weighted)
            nearest = np.argsort(distances, kind="stable")[: len(voters) + RUNNERS_UP]
            winning = np.flatnonzero(model.codes[voters[:MOST_LISTED]] == step.winner).tolist()
            return "The vote", _ranked(listed(nearest, Distance=distances, Vote=worth)), winning
        case Reach(u2=u2):
            return "Nearest first", listed(np.argsort(u2), u=np.sqrt(u2)), [0]
        case Weigh(u2=u2, weights=weights):
            return "Heaviest first", listed(np.argsort(u2), u=np.sqrt(u2), Weight=weights), [0]
        case AddUp(totals=totals, shares=shares, winner=winner):
            columns = {"Total weight": [*map(num, totals)], "Probability": _chances(shares)}
            return "Totals", classes | columns, [winner] if winner >= 0 else []
        case Fit(model=gaussians):
            sizes = [f"{size:,}" for size in np.bincount(gaussians.codes)]
            return "Classes", classes | {"Rows": sizes, "Prior": _chances(gaussians.priors)}, []
        case Locate(distances=distances):
            return "Distances", classes | {"Mahalanobis distance": [*map(num, distances)]}, []
        case Compare(model=gaussians, logs=logs, shares=shares, winner=winner):
            columns = {"Prior": _chances(gaussians.priors), "Density": [*map(from_log, logs)]}
            marked = [winner] if winner >= 0 else []
            return "Bayes' rule", classes | columns | {"Probability": _chances(shares)}, marked
        case Iteration(model=logistic):
            return "Weights", _weights(logistic, problem.data.prepared), []
    shown = problem.features[:MOST_LISTED]
    values = {"Feature": [f.name for f in shown], "Value": [f.text(work.query) for f in shown]}
    return "The query", values, []


def _worth(distances: Floats, weighted: bool) -> Floats:
    if not weighted:
        return np.ones(len(distances))
    return 1 / distances if distances.min() else (distances == 0) * 1.0


def _weights(model: Logistic, prepared: Prepared) -> dict[str, Sequence[str]]:
    """As descent sees them and, if the columns are standardised, in the table's own units too."""
    versions = {"": model.theta}
    if prepared.standardised:
        weights = model.weights / prepared.scaling.spread
        own = np.c_[weights, model.intercepts - weights @ prepared.scaling.centre]
        versions = {", in your units": own, ", standardised": model.theta}
    names = ["b", *prepared.columns[: MOST_WEIGHTS // len(model.theta)]]
    columns: dict[str, Sequence[str]] = {"Weight": names}
    for version, theta in versions.items():
        for label, row in zip(model.classes[-len(theta) :], theta, strict=True):
            columns[f"Class {label}{version}"] = [num(v, 6) for v in np.roll(row, 1)[: len(names)]]
    return columns


def _ranked(columns: dict[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """Rows that show the same distance share a rank."""
    distances = list(columns["Distance"])
    ranks = [f"{distances.index(d) + 1}{'=' * (distances.count(d) > 1)}" for d in distances]
    return {"Rank": ranks, **columns}


def _chances(shares: Floats) -> list[str]:
    return [f"{share:.3f}" for share in shares]
