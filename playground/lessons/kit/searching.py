"""What the two search pages share: the methods' names, their script and their question."""

import math
from collections.abc import Sequence
from typing import Any

from core.notation import num
from core.search import Route, Rule, Tried, Waiting
from core.search.rules import DIGITS, exceeds
from core.search.working import Row
from playground.lessons.kit.kinds import ladder
from playground.lessons.kit.questions import Blank, Mistake, Question, Value
from playground.player.scene import Table

METHODS = {
    "dijkstra": "Dijkstra",
    "astar": "A*",
    "weighted": "Weighted A*",
    "greedy": "Greedy",
    "breadth_first": "Breadth-first",
}
INFORMED = ("astar", "weighted", "greedy")
WEIGHT = ladder(1.0, 1.2, 1.5, 2.0, 3.0, 5.0, 10.0)
MOST_ASKED, MOST_GIVEN, MOST_QUEUED = 3, 4, 6


def rule_of(method: str, weight: float, ties: str = "low_h") -> Rule:
    return Rule("astar", weight, ties) if method == "weighted" else Rule(method, ties=ties)


def call(rule: Rule, searched: str, **options: Any) -> str:
    """Python that repeats a search from `start` to `goal`. `options` are already Python."""
    options |= {"weight": rule.weight if rule.weight != 1 else None, "ties": repr(rule.ties)}
    given = "".join(f", {name}={value}" for name, value in options.items() if value is not None)
    return f"{rule.method}({searched}, start, goal{given})"


def values_at(route: Route, node: int, t: int) -> list[str]:
    """g, h and f after step `t`, as far as the method uses them."""
    g, h, rule = route.g_at(node, t), route.h(node), route.rule
    lines = ["Not reached yet" if math.isinf(g) else f"g = {exact(g)}"]
    lines += [f"h = {exact(h)}"] * rule.informed
    return lines + [f"f = {exact(rule.priority(g, h))}"] * (rule.method == "astar" and g < math.inf)


def queue_table(key: str, title: str, route: Route, t: int) -> Table:
    """The head of the priority queue after step `t`."""
    letters = "ghf" if route.rule.method == "astar" else "gh" if route.rule.informed else "g"
    rows = [
        [str(place), *map(exact, values[: len(letters)])]
        for place, *values in route.frontier_at(t, MOST_QUEUED)
    ]
    going = [0] if t < route.expansions else []
    return Table(key, title, [route.space.noun.capitalize(), *letters], rows, marked=going)


def working_table(route: Route, rows: Sequence[Row], t: int = -1) -> Table:
    """From, to, g as a sum, h and the priority. The rows of step `t` are marked."""
    cells = []
    for row in rows:
        near = row.to
        note = " (reopened)" * near.finished + " (no\N{NO-BREAK SPACE}better)" * (not near.better)
        total = f"{exact(row.g)} + {exact(near.cost)} = {exact(near.g)}"
        f = exact(route.rule.priority(near.g, near.h))
        values = [exact(near.h), f] if route.rule.method == "astar" else [exact(near.h)]
        cells.append([str(row.origin), str(near.place), total, *values[:-1], values[-1] + note])
    columns = ["From", "To", "g", "h", "f"][: 4 + (route.rule.method == "astar")]
    marked = [i for i, row in enumerate(rows) if row.step == t]
    return Table("working", "Working", columns, cells, marked=marked)


def next_step(route: Route, t: int) -> Question | None:
    """Ask for the values that the next expansion gives, and for the place that is taken after it.

    The place being expanded is given, so that a tie never changes which values are asked for.
    """
    rule, t = route.rule, max(t, 0)
    if rule.counts_moves or t + 2 > route.expansions:
        return None
    here, tried, queue = route.step(t + 1), route.tried_at(t + 1), route.frontier_at(t + 1)
    telling = sorted(tried, key=lambda near: (near.before == math.inf, near.g + near.h))
    asked = [near for near in tried if near in telling[:MOST_ASKED]]
    letter = "f" if rule.method == "astar" else "g"

    def value(near: Tried, g: float) -> float:
        return float(rule.priority(g, near.h)) if letter == "f" else g

    values = [value(near, min(near.g, near.before)) for near in asked]
    best = [str(w.place) for w in queue if not exceeds(w.priority, queue[0].priority)]
    noun = route.space.noun
    options = sorted(str(w.place) for w in queue) if noun == "node" else []
    blanks = [Blank(f"{letter} of {near.place}") for near in asked]
    blanks.append(Blank(f"Next {noun}", options, name=not options))
    best_so_far = f"best {letter} so far"
    if (noun, rule.method) == ("node", "dijkstra"):
        best_so_far = "working value, g,"
    wanted = f"Give the {best_so_far} of each {noun} below, and the" if asked else "Give the"
    slips = [
        Mistake(
            "Edge cost in place of g",
            [*(value(near, near.cost) for near in asked), None],
            f"g is the cost all the way from the start. Add the {exact(here.g)} that it took to "
            f"reach {here.place}.",
        ),
        Mistake(
            "Kept the dearer route",
            [*(value(n, n.g if n.before == math.inf else max(n.g, n.before)) for n in asked), None],
            "Compare the new route with the one already known, and keep the cheaper.",
        ),
    ]
    return Question(
        t,
        t + 1,
        f"{here.place} is expanded now, with g = {exact(here.g)}. {wanted} {noun} taken next.",
        blanks,
        [[*values, place] for place in best],
        given=_given(rule, asked, queue),
        mistakes=[m for m in slips if list(m.values[:-1]) != values]
        + _wrong_choices(route, queue, best, len(asked)),
        working=[
            *(sum_for(rule, here.g, near) for near in asked),
            f"The lowest {rule.letter} is now {exact(queue[0].priority)}, at "
            f"{' or '.join(best[:4])}.",
        ],
    )


def sum_for(rule: Rule, g: float, near: Tried) -> str:
    """One neighbour's working, when it is tried from a place whose cost so far is `g`."""
    line = f"{near.place}: {exact(g)} + {exact(near.cost)} = {exact(near.g)}"
    if not near.better:
        line += f", so keep {exact(near.before)}"
    elif near.before < math.inf:
        line += f", {'reopened from' if near.finished else 'replacing'} {exact(near.before)}"
    if rule.method == "astar":
        line += f"; f = {exact(rule.priority(min(near.g, near.before), near.h))}"
    return line


def _given(rule: Rule, asked: Sequence[Tried], queue: Sequence[Waiting]) -> list[str]:
    near = {n.place for n in asked}
    lines = [
        f"{n.place}: cost {exact(n.cost)} from here"
        + f", h = {exact(n.h)}" * rule.informed
        + f", g so far {exact(n.before)}" * (n.before < math.inf)
        for n in asked
    ]
    others = [w for w in queue if w.place not in near][:MOST_GIVEN]
    if others:
        items = sorted(f"{w.place} with {rule.letter} = {exact(w.priority)}" for w in others)
        unbroken = (item.replace(" ", "\N{NO-BREAK SPACE}") for item in items)
        lines.append(f"Also waiting: {'; '.join(unbroken)}")
    return lines + [f"f = g + {exact(rule.weight)} × h"] * (rule.weight != 1)


def _wrong_choices(
    route: Route, queue: Sequence[Waiting], best: Sequence[str], values: int
) -> list[Mistake]:
    rule, goal = route.rule, route.space.place(route.goal_node)
    any_values: list[Value | None] = [None] * values
    lowest_h, lowest_g = min(w.h for w in queue), min(w.g for w in queue)
    advice = f"Take the lowest {rule.letter} on the whole frontier."
    mistakes = []
    for w in (w for w in queue if str(w.place) not in best):
        if w.place == goal:
            name = "Stopped at first sight of the goal"
            why = "The goal has been reached, but a cheaper route to it may still turn up."
        elif rule.method == "astar" and w.h == lowest_h:
            name, why = "Chose by h", "That has the lowest h, but A* also counts the cost so far."
        elif rule.informed and w.g == lowest_g:
            name, why = "Chose by g", "That has the lowest g, which is how Dijkstra chooses."
        else:
            continue
        mistakes.append(Mistake(name, [*any_values, str(w.place)], f"{why} {advice}"))
    return mistakes


def exact(value: float) -> str:
    """A typed number or a sum of them in full, but a multiple of √2 to four figures."""
    return num(value, DIGITS if math.isclose(value, round(value, 4), rel_tol=1e-11) else 4)
