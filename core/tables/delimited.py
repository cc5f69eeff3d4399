"""Text with a separator between its cells: CSV, TSV, aligned columns and pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.csv

from core.errors import InputError
from core.tables.cells import Cells
from core.tables.limits import HEAD, MAX_COLUMNS, check_shape
from core.tables.spelling import is_number

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
_SAMPLE = 65_536
_SEP_LINE = re.compile(r'"?sep=([^\n])"?[,;\t ]*(?=\n)', re.IGNORECASE)


def read_delimited(text: str, delimiter: str | None) -> tuple[Cells, str]:
    """The cells of `text`, whose lines end in a line feed, and the separator between them."""
    if declared := _SEP_LINE.match(text):
        delimiter, text = delimiter or declared[1], text[declared.end() :]
    text = text.rstrip("\n")
    sample = text if len(text) <= _SAMPLE else text[:_SAMPLE].rsplit("\n", 1)[0]
    lines = [line for line in sample.split("\n") if line.strip() and not line.startswith("#")]
    delimiter = delimiter or _find_delimiter(lines)
    if len(delimiter) != 1 or delimiter in "\"'\n\r\0" or not delimiter.isascii():
        raise InputError(f"{delimiter!r} cannot separate cells. Choose a mark such as a comma.")

    mark = re.escape(delimiter)
    single = '"' not in sample and re.search(rf"(?m)(^|{mark}) *'[^'\n]*'({mark}|$)", sample)
    quote = "'" if single else '"'
    if delimiter == " ":
        text = text.replace("\t", " ").replace(" \n", "\n")
    line_count = text.count("\n") + 1
    # Arrow is several times faster, but takes only even rows and cannot skip padding.
    if not re.search("(?m)^ |  " if delimiter == " " else f"{mark} +{quote}", sample):
        with suppress(pa.ArrowInvalid):
            cells = _read_even_rows(text, delimiter, quote)
            if len(cells.lines) == line_count:
                return cells, delimiter
    return Cells.from_rows(_read_rows(text, delimiter, quote)), delimiter


def _find_delimiter(lines: list[str]) -> str:
    head = lines[:HEAD]
    bare = re.sub(r'(?:"[^"]*")+', '"', "\n".join(head)).split("\n")  # without quoted text
    # A mark that most lines lack belongs to a title or to a cell's own text.
    usual = [mark for mark in DELIMITERS if 2 * sum(mark in line for line in bare) > len(bare)]
    usual = usual or [mark for mark in ",;\t|" if bare and mark in bare[0] and mark in bare[-1]]
    marks = [mark for mark in usual if mark != " "]
    if " " in usual and set(marks) <= {","} and _is_spaced(bare, bool(marks)):
        found = " "
    elif len(marks) > 1:
        found = _sniff(head, marks)
    else:
        found = marks[0] if marks else ","

    if len(head) > 1 and found in ", " and all(is_number(line.strip()) for line in head[1:]):
        has_unit = found == " " and not all(map(is_number, head[-1].split()))
        if found not in bare[0].strip() or has_unit:
            return ";"  # one column, of numbers such as 1,5 or 12 kg
    if found == "\t":
        by_tabs = {line.rstrip().count("\t") for line in lines}
        if len(by_tabs) > 1 and len({len(line.split()) for line in lines}) == 1:
            return " "  # tabs were doubled to line the columns up
    return found


def _sniff(lines: list[str], marks: list[str]) -> str:
    """Choose between marks that are each on most lines."""
    others = [mark for mark in marks if mark != ","]
    if len(others) == 1 and not any(re.search(r"\D,|,\D", line) for line in lines[1:]):
        return others[0]  # every comma is inside a number
    dialect = clevercsv.Sniffer().sniff("\n".join(lines)[: _SAMPLE // 4], delimiters=marks)
    return str(dialect.delimiter) if dialect and dialect.delimiter in marks else marks[0]


def _is_spaced(lines: list[str], has_commas: bool) -> bool:
    """Whether spaces divide these lines into columns, and are not just those between words."""
    rows = [line.split() for line in lines]
    width, even = Counter(map(len, rows)).most_common(1)[0]
    if has_commas:
        words = [word for row in rows[-20:] for word in row if "," in word]
        return "," not in lines[0] and width > 1 and all(map(is_number, words))
    numbers = sum(is_number(word) or word == '"' for row in rows for word in row)
    if numbers >= 1.5 * len(rows):
        return True
    return width > 1 and even >= 0.8 * len(rows) and (width > 2 or 2 * numbers >= len(rows))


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
        raise InputError(
            f"Line {start:,} has a quotation mark that is never closed, or a very long cell. "
            "Mend that line and try again."
        ) from error
