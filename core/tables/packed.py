"""Measure a zipped workbook before it is loaded.

Loading sets aside memory for every cell up to the furthest one, so a tiny file can ask for
gigabytes.
"""

import io
import re
import zipfile

from core.errors import InputError
from core.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_shape

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*? r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*|/)?>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')


def check_size(raw: bytes) -> None:
    """Refuse a workbook that unpacks too far, or has a sheet past the limits."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB, which "
                "is the limit. Save the sheet that you need as CSV."
            )
        for part in archive.namelist():
            if part.startswith("xl/worksheets/") and part.endswith(".xml"):
                _check_xlsx(archive.read(part))
            elif part == "content.xml":
                _check_ods(archive.read(part))


def _check_xlsx(sheet: bytes) -> None:
    height, columns = 0, {b"A"}
    for cell in _XLSX_CELL.finditer(sheet):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters))
    check_shape(height, sum((code - ord("A") + 1) * 26**i for i, code in enumerate(last[::-1])))


def _check_ods(content: bytes) -> None:
    row = column = width = 0
    for tag in _ODS_TAG.finditer(content):
        attributes = tag[2] or b""
        repeats = _ODS_REPEATS.search(attributes)
        times = int(repeats[1]) if repeats else 1
        if tag[1] == b"table":
            row = width = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                width = max(width, column)
                check_shape(row, width)
