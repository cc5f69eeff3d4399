"""What the views with data share: a plane for each method, drawing, and hovering."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from core.classes import NO_CLASS, Classifier
from core.notation import percent
from core.run import Explanation
from playground.charts.figures import Key
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.space import Space
from playground.lessons.classification.work import Work
from playground.lessons.kit import plane
from playground.lessons.kit.data import CLASS_NAMES
from playground.player.gestures import Edit, Pointer, Tool
from playground.player.layers import Layer
from playground.player.scene import Changes, Panel, Scene, Tip

KEYS = (plane.KEY, "second")
LABELS = "labels = data.target.to_numpy()\n"


def pens(tools: Sequence[Tool], panels: tuple[str, ...]) -> list[Tool]:
    """Six pens fit the toolbar only if each is named by its letter alone."""
    return [replace(t, label=t.label.removeprefix("Class "), panels=panels) for t in tools]


def pad(settings: Settings) -> Scene | None:
    if scene := plane.pad(settings, len(CLASS_NAMES)):
        scene.tools = pens(scene.tools, KEYS[:1])
    return scene


def _first_difference(left: list[str], right: list[str]) -> tuple[str, str]:
    """The shortest names that tell two methods apart."""
    pairs = zip_longest(left, right, fillvalue="unweighted")
    ours, theirs = next(((a, b) for a, b in pairs if a != b), ("First", "Second"))
    if {ours, theirs} in ({"weighted", "unweighted"}, {"Full Gaussians", "Diagonal Gaussians"}):
        return ours.split()[0].capitalize(), theirs.split()[0].capitalize()
    return ours, theirs


class PlaneScene(Scene):
    def __init__(self, work: Work, settings: Settings) -> None:
        self.work, self.problem, self.settings = work, work.problem, settings
        self.space = Space(work.problem, settings, work.query)
        self.keys = KEYS[: len(work.sides)]
        self.runs, self.opening = work.runs, work.opening
        parts = [side.parts(swept=settings.show == "sweep") for side in work.sides]
        self.titles = [", ".join(each) for each in parts]
        self.names = _first_difference(*parts) if len(parts) == 2 else ()
        self.tools = pens(self.space.plane.tools(len(CLASS_NAMES)), self.keys)
        self.actions = self.space.plane.actions()
        notes = work.note, self.space.caption(), work.problem.data.caption
        self.caption = " ".join(filter(None, notes))

    @abstractmethod
    def model_at(self, side: int, t: int) -> Classifier | None:
        """The model whose decisions are on show."""

    def planes(self, over: Sequence[Layer], keys: Sequence[Key] = ()) -> list[Panel]:
        return [
            Panel(
                key,
                self.space.figure(title, keys),
                over=over,
                description=f"The rows by class, on the decisions of {title}",
            )
            for key, title in zip(self.keys, self.titles, strict=True)
        ]

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """What is the same for both methods is said once."""
        told = super().explain(t)
        return [("", told[0][1])] if told[0][1] == told[-1][1] else told

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel not in self.keys:
            return None
        space, problem, row = self.space, self.problem, self.space.row_at(pointer)
        if row is None:
            point = space.fill(np.array([pointer.x]), np.array([pointer.y]))[0]
            lines = space.describe(point, len(space.axes))
        else:
            point, label = problem.x[row], problem.names[problem.codes[row]]
            lines = [f"{problem.data.name_of(row)}: {label}", *space.describe(point)]
        if model := self.model_at(self.keys.index(pointer.panel), pointer.step):
            [shares], [winner] = model.decide(point[None])
            lines.append(
                "Out of reach: no class"
                if winner == NO_CLASS
                else f"Classed as {self.label(model, winner)} ({percent(shares[winner])})"
            )
        return Tip(lines)

    def label(self, model: Classifier, winner: int) -> str:
        return self.problem.names[winner]

    def edit(self, edit: Edit) -> Changes:
        return self.space.plane.edit(edit)

    def headed(self, heading: str) -> list[str]:
        """A heading for each side's column of results."""
        return [f"{heading} ({name})" for name in self.names] or [heading]

    def assign(self, calls: Sequence[str]) -> str:
        """The script's last lines, which make the run or the runs."""
        if len(calls) == 1:
            return f"run = {calls[0]}"
        return "runs = [\n" + "".join(f"    {call},\n" for call in calls) + "]"
