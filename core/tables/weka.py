"""Weka's ARFF files, which declare each column's name and type above the data."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import arff

from core.errors import InputError
from core.tables.cells import Cells
from core.tables.limits import check_shape

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_START = re.compile(r"(?:\s*+%.*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_FIRST_CATEGORY = re.compile(rf"\{{\s*({_QUOTED}|[^,}}]*)")
_COMMENT_OR_WEIGHT = re.compile(rf"({_QUOTED})|%.*|,\s*\{{[0-9.]+\}}")


@dataclass(frozen=True)
class Attribute:
    name: str
    is_numeric: bool
    default: str  # what a sparse row means by leaving it out


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str) -> tuple[Cells, list[Attribute]]:
    """The cells below @data, with "?" for those that are missing, and the columns declared."""
    check_shape(text.count("\n") // 2, 0)
    numbered = ((number, _tidy(line)) for number, line in enumerate(text.split("\n"), 1))
    lines = ((number, line) for number, line in numbered if line)
    attributes = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(number, line))
            check_shape(0, len(attributes))
    data = list(lines)
    if not attributes or not data:
        raise InputError("This ARFF file needs @attribute lines, then @data and some rows.")
    check_shape(len(data), len(attributes), spare_rows=0)
    return Cells.from_rows(_rows(data, attributes)), attributes


def _tidy(line: str) -> str:
    return (_COMMENT_OR_WEIGHT.sub(r"\1", line) if "%" in line or "{" in line else line).strip()


def _attribute(number: int, line: str) -> Attribute:
    if declared := _ATTRIBUTE.match(line):
        name, kind = _unquote(declared[1]), declared[2]
        if first := _FIRST_CATEGORY.match(kind):
            return Attribute(name, False, _unquote(first[1].strip()))
        if kind.lower().startswith(("numeric", "real", "integer")):
            return Attribute(name, True, "0")
        if kind.lower().startswith(("string", "date")):
            return Attribute(name, False, "?")
    raise InputError(
        f"Line {number:,} of this ARFF file cannot be read. Write @attribute, a name, then "
        "numeric, string, date or a list such as {yes, no}; or @data if the rows start here."
    )


def _unquote(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if word.startswith(("'", '"')) else word


def _rows(
    data: list[tuple[int, str]], attributes: list[Attribute]
) -> Iterator[tuple[int, list[str]]]:
    # The library is told that all is text: it rejects dates and would round "integer" columns.
    columns = (f"@attribute a{i} string" for i in range(len(attributes)))
    declarations = ["@relation r", *columns, "@data"]
    for sparse, group in groupby(data, lambda numbered: numbered[1].startswith("{")):
        numbers, lines = zip(*group, strict=True)
        form = arff.LOD_GEN if sparse else arff.DENSE_GEN
        rows = arff.load([*declarations, *lines], return_type=form)["data"]
        for number in numbers:
            try:
                row = next(rows)
            except (arff.ArffException, ValueError, csv.Error) as error:
                raise InputError(
                    f"Line {number:,} of this ARFF file does not match the attributes. Give one "
                    "value for each, with commas between and quotes round any that has a space."
                ) from error
            if sparse:
                row = [row.get(i, attribute.default) for i, attribute in enumerate(attributes)]
            yield number, ["?" if cell is None else cell for cell in row]
