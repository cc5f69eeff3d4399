"""Each member's WebSocket: it carries what they say, and the class's state whenever it changes."""

import asyncio
import json
from contextlib import suppress
from importlib import import_module
from typing import Any

import segno
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from core import InputError
from playground.classroom.gate import MEMBER
from playground.classroom.room import Member, Room
from playground.player.protocol import Malformed, reading

LONGEST_MESSAGE = 10_000
PACE = 0.05
"""The least time between two messages from one member, and between two to them."""


class Channel:
    def __init__(self, room: Room, base_path: str) -> None:
        self._room, self._base_path = room, base_path
        self._listeners: dict[asyncio.Event, Member] = {}

    async def serve(self, socket: WebSocket) -> None:
        module = await run_in_threadpool(import_module, "playground.classroom.session")
        member, news = socket.scope[MEMBER], asyncio.Event()
        await socket.accept()
        self._listeners[news] = member
        news.set()
        self._stir(everyone=False)
        telling = asyncio.create_task(self._tell(socket, module.SESSION, member, news))
        try:
            with suppress(WebSocketDisconnect, Malformed):
                while True:
                    await self._hear(socket, module.SESSION, member)
                    news.set()
                    self._stir(everyone=member.teacher)
                    await asyncio.sleep(PACE)
        finally:
            telling.cancel()
            del self._listeners[news]
            self._stir(everyone=False)

    async def _hear(self, socket: WebSocket, session: Any, member: Member) -> None:
        from playground.shell.desk import Forgotten

        with reading():
            message = json.loads((await socket.receive_text())[:LONGEST_MESSAGE])
        try:
            if member.teacher:
                await run_in_threadpool(session.hear, member, message)
            else:
                session.hear(member, message)
        except InputError as problem:
            await socket.send_json({"problem": str(problem)})
        except Forgotten:
            pass  # the teacher's page is about to get a new desk, and will say it again

    def _stir(self, everyone: bool) -> None:
        for news, member in self._listeners.items():
            if everyone or member.teacher:
                news.set()

    async def _tell(self, socket: WebSocket, session: Any, to: Member, news: asyncio.Event) -> None:
        """A slow listener gets only the latest state, so nothing piles up for it."""
        with suppress(WebSocketDisconnect, RuntimeError):  # RuntimeError: it has just closed
            if to.teacher:
                await socket.send_json({"invitation": self._invitation(socket)})
            while await news.wait():
                news.clear()
                state = session.seen_by(to)
                if to.teacher:
                    state["students"] = len({m for m in self._listeners.values() if not m.teacher})
                await socket.send_json(state)
                await asyncio.sleep(PACE)

    def _invitation(self, socket: WebSocket) -> dict[str, str]:
        """The address is the teacher's own, so it is right behind a proxy too."""
        address = f"{socket.headers.get('origin', '')}{self._base_path}/"
        code = segno.make(f"{address}?join={self._room.key}", micro=False)
        return {"address": address, "code": self._room.code, "qr": code.png_data_uri(scale=10)}
