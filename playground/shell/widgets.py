"""A widget for each kind of setting. The sheet holds the value, and widgets only show it.

Streamlit can cut a rerun short at any moment, losing a callback or a value pushed to the browser.
So neither is used. Each rerun compares the widgets with what they last held, and a widget whose
setting was changed from elsewhere is replaced by a new one.
"""

import html
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from playground.lessons.kit.kinds import Choice, Names, Number, Text, Toggle
from playground.lessons.kit.settings import Place, declared
from playground.shell.sheet import Sheet


@dataclass
class _Widget:
    key: str
    value: Any
    apply: Callable[[Any], object]


def _widgets(sheet: Sheet) -> dict[str, _Widget]:
    widgets: dict[str, _Widget] = st.session_state.setdefault(f"widgets-{sheet.entry.slug}", {})
    return widgets


def take_changes(sheet: Sheet) -> None:
    """Apply whatever the user has done to the widgets since the last rerun."""
    for widget in list(_widgets(sheet).values()):
        value = st.session_state.get(widget.key, widget.value)
        if value != widget.value:
            widget.value = value
            widget.apply(value)


def widget_key(sheet: Sheet, name: str, value: Any, apply: Callable[[Any], object]) -> str:
    """The key for a widget whose default is `value`. `apply` is given each value the user picks."""
    widgets = _widgets(sheet)
    if name not in widgets or widgets[name].value != value:
        widgets[name] = _Widget(f"{name}-{secrets.token_hex(4)}", value, apply)
    return widgets[name].key


def bound(sheet: Sheet, key: str, value: Any) -> dict[str, Any]:
    """The label, help and key for a widget that shows `value` and changes the setting `key`."""
    about = declared(sheet.settings)[key]
    widget = widget_key(sheet, key, value, partial(sheet.set_by_widget, key))
    return {"label": about.label, "help": about.help or None, "key": widget}


def keys_in(sheet: Sheet, place: Place) -> list[str]:
    """The settings that belong in a place and matter just now."""
    return [
        key
        for key, about in declared(sheet.settings).items()
        if about.place == place and (about.when is None or about.when(sheet.settings))
    ]


def show_setting(sheet: Sheet, key: str) -> None:
    kind, value = declared(sheet.settings)[key].kind, getattr(sheet.settings, key)
    if isinstance(kind, Choice) and kind.buttons:
        look: dict[str, Any] = {
            "format_func": kind.options.get,
            "required": True,
            "width": "stretch",
        }
        st.segmented_control(
            options=kind.options, default=value, **look, **bound(sheet, key, value)
        )
    elif isinstance(kind, Choice):
        show_menu(
            sheet, key, list(kind.options), value, format_func=kind.options.get, filter_mode=None
        )
    elif isinstance(kind, Names) and kind.options:
        show_names(sheet, key, list(kind.options), list(value), format_func=kind.options.get)
    elif isinstance(kind, Toggle):
        st.toggle(value=value, **bound(sheet, key, value))
    elif isinstance(kind, Number):
        _show_number(sheet, key, kind, value)
    elif isinstance(kind, Text) and kind.lines > 1:
        st.text_area(value=value, height=24 * kind.lines + 24, **bound(sheet, key, value))
    else:
        st.text_input(value=kind.format(value), **bound(sheet, key, kind.format(value)))


def show_menu(sheet: Sheet, key: str, options: Sequence[str], value: str, **look: Any) -> None:
    st.selectbox(options=options, index=options.index(value), **look, **bound(sheet, key, value))


def show_names(
    sheet: Sheet, key: str, options: Sequence[str], value: list[str], **look: Any
) -> None:
    """A box that the user has emptied stays empty, though the page then makes its own choice."""
    held = _widgets(sheet).get(key)
    value = [] if held and held.value == [] and not getattr(sheet.settings, key) else value
    st.multiselect(options=options, default=value, **look, **bound(sheet, key, value))


def _show_number(sheet: Sheet, key: str, kind: Number, value: float) -> None:
    cast, widget = int if kind.whole else float, bound(sheet, key, value)
    if kind.stops:
        stops = sorted({*kind.stops, value})
        written = "{:,}".format if kind.whole else kind.format
        st.select_slider(options=stops, value=value, format_func=written, **widget)
        return
    widget |= {"min_value": cast(kind.low), "max_value": cast(kind.high), "value": cast(value)}
    widget["format"] = "%d" if kind.whole else "%g"
    if kind.step:
        st.slider(step=cast(kind.step), **widget)
    else:
        st.number_input(**widget)


def take_file(key: str, use: Callable[[str, bytes], object]) -> None:
    """Use the name and contents of a new file in the uploader `key`.

    Reruns can overlap, so it is marked only afterwards: better used twice than not at all.
    """
    file = st.session_state.get(key)
    if file is not None and file.file_id != st.session_state.get(f"{key}-taken"):
        use(file.name, file.getvalue())
        st.session_state[f"{key}-taken"] = file.file_id


def show_text(text: str, style: str, role: str = "note") -> None:
    """Text that stays text. Streamlit's own messages would read it as Markdown."""
    st.html(f'<p class="w-{style}" role="{role}">{html.escape(text)}</p>')
