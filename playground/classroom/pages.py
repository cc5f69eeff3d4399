"""The classroom's two parts of the site: the bar above every page, and the Teach page."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from playground.charts.theme import PALETTE
from playground.classroom.room import class_room
from playground.lessons.catalogue import ENTRIES
from playground.player.component import show_module
from playground.shell.allowance import FULL, STUDENT


def _role() -> str:
    """The user's part in a class, or nothing when there is no class."""
    room = class_room()
    member = room.member(st.context.cookies) if room else None
    return "" if room is None else "teacher" if member and member.teacher else "student"


def show_class_bar(pages: Mapping[str, st.Page], base_path: str) -> None:
    role = _role()
    st.session_state["allowance"] = STUDENT if role == "student" else FULL
    data = {"role": role, "palette": PALETTE, "frameRate": STUDENT.frames_a_second}
    # The bar asks for another page by setting its address and a number that is new each time.
    wanted = show_module("classroom/static/main.js", "class-bar", base_path, data)
    if wanted and wanted != st.session_state.get("went-to"):
        st.session_state["went-to"] = wanted
        if page := pages.get(str(wanted).partition(" ")[0]):
            st.switch_page(page)


def teach_page(base_path: str) -> st.Page:
    return st.Page(partial(_show_teach, base_path), title="Teach", url_path="teach")


def _show_teach(base_path: str) -> None:
    # These load every lesson, which the home page does without.
    from playground.classroom.ready import READY
    from playground.classroom.worksheets import MOST_EACH, MOST_VARIANTS

    topics = [
        {"page": slug, "title": entry.title, "features": list(quiz.features)}
        for slug, entry in ENTRIES.items()
        if (quiz := entry.lesson().quiz)
    ]
    data = {
        "role": _role(),
        "titles": {slug: entry.title for slug, entry in ENTRIES.items()},
        "ready": list(READY),
        "topics": topics,
        "most": {"each": MOST_EACH, "variants": MOST_VARIANTS},
    }
    show_module("classroom/static/teach.js", "teach", base_path, data)
