"""Find the rows below the column names that are not data: comments, totals and footers."""

import re

import numpy as np

from core.tables.cells import Cells, Mask, Positions, among, matches, trim
from core.tables.header import COMMENT, Pattern, Row, extent
from core.tables.limits import HEAD
from core.tables.numbers import find_numbers
from core.tables.spelling import NUMBER_GAPS, is_value

_SUM = r"(?:grand |sub-?)?tota(?:ls?|al|le|ux)|sum|summe|somme|suma|gesamt|insgesamt"
_SUMMARY = re.compile(rf"({_SUM}|average|avg|mean|median)( ?\(.*\))?:?|totals? .*", re.IGNORECASE)
_NOTE = re.compile(r"(sources?|notes?|end|generated|exported|copyright)\b|[*©(\[]|.*: ", re.I)


def find_asides(
    cells: Cells, rows: Positions, names: Row | None, pattern: Pattern
) -> dict[str, Positions]:
    """The rows among `rows` that are not data, by reason."""
    asides = {}

    def set_aside(reason: str, which: Mask | slice) -> None:
        nonlocal rows
        asides[reason], rows = rows[which], np.delete(rows, which)

    if names:
        below = cells.rows(rows[:3])
        headings = next((i for i, row in enumerate(below) if not pattern.is_heading(row)), 0)
        set_aside("a second row of headings", slice(headings))
    # One quick pass over the first column finds the few rows that need a closer look.
    first = trim(cells.column(pattern.used[0], rows))
    comments = matches(first, f"{COMMENT}|(?i:(?:.* )?(?:{_SUM})(?:[ :].*)?)")
    totals = comments.copy()
    comments[comments] = matches(first.filter(comments), COMMENT)
    totals &= ~comments
    repeats = among(first, [names[pattern.used[0]]] if names and len(pattern.used) > 1 else [])

    comments[comments] = _are_comments(cells, rows[comments], pattern, comments.mean())
    for i in pattern.used if names and repeats.any() else []:
        repeats[repeats] = among(trim(cells.column(i, rows[repeats])), [(names or [])[i]])
    totals = _add_up(cells, rows, totals, pattern)
    kinds = np.select([repeats, comments, totals], [1, 2, 3])
    for kind, reason in enumerate(["the column names again", "a comment", "a total"], 1):
        asides[reason] = rows[kinds == kind]
    rows = rows[kinds == 0]
    set_aside("a total or note below the table", slice(_end_of_data(cells, rows, pattern), None))
    return asides


def _are_comments(cells: Cells, rows: Positions, pattern: Pattern, share: float) -> Mask:
    """Which rows that start like comments are comments, and not data such as #1 or #FF0000."""
    first = trim(cells.column(pattern.used[0], rows))
    remarks = matches(first, "(#+|//|%+)( .*)?")
    if len(pattern.used) > 1 and share < 0.5:
        remarks |= ~cells.filled(rows, pattern.used[1:])
    return remarks & ~among(first, NUMBER_GAPS)


def _add_up(cells: Cells, rows: Positions, labelled: Mask, pattern: Pattern) -> Mask:
    """Which `labelled` rows hold the sum of the rows since the last one, or of all above them."""
    at = np.flatnonzero(labelled)
    agree, filled = np.zeros(len(at)), np.zeros(len(at))
    for i in pattern.valued[:10] if len(at) else []:
        if numbers := find_numbers(cells.column(i, rows)):
            readings = [np.where(numbers.found, each, 0) for each in numbers.readings.values()]
            adds_up = np.zeros(len(at), bool)
            for values in readings:
                above = np.cumsum(np.where(labelled, 0, values))[at]
                for total in (above, np.diff(above, prepend=0)):
                    adds_up |= np.isclose(values[at], total, rtol=1e-3)
            agree += adds_up & numbers.found[at]
            filled += numbers.found[at]
    totals = np.zeros(len(rows), bool)
    totals[at] = (agree > 0) & (2 * agree >= filled)
    return totals


def _end_of_data(cells: Cells, rows: Positions, pattern: Pattern) -> int:
    """How many of `rows` come before the totals and notes at the foot of the table."""
    skipped = max(1, len(rows) - HEAD // 4)
    tail = cells.rows(rows[skipped:])
    # A blank line sets a footer apart, unless the whole file is spaced out.
    steps = np.diff(cells.lines[rows[skipped - 1 :]])
    spaced = steps > (np.median(steps) if len(steps) > 2 else 1)
    end = len(rows)
    for i in reversed(range(len(tail))):
        row = tail[i]
        label, *rest = [cell for cell in row if cell] or [""]
        words = len(label.split())
        if _SUMMARY.fullmatch(label) and pattern.valued:
            # A firm called Total would fill in the other columns of words too.
            is_footer = all(is_value(cell) or cell in NUMBER_GAPS for cell in rest)
        elif is_value(label) and words == 1 or label in NUMBER_GAPS:
            is_footer = False
            if not row[pattern.used[0]] and len(rows) > 3 and skipped + i == end - 1:
                is_footer = _add_up(cells, rows[:end], rows[:end] == rows[end - 1], pattern)[-1]
        elif pattern.extent > 1 and not rest:
            in_numbers = row.index(label) in pattern.valued
            is_footer = in_numbers or spaced[: i + 1][-5:].any() or words > 3 or _NOTE.match(label)
        else:
            unlike = pattern.words(row) > pattern.values(row) or extent(row) < pattern.extent
            is_footer = unlike and (_NOTE.match(f"{label} ") or (spaced[i] and pattern.words(row)))
        if not is_footer:
            break
        end = skipped + i
    return end
