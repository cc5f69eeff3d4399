"""One user's work on one lesson: the settings, and the ways in which they change."""

import threading
import time
from collections import deque
from dataclasses import dataclass, replace
from typing import Any

from core import InputError
from playground.charts.theme import PALETTE
from playground.lessons.catalogue import Entry
from playground.lessons.kit.data import UPLOAD, DataSettings
from playground.lessons.kit.kinds import Text
from playground.lessons.kit.lesson import Preset
from playground.lessons.kit.origin import Origin
from playground.lessons.kit.settings import change, differences
from playground.player.gestures import Edit
from playground.player.scene import Changes
from playground.shell.links import read_link
from playground.shell.stage import Stage, refuse, set_stage

UNDO = "undo"


@dataclass
class _Gesture:
    """A gesture under way: the stage it began on, and the old values of what it has changed."""

    id: str
    stage: Stage
    replaced: dict[str, Any]


class Sheet:
    """Widgets and the player change it from different threads, hence the locks."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.lesson = entry, entry.lesson()
        self.settings: Any = self.lesson.defaults
        self.in_widgets: Any = self.settings
        """The settings as the sidebar last showed them."""
        self.upload: Origin | None = None
        self.notices: list[str] = []
        self.revision = 0
        self.step = 0
        """The step on screen, as the player last reported it."""
        self.opened = False
        self.used = time.monotonic()
        self.busy = threading.RLock()
        """Held while a run is started or advanced, which widgets need not wait for."""
        self._changing = threading.RLock()
        self._undo: deque[dict[str, Any]] = deque(maxlen=100)
        self._stage: Stage | None = None
        self._shelved: Stage | None = None
        self._gesture: _Gesture | None = None
        self._example: Preset[Any] | None = None
        self._finished: deque[str] = deque(maxlen=1000)

    @property
    def can_undo(self) -> bool:
        return bool(self._undo or (self._gesture and self._gesture.replaced))

    def heading(self) -> dict[str, Any]:
        """What a player needs to know before its first frame."""
        return {
            "lesson": self.entry.slug,
            "title": self.entry.title,
            "idea": list(self.lesson.idea),
            "hasQuestions": self.lesson.quiz is not None,
            "palette": PALETTE,
        }

    def stage(self) -> Stage:
        with self.busy:
            self.used = time.monotonic()
            stage = set_stage(self.lesson, self.settings, self.upload, self._stage, self.step)
            shelved, self._shelved = self._shelved, None
            if shelved and (shelved.settings, shelved.upload) == (stage.settings, stage.upload):
                stage = replace(stage, work_id=shelved.work_id)  # so the player keeps its step
            self._stage = stage
            return stage

    def abandon(self, problem: InputError) -> None:
        """Give up on a run that refused its input part of the way through."""
        self._stage = refuse(self.lesson, self.settings, self.upload, problem)

    def put_away(self) -> None:
        """Free the runs. The settings are enough to make them again."""
        if stage := self._stage:
            self._shelved = Stage(stage.settings, stage.upload, None, work_id=stage.work_id)
        self._stage = None

    def change(self, changes: Changes) -> dict[str, Any]:
        """Make the changes, and return the old values of those that undo should bring back."""
        with self._changing:
            before = self.settings
            self.settings, self.notices = change(before, changes)
            self.revision += 1
            changed = differences(before, self.settings)
            return {key: getattr(before, key) for key, about in changed.items() if not about.view}

    def set_by_widget(self, key: str, value: Any) -> None:
        with self._changing:
            before = self.settings
            replaced = self.change({key: value})
            if further := self.lesson.follow(before, self.settings, self.step):
                self.remember(self.change(further) | replaced)

    def tell(self, notice: str) -> None:
        """Show a sentence above the picture until the next change."""
        self.notices = [notice]
        self.revision += 1

    def remember(self, replaced: dict[str, Any]) -> None:
        if replaced:
            self._undo.append(replaced)

    def settings_of(self, changes: Changes) -> Any:
        """A preset starts from the defaults, but leaves drawn points alone if it has none."""
        base = self.lesson.defaults
        if isinstance(base, DataSettings):
            base = replace(base, points=self.settings.points)
        return change(base, changes)[0]

    def choose(self, preset: Preset[Any]) -> None:
        self.start_afresh(preset.changes)

    def start_afresh(self, changes: Changes) -> None:
        self._example = None
        self.opened = True  # so that a link remembered by the browser does not replace it
        with self._changing:
            self._finish()  # or the end of a slow stroke would land on the new drawing
            self.remember(self.change(vars(self.settings_of(changes))))

    @property
    def preset(self) -> Preset[Any] | None:
        """The preset whose run is the one on screen."""
        for preset in self.lesson.presets:
            changed = differences(self.settings_of(preset.changes), self.settings)
            if all(about.view for about in changed.values()):
                return preset
        return None

    def example(self) -> Preset[Any] | None:
        """The preset last seen. Its question may ask for changes, so only new data ends it.

        A long text, such as a list of edges, is data too.
        """
        last = self.preset or self._example
        changed = differences(self.settings_of(last.changes), self.settings) if last else {}
        moved_on = "data" in changed or any(
            isinstance(about.kind, Text) and about.kind.lines > 1 for about in changed.values()
        )
        self._example = None if moved_on else last
        return self._example

    def open_link(self, link: str, insist: bool = True) -> int | None:
        """Take the settings from a link, and return its step."""
        self._example = None
        opened = read_link(link, self.lesson.defaults)
        values, problems = vars(opened.settings).copy(), opened.problems
        if self.upload and not insist:
            values["data"] = UPLOAD  # the table came after this link, which the browser remembered
        elif values.get("data") == UPLOAD and not self.upload:
            values["data"] = self.lesson.defaults.data
            problems.append("Links and reloads do not keep an uploaded table. Upload it again.")
        replaced = self.change(values)
        self.remember(replaced if self.opened else {})
        self.notices = problems
        return opened.step

    def edit(self, gesture_id: str, edit: Edit) -> None:
        """Apply a gesture. One that is sent again, longer or the same, never counts twice."""
        if gesture_id in self._finished:
            return
        if self._gesture and self._gesture.id != gesture_id:
            self._finish()
        if edit.tool == UNDO:
            self._finished.append(gesture_id)
            self.change(self._undo.pop() if self._undo else {})
            return
        gesture = self._gesture = self._gesture or _Gesture(gesture_id, self.stage(), {})
        try:
            changes = gesture.stage.scene.edit(edit) if gesture.stage.scene else {}
        except InputError as problem:
            self.tell(str(problem))
        else:
            with self._changing:
                if self._gesture is gesture:
                    self.settings = replace(self.settings, **gesture.replaced)
                    gesture.replaced = self.change(changes)
        if edit.done:
            self._finish()

    def _finish(self) -> None:
        with self._changing:
            gesture, self._gesture = self._gesture, None
            if gesture:
                self.remember(gesture.replaced)
                self._finished.append(gesture.id)
