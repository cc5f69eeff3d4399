"""Where the server is, according to Streamlit's settings."""

import socket

import streamlit as st

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
EVERY_INTERFACE = frozenset({"0.0.0.0", "::"})


def host() -> str:
    """The address that the server listens on."""
    return str(st.get_option("server.address") or "0.0.0.0").lower()


def base_path() -> str:
    """The path under which the app is served: "" or "/name"."""
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"/{path}" if path else ""


def url() -> str:
    """The home page, for a browser on this computer."""
    name = "127.0.0.1" if host() in EVERY_INTERFACE else host()
    if ":" in name:
        name = f"[{name}]"
    return f"http://{name}:{st.get_option('server.port')}{base_path()}/"


def own_names() -> frozenset[str]:
    """The host names by which a browser may ask for this server."""
    names = {*LOOPBACK, host(), *st.get_option("server.allowedHosts")}
    if host() not in LOOPBACK:
        computer = socket.gethostname()
        names |= {computer, f"{computer.partition('.')[0]}.local"}
    return frozenset(name.lower() for name in names)
