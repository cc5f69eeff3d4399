"""The addresses that the classroom's scripts call. In a class, /teacher/ is closed to students."""

import html
import json
from functools import partial
from pathlib import Path
from string import Template

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from playground.charts.theme import PALETTE
from playground.classroom.room import class_room
from playground.player.component import addresses
from playground.shell.routes import verb

VERBS = "playground.classroom.verbs"
SESSION = "playground.classroom.session"
FOR_ANYONE = (
    "question",
    "answer",
    "solution",
    "another",
    "plan",
    "ready",
    "keep_table",
    "use_table",
)
WORKSHEET = Path(__file__).parent / "static" / "worksheet.html"


def routes(base_path: str) -> list[BaseRoute]:
    root = f"{base_path}/workings"
    found: list[BaseRoute] = [
        *(verb(root, VERBS, name) for name in FOR_ANYONE),
        verb(f"{root}/teacher", VERBS, "worksheet"),
        Route(f"{root}/teacher/print", partial(_worksheet_page, base_path)),
    ]
    if room := class_room():
        from playground.classroom.channel import Channel

        found += [
            WebSocketRoute(f"{root}/class", Channel(room, base_path).serve),
            *(verb(f"{root}/watch", SESSION, name) for name in ("play", "hover", "data")),
            verb(f"{root}/teacher", SESSION, "counts", packed=False),
        ]
    return found


def _worksheet_page(base_path: str, _request: Request) -> Response:
    where = addresses(base_path)
    site = html.escape(json.dumps({**where, "palette": PALETTE}))
    page = Template(WORKSHEET.read_text("utf-8"))
    return HTMLResponse(page.substitute(assets=where["assets"], site=site))
