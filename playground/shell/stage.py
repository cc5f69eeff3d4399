"""From a lesson's settings to its scene, redoing only what a change makes necessary."""

import secrets
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any

from core import InputError
from playground.lessons.kit.data import Data, DataSettings, load, origin_of
from playground.lessons.kit.lesson import Inputs, Lesson
from playground.lessons.kit.origin import Origin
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

    data = reusable = None
    if before and before.data and same_upload and not _DATA_KEYS & changed.keys():
        reusable = before.data if lesson.wants(before.settings) == lesson.wants(settings) else None
    load_origin = partial(origin_of, settings, upload)

    def load_data() -> Data:
        nonlocal data
        data = data or reusable or load(settings, load_origin(), lesson.wants(settings))
        return data

    try:
        if before and same_upload and not before.problem and all(d.view for d in changed.values()):
            work, work_id, data = before.work, before.work_id, before.data
        else:
            previous = before.work if before else None
            work = lesson.start(Inputs(settings, load_data, load_origin, previous, step))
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
