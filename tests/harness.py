"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
FROM_CHECKOUT = (sys.executable, "-m", "playground")
BROWSER_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Server:
    """A server process and what it has printed."""

    process: subprocess.Popen
    log: Path

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            if self.process.poll() is not None:
                raise RuntimeError(f"The server stopped:\n{self.output}")
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still waiting after {seconds} s:\n{self.output}")
            time.sleep(0.05)

    @property
    def url(self):
        """The address that the server printed once it was ready, without the final slash."""
        self.wait_until(lambda: "to stop it" in self.output)
        return self.output.partition("running at ")[2].split()[0].rstrip("/")


@contextmanager
def start(command, *, cwd=ROOT, env=None):
    """Run a command that starts Workings, with `env` added to its environment; give a Server."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "server.log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                [str(word) for word in command],
                cwd=cwd,
                env=os.environ | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            yield Server(process, log)
        finally:
            process.kill()
            process.wait()


@contextmanager
def serve(*args, command=FROM_CHECKOUT, cwd=ROOT, env=None):
    """Run `workings *args` on a free port, and give its base URL without the final slash."""
    words = [*command, "--no-browser", "--port", free_port(), *args]
    with start(words, cwd=cwd, env=env) as server:
        yield server.url


@contextmanager
def warmed_up(*args):
    """Run `workings *args` from the checkout, and give the Server once every lesson is ready."""
    with start([*FROM_CHECKOUT, "--no-browser", "--port", free_port(), *args]) as server:
        server.wait_until(lambda: "is ready" in server.output or "prepared" in server.output, 600)
        assert "prepared" not in server.output, server.output
        yield server


def install(source, folder):
    """Have pip build `source` and install it in a new environment; return its `workings` command.

    The environment borrows our dependencies, so this is quick and needs no network.
    """
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    borrowed = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(borrowed), encoding="locale")
    python = shutil.which("python", path=paths["scripts"])
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", "--ignore-installed", *offline, str(source)],
        cwd=folder,
        check=True,
    )
    return [shutil.which("workings", path=paths["scripts"])]


@contextmanager
def chromium(**launch_options):
    """A headless Chromium, Chrome or Edge from this machine, or else Playwright's own."""
    candidates = [
        *({"executable_path": path} for path in map(shutil.which, BROWSER_COMMANDS) if path),
        {"channel": "chrome"},
        {"channel": "msedge"},
        {},
    ]
    with sync_playwright() as playwright:
        failures = []
        for candidate in candidates:
            try:
                browser = playwright.chromium.launch(**candidate, **launch_options)
                break
            except Error as error:
                failures.append(error.message.splitlines()[0])
        else:
            advice = "No browser would start. Run `python run.py test`, or install Chrome."
            raise RuntimeError("\n".join([advice, *failures]))
        with browser:
            yield browser
