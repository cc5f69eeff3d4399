"""Students without browsers: each speaks Streamlit's protocol and the player's, as a page does."""

import asyncio
import json
import math
import struct
import time
import zlib
from contextlib import suppress
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

FRAME_RATE = 30


class Line:
    """One kept-alive HTTP connection. A full client library would take the server's cores."""

    def __init__(self, site):
        self.site, self.cookie, self.received = urlsplit(site), "", 0
        self._streams = None

    async def send(self, method, path, body=b"", header=""):
        head = (
            f"{method} {self.site.path}{path} HTTP/1.1\r\nHost: {self.site.netloc}\r\n{header}"
            f"Accept: text/html\r\nCookie: {self.cookie}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection(self.site.hostname, self.site.port)
        reader, writer = self._streams
        writer.write(head.encode() + body)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        content = await reader.readexactly(int(headers["content-length"]))
        self.received += len(content) + sum(map(len, lines))
        self.cookie = headers.get("set-cookie", self.cookie).partition(";")[0]
        assert int(status.split()[1]) < 400, (status, content)
        return content

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None


class Session:
    """A Streamlit session on one page."""

    def __init__(self, socket, page, query=""):
        self.socket, self.page, self.query = socket, page, query

    @classmethod
    async def open(cls, site, page, cookie="", query=""):
        address = f"{site.replace('http', 'ws', 1)}/_stcore/stream"
        options = {"additional_headers": {"Cookie": cookie}, "max_size": None, "proxy": None}
        return cls(
            await connect(address, open_timeout=120, ping_interval=None, **options), page, query
        )

    async def rerun(self, widgets=()):
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        for widget, value in widgets:
            message.rerun_script.widget_states.widgets.add(id=widget, double_value=value)
        await self.socket.send(message.SerializeToString())

    async def elements(self):
        """Each element of this rerun, as it arrives."""
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            if message.WhichOneof("type") == "script_finished":
                return
            element = message.delta.new_element
            if kind := element.WhichOneof("type"):
                yield kind, getattr(element, kind)


class Student:
    """Joins, opens a page and plays it, keeping a second of frames in hand."""

    def __init__(self, site, code, page, seed):
        self.site, self.code, self.page, self.seed = site, code, page, seed
        self.line, self.ahead = Line(site), Line(site)
        self.frames, self.fetching = 0, None
        self.scene, self.t, self.finished = {"id": "", "work": ""}, 0, False

    @property
    def received(self):
        return self.line.received + self.ahead.received

    async def join(self):
        await self.line.send("POST", "/", f"code={self.code}".encode())
        self.ahead.cookie = self.line.cookie
        self.session = await Session.open(self.site, self.page, self.line.cookie)
        self.seed_box = None
        await self.session.rerun()
        async for kind, element in self.session.elements():
            if kind == "bidi_component":
                self.desk = json.loads(element.json).get("desk")
            elif kind == "number_input" and element.label == "Seed":
                self.seed_box = element.id
        await (self.change() if self.seed_box else self._ask(self.line, 0, 0, 0))

    async def change(self):
        """Type another seed, and return the seconds until the new scene has arrived."""
        start, old = time.perf_counter(), self.scene["id"]
        self.seed += 1000
        await self.session.rerun([(self.seed_box, self.seed)])
        took = None
        async for kind, element in self.session.elements():
            if kind == "bidi_component" and '"desk"' in element.json:
                if self.fetching:
                    self.fetching.cancel()
                await self._ask(self.line, 0, 0, 0)
                took = time.perf_counter() - start
        assert self.scene["id"] != old
        return took

    async def play(self):
        runs_out = time.perf_counter()
        while True:
            stride = max(1, int(self.scene["speed"] / FRAME_RATE))
            rate = self.scene["speed"] / stride
            in_hand = max(3, rate)
            await asyncio.sleep(runs_out - time.perf_counter() - (in_hand - 1) / rate)
            first = 0 if self.finished else self.t + stride
            self.fetching = asyncio.create_task(
                self._ask(self.ahead, first, stride, math.ceil(in_hand / 2), "X-Ahead: 1\r\n")
            )
            await asyncio.wait([self.fetching])
            if self.fetching.cancelled():
                self.ahead.close()
                runs_out = time.perf_counter()
                continue
            self.frames += self.fetching.result()
            runs_out = max(runs_out, time.perf_counter()) + max(1, self.fetching.result()) / rate

    async def _ask(self, line, first, stride, count, header=""):
        message = {
            **{"desk": self.desk, "lesson": self.page, "step": self.t, "hasResults": True},
            **{"scene": self.scene["id"], "work": self.scene["work"]},
            **{"edits": [], "link": "", "insist": False},
            "want": {"first": first, "stride": stride, "count": count},
        }
        content = await line.send("POST", "/workings/play", json.dumps(message).encode(), header)
        raw = zlib.decompress(content)
        reply = json.loads(raw[4 : 4 + struct.unpack("<I", raw[:4])[0]])[-1]
        self.scene = reply["scene"] or self.scene
        self.t = reply["shots"][-1]["t"] if reply["shots"] else self.t
        self.finished = reply["finished"] and self.t >= reply["recorded"] - 1
        return len(reply["shots"])

    async def leave(self):
        if self.fetching:
            self.fetching.cancel()
        self.line.close()
        self.ahead.close()
        with suppress(AttributeError):
            await self.session.socket.close()
