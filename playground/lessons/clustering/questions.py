"""Questions on k-means: which centre a point joins, and where a centre moves."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.clustering import Assign, Move, kmeans
from core.clustering.working import squared_gap
from core.notation import count, num, sub, term
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import INK, MUTED
from playground.lessons.clustering.presets import by_hand
from playground.lessons.clustering.settings import Settings
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit.plane import PAD
from playground.lessons.kit.questions import Blank, Mistake, Paper, Question, Quiz, Value
from playground.player.layers import Layer, Points, Texts
from playground.player.scene import Changes, Panel, Table

MOST_COLUMNS = 4
MOST_LISTED = 8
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


def _squares(z: Floats, centres: Floats) -> Floats:
    return np.asarray(((z[:, None] - centres) ** 2).sum(axis=2))


def _assignment(work: Clustering, t: int) -> Question:
    """About the hardest point to call, among those that change cluster if any do."""
    before, after = work.run[t], work.run[t + 1]
    rows = (
        np.flatnonzero(before.labels != after.labels) if after.changed else np.arange(len(work.z))
    )
    every = _squares(work.z[rows[:LOOKED_AT]], after.centres)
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
        given=[*_units(work), f"Point {row + 1:,} = {_place(point)}", *_centre_lines(centres)],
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
    listed = f"Its points: {', '.join(map(_place, members[:MOST_LISTED]))}"
    return Question(
        t,
        t + 1,
        f"Where does centre {c + 1} move to?",
        [Blank(name) for name in work.data.prepared.columns],
        [new.tolist()],
        given=[
            *_units(work),
            f"It is now at {_place(old)}",
            listed if n <= MOST_LISTED else f"Its {n:,} points add up to {_place(total)}",
        ],
        mistakes=[
            Mistake(name, list[Value](values.tolist()), advice)
            for name, values, advice in usual
            if not np.allclose(values, new)
        ],
        working=[_mean_working(members, c)],
    )


def _mean_working(members: Floats, c: int) -> str:
    n, mean = len(members), _place(members.mean(axis=0))
    if not n:
        return f"μ{sub(c + 1)} has no points, so it stays."
    sums = _place(members.sum(axis=0))
    if n <= MOST_LISTED:
        added = (" + ".join([num(first), *map(term, rest)]) for first, *rest in members.T)
        sums = f"({', '.join(added)})"
    return f"μ{sub(c + 1)} = {sums} / {n:,} = {mean}"


def _place(values: Floats) -> str:
    return f"({', '.join(num(value, 5) for value in values)})"


def _centre_lines(centres: Floats) -> list[str]:
    return [f"μ{sub(c + 1)} = {_place(at)}" for c, at in enumerate(centres)]


def _units(work: Clustering) -> list[str]:
    return ["These are standardised values."] * work.data.prepared.standardised


def invent(rng: np.random.Generator) -> Changes:
    """Six or seven whole-numbered points, on which every mean is a whole number or a half."""
    while True:
        n, k = int(rng.integers(6, 8)), int(rng.choice([2, 2, 3]))
        cells = rng.choice(81, n + k, replace=False)
        places = np.column_stack(np.divmod(cells, 9)) - 4
        points, centres = places[:n], places[n:]
        # Most draws fail on the first means, which is quicker to see without a run.
        nearest = _squares(points, centres).argmin(axis=1)
        groups = [points[nearest == c] for c in range(k)]
        if any(not len(group) or (2 * group.sum(axis=0) % len(group)).any() for group in groups):
            continue
        moves = [step for step in kmeans(points, k, start=centres) if isinstance(step, Move)]
        if len(moves) <= 3 and all(m.sizes.all() and not (m.centres % 0.5).any() for m in moves):
            return by_hand(points.tolist(), centres.tolist())


def paper(work: Clustering, settings: Settings) -> Paper:
    z, steps = work.z, list(work.run)
    first, k = steps[0].centres, len(steps[0].centres)
    heading = ["Point", "Place", *(f"d² to μ{sub(c + 1)}" for c in range(k)), "Cluster"]
    given = [[str(row + 1), _place(point)] for row, point in enumerate(z)]
    start = ", ".join(_centre_lines(first))
    working, tables = list[str](), list[Table]()
    for step in steps[1:]:
        if isinstance(step, Move):
            working += [_mean_working(z[step.labels == c], c) for c in range(k)]
            continue
        title = f"Round {len(tables) + 1}"
        rows = zip(given, _squares(z, step.centres), step.labels, strict=True)
        filled = [[*known, *(num(s, 6) for s in squares), str(c + 1)] for known, squares, c in rows]
        tables.append(Table(f"round{len(tables)}", title, heading, filled))
        changed = count(step.changed, "point changes", "points change") if step.changed else ""
        news = (
            "every point joins a cluster"
            if len(tables) == 1
            else f"{changed or 'no point changes'} cluster"
        )
        working.append(f"{title}: {news}. SSE = {num(step.sse, 6)}.")
    return Paper(
        [
            f"Run k-means on these {len(z)} points, starting from {start}.",
            "In each round, find the squared distance d² from each point to each centre, assign "
            "the points, then move the centres. A tie goes to the lower-numbered centre.",
            "Stop when no point changes cluster. Give the final centres and the SSE.",
        ],
        picture=_sketch(z, first),
        tables=[Table("round", "Round 1", heading, [[*known, *[""] * (k + 1)] for known in given])],
        working=[*working, f"Finally {', '.join(_centre_lines(steps[-1].centres))}."],
        working_tables=tables,
    )


def _sketch(z: Floats, centres: Floats) -> Panel:
    (x, y), (across, up) = z.T, centres.T
    layers: list[Layer] = [
        Points(x, y, MUTED),
        Texts(x, y, [str(row + 1) for row in range(len(z))], INK, shift=(11, -10)),
        Points(across, up, INK, shape="x", size=12),
        Texts(across, up, [f"μ{sub(c + 1)}" for c in range(len(centres))], INK, shift=(15, -10)),
    ]
    legend = Key("Point", MUTED), Key("Starting centre", INK, "x")
    figure = axes("", Axis("x", PAD), Axis("y", PAD), legend, equal=True)
    return Panel("sketch", figure, over=layers, description="The points and the starting centres")


def _has_tie(work: Clustering) -> bool:
    assigns: list[Any] = [step for step in work.run if isinstance(step, Assign)]
    return any(
        (np.ptp(np.sort(_squares(work.z, s.centres))[:, :2], axis=1) == 0).any() for s in assigns
    )


QUIZ: Quiz[Settings, Clustering] = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={"a tie": _has_tie, "a point that changes cluster": lambda w: w.run.result.moves > 1},
)
