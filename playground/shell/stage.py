"""From a lesson's settings to its scene, redoing only what a change makes necessary."""

import secrets
from dataclasses import dataclass, field, fields
from typing import Any

from core import InputError
from playground.lessons.kit.data import Data, DataSettings, Origin, load, origin_of
from playground.lessons.kit.lesson import Inputs, Lesson
from playground.lessons.kit.settings import differences
from playground.player import timeline
from playground.player.scene import Scene

_DATA_KEYS = {f.name for f in fields(DataSettings)}


@dataclass(frozen=True)
class Stage:
    """A scene and what it was made from. With a `problem`, the scene is the idle one, if any."""

    settings: Any
    upload: Origin | None
    scene: Scene | None
    work: Any = None
    data: Data | None = None
    problem: str = ""
    work_id: str = field(default_factory=lambda: secrets.token_hex(6))
    id: str = field(default_factory=lambda: secrets.token_hex(6))


def set_stage(
    lesson: Lesson[Any, Any],
    settings: Any,
    upload: Origin | None = None,
    before: Stage | None = None,
    step: int = 0,
) -> Stage:
    """The stage for `settings`, reusing the data and the runs of the one `before` where it can."""
    same_upload = before is not None and before.upload is upload
    changed = differences(before.settings, settings) if before else {}
    if before and same_upload and not changed:
        return before

    reusable = before.data if before and same_upload and not _DATA_KEYS & changed.keys() else None
    data = None

    def load_data() -> Data:
        nonlocal data
        assert lesson.data, "a lesson that reads data must say what it wants"
        data = data or reusable or load(settings, origin_of(settings, upload), lesson.data)
        return data

    try:
        if before and same_upload and not before.problem and all(d.view for d in changed.values()):
            work, work_id, data = before.work, before.work_id, before.data
        else:
            work = lesson.start(Inputs(settings, load_data, before.work if before else None, step))
            work_id = secrets.token_hex(6)
        scene = lesson.draw(work, settings)
        timeline.advance(scene, until=0, seconds=timeline.SLICE)
    except InputError as problem:
        return refuse(lesson, settings, upload, problem)
    return Stage(settings, upload, scene, work, data, work_id=work_id)


def refuse(
    lesson: Lesson[Any, Any], settings: Any, upload: Origin | None, problem: InputError
) -> Stage:
    return Stage(settings, upload, lesson.idle(settings), problem=str(problem))
