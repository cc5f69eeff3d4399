"""What happens once the server is listening, however it was started."""

import logging
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import streamlit as st

from playground.server import address, console

WARMED_UP = "warmed-up"
"""The file, in Numba's cache folder, that shows that a warm-up has finished there."""

listening = threading.Event()


def lifespan(
    warm_up: Callable[[], None], cache: Path
) -> Callable[[object], AbstractAsyncContextManager[None]]:
    """The app's lifespan: give the address, then run `warm_up` in the background."""

    @asynccontextmanager
    async def start(_app: object) -> AsyncIterator[None]:
        # Uvicorn has just installed its own, patient, handler.
        console.stop_on_ctrl_c()
        console.shorten_tracebacks()
        # With rich installed, Streamlit would print a traceback itself instead of logging it.
        st.set_option("logger.enableRich", False)
        console.say(f"Workings is running at {address.url()} (press Ctrl+C to stop it)")
        listening.set()
        threading.Thread(target=prepare_lessons, args=(warm_up, cache), daemon=True).start()
        yield

    return start


def prepare_lessons(warm_up: Callable[[], None], cache: Path) -> None:
    """Run `warm_up`, with a word of warning if it has never finished with this cache."""
    if not (cache / WARMED_UP).exists():
        console.say("First start: compiling the algorithms, so pages may be slow for a minute.")
    try:
        warm_up()
        (cache / WARMED_UP).touch()
    except Exception:
        # Each page compiles what it needs anyway, so the others can still be taught.
        logging.getLogger(__name__).exception("A lesson could not be prepared")
