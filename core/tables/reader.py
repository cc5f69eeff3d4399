"""From a file of any supported kind to a `Table`."""

import codecs
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa

from core.encodings import encoding_of
from core.errors import InputError
from core.tables.cells import among
from core.tables.columns import DECIMALS, as_numbers, convert
from core.tables.delimited import read_delimited
from core.tables.layout import find_layout
from core.tables.limits import MAX_BYTES, MEGABYTE
from core.tables.numbers import find_numbers
from core.tables.report import Report
from core.tables.table import Assumed, Table, unique_names
from core.tables.weka import is_arff, read_arff
from core.tables.workbook import is_workbook, read_workbook

Source = str | Path | bytes | IO[bytes] | IO[str]


def read_table(
    source: Source,
    *,
    name: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Table:
    """Read delimited text, a workbook or an ARFF file, telling which from its content.

    Options left as None are worked out, and `Table.assumed` gives the result. `header` is the
    line of the column names, or 0 for none. `progress` is called with the share done, 0 to 1.

    >>> read_table(b"Marks\\n\\nname;score\\nAda;7,5\\nBo;?\\n").frame
      name  score
    0  Ada    7.5
    1   Bo    NaN
    """
    if decimal is not None and decimal not in DECIMALS:
        raise InputError(f"{decimal!r} is not a decimal mark. Choose a point or a comma.")
    advance = progress or (lambda _: None)
    advance(0.0)
    path = source if isinstance(source, str | Path) else getattr(source, "name", "table")
    name = name or Path(str(path)).name
    content, report = _load(source), Report()

    if isinstance(content, bytes) and is_workbook(content):
        cells, sheet, sheets = read_workbook(content, sheet)
        assumed = Assumed(sheet=sheet, sheets=sheets)
        if len(sheets) > 1:
            report.note(f"This is the sheet “{sheet}”, one of {len(sheets)} in the workbook.")
    else:
        text, encoding = _decode(content, encoding, report)
        advance(0.2)
        if is_arff(text):
            table = _from_arff(name, text, Assumed(encoding), report)
            advance(1.0)
            return table
        cells, delimiter = read_delimited(text, delimiter)
        assumed = Assumed(encoding, delimiter)

    advance(0.5)
    layout = find_layout(cells, header, assumed.delimiter, report)
    frame, decimal = convert(
        layout, decimal, assumed.delimiter, report, lambda share: advance(0.6 + 0.4 * share)
    )
    advance(1.0)
    assumed = replace(assumed, decimal=decimal, header=layout.header)
    return _table(name, frame, layout.written, assumed, report)


def _load(source: Source) -> bytes | str:
    """The content, having read no more than it takes to find that there is too much."""
    if isinstance(source, str | Path):
        try:
            with Path(source).open("rb") as file:
                return _load(file)
        except OSError as error:
            raise InputError(f"“{source}” cannot be opened. Check its name and place.") from error
    if not isinstance(source, bytes) and source.seekable():
        source.seek(0)  # an upload is read again whenever an option changes
    content = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(
            f"This file is larger than {MAX_BYTES // MEGABYTE} MB, which is the limit. "
            "Copy the rows and columns that you need into a new file."
        )
    return content


def _decode(content: bytes | str, encoding: str | None, report: Report) -> tuple[str, str | None]:
    """The text, with every line ending in a line feed, and the encoding that it was in."""
    not_text = InputError(
        "This file is not a table: it holds something other than text or a workbook. "
        "Save your data as CSV or xlsx and try again."
    )
    if isinstance(content, str):
        text, encoding = content, None
    else:
        if encoding is None:
            encoding = encoding_of(content)
            if encoding and not encoding.lower().startswith("utf") and not content.isascii():
                report.note(
                    f"The encoding is a guess: {encoding}. "
                    "If letters or signs such as é or £ look wrong, choose another."
                )
        if encoding is None:
            raise not_text
        try:
            text, encoding = content.decode(encoding), codecs.lookup(encoding).name
        except (UnicodeError, LookupError) as error:
            raise InputError(
                f"This file cannot be read as {encoding} text. "
                "Choose another encoding, or save it as “CSV UTF-8”."
            ) from error
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        raise not_text
    if not text or text.isspace():
        raise InputError("The file is empty. Choose a file that holds a table.")
    if re.match(r"\s*(<[?!a-zA-Z][^,;\t\n]*>\s*[<\r\n]|\[\s*[{\[]|\{\s*\"|\{\\rtf)", text):
        raise InputError(
            "This is a web page, JSON or a document, not a table. "
            "Download or save the data as CSV or xlsx and try again."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, encoding


def _from_arff(name: str, text: str, assumed: Assumed, report: Report) -> Table:
    """Nothing is guessed here: a category called 1 or NA is whatever the file declares."""
    cells, attributes = read_arff(text)
    names = unique_names(attribute.name for attribute in attributes)
    written = dict(zip(names, cells.columns, strict=True))
    frame = {}
    for (label, column), attribute in zip(written.items(), attributes, strict=True):
        gaps = among(column, "?")
        if attribute.is_numeric:
            numbers = find_numbers(column)
            values = numbers.readings["."] if numbers else np.full(len(column), np.nan)
            frame[label] = as_numbers(label, column, values, gaps, cells.lines, report)
        else:
            frame[label] = pd.Series(column, dtype="str").mask(gaps)
    return _table(name, pd.DataFrame(frame), written, assumed, report)


def _table(
    name: str,
    frame: pd.DataFrame,
    written: Mapping[str, pa.Array],
    assumed: Assumed,
    report: Report,
) -> Table:
    original = pd.DataFrame(
        {label: pd.array(text, dtype="str") for label, text in written.items()}, copy=False
    )
    left_out = tuple(sorted(report.left_out, key=lambda item: item.line))
    return Table(
        name, frame, original, assumed, tuple(report.notes), left_out, report.left_out_count
    )
