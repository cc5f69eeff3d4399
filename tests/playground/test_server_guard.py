"""Who gets past the guard."""

import asyncio

import pytest

from playground.server import address
from playground.server.guard import Guard


def passes(kind, host, origin=None, arrived_at="127.0.0.1"):
    reached, sent = [], []

    async def app(scope, receive, send):
        reached.append(scope)

    async def send(message):
        sent.append(message)

    given = {b"host": host, b"origin": origin}
    headers = [(name, value.encode()) for name, value in given.items() if value is not None]
    scope = {"type": kind, "headers": headers, "server": (arrived_at, 8501)}
    asyncio.run(Guard(app, address.LOOPBACK)(scope, None, send))
    assert bool(sent) != bool(reached), "A request is either passed on or answered."
    return bool(reached)


pytestmark = pytest.mark.parametrize("kind", ["http", "websocket"])


@pytest.mark.parametrize("host", ["localhost", "LocalHost:8501", "127.0.0.1:9000", "[::1]:8501"])
def test_own_names_pass(kind, host):
    assert passes(kind, host)
    assert passes(kind, host, f"http://{host}")
    assert passes(kind, host, f"https://{host}")


@pytest.mark.parametrize(
    "host",
    [None, "", "other.test", "localhost.other.test", "localhost:1@other.test", "[::1", "127.0.0.2"],
)
def test_other_names_are_refused(kind, host):
    assert not passes(kind, host)
    assert not passes(kind, host, f"http://{host}")


@pytest.mark.parametrize(
    "origin",
    ["", "null", "http://other.test", "http://localhost:8502", "http://localhost:8501.other.test"],
)
def test_other_origins_are_refused(kind, origin):
    assert not passes(kind, "localhost:8501", origin)


@pytest.mark.parametrize("arrived_at", ["127.0.0.2", "::ffff:127.0.0.2"])
def test_the_address_that_a_request_arrives_at_is_an_own_name(kind, arrived_at):
    assert passes(kind, "127.0.0.2:8501", arrived_at=arrived_at)
