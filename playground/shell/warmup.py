"""Does each lesson's slow first-time work before anyone is waiting for it."""

from playground.lessons.catalogue import ENTRIES
from playground.player import assets


def warm_up() -> None:
    """Import every lesson and play its opening, which compiles its loops or loads them."""
    from playground.player import timeline
    from playground.shell.stage import set_stage

    assets.gzipped("plotly.js")
    for entry in ENTRIES.values():
        lesson = entry.lesson()
        if scene := set_stage(lesson, lesson.defaults).scene:
            scene.board()
            for t in range(3):
                list(timeline.shots(scene, t, stride=0, count=1))
