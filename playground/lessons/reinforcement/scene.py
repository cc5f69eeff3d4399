"""One or two agents in the world that the user draws, beside a chart of how they are doing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from core import InputError
from core.notation import count, num
from core.reinforcement import Learned, Plan
from core.reinforcement.learning import LETTERS
from core.reinforcement.learning_steps import LearningStep
from core.reinforcement.world import ARROWS, CLIFF, COIN, END, MOVES, OFFSETS, OPEN, WALL
from core.run import ColumnRun, Explanation
from playground.lessons.kit.drawings import Cells
from playground.lessons.reinforcement import progress
from playground.lessons.reinforcement.agents import Agents
from playground.lessons.reinforcement.brushes import SIDES, TOOLS, painted
from playground.lessons.reinforcement.picture import Knowledge, WorldPicture
from playground.lessons.reinforcement.published import TEXTBOOKS
from playground.lessons.reinforcement.settings import MOST_STEERED, STEER, Settings
from playground.player import scene
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.scene import Board, Changes, Download, Frame, Scene, Table, Tip

CELL_NOTES = {
    WALL: "Wall",
    END: "An end, worth {}",
    CLIFF: "Cliff: {}, then back to the start",
    COIN: "A coin, which pays {} each time",
}


class WorldScene(Scene):
    opening = scene.END

    def __init__(self, agents: Agents, settings: Settings) -> None:
        self._agents, self._settings, self._world = agents, settings, agents.world
        self._model, self.runs = agents.model, agents.runs
        self.names = agents.names if len(agents.runs) > 1 else ()
        learning = [isinstance(run, ColumnRun) for run in self.runs]
        views = [
            settings.view if learns or settings.view == "q" else "values" for learns in learning
        ]
        self._pictures = [WorldPicture(self._model, view, room=1 / len(views)) for view in views]
        self._progress = progress.Progress(self._model, self.runs, agents.names)
        self._book = next((book for book in TEXTBOOKS if book.is_on_screen(settings)), None)
        self.caption = self._book.credit if self._book else ""
        self.tools = TOOLS
        if settings.method == STEER:
            self.unit, self.tools = "Move", (Tool("towards", "", SIDES, "point"),)
            keys = [f"Arrow{move.title()}" for move in MOVES[: self._world.moves]]
            arrows = [Action(LETTERS[a], ARROWS[a], shortcut=key) for a, key in enumerate(keys)]
            self.actions = [*arrows, Action("forget", "Forget")]
        elif any(learning):
            self.unit = settings.by.title() if all(learning) else "Step"
            self.speeds = (0.5, 1, 3, 10, 30, 100, 300, 3000, 30_000)
            self.speed = 30 if settings.by == "episode" else 10

    def board(self) -> Board:
        rows, columns = self._world.kinds.shape
        stacked = len(self.runs) > 1 and columns > 2 * rows
        titled = zip(self._pictures, SIDES, self.names or [""], strict=False)
        panels = [picture.panel(side, name, ruled=not stacked) for picture, side, name in titled]
        panels.append(self._progress.panel())
        if len(self.runs) == 1:
            return Board(panels, columns=(2.6 if columns > 2 * rows else 2, 1))
        if stacked:
            areas = [f"{side} {progress.KEY}" for side in SIDES]
            return Board(panels, areas=areas, columns=(5, 2), rows=(1, 1))
        return Board(panels, columns=(3, 3, 2))

    def frame(self, t: int) -> Frame:
        layers, guesses = {}, []
        for side, picture, run in zip(SIDES, self._pictures, self.runs, strict=False):
            known = Knowledge.at(step := run.at(t))
            layers[side] = picture.layers(step, known)
            guesses.append(num(known.values[self._model.start], 3))
        layers[progress.KEY], ranges = self._progress.at(t)
        status = f"The start is valued at {' and '.join(guesses)} so far."
        return Frame(layers, ranges={progress.KEY: ranges}, status=status)

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """Two steps only fit without their general formulas."""
        told = super().explain(t)
        if len(told) == 1:
            return told
        return [(name, replace(step, formula=step.formula[-1:])) for name, step in told]

    def outcome(self) -> Sequence[tuple[str, str]]:
        told = super().outcome()
        return [("", told[0][1])] if len({text for _, text in told}) == 1 else told

    def tables(self) -> Sequence[Table]:
        if not self._book or self._model.optimum is None:
            return ()
        plans = [result for result in self._agents.results if isinstance(result, Plan)]
        plan = plans[0] if plans else Plan(self._model, self._model.optimum, 0, settled=True)
        rows = [
            (name, num(find(plan), 5), num(value))
            for name, (value, find) in self._book.answers.items()
        ]
        ours = "Ours" if plans else "Ours, solved exactly"
        return [Table("published", "Published", ("Quantity", ours, "Published"), rows)]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == progress.KEY:
            return self._progress.hover(pointer)
        world = self._world
        cell = Cells.of(world.kinds).cell_at(pointer.x, pointer.y)
        state = cell[0] * world.kinds.shape[1] + cell[1]
        lines = [f"Row {cell[0]}, column {cell[1]}"]
        if world.kinds[cell] != OPEN:
            lines.append(CELL_NOTES[world.kinds[cell]].format(num(world.rewards[cell])))
        if self._model.live[state]:
            known = Knowledge.at(self.runs[-(pointer.panel == SIDES[1])].at(pointer.step))
            lines += [f"Q {ARROWS[a]} = {num(q)}" for a, q in enumerate(known.q[state])]
            lines.append(f"V = {num(known.values[state])}")
            lines += [] if known.visits is None else [count(known.visits[state], "visit")]
        elif world.kinds[cell] in (OPEN, COIN):
            lines.append("Cannot be reached from the start")
        return Tip(lines)

    def edit(self, edit: Edit) -> Changes:
        if edit.tool == "forget":
            return {"moves": ""}
        if edit.tool == "towards":
            return self._steer(self._letter_towards(*edit.points[-1])) if edit.done else {}
        if edit.tool in tuple(LETTERS):
            return self._steer(edit.tool)
        return {"drawing": painted(self._world, edit).to_text()}

    def _steer(self, letter: str) -> Changes:
        if len(self._settings.moves) >= MOST_STEERED:
            raise InputError(f"That is {MOST_STEERED:,} moves. Press Forget to begin again.")
        return {"moves": self._settings.moves + letter}

    def _letter_towards(self, x: float, y: float) -> str:
        step = self.runs[0][-1]
        assert isinstance(step, LearningStep)
        state = step.trace.route(step.moves)[-1]
        here = self._world.start if self._model.is_end[state] else self._world.cell(state)
        return LETTERS[np.argmax(OFFSETS[: self._world.moves] @ (np.array([y, x]) - here))]

    def downloads(self) -> Sequence[Download]:
        offered = [Download("Q values (CSV)", "q-values.csv", self._q_values)]
        if any(isinstance(run, ColumnRun) for run in self.runs):
            offered.append(Download("Returns (CSV)", "returns.csv", lambda t: self._returns()))
        return offered

    def _q_values(self, t: int) -> pd.DataFrame:
        live, tables = self._model.live, []
        for name, run in zip(self._agents.names, self.runs, strict=True):
            known = Knowledge.at(run.at(t))
            rows, columns = np.nonzero(live.reshape(self._world.kinds.shape))
            q = dict(zip(MOVES, known.q[live].T, strict=False))
            best = np.array([*MOVES, ""])[known.policy[live]]
            place = {"method": name, "row": rows, "column": columns}
            tables.append(pd.DataFrame(place | q | {"value": known.values[live], "move": best}))
        return pd.concat(tables)

    def _returns(self) -> pd.DataFrame:
        return pd.concat(
            pd.DataFrame(
                {"method": name, "episode": np.arange(len(r.returns)) + 1, "return": r.returns}
            )
            for name, r in zip(self._agents.names, self._agents.results, strict=True)
            if isinstance(r, Learned)
        )

    def script(self, t: int) -> str:
        return self._agents.script
