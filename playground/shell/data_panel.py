"""The one panel in which every page's data is chosen and uploaded."""

import streamlit as st

from core import InputError
from core.tables import read_table
from playground.lessons.kit.data import Origin, Wants, origin_of
from playground.lessons.kit.plane import PlaneSettings, shown_columns
from playground.shell.desk import Desk
from playground.shell.sheet import Sheet
from playground.shell.widgets import (
    is_new_file,
    mark_read,
    show_menu,
    show_names,
    show_setting,
    show_text,
)


def take_upload(desk: Desk) -> None:
    """Read a file once, when it arrives. One that cannot be read leaves the last table in place."""
    file = st.session_state.get("upload")
    if not file or not is_new_file(file, "upload"):
        return
    try:
        table = read_table(file.getvalue(), name=file.name)
    except InputError as problem:
        st.session_state["upload-problem"] = str(problem)
    else:
        st.session_state["upload-problem"] = ""
        script = f"from core.tables import read_table\n\nframe = read_table({file.name!r}).frame"
        notes = tuple(table.notes)
        desk.upload = Origin(
            file.name, table.frame, script, notes, as_written=lambda: table.original
        )
    mark_read(file, "upload")


def show_source(desk: Desk, sheet: Sheet) -> None:
    show_setting(sheet, "data")
    file = st.file_uploader("Upload a table", key="upload", label_visibility="collapsed")
    if file and (problem := st.session_state.get("upload-problem")):
        show_text(problem, "problem", role="alert")


def show_columns(sheet: Sheet, wants: Wants) -> None:
    try:
        origin = origin_of(sheet.settings, sheet.upload)
    except InputError:
        return  # the player says what is missing
    if origin.on_plane:
        return
    columns, target = origin.chosen(sheet.settings, wants)
    if target:
        show_menu(sheet, "target", list(dict.fromkeys([*origin.targets(wants), target])), target)
    options = [name for name in origin.numeric if name != target]
    show_names(sheet, "columns", options, columns, placeholder="The suggested ones")
    if isinstance(sheet.settings, PlaneSettings) and len(columns) > 1:
        for key, place in zip(
            ("across", "up"), shown_columns(columns, sheet.settings), strict=True
        ):
            show_menu(sheet, key, columns, columns[place])
