"""Cut the table out of a file's cells, whether they came from text or from a workbook."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.errors import InputError
from core.notation import count
from core.tables.asides import find_asides
from core.tables.cells import Cells, Mask, Positions, matches
from core.tables.header import Pattern, Row, extent, find_header, is_comment
from core.tables.limits import HEAD, MAX_LISTED, check_shape
from core.tables.report import Report
from core.tables.table import unique_names


@dataclass(frozen=True)
class Layout:
    """The rows of data under their column names."""

    header: int  # the line of the names, or 0
    lines: Positions
    written: dict[str, pa.Array]
    usable: dict[str, pa.Array]  # the same, but blank in rows whose cells cannot be matched up
    stored_numbers: dict[str, Mask]


def find_layout(cells: Cells, header: int | None, delimiter: str | None, report: Report) -> Layout:
    """Take the names from line `header`, from nowhere if it is 0, or from the likeliest line."""
    everything = np.arange(len(cells.lines))
    rows = everything[cells.filled(everything, range(len(cells.columns)))]
    if not len(rows):
        raise InputError("There is nothing in this table's cells. Choose a file that holds data.")
    at, start, pattern = _find_start(cells, rows, header)
    names = None if at is None else cells.rows(rows[at : at + 1])[0]
    span = 0 if at is None else int(cells.widths[rows[at]])
    header = 0 if at is None else int(cells.lines[rows[at]])
    titles, rows = rows[: start if at is None else at], rows[start:]
    if not len(rows):
        raise InputError(
            "There are column names but no rows of data. Add some rows below the names."
        )

    asides = {"above the table": titles} | find_asides(cells, rows, names, pattern)
    for reason, aside in asides.items():
        if len(aside):
            rows = rows[~np.isin(rows, aside)]
            _report_rows(cells, aside, reason, report)
    if not len(rows):
        raise InputError("Every row is a comment or a heading. Add some rows of data.")

    if names is None:
        report.note("No row of column names was found, so the columns are numbered.")
        names, width = [""] * len(cells.columns), int(np.median(cells.widths[rows]))
    else:
        names, width = _align(cells, rows, names, span, delimiter)
    # Cells past the last column are a column of their own if most rows have them.
    for i in reversed(range(width, len(names))):
        if 2 * cells.filled(rows, [i]).sum() > len(rows):
            width = i + 1
            break
    kept = [i for i in range(width) if names[i] or _holds_anything(cells, rows, i)]
    check_shape(len(rows), len(kept), spare_rows=0)
    if not kept:
        raise InputError("The rows do not line up in columns. Choose another separator.")
    labels = _label([names[i] for i in kept], bool(header), report)

    written = {label: cells.column(i, rows) for label, i in zip(labels, kept, strict=True)}
    usable = dict(written)
    long = cells.filled(rows, range(width, len(names)))
    if long.any():
        # Which cell was split is unknown. The row is blanked, but keeps its place in downloads.
        _report_rows(cells, rows[long], "more cells than the table has columns", report)
        usable = {label: pc.if_else(long, _text(""), text) for label, text in written.items()}
        rest = [cells.column(i, rows) for i in range(kept[-1], len(names))]
        joined = pc.binary_join_element_wise(*rest, _text(delimiter or " "))
        joined = pc.utf8_rtrim(joined, delimiter or " ")
        written[labels[-1]] = pc.if_else(long, joined, written[labels[-1]])
    stored = {
        label: cells.stored_numbers[i][rows] & ~long
        for label, i in zip(labels, kept, strict=True)
        if cells.stored_numbers
    }
    return Layout(header, cells.lines[rows], written, usable, stored)


def _find_start(
    cells: Cells, rows: Positions, header: int | None
) -> tuple[int | None, int, Pattern]:
    """The positions in `rows` of the names and of the data, and what the data looks like."""
    if header:
        at = int(np.searchsorted(cells.lines[rows], header))
        if at == len(rows) or cells.lines[rows[at]] != header:
            raise InputError(f"Line {header:,} holds no column names. Choose another line.")
        return at, at + 1, Pattern.of(cells.rows(rows[at : at + HEAD]))
    head = cells.rows(rows[:HEAD])
    pattern = Pattern.of(head)
    if header == 0:
        wide = (i for i, row in enumerate(head) if extent(row) > 1 or pattern.extent == 1)
        return None, next(wide, 0), pattern
    return *find_header(head, cells.lines[rows[:HEAD]].tolist(), pattern), pattern


def _align(
    cells: Cells, rows: Positions, names: Row, width: int, delimiter: str | None
) -> tuple[Row, int]:
    """Put each name over its own column, and say how many columns the names span."""
    reach = int(np.median([extent(row) for row in cells.rows(rows[:20])]))
    names = [name if name.strip(",;") else "" for name in names]
    if names[0] == "#" and width == reach + 1 and all(names[:width]):  # "# x y", from NumPy
        return [*names[1:], ""], reach
    if is_comment(names) and names[0].startswith("# ") and not names[0].startswith("# of "):
        names[0] = names[0][2:]
    if width == reach - 1:  # R writes no name, not even a blank, over its row labels
        labels = cells.column(0, rows)
        distinct = len(labels.unique()) == len(labels) and "." not in str(labels[0])
        counted = labels[:5].to_pylist() == list("12345")
        if distinct and (counted or delimiter in (" ", "\t")):
            return ["", *names[:-1]], reach
    if width < reach and delimiter == ",":
        digits = matches(cells.column(reach - 1, rows[:20]), "[0-9]*")
        if digits.all():
            raise InputError(
                f"The rows from line {cells.lines[rows[0]]:,} have more cells than there are "
                "column names. Name every column or, if numbers contain commas, save the file "
                "with semicolons between its cells."
            )
    return names, width


def _holds_anything(cells: Cells, rows: Positions, column: int) -> bool:
    return any(cells.filled(part, [column]).any() for part in (rows[:HEAD], rows))


def _label(names: Row, from_file: bool, report: Report) -> list[str]:
    wanted = [" ".join(name.split()) or f"Column {i}" for i, name in enumerate(names, 1)]
    labels = unique_names(wanted)
    added = [
        new for old, new, want in zip(names, labels, wanted, strict=True) if not old or new != want
    ]
    if from_file and added:
        report.note(
            f"Blank or repeated names were replaced in {count(len(added), 'column')}, "
            f"starting with “{added[0]}”."
        )
    return labels


def _report_rows(cells: Cells, rows: Positions, reason: str, report: Report) -> None:
    lines = cells.lines[rows]
    where = (
        f"line {lines[0]:,}" if len(rows) == 1 else f"{len(rows):,} rows, from line {lines[0]:,}"
    )
    report.note(f"Left out {where}: {reason}.")
    texts = (" ".join(row) for row in cells.rows(rows[:MAX_LISTED]))
    report.leave_out(lines, reason, texts)


def _text(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())
