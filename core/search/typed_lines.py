"""Splits what people type or paste into lines of cells, however they have separated them."""

import csv
import re
from collections.abc import Iterator

from core.errors import InputError

LONGEST_TEXT = 40_000

Line = tuple[int, list[str]]
_JOINS = ("-->", "->", "→", "--", "-", "–", "—")
_HEADINGS = {"weight", "cost", "distance", "length", "time", "h", "heuristic", "estimate"}
_ENDS = (["from", "to"], ["source", "target"])
_LETTERED = re.compile(
    r"([A-Z]{2})(?:| +| [-–] | *[=:(] *)(\d+(?:\.\d+)?)\)?(?:, *(?!\d)|; *| +|$)"
)
"""An edge between single letters, such as AB4, AB - 4 or AB(4), and what parts it from the next."""
_BRACKETED = re.compile(r"\( *(\w+) *, *(\w+) *, *(-?\d+(?:\.\d+)?) *\)[,; ]*")
_BULLET = re.compile(r"^ *(?:[-*•]|\d+[.)]) +(?=[^\W\d][^\t]*[ =:(,]\d[\d.]*\)?[,.]? *$)")
"""The mark before an edge that was pasted from a list."""
_SPOKEN = re.compile(r"(\w+) to (\w+)[ =:]+(\d[\d.]*)")


def split_lines(text: str) -> Iterator[Line]:
    """Each item's line number and cells. A line may hold several items, as in "AB 3, BC 4"."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"This text is too long. Use at most {LONGEST_TEXT:,} characters.")
    text = text.removeprefix("\ufeff")
    is_csv = text.lower().startswith(("from,to,", "source,target,"))
    for number, line in enumerate(text.splitlines(), 1):
        if is_csv:
            if any(cells := [cell.strip() for cell in next(csv.reader([line]), [])]):
                yield number, cells
            continue
        line = _BULLET.sub("", line)
        if not _LETTERED.sub("", line.strip()):
            line = ", ".join(map(" ".join, _LETTERED.findall(line.strip())))
        elif not _BRACKETED.sub("", line.strip()):
            line = ", ".join(map(" ".join, _BRACKETED.findall(line)))
        elif spoken := _SPOKEN.fullmatch(line.strip()):
            line = " ".join(spoken.groups())
        items = re.split(r"[,;] +|[,;](?=[^\d\s])", line.strip().rstrip(",;"))
        several = len(items) > 1 and all(re.fullmatch(r'[^"\t;]+[ =:]\S+', i) for i in items)
        several = several and bool(re.search(r"\d$", items[0]))
        # In "A B 4," the comma only leads on to the next line.
        several = several or bool(re.fullmatch(r"\w+[ -]\w+[ =:]+[\d.]+,", line.strip()))
        for item in items if several else [line]:
            if any(cells := _cells(item)):
                yield number, cells


def _cells(line: str) -> list[str]:
    bare = re.sub(r'"[^"]*"', "_", line).strip(" ")
    spaced = re.fullmatch(r"[^,]*[^,\s][ =:]+-?\d+,\d+", bare)  # its one comma is a decimal mark
    mark = next((mark for mark in ("\t;" if spaced else "\t;,") if mark in bare), " ")
    cells = next(csv.reader([line.strip(" ")], delimiter=mark, skipinitialspace=True), [])
    return [
        (cell.rstrip(":") if mark == " " and '"' not in line else cell).strip() for cell in cells
    ]


def without_heading(lines: list[Line]) -> list[Line]:
    first = lines[0][1] if lines else []
    is_heading = len(first) > 1 and len(first[0]) > 1 and first[-1].lower() in _HEADINGS
    return lines[is_heading or [cell.lower() for cell in first[:2]] in _ENDS :]


def without_joins(cells: list[str]) -> list[str]:
    """Drop the dash in "A - B = 4", and the like."""
    marks = (*_JOINS, "=", "")
    return cells[:1] + [cell for cell in cells[1:-1] if cell not in marks] + cells[1:][-1:]


def two_names(text: str) -> list[str]:
    """The two names in "A-B" or "AB"."""
    join = next((join for join in _JOINS if join in text), None)
    return text.split(join) if join else list(text) if len(text) == 2 and text.isalpha() else []
