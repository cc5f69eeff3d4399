"""Two searches race across ground that the user draws."""

from core.run import Reason
from playground.lessons.grid.audit import AuditScene
from playground.lessons.grid.ground import ground_of, open_map
from playground.lessons.grid.questions import QUIZ
from playground.lessons.grid.race import Race, start
from playground.lessons.grid.scene import Drawing, GridScene
from playground.lessons.grid.settings import Settings, walls
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.lesson import Lesson, Opener, Preset


def _costs(race: Race) -> list[float]:
    return [round(route.cost, 2) for route in race.routes]


def _expanded(race: Race) -> list[int]:
    return [route.expansions for route in race.routes]


PRESETS: list[Preset[Race]] = [
    Preset(
        "Two walls",
        {},
        "Both find a cheapest path. Why does A* look at far fewer cells?",
        "Dijkstra spreads evenly in every direction. A* adds an estimate of the cost still to go, "
        "so it tries cells that lead towards the goal first, and expands under a third as many.",
        lambda s: _costs(s)[0] == _costs(s)[1] and _expanded(s)[1] < _expanded(s)[0] / 3,
    ),
    Preset(
        "A dead end",
        {"drawing": walls((3, 8, 3, 22), (17, 8, 17, 22), (3, 22, 17, 22))},
        "The straight line to the goal leads into a trap. Does A* still find a cheapest path?",
        "Yes. The estimate knows nothing of walls, so A* fills the trap first and does over half "
        "of Dijkstra's work. But the estimate is never too high, so the path is still a cheapest.",
        lambda s: _costs(s)[0] == _costs(s)[1] and _expanded(s)[1] > _expanded(s)[0] / 2,
    ),
    Preset(
        "A heuristic that overestimates",
        {
            "heuristic": "manhattan",
            "start": (17, 3),
            "goal": (1, 28),
            "drawing": walls((4, 8, 16, 8), (3, 6, 3, 13)),
        },
        "A* finishes quickly here. Is its path the cheapest?",
        "No. Manhattan distance counts 2 for a diagonal move that costs only √2, so it can "
        "overestimate. A* then passes over the cells on the cheapest path.",
        lambda s: _costs(s)[1] > _costs(s)[0],
        fails=True,
    ),
    Preset(
        "No estimate at all",
        {"heuristic": "zero"},
        "What does A* do when its estimate is always 0?",
        "Then f = g + 0 = g, so it is Dijkstra's algorithm: the same cells in the same order.",
        lambda s: len({tuple(run.result.expanded) for run in s.runs}) == 1,
    ),
    Preset(
        "No way through",
        {"drawing": walls((0, 17, 20, 17))},
        "Does the heuristic save any work when there is no route?",
        "No. To be sure that there is no route, both must expand every cell that can be reached.",
        lambda s: _expanded(s) == [21 * 17] * 2 and s.routes[0].reason is Reason.NO_ROUTE,
    ),
    Preset(
        "Across the marsh",
        {"compare": "breadth_first", "moves": "4", "drawing": walls((5, 11, 16, 19), value=5)},
        "Rough ground costs 5 a cell. Why does breadth-first search walk straight through it?",
        "It counts moves and ignores what they cost. Its 22 moves cost 58, while A* goes round "
        "in 34 moves that cost 34.",
        lambda s: _costs(s) == [58, 34] and [len(r.path) - 1 for r in s.routes] == [22, 34],
        fails=True,
    ),
    Preset(
        "Greedy in a hurry",
        {"method": "greedy", "compare": "astar", "layout": "rooms", "size": "41x63"},
        "Greedy search always takes the cell that looks nearest to the goal. What does that cost?",
        "It expands fewer than half as many cells as A*, but its path is dearer: it never asks "
        "how far it has already come.",
        lambda s: _costs(s)[1] > _costs(s)[0] and _expanded(s)[1] < _expanded(s)[0] / 2,
        fails=True,
    ),
    Preset(
        "Every number on show",
        {
            "heuristic": "manhattan",
            "compare": "astar",
            "start": (0, 0),
            "goal": (3, 4),
            "drawing": Cells.from_text("...#. .#... ..... .....", ".#"),
        },
        "Press Restart and step through. Where does Manhattan distance lead A* astray?",
        "It counts 2 for each diagonal, so cells on the cheapest path look dearer than they are. "
        "Its path costs 6.414, against 5.828. Press Audit to see where h is too high.",
        lambda s: _costs(s) == [5.83, 6.41],
        fails=True,
    ),
    Preset(
        "Breaking ties",
        {"compare": "astar", "compare_ties": "high_h", "moves": "4", "layout": "empty"},
        "Both are A* with the same h, and every cell has the same f. Why such a difference?",
        "Only the tie rule differs. Taking the lower h heads for the goal and expands 51 cells. "
        "Taking the higher h expands all 651.",
        lambda s: _expanded(s) == [651, 51] and _costs(s) == [50, 50],
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=lambda race, s: (AuditScene if s.view == "audit" else GridScene)(race, s),
    idle=lambda settings: Drawing(ground_of(settings), settings),
    opener=Opener("Open a Moving AI map", open_map),
    quiz=QUIZ,
    presets=PRESETS,
    idea=(
        "Both searches keep a frontier of cells that they have reached but not yet finished. "
        "Dijkstra always expands the one with the lowest g, the cost from the start. A* expands "
        "the one with the lowest f = g + h, where h estimates the cost still to go.",
        "If h never overestimates, it is called admissible, and A* finds a cheapest path. "
        "Weighted A* uses f = g + w × h, greedy search h alone, and breadth-first search the "
        "number of moves. None of those three promises a cheapest path.",
        "A straight move costs 1 and a diagonal one √2, times the cost of the cell entered. Cells "
        "are written (row, column), and the goal counts as expanded. Scroll to zoom: large cells "
        "show g at the top left, h at the top right and f in bold.",
        "Try it: drag to draw walls, start on a wall to erase, and drag S and G. Can you make A* "
        "work as hard as Dijkstra?",
    ),
)
