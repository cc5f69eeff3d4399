"""Spreadsheet files: xlsx, xls and ods."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from core.errors import InputError
from core.tables.cells import Cells
from core.tables.limits import check_shape
from core.tables.packed import check_size

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(raw: bytes, sheet: str | None) -> tuple[Cells, str, tuple[str, ...]]:
    """The cells of `sheet` or of the first sheet with a table, its name, and all sheets' names."""
    try:
        if raw.startswith(_ZIP):
            check_size(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = tuple(book.sheet_names)
        if sheet is not None and sheet not in names:
            raise InputError(f"There is no sheet “{sheet}”. Choose from: {', '.join(names)}.")
        chosen = _first_table(book) if sheet is None else _load(book, sheet)
        return _cells(chosen), chosen.name, names
    except InputError:
        raise
    except _DAMAGED as error:
        raise InputError(
            "This file is not a workbook that can be opened: it may be damaged, locked with a "
            "password or another kind of file. Unzip it or save it again as xlsx or CSV."
        ) from error


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _first_table(book: CalamineWorkbook) -> CalamineSheet:
    """Pass over hidden sheets, and over cover sheets that hold just a few notes."""
    fallback = None
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = _load(book, about.name)
            check_shape(sheet.height, sheet.width)
            top = sheet.to_python(nrows=20)
            has_numbers = sum(any(type(cell) in (int, float) for cell in row) for row in top) > 1
            if has_numbers or (sheet.height >= 10 and sheet.width > 2):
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
    values: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    stored = bytearray()

    def rows() -> Iterator[tuple[int, list[str]]]:
        for line, row in enumerate(values, 1):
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
