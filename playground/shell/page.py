"""The one template from which every lesson's page is made."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core import InputError
from playground.charts.theme import PALETTE
from playground.lessons.catalogue import ENTRIES, Entry
from playground.player.component import show_player
from playground.shell import data_panel, widgets
from playground.shell.desk import Desk
from playground.shell.sheet import Sheet


def show_lesson(entry: Entry, pages: Mapping[str, st.Page], base_path: str) -> None:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk()
    desk: Desk = st.session_state["desk"]
    data_panel.take_upload(desk)
    sheet = desk.turn_to(entry)
    widgets.take_changes(sheet)
    _take_opened_file(sheet)
    page = {
        "desk": desk.token,
        "lesson": entry.slug,
        "revision": sheet.revision,
        "title": entry.title,
        "idea": list(sheet.lesson.idea),
        "palette": PALETTE,
    }
    show_player(base_path, page)
    with st.sidebar:
        sheet.in_widgets = sheet.settings
        _show_presets(desk, sheet, pages)
        _show_settings(desk, sheet)


def _show_settings(desk: Desk, sheet: Sheet) -> None:
    lesson = sheet.lesson
    if lesson.data:
        data_panel.show_source(desk, sheet)
    for key in widgets.keys_in(sheet, "main"):
        widgets.show_setting(sheet, key)
    if lesson.data:
        data_panel.show_columns(sheet, lesson.wants(sheet.settings))
    if lesson.opener:
        st.file_uploader(lesson.opener.label, key=f"open-{sheet.entry.slug}")
    if folded := widgets.keys_in(sheet, "more"):
        with st.expander("More settings", key=f"more-{sheet.entry.slug}"):
            for key in folded:
                widgets.show_setting(sheet, key)


def _show_presets(desk: Desk, sheet: Sheet, pages: Mapping[str, st.Page]) -> None:
    preset, titles = sheet.preset, [p.title for p in sheet.lesson.presets]
    title = preset.title if preset else None
    st.selectbox(
        "Example",
        titles,
        index=titles.index(title) if title else None,
        key=widgets.widget_key(sheet, "example", title, partial(_choose, sheet)),
        placeholder="Choose an example",
        filter_mode=None,
    )
    # The container keeps the widgets below in place whether or not there is a question.
    with st.container(key="question", gap="xsmall"):
        if preset is None:
            return
        widgets.show_text(preset.question, "question")
        with st.expander("Answer", key=f"answer-{preset.title}", type="compact"):
            widgets.show_text(preset.answer, "answer")
            if preset.leads_to and st.button(f"Next: {preset.leads_to[1]}"):
                slug, title = preset.leads_to
                _choose(desk.turn_to(ENTRIES[slug]), title)
                st.switch_page(pages[slug])


def _choose(sheet: Sheet, title: str | None) -> None:
    for preset in sheet.lesson.presets:
        if preset.title == title:
            sheet.choose(preset)


def _take_opened_file(sheet: Sheet) -> None:
    key, opener = f"open-{sheet.entry.slug}", sheet.lesson.opener
    file = st.session_state.get(key)
    if opener and file and widgets.is_new_file(file, key):
        try:
            sheet.remember(sheet.change(opener.read(sheet.settings, file.getvalue())))
        except InputError as problem:
            sheet.tell(str(problem))
        widgets.mark_read(file, key)
