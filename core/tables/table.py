"""What reading a file gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from core.errors import InputError


@dataclass(frozen=True)
class Assumed:
    """How the file was read. Each field but `sheets` is an option of `read_table`.

    A field is None where it does not apply: a workbook has no encoding.
    """

    encoding: str | None = None
    delimiter: str | None = None  # " " stands for any run of spaces and tabs
    decimal: str = "."
    header: int | None = None  # the line that holds the column names, from 1; 0 if none does
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class LeftOut:
    """A row, or one cell if `column` is given, that is in the file but not in `Table.frame`."""

    line: int
    reason: str
    text: str
    column: str | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """A file's rows, both ready for arithmetic (`frame`) and as they were written (`original`)."""

    name: str
    frame: pd.DataFrame
    original: pd.DataFrame
    assumed: Assumed
    notes: tuple[str, ...]
    left_out: tuple[LeftOut, ...]  # the first few hundred, in the file's order
    left_out_count: int


class AmbiguityError(InputError):
    """The file can be read in two ways. Read it again with `option` set to one of `choices`."""

    def __init__(self, message: str, column: str, option: str, choices: Mapping[str, str]) -> None:
        super().__init__(message)
        self.column = column
        self.option = option
        self.choices = choices  # each value of the option, with a label to show for it


def unique_names(wanted: Iterable[str]) -> list[str]:
    """The names in order, with a number added to any that has been used.

    >>> unique_names(["x", "x", "x (2)"])
    ['x', 'x (3)', 'x (2)']
    """
    wanted = list(wanted)
    taken = set(wanted)
    copies: dict[str, int] = {}
    names = []
    for name in wanted:
        unique = name
        while name in copies and unique in taken:
            copies[name] += 1
            unique = f"{name} ({copies[name]})"
        copies.setdefault(name, 1)
        taken.add(unique)
        names.append(unique)
    return names
