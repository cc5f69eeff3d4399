"""Set up Workings in .venv, then open it or test it. Needs only Python.

python run.py [options]        open the app; --help lists the options
python run.py test [options]   run the tests; the options go to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)
APP_LIST = "requirements.txt"
TEST_LIST = "requirements-dev.txt"


def succeeds(*command: str, quiet: bool = False) -> bool:
    """Run a command, and say whether it worked."""
    try:
        return subprocess.run(command, capture_output=quiet).returncode == 0
    except OSError:
        return False


def make_environment() -> None:
    """Make .venv, or finish one that was left without pip."""
    if not Path(PYTHON).exists():
        print("Making a Python environment in .venv", flush=True)
        succeeds(sys.executable, "-m", "venv", str(VENV), quiet=True)
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        sys.exit(
            f"Could not set up {VENV}. Delete it if it exists, and check that you may write to "
            "its folder. Debian and Ubuntu also need: sudo apt install python3-venv"
        )


def install(*lists: str) -> None:
    """Install each list of packages, unless it is unchanged since it was last installed."""
    wanted = {
        VENV / f"{name}.installed": hashlib.sha256((ROOT / name).read_bytes()).hexdigest()
        for name in lists
    }
    if Path(PYTHON).exists() and all(
        stamp.exists() and stamp.read_text() == digest for stamp, digest in wanted.items()
    ):
        return
    make_environment()
    print("Installing what Workings needs. This can take a few minutes.", flush=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip, *(f"--requirement={name}" for name in lists)):
        sys.exit("Installing failed; pip says why above. Check your connection and try again.")
    for stamp, digest in wanted.items():
        stamp.write_text(digest)


def browser_installers() -> Iterator[list[tuple[str, ...]]]:
    """Ways to obtain a browser, each a list of commands, the least intrusive first."""
    yield [(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium")]
    if sys.platform == "linux":
        sudo = () if os.geteuid() == 0 else ("sudo",)
        if shutil.which("apt-get"):
            yield [(*sudo, "apt-get", "update"), (*sudo, "apt-get", "install", "-y", "chromium")]
        if shutil.which("dnf"):
            yield [(*sudo, "dnf", "install", "-y", "chromium")]


def browser_starts() -> bool:
    """Whether the tests can start a browser."""
    script = "from tests.harness import chromium\nwith chromium(): pass"
    return succeeds(PYTHON, "-c", script, quiet=True)


def obtain_browser() -> None:
    """Install a browser if the tests cannot start one."""
    if browser_starts():
        return
    for commands in browser_installers():
        for command in commands:
            print("The tests need a browser. Trying:", *command, flush=True)
            succeeds(*command)
        if browser_starts():
            return
    print("No browser, so the browser tests will fail. Install Chrome or Chromium.", flush=True)


def hand_over(*arguments: str) -> None:
    """Give way to the environment's Python, with its exit status and its response to Ctrl+C."""
    if os.name == "nt":
        # Windows cannot replace a process, and sends Ctrl+C to the child as well.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Workings needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    os.chdir(ROOT)
    if arguments[:1] == ["test"]:
        install(APP_LIST, TEST_LIST)
        obtain_browser()
        hand_over("-m", "pytest", "--numprocesses=2", "--dist=worksteal", *arguments[1:])
    else:
        install(APP_LIST)
        hand_over("-m", "playground", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
