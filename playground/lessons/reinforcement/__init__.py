"""Value iteration, policy iteration, Q-learning and SARSA in a world that the user draws."""

from math import isclose

from core.reinforcement import steer
from core.run import Reason
from playground.lessons.kit.lesson import Lesson, Preset
from playground.lessons.reinforcement.agents import Agents, start
from playground.lessons.reinforcement.published import CLIFF_WALK, FOUR_BY_THREE, ROVER
from playground.lessons.reinforcement.questions import QUIZ
from playground.lessons.reinforcement.scene import WorldScene
from playground.lessons.reinforcement.settings import Settings, drawn

COIN_WORLD = drawn(". . . . . / S . o2 . +5 / . . . . .")


def _earned(agents: Agents) -> list[float]:
    return [round(result.greedy_return, 2) for result in agents.results]


def _is_best(agents: Agents) -> bool:
    best = agents.model.optimum
    return best is not None and isclose(agents.results[0].greedy_return, best[agents.model.start])


def _sarsa_does_better(agents: Agents) -> bool:
    q, sarsa = (result.returns[-100:].mean() for result in agents.results)
    return bool(_earned(agents)[0] == -13 > _earned(agents)[1] and sarsa > q + 10)


def _news_travels(agents: Agents) -> bool:
    """After each of three trips, one more move has a value above 0."""
    trips = [steer(agents.world, "UUURRRRR" * n).result.q for n in (1, 2, 3)]
    live = agents.model.live.reshape(agents.world.kinds.shape)
    return [(q[live] > 0).sum() for q in trips] == [1, 2, 3]


PRESETS: list[Preset[Agents]] = [
    Preset(
        "Finding the way",
        {},
        "Press Play. The agent starts with no map. How does the +10 come to guide its first move?",
        "Each update passes a little of a cell's value back to the move that led there. Episode by "
        "episode the reward spreads to the start, until the arrows follow a best route.",
        _is_best,
    ),
    Preset(
        "The 4 × 3 world",
        {**FOUR_BY_THREE.changes, "method": "value", "view": "values"},
        "One move in five slips sideways. From (2, 2), why take the long way round?",
        "Going up passes beside the −1, where a slip ends everything. That risk costs more than "
        "the extra steps. The Published tab has the book's values beside ours.",
        lambda a: FOUR_BY_THREE.agrees_with(a.results[0]) and a.results[0].policy[2, 2] == 0,
    ),
    Preset(
        "The rover",
        {**ROVER.changes, "method": "value"},
        "The left end pays 100 and the right 40. Is it ever better to go right?",
        "Yes, from the cell beside the 40. With γ = 0.5 each move halves a reward, so 40 one move "
        "away is worth 20, and 100 four moves away only 6.25.",
        lambda a: ROVER.agrees_with(a.results[0]),
    ),
    Preset(
        "The cliff",
        {**CLIFF_WALK.changes, "compare": "sarsa", "epsilon": 0.1, "episodes": 500}
        | {"by": "episode", "longest": 2000},
        "Q-learning finds the best route, which earns −13. So why are SARSA's returns on "
        "the chart higher?",
        "Both still make one move in ten at random, and beside the cliff that can cost 100. "
        "SARSA's values include those accidents, so it learns a longer and safer route.",
        _sarsa_does_better,
    ),
    Preset(
        "Steer it yourself",
        {"method": "steer"},
        "Use the arrow keys to reach the +10, then go the same way again. What changes?",
        "On the first trip only the last move learns about the reward. Each further trip carries "
        "the news one more cell back along your route.",
        _news_travels,
    ),
    Preset(
        "Too little exploration",
        drawn(". . . . . . / +1 . S . . +10 / . . . . . .")
        | {"compare": "q", "epsilon": 0, "step_cost": 0, "episodes": 200, "by": "episode"},
        "With ε = 0 the agent always makes its best guess. Does it end up going to the +10?",
        "No. It happens on the +1 first, and from then on that is its best guess, so it never "
        "learns that there is more. The agent that explores ends up earning nine times as much.",
        lambda a: _earned(a) == [0.81, 7.29],
        fails=True,
    ),
    Preset(
        "Rewarding the wrong thing",
        COIN_WORLD | {"epsilon": 0.1, "longest": 50, "by": "episode"},
        "The coin is meant to lead the agent towards the +5. What does it learn?",
        "To step on and off the coin for ever. That earns more than finishing, so it is the best "
        "policy: the fault is in the rewards. Press the coin with the Coin brush and make it 0.5.",
        lambda a: a.results[0].circles and _earned(a)[0] > 5,
        fails=True,
    ),
    Preset(
        "A loop with no discount",
        COIN_WORLD | {"method": "value", "discount": 1, "view": "values"},
        "With γ = 1, what is a cell worth if the coin can be collected again and again?",
        "There is no answer. Every sweep looks one move further ahead and finds more to collect, "
        "so the values grow without limit. Any γ below 1 keeps them finite.",
        lambda a: a.results[0].reason is Reason.DIVERGED,
        fails=True,
    ),
]


LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=WorldScene,
    presets=PRESETS,
    quiz=QUIZ,
    idea=(
        "An agent in cell s makes a move a, gets a reward r and lands in s′. It wants a high "
        "return, r₁ + γr₂ + γ²r₃ + …. Q(s, a) is the return to expect from that move: one triangle "
        "of the cell. V(s) is the cell's value, and the arrow its best move. The arrows "
        "together are the policy, π.",
        "Value iteration and policy iteration are told the rules, and sweep over every cell. "
        "Q-learning and SARSA are told nothing, and learn from the moves that they make: with "
        "chance ε one at random, and otherwise their best guess.",
        "Win and Lose cells end an episode and are worth their number, which arrives one discount "
        "later than the move's own r. A cliff sends the agent back to S. A coin pays every time. "
        "Cells are written (row, column).",
        "Try it: draw with the brushes and drag S. Press a cell with its own brush to change what "
        "it pays. In the 4 × 3 world, how much slip makes the best route change?",
    ),
)
