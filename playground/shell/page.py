"""The one template from which every lesson's page is made."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core import InputError
from playground.lessons.catalogue import ENTRIES, Entry
from playground.player.component import show_player
from playground.shell import data_panel, upload_panel, widgets
from playground.shell.allowance import FULL
from playground.shell.desk import Desk
from playground.shell.sheet import Sheet


def show_lesson(entry: Entry, pages: Mapping[str, st.Page], base_path: str) -> None:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk(st.session_state.get("allowance", FULL))
    desk: Desk = st.session_state["desk"]
    widgets.take_changes(desk.turn_to(entry))
    upload_panel.take_upload(desk.upload)
    sheet = desk.turn_to(entry)  # again, as the table may have changed
    widgets.take_file(f"open-{entry.slug}", lambda _, content: _open(sheet, content))
    page = {
        "desk": desk.token,
        "revision": sheet.revision,
        "question": example.question if (example := sheet.example()) else "",
        "frameRate": desk.upload.allowance.frames_a_second,
        **sheet.heading(),
    }
    show_player(base_path, page)
    with st.sidebar:
        sheet.in_widgets = sheet.settings
        _show_presets(desk, sheet, pages)
        _show_settings(desk, sheet)


def _show_settings(desk: Desk, sheet: Sheet) -> None:
    lesson = sheet.lesson
    if lesson.data:
        widgets.show_setting(sheet, "data")
        upload_panel.show_upload(desk.upload, sheet)
    for key in widgets.keys_in(sheet, "main"):
        widgets.show_setting(sheet, key)
    if lesson.data:
        data_panel.show_columns(sheet, lesson.wants(sheet.settings))
    if lesson.opener:
        limit = desk.upload.allowance.file_megabytes
        st.file_uploader(lesson.opener.label, key=f"open-{sheet.entry.slug}", max_upload_size=limit)
    if folded := widgets.keys_in(sheet, "more"):
        with st.expander("More settings", key=f"more-{sheet.entry.slug}"):
            for key in folded:
                widgets.show_setting(sheet, key)


def _show_presets(desk: Desk, sheet: Sheet, pages: Mapping[str, st.Page]) -> None:
    preset, titles = sheet.example(), [p.title for p in sheet.lesson.presets]
    title = preset.title if preset and sheet.preset else None
    st.selectbox(
        "Example",
        titles,
        index=titles.index(title) if title else None,
        key=widgets.widget_key(sheet, "example", title, partial(_choose, sheet)),
        placeholder=f"{preset.title}, changed" if preset else "Choose an example",
        filter_mode=None,
    )
    # The container keeps the widgets below in place whether or not there is a question.
    with st.container(key="question", gap="xsmall"):
        if preset is None:
            return
        widgets.show_text(preset.question, "question")
        with st.expander("Answer", key=f"answer-{preset.title}", type="compact"):
            widgets.show_text(("" if title else "Before your changes: ") + preset.answer, "answer")
            if preset.leads_to and st.button(f"Next: {preset.leads_to[1]}"):
                slug, title = preset.leads_to
                _choose(desk.turn_to(ENTRIES[slug]), title)
                st.switch_page(pages[slug])


def _choose(sheet: Sheet, title: str | None) -> None:
    for preset in sheet.lesson.presets:
        if preset.title == title:
            sheet.choose(preset)


def _open(sheet: Sheet, content: bytes) -> None:
    if opener := sheet.lesson.opener:
        try:
            sheet.remember(sheet.change(opener.read(sheet.settings, content)))
        except InputError as problem:
            sheet.tell(str(problem))
