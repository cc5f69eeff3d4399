"""From a file to a `Table`."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import IO

import pandas as pd

from core.errors import InputError
from core.tables.table import Assumed, Table


def read_table(
    source: str | Path | bytes | IO[bytes] | IO[str],
    *,
    name: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Table:
    """Read a comma-separated file."""
    if isinstance(source, str | Path):
        source = Path(source).read_bytes()
    content = source if isinstance(source, bytes) else source.read()
    raw = content.encode() if isinstance(content, str) else content
    if not raw.strip():
        raise InputError("The file is empty. Choose a file that holds a table.")
    if b"\0" in raw:
        raise InputError("This file is not a table. Save your data as CSV and try again.")
    try:
        frame = pd.read_csv(io.BytesIO(raw))
        original = pd.read_csv(io.BytesIO(raw), dtype="str", na_filter=False)
    except ValueError as error:
        raise InputError("This file is not a table. Save your data as CSV.") from error
    return Table(name or "table", frame, original, Assumed("utf-8", ",", ".", 1), (), (), 0)
