"""The addresses that the player calls.

Frames and strokes travel here and not through Streamlit's reruns, which cost tens of milliseconds
each and drop quick events.
"""

import asyncio
import json
import logging
from functools import partial
from importlib import import_module
from pathlib import Path, PurePosixPath

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from playground.player import assets

LARGEST_REQUEST = 4_000_000
PICTURES = Path(__file__).parent / "static" / "pictures"
UNEXPECTED = (
    "Something went wrong inside Workings. Your work is kept: undo or change a setting to go on."
)
FIRST_IN_LINE = "workings.first-in-line"
"""A key of the ASGI scope, set for a user whose frames never queue."""

log = logging.getLogger(__name__)
_LOOKING_AHEAD = asyncio.Semaphore(1)
"""Requests for frames to keep in hand take turns, so that a stroke never queues behind a class."""
LONGEST_TURN = 0.1
"""After this many seconds the next request starts anyway, so one slow run holds nobody up."""


def routes(base_path: str) -> list[BaseRoute]:
    root = f"{base_path}/workings"
    return [
        Route(f"{root}/assets/{{edition}}/{{name:path}}", _asset),
        *(verb(root, "playground.shell.verbs", name) for name in ("play", "hover", "data")),
        verb(root, "playground.shell.verbs", "file", packed=False),
        Mount(f"{root}/pictures", StaticFiles(directory=PICTURES)),
    ]


def verb(root: str, module: str, name: str, packed: bool = True) -> Route:
    """The route to a function from a JSON message to bytes.

    Its module is imported on first use, so that the home page opens before pandas has loaded.
    """
    return Route(f"{root}/{name}", partial(_call, module, name, packed), methods=["POST"])


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if not assets.exists(name):
        return PlainTextResponse("No such file.", 404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(
        assets.gzipped(name), 200, headers, assets.MEDIA_TYPES[PurePosixPath(name).suffix]
    )


async def _call(module: str, name: str, packed: bool, request: Request) -> Response:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_REQUEST:
                return PlainTextResponse("That is too much to send at once. Send less.", 413)
    except ClientDisconnect:
        return Response(status_code=400)
    work = partial(respond, module, name, bytes(body), packed)
    if "X-Ahead" not in request.headers or request.scope.get(FIRST_IN_LINE):
        return await run_in_threadpool(work)
    async with _LOOKING_AHEAD:
        if await request.is_disconnected():
            return Response(status_code=400)
        reply = asyncio.ensure_future(run_in_threadpool(work))
        await asyncio.wait([reply], timeout=LONGEST_TURN)
    return await reply


def respond(module: str, name: str, body: bytes, packed: bool = True) -> Response:
    from core import InputError
    from playground.player.protocol import Malformed, reading
    from playground.shell.desk import Forgotten

    try:
        with reading():
            message = json.loads(body)
        content = getattr(import_module(module), name)(message)
    except Malformed:
        return PlainTextResponse("The page sent something unexpected. Reload it.", 400)
    except Forgotten:
        return PlainTextResponse("This page's session has ended. Reload it.", 410)
    except InputError as problem:
        return PlainTextResponse(str(problem), 422)
    except Exception:
        log.exception("The player's request failed.")
        return PlainTextResponse(UNEXPECTED, 500)
    headers = {"Cache-Control": "no-store"} | ({"Content-Encoding": "deflate"} if packed else {})
    return Response(content, headers=headers, media_type="application/octet-stream")
