"""Exam-style questions: small graphs with whole weights, and their full working."""

import math

import networkx as nx
from numpy.random import Generator

from core.search.graph_text import write_estimates, write_graph
from core.search.rules import exceeds
from playground.lessons.graph import working
from playground.lessons.graph.picture import Picture
from playground.lessons.graph.problem import Solved
from playground.lessons.graph.scene import h_label, picture_of
from playground.lessons.graph.settings import Settings, spots
from playground.lessons.kit.questions import Paper, Quiz
from playground.lessons.kit.searching import exact, next_step, sum_for
from playground.player.scene import Changes, Table

SHAPES = (
    (
        spots(S=(20, 46), A=(56, 72), B=(56, 20), C=(104, 72), D=(104, 20), G=(140, 46)),
        "SA SB AB AC BD CD CG DG",
        ("AD", "BC"),
    ),
    (
        spots(
            S=(20, 46), A=(52, 72), B=(52, 20), C=(80, 46), D=(108, 72), E=(108, 20), G=(140, 46)
        ),
        "SA SB AC BC AD BE CD CE DG EG",
        ("AB", "DE", "CG", "SC"),
    ),
)
"""Where the nodes are, the edges that are always there, and those of which one is added."""


def invent(rng: Generator) -> Changes:
    """Dijkstra or A*, with an h that never overestimates and never needs a node reopened."""
    positions, always, extra = SHAPES[rng.integers(len(SHAPES))]
    graph: nx.Graph[str] = nx.Graph()
    for tail, head in map(tuple, [*always.split(), extra[rng.integers(len(extra))]]):
        graph.add_edge(tail, head, weight=int(rng.integers(1, 10)))
    share, left = rng.uniform(0.6, 0.9), nx.single_source_dijkstra_path_length(graph, "G")
    return {
        "method": "astar" if rng.random() < 0.4 else "dijkstra",
        "edges": write_graph(graph),
        "estimates": write_estimates({name: math.floor(share * left[name]) for name in graph}),
        "positions": positions,
        "finish": True,
    }


def paper(solved: Solved, settings: Settings) -> Paper:
    route, start, goal = solved.route, settings.start, settings.goal
    answer = working.table_at(solved, route.steps - 1)
    if route.rule.informed:
        picture = picture_of(solved)
        marks = picture.notes({name: h_label(solved, name) for name in solved.graph})
        blank = [[""] * len(answer.columns)] * (len(answer.rows) + 2)
        task = (
            f"Use the A* algorithm to find a shortest route from {start} to {goal}. The estimate h "
            "is written beside each node. Write a row for each unfinished neighbour that you "
            "evaluate, with g as a sum. If values of f tie, take the lower h."
        )
    else:
        # Boxes of one size, so that none gives away how many values it will hold.
        picture = Picture(solved.graph, solved.places, dict.fromkeys(solved.graph, (9, 2)))
        marks = picture.empty_boxes()
        blank = [[row[0], *[""] * (len(row) - 1)] for row in answer.rows]
        task = (
            f"Use Dijkstra's algorithm to find the shortest distance from {start} to every node. "
            "In the boxes or the table, write the order of finishing (top left), the final value "
            "(top right) and every working value (below). Strike out those that are replaced."
        )
    steps = []
    for t in range(1, route.expansions + 1):
        step = route.step(t)
        sums = [sum_for(route.rule, step.g, row.to) for row in solved.rows if row.step == t]
        value = exact(route.rule.priority(step.g, step.h))
        taken = f"has the lowest f, {value}" if route.rule.informed else f"is final at {value}"
        steps.append(". ".join([f"{t}. {step.place} {taken}", *sums]) + ".")
    return Paper(
        [f"(a) {task}", f"(b) State a shortest route from {start} to {goal}, and its length."],
        picture=picture.panel(start, goal, "", (), marks),
        tables=[Table("blank", "Your working", answer.columns, blank)],
        working=[
            *steps,
            f"(b) {working.arrows(route.path)}, of length {exact(route.cost)}.",
            *working.remarks(solved),
            *["Nodes that tie may be taken in either order."] * has_tie(solved),
        ],
        working_tables=[Table(answer.key, answer.title, answer.columns, answer.rows)],
    )


def has_replaced_value(solved: Solved) -> bool:
    return any(row.to.better and row.to.before < math.inf for row in solved.rows)


def has_tie(solved: Solved) -> bool:
    """Whether two nodes are ever equally good to take next."""
    heads = (solved.route.frontier_at(t, 2) for t in range(solved.route.expansions))
    return any(len(two) == 2 and not exceeds(two[1].priority, two[0].priority) for two in heads)


QUIZ: Quiz[Settings, Solved] = Quiz(
    ask=lambda solved, settings, t: next_step(solved.route, t),
    invent=invent,
    paper=paper,
    features={"a replaced working value": has_replaced_value, "a tie": has_tie},
)
