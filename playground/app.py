"""The entry script, for `streamlit run playground/app.py` and for the `workings` command."""

import sys
from pathlib import Path

# `streamlit run` puts only this folder on the path, and the packages are one folder up.
PACKAGES = str(Path(__file__).resolve().parent.parent)
if PACKAGES not in sys.path:
    sys.path.insert(0, PACKAGES)

from playground.server import numerics

# Numba and BLAS read their settings as they load, so this comes before the lessons.
cache = numerics.configure()

import streamlit as st
from starlette.middleware import Middleware

from playground.classroom import routes as classroom
from playground.classroom.gate import Gate
from playground.classroom.pages import show_class_bar, teach_page
from playground.classroom.room import class_room
from playground.server import address, startup
from playground.server.guard import Guard
from playground.shell import site
from playground.shell.routes import routes
from playground.shell.warmup import warm_up


def main() -> None:
    """Draw one page. Streamlit takes the file that defines this for the app's script."""
    site.main(teach_page, show_class_bar)


app = st.App(
    main,
    routes=[*routes(address.base_path()), *classroom.routes(address.base_path())],
    middleware=[
        Middleware(Guard, names=address.own_names()),
        Middleware(Gate, room=class_room(), base_path=address.base_path()),
    ],
    lifespan=startup.lifespan(warm_up, cache),
)
