"""Decide whether each column holds numbers or words, and convert it."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.notation import count
from core.tables.cells import Mask, Positions, among, tidy
from core.tables.layout import Layout
from core.tables.numbers import Floats, Numbers, find_numbers
from core.tables.report import Report, shorten
from core.tables.spelling import GAPS
from core.tables.table import AmbiguityError

DECIMALS = {".": "point", ",": "comma"}


def convert(
    layout: Layout,
    decimal: str | None,
    delimiter: str | None,
    report: Report,
    progress: Callable[[float], None],
) -> tuple[pd.DataFrame, str]:
    """The columns as numbers or words, and the decimal mark that the file uses."""
    texts, stored, lines = layout.usable, layout.stored_numbers, layout.lines
    numeric = {}
    for done, (name, text) in enumerate(texts.items()):
        progress(done / len(texts))
        numbers = find_numbers(text, stored.get(name))
        if numbers and _is_numeric(name, text, numbers, report):
            numeric[name] = numbers
    marks = frozenset(mark for numbers in numeric.values() for mark in numbers.marks)
    used = set(marks)

    frame = {}
    for name, text in texts.items():
        if name not in numeric:
            frame[name] = as_words(text)
            _note_capitals(name, frame[name], report)
            continue
        numbers, mark = numeric[name], "."
        if numbers.doubtful.any():
            example = str(text[np.argmax(numbers.doubtful)]).strip()
            mark = decimal or _settle(name, example, numbers.marks or marks, delimiter)
            used.add(mark)
        if numbers.unit:
            report.note(f"The numbers in “{name}” are read without their “{numbers.unit}”.")
        frame[name] = as_numbers(name, text, numbers.readings[mark], numbers.gaps, lines, report)
    if "," in used:
        report.note("A comma is read as a decimal mark, so 1,5 is one and a half.")
    return pd.DataFrame(frame), decimal or ("," if "," in used else ".")


def as_words(text: pa.Array) -> pd.Series:
    """A column of words, or an empty column of numbers if it has none."""
    encoded = text.dictionary_encode()
    text = tidy(encoded.dictionary).take(encoded.indices)
    gaps = among(text, GAPS)
    if gaps.all():
        return pd.Series(np.full(len(text), np.nan))
    return pd.Series(pc.if_else(gaps, None, text) if gaps.any() else text, dtype="str")


def as_numbers(
    name: str, text: pa.Array, values: Floats, gaps: Mask, lines: Positions, report: Report
) -> pd.Series:
    """A column of numbers. Any other cell becomes a gap, and is reported."""
    found = np.isfinite(values)
    if len(strays := np.flatnonzero(~found & ~gaps)):
        report.note(
            f"“{name}” holds numbers, apart from {count(len(strays), 'cell')} now counted as "
            f"missing. See “{shorten(str(text[strays[0]]))}” on line {lines[strays[0]]:,}."
        )
        cells = (str(text[row]) for row in strays)
        report.leave_out(lines[strays], "not a number like the rest of its column", cells, name)
    if not found.all():
        return pd.Series(np.where(found, values, np.nan))
    if (values == np.trunc(values)).all():
        if np.abs(values).max() < 2**53:
            return pd.Series(values.astype(np.int64))
        with suppress(pa.ArrowInvalid):  # a float would round a long ID
            return pd.Series(np.array(text.cast(pa.int64())))
    return pd.Series(values)


def _note_capitals(name: str, words: pd.Series, report: Report) -> None:
    """“Yes” and “yes” may be a slip, but “Aa” and “aa” are not, so neither is changed."""
    seen: dict[str, str] = {}
    distinct = words.head(2000).dropna().unique()
    for word in distinct if len(distinct) <= 100 else ():
        if (other := seen.setdefault(word.casefold(), word)) != word:
            report.note(
                f"“{name}” has both “{shorten(other)}” and “{shorten(word)}”, which count as "
                "different. If they mean the same, make them match in the file."
            )
            return


def _is_numeric(name: str, text: pa.Array, numbers: Numbers, report: Report) -> bool:
    """Whether the cells that are not numbers are slips, and not categories such as “5 or more”."""
    found = numbers.found
    others = text.filter(~found & ~numbers.gaps)
    total = int(found.sum())
    if total > len(others):
        if len(others) <= max(2, total // 10):
            return True
        if 5 * len(others.unique()) <= len(text.filter(found).unique()):
            return True
    if total and 2 * total >= len(others):
        report.note(
            f"“{name}” is read as text, because it mixes numbers with "
            f"{count(len(others), 'other cell')}, such as “{shorten(str(others[0]))}”. "
            "To use it as numbers, correct or empty those cells."
        )
    return False


def _settle(name: str, example: str, marks: frozenset[str], delimiter: str | None) -> str:
    """The decimal mark for a cell such as 1,234, from those that other cells prove."""
    if len(marks) == 1:
        return min(marks)
    # Semicolons are the separator of the countries that write a thousand as 1.000.
    if "," not in example and not marks and delimiter != ";":
        return "."
    written = "," if "," in example else "."
    meaning = {
        mark: f"The {DECIMALS[written]} in {example} "
        + ("is a decimal mark" if mark == written else "separates thousands")
        for mark in DECIMALS
    }
    raise AmbiguityError(
        f"In the column “{name}”, the {DECIMALS[written]} in {example} could be a decimal mark "
        "or could separate thousands. Choose the decimal mark that the file uses.",
        name,
        "decimal",
        meaning,
    )
