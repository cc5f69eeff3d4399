"""Work out which marks separate and quote the cells of a text file."""

import re
from collections import Counter

import clevercsv

from core.tables.header import COMMENT
from core.tables.limits import HEAD
from core.tables.spelling import is_number

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
_SNIFFED = 16_384
_SURNAME_FIRST = r"[^,0-9]+(, [^,0-9]+)?"


def find_quote(sample: str, delimiter: str) -> str:
    """Double quotes, unless there are none and some cell is wrapped in single ones."""
    mark = re.escape(delimiter)
    single = '"' not in sample and re.search(rf"(?m)(^|{mark}) *'[^'\n]*'({mark}|$)", sample)
    return "'" if single else '"'


def find_delimiter(sample: str) -> str:
    """The separator between cells. For a single column, a mark that does not split it."""
    lines = [line for line in sample.split("\n") if line.strip() and not re.match(COMMENT, line)]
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
    if (
        found == ","
        and "," not in bare[0]
        and all(re.fullmatch(_SURNAME_FIRST, line) for line in bare[1:])
    ):
        return ";" if len(bare) > 1 else ","
    if found == "\t":
        spaced = all(re.search("[0-9] {2,}[-0-9?]", line) for line in bare[1:] or bare)
        by_tabs = {line.rstrip().count("\t") for line in lines}
        if spaced or (len(by_tabs) > 1 and len({len(line.split()) for line in lines}) == 1):
            return " "  # tabs were doubled, or mixed with spaces, to line the columns up
    return found


def _sniff(lines: list[str], marks: list[str]) -> str:
    """Choose between marks that are each on most lines."""
    others = [mark for mark in marks if mark != ","]
    if len(others) == 1 and not any(re.search(r"\D,|,\D", line) for line in lines[1:]):
        return others[0]  # every comma is inside a number
    dialect = clevercsv.Sniffer().sniff("\n".join(lines)[:_SNIFFED], delimiters=marks)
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
