"""The real server, started in each of the ways that a user can start it."""

import http.client
import os
import signal
import socket
import sys
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests import harness

# Loaded into the server as sitecustomize. It reports, and stops, any reach beyond this computer.
WATCHER = """
import sys, webbrowser

def watch(event, args):
    if event in ("socket.connect", "socket.sendto"):
        target = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        target = args[0]
    else:
        return
    if target not in ("127.0.0.1", "::1", "localhost"):
        print("Reached for", target, flush=True)
        raise OSError("Not in a test")

sys.addaudithook(watch)
webbrowser.open = lambda url: print("Opened", url, flush=True)
"""

STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", harness.ROOT / "playground" / "app.py")


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """Environment variables that put the watcher into a server."""
    folder = tmp_path_factory.mktemp("watcher")
    (folder / "sitecustomize.py").write_text(WATCHER)
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module", params=["workings", "streamlit run"])
def server(request, watched, tmp_path_factory):
    port, folder = harness.free_port(), harness.ROOT
    if request.param == "workings":
        command = [*harness.FROM_CHECKOUT, "--no-browser", "--port", port]
    else:
        command = [*STREAMLIT_RUN, "--server.port", port]
        # Git on Windows makes no links, and there this form must start in the checkout.
        if os.name != "nt":
            folder = tmp_path_factory.mktemp("elsewhere")
    with harness.start(command, cwd=folder, env=watched) as running:
        assert running.url == f"http://127.0.0.1:{port}"
        yield running


def status(url, method="GET", **headers):
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=30)) as connection:
        connection.request(method, parts.path, headers=headers)
        return connection.getresponse().status


def websocket_status(url, host, origin):
    """The answer to a WebSocket that reaches our server and calls it `host`."""
    parts = urlsplit(url)
    with socket.create_connection((parts.hostname, parts.port)) as line:
        try:
            uri = f"ws://{host}{parts.path}/_stcore/stream"
            with connect(uri, sock=line, origin=origin, open_timeout=30) as websocket:
                return websocket.response.status_code
        except InvalidStatus as refusal:
            return refusal.response.status_code


def test_listens_on_loopback_only(server):
    parent = psutil.Process(server.process.pid)
    listening = {
        connection.laddr.ip
        for process in (parent, *parent.children(recursive=True))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {"127.0.0.1"}


def test_answers_only_to_its_own_names(server):
    assert status(server.url) == 200
    assert status(server.url, Host="localhost") == 200
    assert status(server.url, Host="other.test") == 403
    assert websocket_status(server.url, "localhost", "http://localhost") == 101
    assert websocket_status(server.url, "other.test", "http://other.test") == 403


def test_refuses_other_origins_and_contacts_nothing(server):
    assert status(f"{server.url}/workings/any", "POST", Origin="http://other.test") == 403
    assert status(f"{server.url}/workings/any", "POST", Origin=server.url) in (404, 405)
    assert websocket_status(server.url, "localhost", "http://other.test") == 403
    expected = ("Workings is", "First start", "Every lesson")
    assert [line for line in server.output.splitlines() if not line.startswith(expected)] == []


def test_opens_the_browser_under_its_base_path_then_stops_at_once(watched):
    port = harness.free_port()
    command = [*harness.FROM_CHECKOUT, "--port", port, "--base-path", "year-12/"]
    with harness.start(command, env=watched) as server:
        server.wait_until(lambda: f"Opened http://127.0.0.1:{port}/year-12/\n" in server.output)
        assert status(f"{server.url}/") == 200
        assert websocket_status(server.url, "localhost", "http://localhost") == 101

        if os.name != "nt":  # Windows can send Ctrl+C only to a whole console.
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(timeout=30) == 0
            assert "Traceback" not in server.output
