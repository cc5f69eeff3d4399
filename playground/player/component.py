"""Puts the player on a Streamlit page."""

from collections.abc import Mapping

import streamlit as st

from playground.player.assets import edition

_LOADER = """
export default async function (component) {
  const { mount } = await import(`${location.origin}${component.data.assets}/main.js`);
  return mount(component);
}
"""


def show_player(base_path: str, page: Mapping[str, object]) -> None:
    """Mount the player. It fetches its own frames; `page` only says where it is.

    The player sets `sync` to ask for a rerun when a gesture has changed what a widget shows.
    """
    # Shadow DOM would break Plotly's layout and hover.
    player = st.components.v2.component("workings_player", js=_LOADER, isolate_styles=False)
    api = f"{base_path}/workings"
    data = {"api": api, "assets": f"{api}/assets/{edition()}", **page}
    player(key=f"player-{page['lesson']}", data=data, on_sync_change=lambda: None)
