"""Keeps other web sites away from the server.

Any page open in the teacher's browser can send requests to this computer. It can point a name of
its own at us, which shows in the Host header, or use our name, which shows in the Origin header.
"""

import re
from collections.abc import Set

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[^:\[\]]+))(?::[0-9]+)?")


class Guard:
    """ASGI middleware that passes only requests to our own names from our own pages."""

    def __init__(self, app: ASGIApp, names: Set[str]) -> None:
        self.app = app
        self.names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = None if scope["type"] == "lifespan" else self._objection(scope)
        if objection is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(objection, status_code=403)(scope, receive, send)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_own(host, scope):
            return "Workings does not answer to this name. Use the address that it printed."
        # Streamlit meets any other origin by asking an outside service for our public address.
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return "Workings answers only its own pages. Open it at the address that it printed."
        return None

    def _is_own(self, host: str, scope: Scope) -> bool:
        match = HOST.fullmatch(host.lower())
        if match is None:
            return False
        name = match["ipv6"] or match["name"]
        # The address that the request arrived at is ours, whichever network we are on today.
        arrived_at: str = scope["server"][0].removeprefix("::ffff:")
        return name in self.names or name == arrived_at
