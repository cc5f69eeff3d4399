"""Who gets into a class, and what a student may do there."""

import asyncio
import time
from http.cookies import SimpleCookie
from typing import NamedTuple

import pytest

from playground.classroom import gate as module
from playground.classroom.gate import Gate
from playground.classroom.room import Room


class Reply(NamedTuple):
    passed: bool
    status: int
    headers: dict
    body: bytes

    @property
    def cookies(self):
        jar = SimpleCookie(self.headers.get("set-cookie", ""))
        return {name: morsel.value for name, morsel in jar.items()}


async def lesson(scope, receive, send):
    await send({"type": "passed"})


@pytest.fixture
def gate():
    return Gate(lesson, Room(), "")


async def ask(gate, address="/", method="GET", cookies=None, body=b"", kind="http", **headers):
    path, _, query = address.partition("?")
    cookie = "; ".join(f"{name}={value}" for name, value in (cookies or {}).items())
    headers = {"accept": "text/html", "host": "localhost", "cookie": cookie} | headers
    scope = {
        **{"type": kind, "method": method, "path": path, "query_string": query.encode()},
        "headers": [(k.replace("_", "-").encode(), v.encode()) for k, v in headers.items()],
        "client": ("127.0.0.1", 1),
    }
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    await gate(scope, receive, send)
    given = {k.decode(): v.decode() for k, v in sent[0].get("headers", [])}
    return Reply(sent[0]["type"] == "passed", sent[0].get("status"), given, sent[-1].get("body"))


def visit(*args, **kwargs):
    return asyncio.run(ask(*args, **kwargs))


def join(gate):
    return visit(gate, method="POST", body=f"code=+{gate.room.code.lower()}".encode()).cookies


@pytest.mark.parametrize("path", ["/", "/grid", "/_stcore/health", "/workings/assets/1/plotly.js"])
def test_without_the_code_there_is_only_the_form(gate, path):
    reply = visit(gate, path)
    assert not reply.passed
    assert b"Join the class" in reply.body
    assert gate.room.code.encode() not in reply.body
    assert not visit(gate, path, kind="websocket").passed
    assert visit(gate, path, "PUT", accept="*/*").status == 403


def test_the_code_and_the_qr_key_admit_students_to_the_link_they_asked_for(gate):
    reply = visit(gate, "/grid?moves=4", "POST", body=f"code={gate.room.code}".encode())
    assert reply.headers["location"] == "/grid?moves=4"
    for cookies in (reply.cookies, join(gate), visit(gate, f"/?join={gate.room.key}").cookies):
        assert visit(gate, cookies=cookies, kind="websocket").passed
        assert not gate.room.member(cookies).teacher
        assert visit(gate, "/workings/teacher/counts", "POST", cookies).status == 403


def test_only_the_secret_makes_a_teacher_and_it_leaves_the_address(gate):
    reply = visit(gate, f"/grid?teacher={gate.room.secret}&moves=4")
    assert reply.headers["location"] == "/grid?moves=4"
    assert gate.room.secret not in reply.headers["set-cookie"]
    assert visit(gate, "/workings/teacher/counts", "POST", reply.cookies).passed
    for wrong in ("", "é", gate.room.code, gate.room.key):
        assert visit(gate, f"/?teacher={wrong}").cookies == {}
    ((name, value),) = join(gate).items()
    for forged in ("t" + value[1:], "", ".", Room().admit(teacher=True)):
        assert gate.room.member({name: forged}) is None


def test_a_redirect_stays_on_this_site(gate):
    assert visit(gate, "//other.test/?join=x").headers["location"] == "/"


def test_wrong_guesses_are_slow_but_do_not_lock_out_the_same_address(gate, monkeypatch):
    monkeypatch.setattr(module, "WRONG_GUESS_SECONDS", 0.02)
    monkeypatch.setattr(module, "LONGEST_QUEUE", 11)
    bodies = [b"code=AAAAAAA"] * 10 + [f"code={gate.room.code}".encode()] * 2

    async def all_at_once():
        return await asyncio.gather(*(ask(gate, method="POST", body=body) for body in bodies))

    start = time.monotonic()
    assert [reply.status for reply in asyncio.run(all_at_once())] == [403] * 10 + [303, 429]
    assert time.monotonic() - start >= 0.19
    assert join(gate)


def test_a_students_uploads_are_limited_one_by_one_and_in_all(gate):
    def put(cookies, megabytes):
        return visit(gate, "/up", "PUT", cookies, content_length=str(megabytes * 2**20)).passed

    greedy = join(gate)
    assert not put(greedy, 6)
    assert not visit(gate, "/up", "PUT", greedy).passed
    assert [put(greedy, 5) for _ in range(9)] == [True] * 8 + [False]
    assert sum(put(join(gate), 5) for _ in range(60)) == 52
    assert put({gate.room.cookie: gate.room.admit(teacher=True)}, 50)
