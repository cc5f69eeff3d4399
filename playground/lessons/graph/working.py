"""A search on a graph in the words and tables of an exam answer."""

from collections.abc import Iterable, Sequence

from core.run import Explanation
from core.search import Arrive, Begin, Expand, TraceBack
from core.search.rules import DIGITS, exceeds
from core.search.working import boxes
from playground.lessons.graph.problem import MOST_ROUTES, Solved
from playground.lessons.kit.searching import exact, sum_for, working_table
from playground.player.scene import Table

MOST_SUMS = 4


def table_at(solved: Solved, t: int, most: int | None = None) -> Table:
    """Dijkstra's table has a row for each node. The others grow, and show their `most` latest."""
    route = solved.route
    if route.rule.informed:
        so_far = [row for row in solved.rows if row.step <= t]
        return working_table(route, so_far[-most:] if most else so_far, min(t, route.steps - 1))
    came_from = {row.to.place: row.origin for row in solved.rows if row.step <= t and row.to.better}
    cells = [
        [
            name,
            str(box.order or ""),
            "" if box.final is None else exact(box.final),
            came_from.get(name, ""),
            " → ".join(map(exact, box.working)),
        ]
        for name, box in boxes(route, t).items()
    ]
    columns = ["Node", "Order", "Final", "From", "Working values"]
    marked = [route.step(min(t, route.steps - 1)).node]
    return Table("working", "Working", columns, cells, marked=marked)


def explain(solved: Solved, t: int) -> Explanation:
    route, rule = solved.route, solved.route.rule
    step = route.step(t)
    name, g = step.place, exact(step.g)
    if isinstance(step, TraceBack) and step.parent is None:
        total = " + ".join(map(exact, route.move_costs))
        cost = f"cost = {f'{total} = ' * (len(route.path) > 2)}{exact(route.cost)}"
        return Explanation(f"The trace is back at the start: {arrows(route.path)}.", (cost,))
    if isinstance(step, TraceBack):
        edge = exact(solved.graph[step.parent][name]["weight"])
        return Explanation(
            f"Trace back: {name} was reached from {step.parent}, by an edge of weight {edge}.",
            (f"{g} − {edge} = {exact(step.parent_g)}, the value at {step.parent}",),
        )
    if isinstance(step, Begin):
        told = Explanation(f"Give the start, {name}, the working value 0.", ("g = 0",))
        return step.explain() if rule.informed else told
    head, *rest = route.frontier_at(t - 1)
    tied = [w.place for w in rest if not exceeds(w.priority, head.priority)]
    tie = f" It ties with {listed(tied)}." if tied else ""
    working = rule.working(step.g, step.h, DIGITS)
    if rule.informed:
        chosen = f"{name} has the lowest {rule.letter} on the frontier: {working}.{tie}"
    else:
        chosen = f"{name} has the lowest working value, {g}, so that is final.{tie}"
    if isinstance(step, Arrive):
        return Explanation(f"{chosen} It is the goal, so the search stops.", (working,))
    assert isinstance(step, Expand)
    sums = [sum_for(rule, step.g, row.to) for row in solved.rows if row.step == t]
    if len(sums) > MOST_SUMS:
        sums[MOST_SUMS - 1 :] = [f"and {len(sums) - MOST_SUMS + 1} more"]
    then = "Try its neighbours." if sums else "Its neighbours are all finished, if it has any."
    return Explanation(f"{chosen} {then}", tuple(sums) or (working,))


def remarks(solved: Solved) -> list[str]:
    """What a marker would look for: equal routes, a dearer route, and where h went wrong."""
    route, audit, said = solved.route, solved.audit, []
    others = [path for path in solved.cheapest_routes if path != route.path]
    if audit.extra:
        said.append(f"The cheapest is {arrows(others[0])}, at {exact(audit.cheapest)}.")
    elif others:
        more = ", and more" * (len(solved.cheapest_routes) > MOST_ROUTES)
        said.append(f"Equally cheap: {'; '.join(map(arrows, others[: MOST_ROUTES - 1]))}{more}.")
    h = "h" if route.rule.weight == 1 else "w × h"
    if too_high := overestimates(solved):
        said.append(
            f"{h} is not admissible: it is too high at {listed(row[0] for row in too_high)}."
        )
    if reopened := dict.fromkeys(row.to.place for row in solved.rows if row.to.finished):
        said.append(f"{h} is inconsistent, so {listed(reopened)} had to be reopened.")
    return said


def overestimates(solved: Solved) -> list[list[str]]:
    """Each node where h, times any weight, is above the true cost, with those two numbers."""
    route, audit = solved.route, solved.audit
    return [
        [name, exact(route.rule.weights[1] * route.h(node)), exact(audit.true_costs[node])]
        for node, name in enumerate(solved.graph)
        if audit.too_high[node]
    ]


def arrows(path: Sequence[str]) -> str:
    return " → ".join(path)


def listed(names: Iterable[str], most: int = 5) -> str:
    every = list(names)
    if len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(every[:-1]), every[-1]]))
