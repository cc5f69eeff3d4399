"""Text with a separator between its cells: CSV, TSV, aligned columns and pasted cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.csv

from core.errors import InputError
from core.tables.cells import Cells
from core.tables.dialect import find_delimiter, find_quote
from core.tables.limits import MAX_COLUMNS, check_shape

_SAMPLE = 65_536
_WRAPPED_ROW = r'"(?:[^"]|"")*"'
_SEP_LINE = re.compile(r'"?sep=([^\n])"?[,;\t ]*(?=\n)', re.IGNORECASE)


class _UnclosedQuoteError(InputError):
    pass


def read_delimited(text: str, delimiter: str | None) -> tuple[Cells, str]:
    """The cells of `text`, whose lines end in a line feed, and the separator between them."""
    if declared := _SEP_LINE.match(text):
        delimiter, text = delimiter or declared[1], text[declared.end() :]
    text = text.rstrip("\n")
    sample = text if len(text) <= _SAMPLE else text[:_SAMPLE].rsplit("\n", 1)[0]
    lines = sample.split("\n")
    if re.search(r"[,;]\S", lines[0]) and all(re.fullmatch(_WRAPPED_ROW, line) for line in lines):
        # Excel opened the file as one column, then saved each whole row as a cell.
        text = "\n".join(row[0] for _, row in _read_rows(text, "\t", '"'))
        sample = text[: len(sample)]
    delimiter = delimiter or find_delimiter(sample)
    if len(delimiter) != 1 or delimiter in "\"'\n\r\0" or not delimiter.isascii():
        raise InputError(f"{delimiter!r} cannot separate cells. Choose a mark such as a comma.")

    quote = find_quote(sample, delimiter)
    if delimiter == " ":
        text = text.replace("\t", " ").replace(" \n", "\n")
    line_count = text.count("\n") + 1
    # Arrow is several times faster, but takes only even rows and cannot skip padding.
    if not re.search(
        "(?m)^ |  " if delimiter == " " else f"{re.escape(delimiter)} +{quote}", sample
    ):
        with suppress(pa.ArrowInvalid):
            cells = _read_even_rows(text, delimiter, quote)
            if len(cells.lines) == line_count:
                return cells, delimiter
    try:
        return Cells.from_rows(_read_rows(text, delimiter, quote)), delimiter
    except _UnclosedQuoteError:
        if delimiter != "\t":
            raise
        # Many programs write tab-separated text with no quoting, so these marks are just text.
        return Cells.from_rows(_read_rows(text, delimiter, "\0")), delimiter


def _read_even_rows(text: str, delimiter: str, quote: str) -> Cells:
    first_line = text[: text.find("\n")]
    if quote not in first_line:
        check_shape(0, first_line.count(delimiter) + 1)
    names = (f"f{i}" for i in range(MAX_COLUMNS + 1))
    blocks = pyarrow.csv.open_csv(
        pa.BufferReader(text.encode()),
        pyarrow.csv.ReadOptions(autogenerate_column_names=True, use_threads=False),
        pyarrow.csv.ParseOptions(
            delimiter=delimiter, quote_char=quote, newlines_in_values=True, ignore_empty_lines=False
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    batches, height, width = [], 0, len(blocks.schema)
    for batch in blocks:
        batches.append(batch)
        height += len(batch)
        check_shape(height, width)
    table = pa.Table.from_batches(batches, blocks.schema)
    columns = [column.combine_chunks() for column in table.columns]
    return Cells(columns, np.arange(1, height + 1), np.full(height, width))


def _read_rows(text: str, delimiter: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not an empty line, with the line on which it starts."""
    pending: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"):
            if len(line) > _SAMPLE and quote not in line and delimiter != " ":
                check_shape(0, line.count(delimiter))
            pending.append(line.strip() + "\n" if delimiter == " " else line)
            yield pending[-1]

    def parse(source: Iterator[str], strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            source, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict
        )

    start = 1
    try:
        for row in parse(lines(), strict=False):
            if len(pending) > 1:  # a stray quotation mark must not swallow the rows below it
                next(parse(iter(pending), strict=True))
            if row:
                yield start, row
            start += len(pending)
            pending.clear()
    except csv.Error as error:
        raise _UnclosedQuoteError(
            f"Line {start:,} has a quotation mark that is never closed, or a very long cell. "
            "Mend that line and try again."
        ) from error
