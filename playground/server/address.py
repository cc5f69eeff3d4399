"""Where the server is, according to Streamlit's settings."""

import socket
from ipaddress import ip_address

import psutil
import streamlit as st

from playground.classroom.room import class_room

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
EVERY_INTERFACE = frozenset({"0.0.0.0", "::"})
VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vm",
    "virtual",
    "tun",
    "utun",
    "tailscale",
    "wg",
)


def host() -> str:
    """The address that the server listens on."""
    return str(st.get_option("server.address") or "0.0.0.0").lower()


def base_path() -> str:
    """The path under which the app is served: "" or "/name"."""
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"/{path}" if path else ""


def url(name: str = "") -> str:
    """The home page, at the address that its users can reach."""
    if not name:
        shared = network_addresses() if class_room() else []
        name = [*shared, "127.0.0.1"][0] if host() in EVERY_INTERFACE else host()
    if ":" in name:
        name = f"[{name}]"
    return f"http://{name}:{st.get_option('server.port')}{base_path()}/"


def own_url() -> str:
    """The address for whoever started the server. In a class, it makes them the teacher."""
    room = class_room()
    return f"{url()}?teacher={room.secret}" if room else url()


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses on working networks, real ones before virtual ones."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ip_address(entry.address).is_link_local, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    return [address for *_, address in sorted(found) if not ip_address(address).is_loopback]


def own_names() -> frozenset[str]:
    """The host names by which a browser may ask for this server."""
    names = {*LOOPBACK, host(), *st.get_option("server.allowedHosts")}
    if host() not in LOOPBACK:
        computer = socket.gethostname()
        names |= {computer, f"{computer.partition('.')[0]}.local"}
    return frozenset(name.lower() for name in names)
