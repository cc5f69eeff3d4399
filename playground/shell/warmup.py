"""Does each lesson's slow first-time work before anyone is waiting for it."""

from collections.abc import Mapping
from typing import Any

from playground.lessons.catalogue import ENTRIES, Entry
from playground.player import assets


def warm_up(thorough: bool) -> None:
    """Play the opening of each lesson, or of each preset too, which compiles or loads its loops."""
    assets.gzipped("plotly.js")
    for entry in ENTRIES.values():
        _play(entry, {})
    for entry in ENTRIES.values() if thorough else ():
        for preset in entry.lesson().presets[1:]:
            _play(entry, preset.changes)


def _play(entry: Entry, changes: Mapping[str, Any]) -> None:
    from playground.lessons.kit.settings import change
    from playground.player import timeline
    from playground.shell.stage import set_stage

    lesson = entry.lesson()
    if scene := set_stage(lesson, change(lesson.defaults, changes)[0]).scene:
        scene.board()
        for t in range(4):
            list(timeline.shots(scene, t, stride=0, count=1))
