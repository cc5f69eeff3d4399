"""The terminal that the server runs in: plain lines out, Ctrl+C in."""

import logging
import os
import signal
import traceback
from pathlib import Path
from typing import Any


def say(line: str) -> None:
    """Print a line at once, also when the output goes to a file."""
    print(line, flush=True)


def stop_on_ctrl_c() -> None:
    """Make Ctrl+C end the process on the spot.

    The server has nothing to save, and an orderly exit would wait for every open request and
    for Numba to finish compiling.
    """
    signal.signal(signal.SIGINT, lambda *_: os._exit(0))


def shorten_tracebacks() -> None:
    """Log each fault as one line, unless WORKINGS_TRACEBACKS is set."""
    if os.environ.get("WORKINGS_TRACEBACKS"):
        return
    make_record = logging.getLogRecordFactory()

    def make_short_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        if record.exc_info and (error := record.exc_info[1]):
            record.msg = f"{record.getMessage().strip()}: {_describe(error)}"
            record.args = record.exc_info = None
        return record

    logging.setLogRecordFactory(make_short_record)


def _describe(error: BaseException) -> str:
    summary = traceback.format_exception_only(error)[0].splitlines()[0]
    frames = traceback.extract_tb(error.__traceback__)
    if not frames:
        return summary
    return f"{summary} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"
