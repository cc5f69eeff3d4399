"""Find the rows below the column names that are not data: comments, totals and footers."""

import re

import numpy as np

from core.tables.cells import Cells, Mask, Positions, among, matches, trim
from core.tables.header import COMMENT, Pattern, Row, extent
from core.tables.limits import HEAD
from core.tables.numbers import find_numbers
from core.tables.spelling import NUMBER_GAPS, is_value

_SUM = r"(?:grand |sub-?)?tota(?:ls?|al|le|ux)|sum|summe|somme|suma|gesamt|insgesamt"
_SUMMARY = re.compile(rf"({_SUM}|average|avg|mean|median)( ?\(.*\))?:?", re.IGNORECASE)
_NOTE = re.compile(
    r"(sources?|notes?|end|generated|exported) ($|(of|on|at|by) )|copyright|[*©(\[]|.*: ", re.I
)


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
    # A quick pass over the first column finds the few rows that need a closer look.
    first = trim(cells.column(pattern.used[0], rows))
    comments = matches(first, COMMENT)
    totals = matches(first, f"(?i:(?:.* )?(?:{_SUM})(?:[ :].*)?)")
    repeats = _repeat(cells, rows, names, pattern) if names else np.zeros(len(rows), bool)
    comments[comments] = _are_comments(cells, rows[comments], pattern, comments.mean())
    totals = _add_up(cells, rows, totals, pattern)
    kinds = np.select([repeats, comments, totals], [1, 2, 3])
    for kind, reason in enumerate(["the column names again", "a comment", "a total"], 1):
        asides[reason] = rows[kinds == kind]
    rows = rows[kinds == 0]
    set_aside("a total or note below the table", slice(_end_of_data(cells, rows, pattern), None))
    return asides


def _repeat(cells: Cells, rows: Positions, names: Row, pattern: Pattern) -> Mask:
    """Which rows give the column names again, as where two files were joined."""
    same = np.full(
        len(rows), len(pattern.used) > 1 and pattern.words(names) >= pattern.values(names)
    )
    for i in pattern.used:
        if same.any():
            same[same] = among(trim(cells.column(i, rows[same])), [names[i]])
    return same


def _are_comments(cells: Cells, rows: Positions, pattern: Pattern, share: float) -> Mask:
    """Which rows that start like comments are comments, and not data such as #1 or #FF0000."""
    first = trim(cells.column(pattern.used[0], rows))
    remarks = matches(first, "(#+|//|%+)( .*)?|```.*")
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
    if len(rows) < 2:
        return len(rows)
    skipped = max(1, len(rows) - HEAD // 4)
    tail = cells.rows(rows[skipped:])
    # A blank line sets a footer apart, unless the whole file is spaced out.
    steps = np.diff(cells.lines[rows[skipped - 1 :]])
    spaced = steps > (np.median(steps) if len(steps) > 2 else 1)
    usual_words = len(cells.rows(rows[:1])[0][pattern.used[0]].split())
    end = len(rows)
    for i in reversed(range(len(tail))):
        row = tail[i]
        label, *rest = [cell for cell in row if cell] or [""]
        words, is_note = len(label.split()), bool(_NOTE.match(f"{label} "))
        if _SUMMARY.fullmatch(label) and pattern.valued:
            # A firm called Total would fill in the other columns of words too.
            is_footer = all(is_value(cell) or cell in NUMBER_GAPS for cell in rest)
        elif (is_value(label) and words == 1) or label in NUMBER_GAPS:
            is_footer = False
            unlabelled = not row[pattern.used[0]] and pattern.values(row) == len(pattern.valued)
            if unlabelled and end > 3:
                is_footer = _add_up(cells, rows[:end], rows[:end] == rows[end - 1], pattern)[-1]
        elif pattern.extent > 1 and not rest:
            in_numbers = row.index(label) in pattern.valued
            is_prose = words > max(3, 2 * usual_words)
            is_footer = in_numbers or is_prose or is_note or bool(spaced[: i + 1][-5:].any())
        else:
            unlike = pattern.words(row) > pattern.values(row) or extent(row) < pattern.extent
            is_footer = unlike and (is_note or bool(spaced[i] and pattern.words(row)))
        if not is_footer:
            break
        end = skipped + i
    return end
