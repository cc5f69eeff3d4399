"""The addresses that the player calls.

Frames and strokes travel here and not through Streamlit's reruns, which cost tens of milliseconds
each and drop quick events.
"""

import logging
from functools import partial
from pathlib import Path, PurePosixPath

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from playground.player import assets

VERBS = ("play", "hover", "file")
LARGEST_REQUEST = 4_000_000
PICTURES = Path(__file__).parent / "static" / "pictures"
UNEXPECTED = (
    "Something went wrong inside Workings. Your work is kept: undo or change a setting to go on."
)

log = logging.getLogger(__name__)


def routes(base_path: str) -> list[BaseRoute]:
    root = f"{base_path}/workings"
    return [
        Route(f"{root}/assets/{{edition}}/{{name}}", _asset),
        *(Route(f"{root}/{verb}", partial(_call, verb), methods=["POST"]) for verb in VERBS),
        Mount(f"{root}/pictures", StaticFiles(directory=PICTURES)),
    ]


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if not assets.exists(name):
        return PlainTextResponse("No such file.", 404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(
        assets.gzipped(name), 200, headers, assets.MEDIA_TYPES[PurePosixPath(name).suffix]
    )


async def _call(verb: str, request: Request) -> Response:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_REQUEST:
                return PlainTextResponse(
                    "That is too much to send at once. Draw a shorter stroke.", 413
                )
    except ClientDisconnect:
        return Response(status_code=400)
    return await run_in_threadpool(_respond, verb, bytes(body))


def _respond(verb: str, body: bytes) -> Response:
    # Imported here so that the server starts, and the home page opens, before pandas has loaded.
    from playground.shell.verbs import respond

    try:
        return respond(verb, body)
    except Exception:
        log.exception("The player's request failed.")
        return PlainTextResponse(UNEXPECTED, 500)
