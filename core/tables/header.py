"""Find where a table starts, and which row names its columns."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from core.tables.spelling import NUMBER_GAPS, UNIT, is_value

Row = list[str]
COMMENT = r"(?:#|//|%+ |%+$|```).*"
_UNIT_LABEL = re.compile(rf"[(\[].*[)\]]|{UNIT}|-")


@dataclass(frozen=True)
class Pattern:
    """What the rows of data look like."""

    used: list[int]  # columns that hold anything
    valued: list[int]  # columns that hold mostly numbers or dates
    extent: int  # how far a typical row reaches

    @classmethod
    def of(cls, rows: list[Row]) -> "Pattern":
        """Judge from the later rows, since the first may be titles."""
        rows = [row for row in rows if not is_comment(row)] or rows
        body = rows[len(rows) // 3 or len(rows) // 2 :]
        body = body[:: 1 + len(body) * len(body[0]) // 10_000]
        reach = median_low(map(extent, body))
        body = [row for row in body if 2 * extent(row) > reach] or body
        used, valued = [], []
        for i, column in enumerate(zip(*body, strict=True)):
            cells = [cell for cell in column if cell not in NUMBER_GAPS]
            if any(column):
                used.append(i)
            if cells and 2 * sum(map(is_value, cells)) >= len(cells):
                valued.append(i)
        return cls(used or [0], valued, reach)

    def values(self, row: Row) -> int:
        return sum(is_value(row[i]) for i in self.valued)

    def words(self, row: Row) -> int:
        """How many words stand where numbers are expected."""
        return sum(row[i] not in NUMBER_GAPS for i in self.valued) - self.values(row)

    def is_heading(self, row: Row) -> bool:
        """Whether a row under the column names gives their units or describes them."""
        cells = [row[i] for i in self.valued if row[i]]
        if self.values(row) or not self.words(row):
            return False
        return len(set(cells)) > 2 or all(_UNIT_LABEL.fullmatch(cell) for cell in cells)


def extent(row: Row) -> int:
    """The number of cells up to the last that is filled."""
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip(",;")), 0)


def is_comment(row: Row) -> bool:
    return row[0] not in NUMBER_GAPS and bool(re.match(COMMENT, row[0]))


def find_header(rows: list[Row], lines: list[int], pattern: Pattern) -> tuple[int | None, int]:
    """The position in `rows` of the column names, if any, and of the first row after them."""
    first = _first_data_row(rows, lines, pattern)
    if pattern.valued and _is_scale(rows[first], rows[first + 1 :], pattern):
        above = rows[first - 1] if first else []
        if not above or 2 * pattern.words(above) <= len(pattern.valued):
            return first, first + 1

    def merit(i: int) -> tuple[int, ...]:
        """Names cover the columns of data and no others, and are not sentences."""
        row = rows[i]
        covered = sum(bool(row[column]) for column in pattern.used)
        covered += not row[pattern.used[0]] and covered > 0  # row labels often have no name
        return (
            2 * covered - is_comment(row) * 3,
            -max(0, extent(row) - pattern.used[-1] - 1),
            lines[i] - i,  # grows at each blank line, and blank lines come after titles
            -(row[0].endswith(":") or len(row[0].split()) > 2 or any(map(is_value, row))),
            i if is_comment(row) else -i,
        )

    candidates = [i for i in range(first) if _could_name(rows[i], pattern)]
    header = max(candidates, key=merit, default=None)
    if header is not None and not _recurs(rows[header], rows[header + 1 :], pattern):
        return header, header + 1
    start = first if header is None else header
    while start and not is_comment(rows[start - 1]) and _is_data(rows[start - 1], pattern):
        start -= 1
    return None, start


def _is_data(row: Row, pattern: Pattern) -> bool:
    values, words = pattern.values(row), pattern.words(row)
    marked = any(row[i] for i in pattern.valued)
    return not row[0].endswith(":") and (values > words or (marked and not words))


def _first_data_row(rows: list[Row], lines: list[int], pattern: Pattern) -> int:
    """The first row that is surely data. With only words to go on, the second full row."""
    full = [
        i
        for i, row in enumerate(rows)
        if extent(row) >= pattern.extent and (not is_comment(row) or " " not in row[0])
    ]
    if not pattern.valued:
        full = [i for i in full if 2 * sum(map(bool, rows[i])) > len(pattern.used)] or [0]
        return full[0] + 1
    data = [i for i in full if _is_data(rows[i], pattern)] or [len(rows) - 1]
    # Details such as "Year,2024" can pass for data, but a blank line and the names follow them.
    for before, after in pairwise(data[:10]):
        spaced = lines[after - 1] - lines[before] > after - 1 - before
        named = pattern.words(rows[after - 1]) == len(pattern.valued)
        # With one column of numbers, a single stray word would pass for a row of names.
        named &= len(pattern.valued) > 1 or not any(map(pattern.words, rows[:before]))
        if spaced and named and rows[after - 1] not in rows[:before] and 2 * before < len(rows):
            return after
    return data[0]


def _could_name(row: Row, pattern: Pattern) -> bool:
    if is_comment(row):
        fits = extent(row) in (pattern.extent, pattern.extent + (row[0] == "#"))
        return fits and not row[0].startswith("```")
    if len(pattern.used) > 1 and not any(row[pattern.used[0] + 1 :]):
        return len(pattern.used) == 2 and len(row[pattern.used[0]].split()) == 1
    return not _is_data(row, pattern) or _is_scale(row, [], pattern)


def _is_scale(row: Row, below: list[Row], pattern: Pattern) -> bool:
    """Whether a row of numbers names the columns, as years or 0, 1, 2 do."""
    columns = [i for i in pattern.valued if is_value(row[i])]
    if not columns or not all(re.fullmatch("0|[1-9][0-9]{0,5}", row[i]) for i in columns):
        dates = [row[i] for i in columns if re.fullmatch("[0-9]+([-/][0-9]+){2}", row[i])]
        return len(dates) == len(columns) > 1 and not any(
            re.search("[0-9][-/]", other[columns[0]]) for other in below[:5]
        )
    numbers = [int(row[i]) for i in columns]
    steps = {b - a for a, b in pairwise(numbers)}
    if all(1800 <= number <= 2100 for number in numbers):
        ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
        cells = [other[i] for other in below[:5] for i in columns]
        alike = sum(bool(re.fullmatch("[12][0-9]{3}", cell)) for cell in cells)
        return ordered and len(pattern.used) > 1 and 2 * alike <= len(cells)
    if len(steps) != 1 or min(steps) <= 0 or not below:
        return False
    cells = [other[i] for other in below[:5] for i in columns]
    fractions = 2 * sum(not cell.lstrip("-").isdigit() for cell in cells) > len(cells)
    counting = numbers[:3] == [0, 1, 2]
    return (
        counting or pattern.words(row) > 0 or (fractions and (len(numbers) > 2 or not numbers[0]))
    )


def _recurs(row: Row, below: list[Row], pattern: Pattern) -> bool:
    """Whether a row of words is data, because its cells turn up again in their columns."""
    if pattern.valued:
        return False
    shared = [{i for i in pattern.used if row[i] and other[i] == row[i]} for other in below]
    # Names that are repeated come back only as a whole row.
    in_part = len(pattern.used) == 1 or any(0 < len(same) < len(pattern.used) for same in shared)
    return in_part and 2 * len(set().union(*shared)) > len(pattern.used)
