"""Lesson files: states of pages strung together with notes, as one versioned JSON document.

    {"format": "workings-lesson", "version": 1, "title": "...",
     "slides": [{"page": "grid", "link": "?v=1&...", "note": "...", "table": null}],
     "tables": [{"name": "marks.csv", "base64": "...", "options": {"decimal": ","}}]}

A slide's `table` is a place in `tables`.
"""

import base64
import json
from typing import Any

from core import InputError
from playground.lessons.catalogue import ENTRIES
from playground.shell.upload import File

FORMAT, VERSION = "workings-lesson", 1
MOST_SLIDES = 200
LARGEST_TABLE = 2_000_000
_OPTIONS = {"sheet": str, "encoding": str, "delimiter": str, "decimal": str, "header": int}
_DAMAGED = "This lesson file is damaged: {}. Save it again from the Teach page."


def new_plan(title: str, slides: list[dict[str, Any]], tables: list[Any]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": title,
        "slides": slides,
        "tables": tables,
    }


def read_plan(text: str) -> dict[str, Any]:
    """The checked contents of a lesson file. Its links are checked as each is opened."""
    try:
        given = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise InputError(
            "This is not a lesson file, or it has been cut short. "
            "Choose a file that was saved from the Teach page."
        )
    if _field(given, "version", int) != VERSION:
        raise InputError("This lesson comes from a newer Workings. Update Workings to open it.")
    tables = [write_file(read_file(table)) for table in _field(given, "tables", list)]
    slides = _field(given, "slides", list)
    if len(slides) > MOST_SLIDES:
        raise InputError(f"This lesson has more than {MOST_SLIDES} parts. Split it in two.")
    return new_plan(_field(given, "title", str), [_slide(s, len(tables)) for s in slides], tables)


def _slide(given: Any, tables: int) -> dict[str, Any]:
    slide = {name: _field(given, name, str) for name in ("page", "link", "note")}
    if slide["page"] not in ENTRIES:
        raise InputError(
            f"This lesson uses a page called “{slide['page'][:40]}”, which this Workings lacks. "
            "Update Workings to open it."
        )
    table = None if given.get("table") is None else _field(given, "table", int)
    if table is not None and not 0 <= table < tables:
        raise InputError(_DAMAGED.format("a part names a table that is not in it"))
    return slide | {"table": table}


def read_file(given: Any) -> File:
    written = _field(given, "options", dict)
    options = {key: _field(written, key, kind) for key, kind in _OPTIONS.items() if key in written}
    name, encoded = _field(given, "name", str), _field(given, "base64", str)
    try:
        return File(name, base64.b64decode(encoded, validate=True), options)
    except ValueError:
        raise InputError(_DAMAGED.format("a table cannot be unpacked")) from None


def write_file(file: File) -> dict[str, Any]:
    if len(file.content) > LARGEST_TABLE:
        raise InputError(
            f"A table in a lesson file can be {LARGEST_TABLE // 10**6} MB at most. "
            "Keep this part without it, and upload the table in class."
        )
    encoded = base64.b64encode(file.content).decode()
    return {"name": file.name, "base64": encoded, "options": dict(file.options)}


def _field(given: Any, name: str, kind: type) -> Any:
    if not isinstance(given, dict) or type(given.get(name)) is not kind:
        raise InputError(_DAMAGED.format(f"“{name}” is missing or of the wrong kind"))
    return given[name]
