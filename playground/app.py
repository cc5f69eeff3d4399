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

from playground.server import address, startup
from playground.server.guard import Guard
from playground.shell import site
from playground.shell.routes import routes
from playground.shell.warmup import warm_up


def main() -> None:
    """Draw one page. Streamlit takes the file that defines this for the app's script."""
    site.main()


app = st.App(
    main,
    routes=routes(address.base_path()),
    middleware=[Middleware(Guard, names=address.own_names())],
    lifespan=startup.lifespan(warm_up, cache),
)
