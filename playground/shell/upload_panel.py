"""The sidebar's controls for the user's own table: uploading, pasting and how it is read."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import streamlit as st

from core.tables import DECIMALS, DELIMITERS, ENCODINGS, Assumed
from playground.shell.sheet import Sheet
from playground.shell.upload import File, Upload
from playground.shell.widgets import show_text, take_file, widget_key

LABELS = {
    "sheet": "Sheet",
    "encoding": "Encoding",
    "delimiter": "Separator",
    "decimal": "Decimal mark",
    "header": "Column names are on line",
}
UNKNOWN = Assumed("", "")
"""For a file that could not be read at all, which may only need another encoding or separator."""


def take_upload(upload: Upload) -> None:
    """Read a file once, when it arrives or an option changes."""
    take_file("upload", lambda name, content: upload.offer(File(name, content)))
    bar = st.sidebar.empty()
    if upload.unread:
        upload.read(lambda share: bar.progress(share, "Reading your table"))
        bar.empty()


def show_upload(upload: Upload, sheet: Sheet) -> None:
    with st.container(key="own-table", horizontal=True, gap="xsmall"):
        st.file_uploader(
            "Upload a table",
            key="upload",
            label_visibility="collapsed",
            max_upload_size=upload.allowance.file_megabytes,
        )
        with st.popover("Paste"), st.form("paste", clear_on_submit=True, border=False):
            text = st.text_area("Cells copied from a spreadsheet", height=180)
            if st.form_submit_button("Use these cells"):
                upload.offer(File("Pasted cells", text.encode()))
                st.rerun()
    with st.container(key="reading"):
        if upload.problem:
            show_text(upload.problem, "problem", role="alert")
        if upload.doubt:
            option, choices = upload.doubt
            _show_option(upload, sheet, option, choices, None, "Which is it?")
        if upload.file:
            with st.expander("How the file was read", key="how-read"):
                _show_options(upload, sheet)


def _show_options(upload: Upload, sheet: Sheet) -> None:
    assert upload.file
    table = upload.origin.read if upload.origin and upload.source else None
    same_file = upload.source and upload.source.content is upload.file.content
    assumed = table.assumed if table and same_file else UNKNOWN
    now = vars(assumed) | dict(upload.file.options)
    offered = {
        "sheet": {name: name for name in assumed.sheets},
        "encoding": {name: name for name in (*ENCODINGS, now["encoding"]) if name},
        "delimiter": {now["delimiter"]: now["delimiter"], **DELIMITERS},
        "decimal": DECIMALS,
    }
    for option, choices in offered.items():
        if now[option] is not None:
            choices = {value: label for value, label in choices.items() if value}
            _show_option(upload, sheet, option, choices, now[option] or None, LABELS[option])
    if now["header"] is not None:
        key = widget_key(sheet, "header line", now["header"], partial(upload.overrule, "header"))
        st.number_input(LABELS["header"], 0, 10**7, now["header"], key=key, help="0 means none.")
    if st.button("Forget this table"):
        upload.forget()
        st.rerun()


def _show_option(
    upload: Upload, sheet: Sheet, option: str, choices: Mapping[str, str], now: Any, label: str
) -> None:
    st.selectbox(
        label,
        list(choices),
        index=list(choices).index(now) if now in choices else None,
        format_func=choices.__getitem__,
        key=widget_key(sheet, label, now, partial(upload.overrule, option)),
        placeholder="Choose",
    )
