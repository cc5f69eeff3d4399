"""Questions on k-means: which centre a point joins, and where a centre moves."""

import numpy as np

from core.clustering import Assign, Move
from core.clustering.working import squared_gap
from core.notation import count, num, sub
from playground.lessons.clustering.problems import (
    MOST_LISTED,
    centre_lines,
    has_tie,
    invent,
    mean_working,
    paper,
    place,
    squares_to,
)
from playground.lessons.clustering.settings import Settings
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit.questions import Blank, Mistake, Question, Quiz, Value

MOST_COLUMNS = 4
LOOKED_AT = 500


def ask(work: Clustering, settings: Settings, step: int) -> Question | None:
    if settings.method != "kmeans" or work.z.shape[1] > MOST_COLUMNS:
        return None
    run, t = work.run, max(step, 0)
    while True:
        run.advance(until=t + 1)
        if t + 1 >= run.recorded:
            return None
        if run.kept(t) == t and run.kept(t + 1) == t + 1:
            if isinstance(run[t + 1], Assign):
                return _assignment(work, t)
            if isinstance(run[t + 1], Move):
                return _new_centre(work, t)
        t += 1


def _assignment(work: Clustering, t: int) -> Question:
    """About the hardest point to call, among those that change cluster if any do."""
    before, after = work.run[t], work.run[t + 1]
    rows = (
        np.flatnonzero(before.labels != after.labels) if after.changed else np.arange(len(work.z))
    )
    every = squares_to(work.z[rows[:LOOKED_AT]], after.centres)
    # Rounded numbers must not decide the answer, so a narrow margin counts only if it is a tie.
    margins = np.ptp(np.sort(every)[:, :2], axis=1)
    hardest = int(
        np.where((margins > 0) & (margins < 0.05 * every.min(axis=1)), np.inf, margins).argmin()
    )
    row, squares, centres = int(rows[hardest]), every[hardest], after.centres
    point, own, names = (
        work.z[row],
        int(after.labels[row]),
        [str(c + 1) for c in range(len(centres))],
    )
    tied = [
        own,
        *(int(c) for c in np.flatnonzero(np.isclose(squares, squares[own], 1e-12, 0)) if c != own),
    ]
    least, blocks = float(squares[own]), np.abs(point - centres).sum(axis=1)
    mistakes = [
        Mistake(
            "Took the root",
            (None, least**0.5),
            "That is the distance. The question asks for its square, so leave out the root.",
        ),
        Mistake(
            "Did not square",
            (None, float(blocks.min())),
            "You added the differences themselves. Square each one, then add.",
        ),
        Mistake(
            "Squared the sum",
            (None, float(blocks[own]) ** 2),
            "You added the differences and then squared. Square each one first.",
        ),
    ]
    mistakes = [m for m in mistakes if not np.isclose(float(m.values[1] or 0), least)]
    if (old := int(before.labels[row])) >= 0 and old not in tied:
        advice = "That was its cluster before the centres moved. Measure again to every centre."
        mistakes.append(Mistake("Kept the old cluster", (names[old], None), advice))
    if (furthest := int(squares.argmax())) not in (*tied, old):
        advice = "That centre is the furthest. A point joins the one with the smallest distance."
        mistakes.append(Mistake("Chose the furthest", (names[furthest], None), advice))
    return Question(
        t,
        t + 1,
        f"Which centre does point {row + 1:,} join, and what is its squared distance from it?",
        [Blank("Centre", names), Blank("Squared distance")],
        [(names[c], least) for c in tied],
        given=[*_units(work), f"Point {row + 1:,} = {place(point)}", *centre_lines(centres)],
        mistakes=mistakes,
        working=[
            *(f"To μ{sub(c + 1)}: {squared_gap(point, at)}" for c, at in enumerate(centres)),
            f"The least is {num(least)}, so it joins centre {own + 1}."
            + " There is a tie, which goes to the lower number here." * (len(tied) > 1),
        ],
    )


def _new_centre(work: Clustering, t: int) -> Question:
    """About the centre that moves furthest."""
    step = work.run[t + 1]
    moved = np.linalg.norm(step.centres - step.before, axis=1)
    c = int(np.where(step.sizes > 0, moved, -1).argmax())
    members, old, new = work.z[step.labels == c], step.before[c], step.centres[c]
    n, total = len(members), members.sum(axis=0)
    usual = [
        ("Did not divide", total, f"That is the sum. Divide it by the number of points, {n:,}."),
        (
            "Divided by all points",
            total / len(work.z),
            f"Divide by this cluster's {count(n, 'point')}, not by all {len(work.z):,}.",
        ),
        (
            "Counted the old centre",
            (total + old) / (n + 1),
            "The old centre is not one of the points. Leave it out of the mean.",
        ),
        (
            "Took the median",
            np.median(members, axis=0),
            "That is the median. A centre moves to the mean.",
        ),
        ("Stayed put", old, "That is where it is now. Move it to the mean of its points."),
    ]
    listed = f"Its points: {', '.join(map(place, members[:MOST_LISTED]))}"
    return Question(
        t,
        t + 1,
        f"Where does centre {c + 1} move to?",
        [Blank(name) for name in work.data.prepared.columns],
        [new.tolist()],
        given=[
            *_units(work),
            f"It is now at {place(old)}",
            listed if n <= MOST_LISTED else f"Its {n:,} points add up to {place(total)}",
        ],
        mistakes=[
            Mistake(name, list[Value](values.tolist()), advice)
            for name, values, advice in usual
            if not np.allclose(values, new)
        ],
        working=[mean_working(members, c)],
    )


def _units(work: Clustering) -> list[str]:
    return ["These are standardised values."] * work.data.prepared.standardised


QUIZ: Quiz[Settings, Clustering] = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={"a tie": has_tie, "a point that changes cluster": lambda w: w.run.result.moves > 1},
)
