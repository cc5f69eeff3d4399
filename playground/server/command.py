"""The `workings` command: `streamlit run` on the entry script, with the way cleared."""

import errno
import os
import re
import socket
import threading
import webbrowser
from pathlib import Path

import click

from playground.classroom import room
from playground.server import console

PACKAGE = Path(__file__).resolve().parent.parent
USUAL_PORTS = range(8501, 8601)


def _clean_base_path(_context: click.Context, _option: click.Parameter, path: str) -> str:
    path = path.strip("/")
    if path and not all(re.fullmatch(r"[A-Za-z0-9][\w.-]*", p, re.A) for p in path.split("/")):
        raise click.BadParameter("use letters, digits and hyphens, as in /year-12.")
    return path


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    help=f"Listen on this port. Default: the first free one from {USUAL_PORTS[0]}.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--class",
    "for_class",
    is_flag=True,
    help="Let a class on the local network join with a code.",
)
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Listen on this address. Default: 127.0.0.1, which only this computer can reach, or "
    "with --class, all of this computer's addresses.",
)
@click.option(
    "--base-path",
    default="",
    metavar="PATH",
    callback=_clean_base_path,
    help="Serve the app under this path, such as /year-12.",
)
def main(
    port: int | None, no_browser: bool, for_class: bool, host: str | None, base_path: str
) -> None:
    """Start Workings, the playground in which AI algorithms show their working."""
    console.stop_on_ctrl_c()
    os.environ[room.SWITCH] = "1" if for_class else ""
    if host is None:
        host = "0.0.0.0" if for_class else "127.0.0.1"
    host = host.strip("[] ")
    # An empty address, as from an unset shell variable, would mean every interface.
    if not host:
        raise click.ClickException("--host is empty. Give an address, or leave --host out.")
    port = _choose_port(host, port)

    # Streamlit reads .streamlit from the current folder. A wheel has ours inside the package.
    os.chdir(PACKAGE if (PACKAGE / ".streamlit").is_dir() else PACKAGE.parent)

    # Streamlit takes a second to load, which --help and a mistyped option need not wait for.
    from streamlit.web import cli

    from playground.server import address, startup

    def open_browser() -> None:
        startup.listening.wait()
        webbrowser.open(address.own_url())

    if not no_browser:
        threading.Thread(target=open_browser, daemon=True).start()

    settings = {"address": host, "port": port, "baseUrlPath": base_path}
    flags = [f"--server.{name}={value}" for name, value in settings.items()]
    cli.main(["run", str(PACKAGE / "app.py"), *flags], prog_name="streamlit")


def _choose_port(host: str, wanted: int | None) -> int:
    if wanted is not None:
        if not _is_free(host, wanted):
            raise click.ClickException(
                f"Port {wanted} is in use or reserved. Close the program that has it "
                "(perhaps another Workings), or choose another with --port."
            )
        return wanted
    for port in USUAL_PORTS:
        if _is_free(host, port):
            if port != USUAL_PORTS[0]:
                console.say(f"Port {USUAL_PORTS[0]} is in use, so Workings will use {port}.")
            return port
    raise click.ClickException(
        f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are all in use. Choose another with --port."
    )


def _is_free(host: str, port: int) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            return False
        raise click.ClickException(
            f"{host} is not an address of this computer. Give one that is, or leave --host out."
        ) from None
    return True
