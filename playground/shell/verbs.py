"""The three things that the player asks for: frames, a hover tip and a file."""

import json
from collections.abc import Callable
from typing import Any

from starlette.responses import PlainTextResponse, Response

from core import InputError
from playground.player.protocol import MALFORMED, read_pointer, read_request
from playground.player.wire import pack
from playground.shell import exports, replies
from playground.shell.desk import find_sheet
from playground.shell.sheet import Sheet

_PRIVATE = {"Cache-Control": "no-store"}


def respond(verb: str, body: bytes) -> Response:
    try:
        message = json.loads(body)
        read, serve = _VERBS[verb]
        sheet, asked = find_sheet(str(message["desk"]), str(message["lesson"])), read(message)
    except MALFORMED:
        return PlainTextResponse("The page sent something unexpected. Reload it.", 400)
    if sheet is None:
        return PlainTextResponse("This page's session has ended. Reload it.", 410)
    try:
        return serve(sheet, asked)
    except InputError as problem:
        return PlainTextResponse(str(problem), 422)


def _packed(body: object) -> Response:
    headers = _PRIVATE | {"Content-Encoding": "deflate"}
    return Response(pack(body), headers=headers, media_type="application/octet-stream")


def _file(sheet: Sheet, asked: tuple[str, int]) -> Response:
    name, step = asked
    with sheet.busy:
        offered = {d.name: d for d in exports.downloads(sheet.entry, sheet.stage())}
        if name not in offered:
            raise InputError("That file is no longer on offer. Open the Download menu again.")
        content = exports.contents(offered[name], step)
    return Response(content, headers=_PRIVATE, media_type="application/octet-stream")


_VERBS: dict[str, tuple[Callable[[Any], Any], Callable[[Sheet, Any], Response]]] = {
    "play": (read_request, lambda sheet, request: _packed(replies.answer(sheet, request))),
    "hover": (read_pointer, lambda sheet, pointer: _packed(replies.tip(sheet, pointer))),
    "file": (lambda message: (str(message["name"]), max(0, int(message["step"]))), _file),
}
