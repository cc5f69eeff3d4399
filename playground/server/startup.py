"""What happens once the server is listening, however it was started."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.formparsers import MultiPartParser

from playground.classroom.room import class_room
from playground.server import address, console

WARMED_UP = "warmed-up"
"""The file, in Numba's cache folder, that shows that a warm-up has finished there."""

READY = "Every lesson is ready."
TIDY_SECONDS = 10

listening = threading.Event()


def lifespan(
    warm_up: Callable[[bool], None], cache: Path
) -> Callable[[object], AbstractAsyncContextManager[None]]:
    """The app's lifespan: give the address, then run `warm_up` in the background."""

    @asynccontextmanager
    async def start(_app: object) -> AsyncIterator[None]:
        # Uvicorn has just installed its own, patient, handler.
        console.stop_on_ctrl_c()
        console.shorten_tracebacks()
        # With rich installed, Streamlit would print a traceback itself instead of logging it.
        st.set_option("logger.enableRich", False)
        # Starlette would otherwise pass any upload over 1 MB through a temporary file.
        MultiPartParser.spool_max_size = 2 * st.get_option("server.maxUploadSize") * 2**20
        _announce()
        listening.set()
        threading.Thread(target=prepare_lessons, args=(warm_up, cache), daemon=True).start()
        tidying = asyncio.create_task(_keep_tidy())
        yield
        tidying.cancel()

    return start


def _announce() -> None:
    lines = [f"Workings is running at {address.url()} (press Ctrl+C to stop it)"]
    if room := class_room():
        lines += [
            f"Teacher (keep this to yourself): {address.own_url()}",
            f"Students: {address.url()} with the code {room.code}",
        ]
        if address.host() in address.EVERY_INTERFACE:
            first, *others = address.network_addresses() or [""]
            lines += [f"On another of this computer's networks: {address.url(a)}" for a in others]
            lines += [] if first else ["This computer is on no network. Join one and start again."]
    console.say("\n".join(lines))


async def _keep_tidy() -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        await run_in_threadpool(_tidy)


def _tidy() -> None:
    from playground.shell.desk import tidy  # not at the top, as it loads pandas

    tidy()


def prepare_lessons(warm_up: Callable[[bool], None], cache: Path) -> None:
    """Run `warm_up`: thoroughly, and with a warning, if it has never finished with this cache."""
    if first := not (cache / WARMED_UP).exists():
        console.say("First start: compiling the algorithms, so pages may be slow for a while.")
    try:
        warm_up(first)
        (cache / WARMED_UP).touch()
        console.say(READY)
    except Exception:
        # Each page compiles what it needs anyway, so the others can still be taught.
        logging.getLogger(__name__).exception("A lesson could not be prepared")
