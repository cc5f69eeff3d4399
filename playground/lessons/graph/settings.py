"""The graph page's settings, and the graphs that it comes with."""

import json
from dataclasses import dataclass
from typing import Any

from core import InputError
from core.search.graph_text import LONGEST_NAME, MOST_NODES
from core.search.typed_lines import LONGEST_TEXT
from playground.lessons.kit.drawings import DAMAGED
from playground.lessons.kit.kinds import Choice, Kind, Text, Toggle
from playground.lessons.kit.searching import INFORMED, METHODS, WEIGHT
from playground.lessons.kit.settings import setting

WIDTH, HEIGHT = 160, 92
"""The drawing's size, in its own units."""
Spots = tuple[tuple[str, float, float], ...]


class Positions(Kind[Spots]):
    """Where some of the nodes are drawn."""

    bulky = True

    def parse(self, text: str) -> Spots:
        try:
            spots = tuple((str(n), float(x), float(y)) for n, x, y in json.loads(text or "[]"))
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise InputError(DAMAGED) from None
        inside = all(0 <= x <= WIDTH and 0 <= y <= HEIGHT for _, x, y in spots)
        if len(spots) > MOST_NODES or not inside:
            raise InputError(DAMAGED)
        return spots

    def format(self, value: Spots) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def spots(**places: tuple[float, float]) -> Spots:
    return tuple((name, float(x), float(y)) for name, (x, y) in places.items())


@dataclass(frozen=True)
class Settings:
    method: str = setting(
        "dijkstra", "Method", Choice({k: v for k, v in METHODS.items() if k != "breadth_first"})
    )
    edges: str = setting(
        "SA 4, SB 2, AB 1, AC 5, BD 7, AD 3, CD 1, CG 3, DE 4, EG 2",
        "Edges or distance matrix",
        Text(LONGEST_TEXT, lines=3),
        "Type A B 4 on each line, or AB 4, BC 2 for single letters. Put commas between names that "
        "have spaces. Or paste a matrix with the names along its top and down its side.",
    )
    estimates: str = setting(
        "S 9, A 6, B 7, C 3, D 4, E 2, G 0",
        "h values",
        Text(LONGEST_TEXT, lines=2),
        "Each node's estimate of the cost to the goal, such as A 7, B 3.",
        when=lambda s: s.method in INFORMED and s.heuristic == "table",
    )
    start: str = setting("S", "Start", Text(LONGEST_NAME))
    goal: str = setting("G", "Goal", Text(LONGEST_NAME))
    finish: bool = setting(
        False,
        "Finish every node",
        Toggle(),
        "Go on past the goal, to find the distance to every node.",
        when=lambda s: s.method == "dijkstra",
    )
    directed: bool = setting(
        False, "Directed", Toggle(), "Each edge goes only from its first node.", place="more"
    )
    heuristic: str = setting(
        "table",
        "Heuristic",
        Choice({"table": "Typed h values", "line": "Straight line on the drawing"}),
        "Straight lines are scaled so that none is longer than its edge's weight.",
        place="more",
        when=lambda s: s.method in INFORMED,
    )
    weight: float = setting(
        2.0,
        "Weight, w",
        WEIGHT,
        "f = g + w × h.",
        place="more",
        when=lambda s: s.method == "weighted",
    )
    positions: Spots = setting(
        spots(
            S=(18, 46), A=(50, 72), B=(50, 20), C=(100, 72), D=(88, 34), E=(122, 20), G=(142, 52)
        ),
        "Drawing",
        Positions(),
        place="hidden",
    )


ROMANIA: dict[str, Any] = {
    "edges": (
        "Arad Zerind 75\nArad Sibiu 140\nArad Timisoara 118\nBucharest Urziceni 85\n"
        "Bucharest Pitesti 101\nBucharest Giurgiu 90\nBucharest Fagaras 211\nCraiova Drobeta 120\n"
        "Craiova Rimnicu 146\nCraiova Pitesti 138\nDrobeta Mehadia 75\nEforie Hirsova 86\n"
        "Fagaras Sibiu 99\nHirsova Urziceni 98\nIasi Vaslui 92\nIasi Neamt 87\n"
        "Lugoj Timisoara 111\nLugoj Mehadia 70\nOradea Zerind 71\nOradea Sibiu 151\n"
        "Pitesti Rimnicu 97\nRimnicu Sibiu 80\nUrziceni Vaslui 142"
    ),
    "estimates": (
        "Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Eforie 161, Fagaras 176, Giurgiu 77, "
        "Hirsova 151, Iasi 226, Lugoj 244, Mehadia 241, Neamt 234, Oradea 380, Pitesti 100, "
        "Rimnicu 193, Sibiu 253, Timisoara 329, Urziceni 80, Vaslui 199, Zerind 374"
    ),
    "start": "Arad",
    "goal": "Bucharest",
    "positions": spots(
        Arad=(16, 60),
        Zerind=(21, 75),
        Oradea=(31, 88),
        Sibiu=(53, 58),
        Timisoara=(16, 42),
        Lugoj=(35, 33),
        Mehadia=(35, 19),
        Drobeta=(35, 5),
        Craiova=(66, 7),
        Rimnicu=(60, 41),
        Fagaras=(81, 58),
        Pitesti=(84, 31),
        Bucharest=(106, 21),
        Giurgiu=(99, 5),
        Urziceni=(123, 31),
        Hirsova=(144, 31),
        Eforie=(151, 13),
        Vaslui=(137, 57),
        Iasi=(127, 74),
        Neamt=(106, 84),
    ),
}
"""Russell and Norvig's roads and straight-line distances, in kilometres."""
