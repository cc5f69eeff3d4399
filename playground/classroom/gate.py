"""Lets only the class in. Everyone else gets the join form and nothing more."""

import asyncio
import re
import time
from collections import Counter, deque
from pathlib import Path
from string import Template
from urllib.parse import parse_qs

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from playground.classroom.room import Member, Room, matches
from playground.shell.allowance import MEGABYTE, STUDENT
from playground.shell.routes import FIRST_IN_LINE

MEMBER = "workings.member"
"""The key of the ASGI scope that says who is asking."""

WRONG_GUESS_SECONDS = 0.25
LONGEST_QUEUE = 200
UPLOAD_SECONDS = 900
UPLOADS_EACH, UPLOADS_IN_ALL = 40 * MEGABYTE, 300 * MEGABYTE
FORM = Path(__file__).parent / "static" / "join.html"
NO_STORE = {"Cache-Control": "no-store"}


class Guesses:
    """Codes from one address are checked one at a time, and a wrong one holds up the queue.

    So guessing is slow, yet a class behind one address is never locked out by its typing slips.
    """

    def __init__(self) -> None:
        self._waiting: Counter[str] = Counter()
        self._turns: dict[str, asyncio.Lock] = {}

    async def check(self, address: str, given: str, code: str) -> bool | None:
        """None if the queue is too long to join."""
        if self._waiting[address] >= LONGEST_QUEUE:
            return None
        self._waiting[address] += 1
        try:
            async with self._turns.setdefault(address, asyncio.Lock()):
                right = matches(re.sub(r"[\s-]", "", given).upper(), code)
                await asyncio.sleep(0 if right else WRONG_GUESS_SECONDS)
                return right
        finally:
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address], self._turns[address]


class Gate:
    """ASGI middleware. With no room, it passes everything."""

    def __init__(self, app: ASGIApp, room: Room | None, base_path: str) -> None:
        self.app, self.room, self.base_path = app, room, base_path
        self._guesses = Guesses()
        self._uploads: deque[tuple[float, str, int]] = deque()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler: ASGIApp = self.app
        if self.room and scope["type"] != "lifespan":
            member = self.room.member(HTTPConnection(scope).cookies)
            scope[MEMBER], scope[FIRST_IN_LINE] = member, member and member.teacher
            if scope["type"] == "websocket":
                handler = self.app if member else WebSocketClose()
            else:
                handler = await self._answer(self.room, Request(scope, receive), member) or self.app
        await handler(scope, receive, send)

    async def _answer(self, room: Room, request: Request, member: Member | None) -> Response | None:
        """None lets the request through."""
        query = request.query_params
        if "teacher" in query or "join" in query:
            teacher = matches(query.get("teacher", ""), room.secret)
            student = not member and matches(query.get("join", ""), room.key)
            return self._send_on(room, request, teacher, admit=teacher or student)
        if member:
            return None if member.teacher else self._limit(request, member)
        if "text/html" not in request.headers.get("accept", ""):
            return PlainTextResponse("You are not in this class. Reload the page to join it.", 403)
        if request.method != "POST":
            return _form("", 401)
        address = request.client.host if request.client else ""
        right = await self._guesses.check(address, await _code_in(request), room.code)
        if right is None:
            return _form("Too many codes are being tried. Scan the QR code, or try again.", 429)
        if not right:
            return _form("That is not this class's code. Check it on the teacher's screen.", 403)
        return self._send_on(room, request, teacher=False, admit=True)

    def _send_on(self, room: Room, request: Request, teacher: bool, admit: bool) -> Response:
        """Redirect, so that no secret stays in the address bar."""
        query = request.url.remove_query_params(["teacher", "join"]).query
        path = request.url.path if re.fullmatch(r"(/[\w.-]+)*/?", request.url.path) else "/"
        response = RedirectResponse(path + (f"?{query}" if query else ""), 303, NO_STORE)
        if admit:
            path = self.base_path or "/"
            response.set_cookie(room.cookie, room.admit(teacher), 86_400, path=path, httponly=True)
        return response

    def _limit(self, request: Request, student: Member) -> Response | None:
        if request.url.path.startswith(f"{self.base_path}/workings/teacher/"):
            return PlainTextResponse("Only the teacher can do this. Ask them for it.", 403)
        if request.method != "PUT":
            return None
        # Streamlit keeps every upload until its session ends, so the recent ones are added up.
        now, length = time.monotonic(), request.headers.get("content-length", "")
        while self._uploads and self._uploads[0][0] < now - UPLOAD_SECONDS:
            self._uploads.popleft()
        size = int(length) if length.isdecimal() else UPLOADS_IN_ALL
        own = sum(n for _, who, n in self._uploads if who == student.id)
        room_left = min(UPLOADS_EACH - own, UPLOADS_IN_ALL - sum(n for *_, n in self._uploads))
        if size > min(room_left, (STUDENT.file_megabytes + 0.1) * MEGABYTE):
            return PlainTextResponse("There is no room for this file. Use a smaller one.", 413)
        self._uploads.append((now, student.id, size))
        return None


async def _code_in(request: Request) -> str:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > 200:
                return ""
    except ClientDisconnect:
        return ""
    return parse_qs(body.decode("latin-1")).get("code", [""])[0]


def _form(problem: str, status: int) -> Response:
    page = Template(FORM.read_text("utf-8")).substitute(problem=problem)
    return HTMLResponse(page, status, NO_STORE)
