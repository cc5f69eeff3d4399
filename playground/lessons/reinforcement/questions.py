"""Your turn: the new Q value after a move."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from core.notation import num, term
from core.reinforcement.learning_steps import Move
from core.reinforcement.planning_steps import listed
from core.reinforcement.world import ARROWS, MOVES
from playground.lessons.kit.questions import Blank, Mistake, Paper, Question, Quiz
from playground.lessons.reinforcement.agents import Agents
from playground.lessons.reinforcement.picture import WorldPicture
from playground.lessons.reinforcement.settings import Settings, drawn
from playground.player.scene import Changes, Table

ON_PAPER = 8
LAYOUTS = ("S . +", ". S . +", "- S . +", ". + / S .", ". + / S -", "S . / - +", ". . + / S # -")


def _moves(agents: Agents, first: int = 1) -> Iterator[Move]:
    """The first agent's moves, from a step on. There are none if it plans or goes by episodes."""
    run = agents.runs[0]
    for t in range(first, run.recorded):
        if not isinstance(step := run.at(t), Move):
            return
        yield step


def ask(agents: Agents, settings: Settings, step: int) -> Question | None:
    """Moves that change nothing make dull questions, so the next few are looked through."""
    coming = list(islice(_moves(agents, step + 1), 40))
    move = next((m for m in coming if abs(m.new - m.old) > 0.005), coming[0] if coming else None)
    if move is None:
        return None
    trace, world = move.trace, agents.world
    onward = f"Q values of {world.cell(move.landing)}: {listed(move.onward)}"
    given = [f"α = {num(trace.rate)}, γ = {num(trace.model.discount)}, r = {num(move.reward)}"]
    given.append(f"{move.name} = {num(move.old)}")
    if trace.model.is_end[move.landing]:
        given.append(f"Every Q value of that end is {num(move.ahead)}.")
    else:
        given.append(onward)
        if (following := _next_action(move)) is not None:
            given.append(f"Its next move will be {MOVES[following]}.")
    return Question(
        move.moves - 1,
        move.moves,
        f"The agent goes {MOVES[move.action]} from {world.cell(move.state)}. It {move.event}. "
        f"What does {'SARSA' if trace.on_policy else 'Q-learning'} make the new Q value?",
        [Blank(move.name)],
        [[move.new]],
        given=given,
        mistakes=[
            Mistake(name, [value], advice)
            for name, value, advice in _mistakes(move)
            if not np.isclose(value, move.new)
        ],
        working=move.explain().formula,
    )


def _next_action(move: Move) -> int | None:
    trace = move.trace
    if trace.on_policy:
        return move.next_action
    return None if move.moves in trace.bounds else int(trace.log.action[move.moves])


def _mistakes(move: Move) -> Iterator[tuple[str, float, str]]:
    alpha, gamma = move.trace.rate, move.trace.model.discount
    old, r, ahead = move.old, move.reward, move.ahead

    def towards(target: float) -> float:
        return old + alpha * (target - old)

    if move.trace.on_policy:
        advice = "That is Q-learning's update. SARSA uses the move that is really made next."
        yield "Used the max", towards(r + gamma * move.onward.max()), advice
    elif (following := _next_action(move)) is not None:
        advice = "That is SARSA's update. Q-learning uses the highest Q value of the new cell."
        yield "Used the move taken", towards(r + gamma * move.onward[following]), advice
    yield "Left out γ", towards(r + ahead), "Multiply the new cell's value by γ before adding r."
    target = r + gamma * ahead
    yield "Stopped at the target", target, "That is the target. Move only α of the way to it."
    advice = "That is only the change. Add it to the old Q value."
    yield "Forgot the old value", alpha * (target - old), advice
    advice = "Take the old Q value away from the target before multiplying by α."
    yield "Did not subtract the old value", old + alpha * target, advice
    yield "Left out r", towards(gamma * ahead), "The target includes this move's reward, r."
    advice = "γ multiplies only the new cell's value, not this move's reward."
    yield "Discounted r too", towards(gamma * (r + ahead)), advice


def invent(rng: Generator) -> Changes:
    prize = rng.choice([8, 10, 12, 20])
    layout = LAYOUTS[rng.integers(len(LAYOUTS))].replace("+", f"+{prize}").replace("-", "-10")
    return drawn(layout) | {
        "method": str(rng.choice(["q", "q", "sarsa"])),
        "discount": float(rng.choice([0.5, 0.8, 0.9])),
        "step_cost": int(rng.choice([1, 2])),
        "first_q": int(rng.choice([0, 2, 4])),
        "rate": 0.5,
        "epsilon": 0.5,
        "episodes": 10,
        "seed": int(rng.integers(1000)),
    }


def paper(agents: Agents, settings: Settings) -> Paper:
    world, moves = agents.world, list(islice(_moves(agents), ON_PAPER))
    on_policy = settings.method == "sarsa"
    headings = ["Move", "From s", "Goes a", "Reward r", "To s′", *["Next a′"] * on_policy]
    rows = [
        [
            *(str(m.moves), str(world.cell(m.state)), ARROWS[m.action], num(m.reward)),
            str(world.cell(m.landing)),
            *["(end)" if agents.model.is_end[m.landing] else ARROWS[m.next_action]] * on_policy,
        ]
        for m in moves
    ]
    worked = [
        [*row, f"{num(m.reward)} + {num(settings.discount)} × {term(m.ahead)}", num(m.new)]
        for row, m in zip(rows, moves, strict=True)
    ]
    headings += ["Target", "New Q(s, a)"]
    return Paper(
        [
            f"An agent learns by {agents.names[0]}, with α = {num(settings.rate)} and "
            f"γ = {num(settings.discount)}. Every Q value starts at {num(settings.first_q)}, "
            "except that those of an end are always the number shown on it.",
            "Cells are written (row, column). After reaching an end, the agent begins again at S.",
            f"Each cell has a Q value for each of {', '.join(ARROWS[: world.moves])}.",
            "The agent makes the moves in the table. Work out the new Q value after each one.",
        ],
        picture=WorldPicture(agents.model, "q").panel("world", "", legend=False),
        tables=[Table("moves", "The moves", headings, [[*row, "", ""] for row in rows])],
        working=[moves[0].explain().formula[0], *(m.explain().formula[-1] for m in moves)],
        working_tables=[Table("moves", "The updates", headings, worked)],
    )


def _reaches_an_end(agents: Agents) -> bool:
    return any(agents.model.is_end[m.landing] for m in islice(_moves(agents), ON_PAPER))


def _methods_differ(agents: Agents) -> bool:
    return any(
        (following := _next_action(m)) is not None and m.onward[following] < m.onward.max()
        for m in islice(_moves(agents), ON_PAPER - 1)
    )


QUIZ = Quiz(
    ask=ask,
    invent=invent,
    paper=paper,
    features={
        "a move that reaches an end": _reaches_an_end,
        "a move where Q-learning and SARSA differ": _methods_differ,
    },
)
