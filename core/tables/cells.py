"""A file's cells before anything is known about what they mean."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.tables.limits import check_shape

Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Cells:
    """A rectangle of text, held by column in Arrow so that no step loops over every cell."""

    columns: list[pa.Array]
    lines: Positions  # where each row starts in the file, from 1
    widths: Positions  # how many cells each row had before it was padded
    stored_numbers: list[Mask] | None = None  # by column: cells that a workbook holds as numbers

    @classmethod
    def from_rows(cls, numbered: Iterable[tuple[int, Sequence[str]]]) -> "Cells":
        """Gather (line, cells) pairs, a batch at a time to keep few Python strings alive."""
        numbered = iter(numbered)
        batches, lines, width = [], [], 0
        while batch := list(islice(numbered, 500)):
            lines += [line for line, _ in batch]
            width = max(width, *(len(row) for _, row in batch))
            check_shape(len(lines), width)
            batches.append(pa.array([row for _, row in batch], pa.list_(pa.large_string())))
        rows = pa.chunked_array(batches, pa.list_(pa.large_string())).combine_chunks()
        offsets = rows.offsets.to_numpy().astype(np.intp)
        starts, widths = offsets[:-1], np.diff(offsets)
        columns = [
            rows.values.take(pa.array(starts + i, mask=widths <= i)).fill_null("")
            for i in range(width)
        ]
        return cls(columns, np.array(lines, np.intp), widths)

    def column(self, index: int, rows: Positions) -> pa.Array:
        """One column's cells in `rows`, which must ascend."""
        if len(rows) and rows[-1] - rows[0] == len(rows) - 1:
            return self.columns[index].slice(rows[0], len(rows))
        return self.columns[index].take(rows)

    def rows(self, rows: Positions) -> list[list[str]]:
        """A few rows, without the spaces around their cells."""
        columns = (trim(self.column(i, rows)).to_pylist() for i in range(len(self.columns)))
        return [list(row) for row in zip(*columns, strict=True)]

    def filled(self, rows: Positions, columns: Iterable[int]) -> Mask:
        """Which of `rows` hold more than spaces and leftover separators in any of `columns`."""
        found = np.zeros(len(rows), bool)
        for index in columns:
            if found.all():
                break
            text = pc.utf8_ltrim(self.column(index, rows[~found]), " \t\xa0,;")
            found[~found] = pc.binary_length(text).to_numpy() > 0
        return found


def trim(text: pa.Array) -> pa.Array:
    return pc.utf8_trim_whitespace(text)


def tidy(text: pa.Array) -> pa.Array:
    """Make words that look the same be the same, however their spaces and accents are stored."""
    if pc.all(pc.string_is_ascii(text)).as_py():
        return trim(text)
    words = (unicodedata.normalize("NFC", word) for word in text.to_pylist())
    return trim(pa.array((word.replace("\xa0", " ") for word in words), text.type))


def matches(text: pa.Array, pattern: str) -> Mask:
    """Which cells match the whole of a regular expression."""
    return np.asarray(pc.match_substring_regex(text, f"^(?:{pattern})$"), bool)


def among(text: pa.Array, values: Iterable[str]) -> Mask:
    """Which cells are one of `values`."""
    return np.asarray(pc.is_in(text, pa.array(list(values), text.type)), bool)
