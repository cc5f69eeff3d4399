"""Your turn and worksheets for k-NN: one distance, then the vote."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from core.classification.vote_steps import Rank, Vote, distance_working, leaders
from core.neighbors import METRICS
from core.notation import num
from playground.charts.figures import Key
from playground.charts.theme import INK
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.space import Space
from playground.lessons.classification.work import Work
from playground.lessons.kit.data import DRAWN
from playground.lessons.kit.drawings import Dots
from playground.lessons.kit.questions import Blank, Mistake, Paper, Question, Quiz
from playground.player.layers import Layer, Points, Texts
from playground.player.scene import Changes, Panel, Table

MEASURE, RANK, VOTE = 1, 2, 3
MOST_VOTERS = 15
TIES = "Any row as near as the k-th also votes. A tied vote goes to the class with the nearer row."


def _steps(work: Work) -> tuple[Rank, Vote]:
    rank, vote = work.runs[0][RANK], work.runs[0][VOTE]
    assert isinstance(rank, Rank) and isinstance(vote, Vote)
    return rank, vote


def ask(work: Work, settings: Settings, step: int) -> Question | None:
    if (settings.show, settings.method) != ("query", "knn") or step >= VOTE:
        return None
    return (_distance(work, settings) if step == 0 else None) or _vote(work, max(step, MEASURE))


def _distance(work: Work, settings: Settings) -> Question | None:
    """Asked only where the table's own numbers go into the sum, and they are short."""
    problem, prepared = work.problem, work.problem.data.prepared
    plain = not (prepared.standardised or prepared.nominal.any()) and len(prepared.columns) <= 4
    numbers = np.r_[work.query, problem.x[0]]
    if not plain or (numbers != numbers.round(2)).any():
        return None
    if settings.metric not in ("euclidean", "manhattan"):
        return None
    (rank, _), gaps = _steps(work), np.abs(work.query - problem.x[0])
    answer, squares = float(rank.distances[0]), float(gaps @ gaps)
    usual = {
        "euclidean": [
            Mistake("No square root", [squares], "That is the sum of the squares. Take its root."),
            Mistake("Manhattan distance", [gaps.sum()], "Square each difference before you add."),
        ],
        "manhattan": [
            Mistake("Euclidean distance", [squares**0.5], "Add the differences without squaring."),
            Mistake(
                "Signs kept",
                [float((work.query - problem.x[0]).sum())],
                "Make each difference positive before you add.",
            ),
        ],
    }[settings.metric]
    name = problem.data.name_of(0)
    query, row = (", ".join(num(v, 6) for v in point) for point in (work.query, problem.x[0]))
    return Question(
        0,
        MEASURE,
        f"What is the {METRICS[settings.metric]} distance from the query to the first row?",
        [Blank("Distance")],
        [[answer]],
        given=[f"Query: ({query})", f"{name}: ({row})"],
        mistakes=[
            m for m in usual if not np.isclose(np.array(m.values, float), answer, atol=0).all()
        ],
        working=[distance_working(rank.model, work.query[None], 0)],
    )


def _vote(work: Work, step: int) -> Question | None:
    (rank, vote), problem = _steps(work), work.problem
    if rank.voters > MOST_VOTERS:
        return None
    model, listed = rank.model, np.sort(rank.order[: rank.voters + 4])
    # Enough figures that rows which are not tied never look it.
    distinct = len({num(d, 8) for d in rank.distances[listed]})
    digits = next(
        n for n in range(3, 9) if len({num(d, n) for d in rank.distances[listed]}) >= distinct
    )
    given = [
        f"{problem.data.name_of(row)}: {problem.names[problem.codes[row]]}, "
        f"d = {num(rank.distances[row], digits)}"
        for row in listed
    ]
    tied = [vote.winner, *(c for c in leaders(vote.votes) if c != vote.winner)]
    answers = [[problem.names[c], float(vote.votes[c])] for c in tied]
    rules = ""
    if model.weighted:
        rules += " A vote is worth 1/d." if rank.distances.min() else " Only rows at d = 0 vote."
    if rank.voters > model.k:
        rules += " Rows that tie for the last place all vote."
    told = vote.explain()
    return Question(
        step,
        VOTE,
        f"These are the nearest rows. With k = {model.k}, which class wins the vote?{rules}",
        [Blank("Class", problem.names), Blank("Its votes")],
        answers,  # type: ignore[arg-type]
        given=given,
        mistakes=_distinct(
            list(_mistakes(work)), {problem.names[c] for c in tied}, vote.votes.max()
        ),
        working=[*rank.explain().formula, *told.formula, told.sentence],
    )


def _mistakes(work: Work) -> Iterator[Mistake]:
    (rank, _), problem = _steps(work), work.problem
    model, k = rank.model, rank.model.k

    def result(**changes: int | bool) -> list[float | str]:
        votes, winner = replace(model, **changes).tally(rank.distances)  # type: ignore[arg-type]
        return [problem.names[winner], float(votes[winner])]

    if k > 1:
        yield Mistake(
            "Only the nearest", result(k=1), f"That is the nearest row alone. Here {k} rows vote."
        )
    sizes = np.bincount(problem.codes)
    for c in leaders(sizes.astype(float)):
        advice = f"That is the commonest class of all. Only the nearest {k} can vote."
        yield Mistake("Overall majority", [problem.names[c], float(sizes[c])], advice)
    if model.weighted:
        yield Mistake("Votes not weighted", result(weighted=False), "Add up 1/d for each class.")
    for other in (k - 1, k + 1, k - 2, k + 2):
        if 1 < other <= len(rank.order):
            advice = f"That is the vote of the nearest {other}. Count k = {k}, and any ties."
            yield Mistake("The wrong k", result(k=other), advice)


def _distinct(mistakes: list[Mistake], winners: set[str], votes: float) -> list[Mistake]:
    """No right answer is a mistake, and a wrong class is recognised with any count."""
    found: dict[tuple[float | str | None, ...], Mistake] = {}
    loose = [replace(m, values=[m.values[0], None]) for m in mistakes if m.values[0] not in winners]
    for mistake in mistakes + loose:
        if mistake.values[0] not in winners or mistake.values[1] != votes:
            found.setdefault(tuple(mistake.values), mistake)
    return list(found.values())


def invent(rng: Generator) -> Changes:
    """Eight rows and a query, on different whole-numbered places."""
    *places, query = np.column_stack(np.divmod(rng.choice(81, 9, replace=False), 9)) - 4
    classes = rng.permutation([0] * 5 + [1] * 3) ^ rng.integers(2)
    return {
        "data": DRAWN,
        "points": Dots.of(np.column_stack([places, classes])),
        "query": f"x = {query[0]}; y = {query[1]}",
        "k": int(rng.choice([3, 3, 5])),
        "metric": str(rng.choice(["euclidean", "manhattan"])),
    }


def paper(work: Work, settings: Settings) -> Paper:
    (rank, vote), problem = _steps(work), work.problem
    space, rows = Space(problem, settings, work.query), range(len(problem.x))
    numbers = [str(row + 1) for row in rows]
    marks: list[Layer] = [
        space.points(),
        Texts(space.x, space.y, numbers, INK, shift=(11, -11)),
        Points(*space.place(work.query[None]), INK, shape="star", size=18),
    ]
    figure = space.figure("", [Key("Query", INK, "star")])
    columns = ["Row", *(f.name for f in problem.features), "Class", "Distance", "Votes?"]
    known = [
        [
            numbers[r],
            *(f.text(problem.x[r]) for f in problem.features),
            problem.names[problem.codes[r]],
        ]
        for r in rows
    ]
    worked = [
        [
            *known[r],
            distance_working(rank.model, work.query[None], r),
            "yes" if r in vote.voters else "no",
        ]
        for r in rank.order
    ]
    told = vote.explain()
    return Paper(
        [
            f"Classify the query ({', '.join(map(num, work.query))}) by its k = {settings.k} "
            f"nearest neighbours, using {METRICS[settings.metric]} distance.",
            f"Fill in the table, then count the votes. {TIES}",
        ],
        picture=Panel("plane", figure, over=marks, description="The numbered rows and the query"),
        tables=[Table("rows", "The rows", columns, [[*row, "", ""] for row in known])],
        working=[rank.explain().sentence, *told.formula, told.sentence],
        working_tables=[
            Table("ranked", "Nearest first", columns, worked, marked=range(rank.voters))
        ],
    )


def _has_tie(work: Work) -> bool:
    rank, vote = _steps(work)
    return rank.voters > rank.model.k or len(leaders(vote.votes)) > 1


def _nearest_loses(work: Work) -> bool:
    rank, vote = _steps(work)
    return vote.winner != replace(rank.model, k=1).tally(rank.distances)[1]


QUIZ = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={"a tie": _has_tie, "a nearest row that is outvoted": _nearest_loses},
)
