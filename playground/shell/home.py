"""The home page: a map of the field, with a card for each lesson."""

import html
from collections.abc import Mapping

import streamlit as st

from playground.lessons.catalogue import TOPICS, Entry

_HEADING = """<header class="w-welcome"><h1>Watch algorithms show their working</h1>
<p>Draw a problem or bring your own table. Pause at any step, rewind, and read the formula with
real numbers beside the code that ran.</p></header>"""


def show_home(pages: Mapping[str, st.Page], base_path: str) -> None:
    with st.container(key="home"):
        st.html(_HEADING)
        with st.container(key="topics", horizontal=True, gap="large"):
            for number, topic in enumerate(TOPICS):
                with st.container(key=f"topic-{number}", width="content"):
                    title, sentence = html.escape(topic.title), html.escape(topic.sentence)
                    st.html(f'<div class="w-topic"><h2>{title}</h2><p>{sentence}</p></div>')
                    with st.container(horizontal=True):
                        for entry in topic.entries:
                            _show_card(entry, pages[entry.slug], base_path)


def _show_card(entry: Entry, page: st.Page, base_path: str) -> None:
    with st.container(key=f"card-{entry.slug}", width=236, gap=None):
        st.html(f'<img src="{base_path}/workings/pictures/{entry.slug}.webp" alt="">')
        st.page_link(page, label=f"**{entry.title}**")
        st.html(f"<p>{html.escape(entry.blurb)}</p>")
