"""Puts the player, or another of the app's JavaScript parts, on a Streamlit page."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from playground.player.assets import edition

_LOADER = """
export default async function (component) {
  const { assets, module } = component.data;
  const { mount } = await import(`${location.origin}${assets}/${module}`);
  return mount(component);
}
"""


def addresses(base_path: str) -> dict[str, str]:
    api = f"{base_path}/workings"
    return {"base": base_path, "api": api, "assets": f"{api}/assets/{edition()}"}


def show_module(module: str, key: str, base_path: str, data: Mapping[str, object]) -> Any:
    """Mount a module, and return the last `sync` value that it set. Setting one causes a rerun."""
    # Shadow DOM would break Plotly's layout and hover.
    part = st.components.v2.component("workings", js=_LOADER, isolate_styles=False)
    given = {"module": module, **addresses(base_path), **data}
    return part(key=key, data=given, on_sync_change=lambda: None).get("sync")


def show_player(base_path: str, page: Mapping[str, object]) -> None:
    """The player fetches its own frames, so `page` only says where it is."""
    show_module("player/static/main.js", f"player-{page['lesson']}", base_path, page)
