"""The lessons that come with Workings, each a list of presets with a note for the class."""

from typing import Any

from playground.classroom.plans import new_plan
from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.settings import change
from playground.shell.links import write_link

READY: dict[str, list[tuple[str, str, str]]] = {
    "Shortest paths for a school exam": [
        ("grid", "Two walls", "Press Play."),
        ("clustering", "Penguins", "Press Play."),
    ],
}
"""Each lesson's parts: a page, the title of one of its presets, and a note."""


def ready_plan(title: str) -> dict[str, Any]:
    return new_plan(title, [_slide(*part) for part in READY[title]], [])


def _slide(slug: str, title: str, note: str) -> dict[str, Any]:
    lesson = ENTRIES[slug].lesson()
    (preset,) = (preset for preset in lesson.presets if preset.title == title)
    link = write_link(change(lesson.defaults, preset.changes)[0])
    return {"page": slug, "link": link, "note": note, "table": None}
