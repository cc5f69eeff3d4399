"""Spreadsheet files: xlsx, xls and ods."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from python_calamine import (
    CellError,
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetVisibleEnum,
)

from core.errors import InputError
from core.tables.cells import Cells
from core.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_shape

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,9})"[^>/]*>'


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(raw: bytes, sheet: str | None) -> tuple[Cells, str, tuple[str, ...]]:
    """The cells of `sheet` or of the first sheet with a table, its name, and all sheets' names."""
    try:
        if raw.startswith(_ZIP):
            _check_size(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = tuple(book.sheet_names)
        if sheet is not None and sheet not in names:
            raise InputError(f"There is no sheet “{sheet}”. Choose from: {', '.join(names)}.")
        chosen = _first_table(book) if sheet is None else _load(book, sheet)
        return _cells(chosen), chosen.name, names
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            "This file is not a workbook that can be opened: it may be damaged, locked with a "
            "password or another kind of file. Unzip it or save it again as xlsx or CSV."
        ) from error


def _check_size(raw: bytes) -> None:
    """Refuse before loading, which sets aside memory for every cell up to the furthest."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB, which "
                "is the limit. Save the sheet that you need as CSV."
            )
        for part in archive.namelist():
            if part.startswith("xl/worksheets/") and part.endswith(".xml"):
                height, letters = b"0", {b"A"}
                for cell in re.finditer(_FILLED_CELL, archive.read(part)):
                    letters.add(cell[1])
                    height = cell[2]
                check_shape(int(height), max(map(_column_number, letters)))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _first_table(book: CalamineWorkbook) -> CalamineSheet:
    """Pass over hidden sheets, and over cover sheets that hold just a column of notes."""
    fallback = None
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = _load(book, about.name)
            if sheet.height > 1 and sheet.width > 1:
                return sheet
            if fallback is None or sheet.height > fallback.height:
                fallback = sheet
    if fallback is None:
        raise InputError("This workbook shows no sheets. Unhide the sheet that holds your data.")
    return fallback


def _cells(sheet: CalamineSheet) -> Cells:
    if sheet.start is None:
        raise InputError(f"The sheet “{sheet.name}” is empty. Choose a sheet that holds a table.")
    check_shape(sheet.height, sheet.width)
    stored = bytearray()

    def rows() -> Iterator[tuple[int, list[str]]]:
        for line, row in enumerate(sheet.iter_rows(preserve_errors=True), 1):
            stored.extend([type(cell) in (int, float) for cell in row])
            yield line, [_as_text(cell) for cell in row]

    cells = Cells.from_rows(rows())
    by_column = np.frombuffer(stored, bool).reshape(len(cells.lines), -1).T
    return replace(cells, stored_numbers=list(by_column))


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return str(cell.value if isinstance(cell, CellError) else cell)
