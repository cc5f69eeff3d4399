"""Dijkstra's algorithm and A* on any graph, with the working that an exam asks for."""

from core.search.working import boxes
from playground.lessons.graph.editor import idle
from playground.lessons.graph.problem import Solved, follow, open_file, start
from playground.lessons.graph.questions import QUIZ, has_tie
from playground.lessons.graph.scene import GraphScene
from playground.lessons.graph.settings import ROMANIA, Settings, spots
from playground.lessons.kit.lesson import Lesson, Opener, Preset

PRESETS: list[Preset[Solved]] = [
    Preset(
        "A replaced value",
        {},
        "A is joined straight to S. Why is its first working value not final?",
        "The edge from S costs 4, but the way through B costs 2 + 1 = 3. A value is final only "
        "when it is the lowest that is left.",
        lambda s: boxes(s.route, s.route.steps)["A"].working == [4, 3],
    ),
    Preset(
        "A tie",
        {
            "edges": "SA 3, SB 3, AB 2, AC 4, BD 2, CD 3, CG 2, DG 4",
            "estimates": "S 8, A 5, B 5, C 2, D 3, G 0",
            "positions": spots(
                S=(20, 46), A=(56, 72), B=(56, 20), C=(104, 72), D=(104, 20), G=(140, 46)
            ),
            "finish": True,
        },
        "A and B both have the working value 3. Does it matter which is finished first?",
        "No: every final value is the same either way. There are also two shortest routes, "
        "S A C G and S B D G, each of length 9.",
        lambda s: (
            has_tie(s)
            and s.route.cost == 9
            and sorted(map("".join, s.cheapest_routes)) == ["SACG", "SBDG"]
        ),
    ),
    Preset(
        "A misleading heuristic",
        {"method": "astar", "estimates": "S 9, A 6, B 7, C 3, D 9, E 2, G 0"},
        "The red h is too high. What should it be at most, and what harm does it do?",
        "D is 4 from the goal, but its h is 9. A* never expands D, so it finds a route of 11 and "
        "misses the one of 10.",
        lambda s: (s.route.cost, s.audit.cheapest) == (11, 10) and "D" not in s.route.expanded,
        fails=True,
    ),
    Preset(
        "A node reopened",
        {
            "method": "astar",
            "edges": "AB 3, BC 3, CD 3, AC 8, AD 10",
            "estimates": "A 9, B 6, C 0, D 0",
            "positions": spots(A=(20, 30), B=(48, 74), C=(104, 66), D=(140, 22)),
            "directed": True,
            "start": "A",
            "goal": "D",
        },
        "No h is too high here. So why is C expanded twice?",
        "From B to C, h drops by 6 along an edge of 3: it is inconsistent. C is first taken with "
        "g = 8, then reopened with g = 6, which leads to the cheapest route, 9.",
        lambda s: "".join(s.route.expanded) == "ACBCD" and s.route.cost == 9,
    ),
    Preset(
        "Romania by A*",
        ROMANIA | {"method": "astar"},
        "Bucharest is first reached through Fagaras. Why does A* not stop there?",
        "That route has f = 450, and Pitesti is waiting with 417. Going on finds 418, the answer "
        "in Russell and Norvig's Artificial Intelligence, after expanding 6 towns.",
        lambda s: (s.route.cost, s.route.expansions) == (418, 6),
    ),
    Preset(
        "Romania by Dijkstra",
        ROMANIA,
        "The shortest route has 5 towns. How many will Dijkstra finish to find it?",
        "13: every town that is nearer to Arad than Bucharest is, and then Bucharest. A* finds "
        "the same route, of 418, after finishing only 6.",
        lambda s: (s.route.cost, s.route.expansions) == (418, 13),
    ),
    Preset(
        "Romania by greedy search",
        ROMANIA | {"method": "greedy"},
        "Greedy search always goes where h is lowest. Is that the shortest way?",
        "No. It expands only 4 towns, but goes through Fagaras for 450, as in Russell and "
        "Norvig. That is 32 more than the shortest.",
        lambda s: (s.route.cost, s.route.expansions, s.audit.extra) == (450, 4, 32),
        fails=True,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=GraphScene,
    idle=idle,
    follow=follow,
    opener=Opener("Open a CSV or GraphML file", open_file),
    quiz=QUIZ,
    presets=PRESETS,
    idea=(
        "Dijkstra's algorithm gives each node that it reaches a working value: the cost of the "
        "best route so far. It makes the lowest working value final, then tries that node's "
        "neighbours. A cheaper route replaces a working value, which is struck through. Above "
        "them in the box are the node's order of finishing and, in blue, its final value.",
        "A* takes the lowest f = g + h instead, where g is the cost so far and h estimates the "
        "cost still to go. Its table has a row for each neighbour evaluated. If h is never too "
        "high it is admissible, and the route is a cheapest. An h that is too high is red.",
        "Ties go to the lower h, and then to the node that was queued first. Neighbours are tried "
        "in alphabetical order. A* reopens a finished node if it finds a cheaper route to it.",
        "Try it: type the edges of an exam question, such as AB 4, AC 2, BC 1, then step through "
        "and check each line of your own working.",
    ),
)
