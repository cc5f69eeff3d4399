"""The script that Streamlit runs: the navigation, then the chosen page."""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import streamlit as st

from playground.lessons.catalogue import ENTRIES, TOPICS, Entry
from playground.shell.home import show_home
from playground.shell.routes import UNEXPECTED

STATIC = Path(__file__).parent / "static"


Pages = Mapping[str, st.Page]


def main(extra_page: Callable[[str], st.Page], show_above: Callable[[Pages, str], None]) -> None:
    """Both arguments are given the base path. `show_above` draws what every page has on top."""
    base_path = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    pages: dict[str, st.Page] = {}
    for slug, entry in ENTRIES.items():
        show = partial(_show_lesson, entry, pages, base_path)
        pages[slug] = st.Page(show, title=entry.title, url_path=slug)
    home = st.Page(partial(show_home, pages, base_path), title="Home", default=True)
    menus = {"": [home, extra_page(base_path)]}
    for topic in TOPICS:
        for entry in topic.entries:
            menus.setdefault(topic.menu, []).append(pages[entry.slug])
    page = st.navigation(menus, position="top")
    st.set_page_config(f"{page.title} · Workings", str(STATIC / "icon.svg"), "wide", 280)
    st.logo(str(STATIC / "icon.svg"), size="large")
    st.html(STATIC / "site.css")
    try:
        show_above(pages, base_path)
        page.run()
    except Exception:
        logging.getLogger(__name__).exception("A page failed.")
        st.error(UNEXPECTED)


def _show_lesson(entry: Entry, pages: dict[str, st.Page], base_path: str) -> None:
    from playground.shell.page import show_lesson  # the home page does without all that this loads

    show_lesson(entry, pages, base_path)
