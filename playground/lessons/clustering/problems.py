"""Small k-means problems with friendly numbers, and their working on paper."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.clustering import Assign, Move, kmeans
from core.notation import count, num, sub, term
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import INK, MUTED
from playground.lessons.clustering.presets import by_hand
from playground.lessons.clustering.settings import Settings
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit.plane import PAD
from playground.lessons.kit.questions import Paper
from playground.player.layers import Layer, Points, Texts
from playground.player.scene import Changes, Panel, Table

MOST_LISTED = 8


def squares_to(z: Floats, centres: Floats) -> Floats:
    return np.asarray(((z[:, None] - centres) ** 2).sum(axis=2))


def mean_working(members: Floats, c: int) -> str:
    n, mean = len(members), place(members.mean(axis=0))
    if not n:
        return f"μ{sub(c + 1)} has no points, so it stays."
    sums = place(members.sum(axis=0))
    if n <= MOST_LISTED:
        added = (" + ".join([num(first), *map(term, rest)]) for first, *rest in members.T)
        sums = f"({', '.join(added)})"
    return f"μ{sub(c + 1)} = {sums} / {n:,} = {mean}"


def place(values: Floats) -> str:
    return f"({', '.join(num(value, 5) for value in values)})"


def centre_lines(centres: Floats) -> list[str]:
    return [f"μ{sub(c + 1)} = {place(at)}" for c, at in enumerate(centres)]


def invent(rng: np.random.Generator) -> Changes:
    """Six or seven whole-numbered points, on which every mean is a whole number or a half."""
    while True:
        n, k = int(rng.integers(6, 8)), int(rng.choice([2, 2, 3]))
        cells = rng.choice(81, n + k, replace=False)
        places = np.column_stack(np.divmod(cells, 9)) - 4
        points, centres = places[:n], places[n:]
        # Most draws fail on the first means, which is quicker to see without a run.
        nearest = squares_to(points, centres).argmin(axis=1)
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
    given = [[str(row + 1), place(point)] for row, point in enumerate(z)]
    start = ", ".join(centre_lines(first))
    working, tables = list[str](), list[Table]()
    for step in steps[1:]:
        if isinstance(step, Move):
            working += [mean_working(z[step.labels == c], c) for c in range(k)]
            continue
        title = f"Round {len(tables) + 1}"
        rows = zip(given, squares_to(z, step.centres), step.labels, strict=True)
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
        working=[*working, f"Finally {', '.join(centre_lines(steps[-1].centres))}."],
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


def has_tie(work: Clustering) -> bool:
    assigns: list[Any] = [step for step in work.run if isinstance(step, Assign)]
    return any(
        (np.ptp(np.sort(squares_to(work.z, s.centres))[:, :2], axis=1) == 0).any() for s in assigns
    )
