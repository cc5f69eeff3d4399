"""What each column of a table seems to be: a measurement, a category, a label or a name."""

import re
from typing import Any

import pandas as pd

MOST_CATEGORIES = 30
_LOOKED_AT = 20_000
_LABEL = re.compile(r"(?i)(^|[\W_])(class|label|target|cluster|outcome|species|diagnosis)\W*$")
_NOT_A_MEASURE = re.compile(r"(?i:(^|[\W_])(id|index|no|year|date)\W*$)|[a-z]I[dD]$")


def is_numeric(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind in "iuf"


def numeric_columns(frame: pd.DataFrame) -> list[str]:
    return [str(name) for name, column in frame.items() if is_numeric(column) and column.count()]


def category_columns(frame: pd.DataFrame) -> list[str]:
    """The text columns that repeat a few values."""
    return [
        str(name)
        for name, column in frame.head(_LOOKED_AT).items()
        if not is_numeric(column)
        and 2 <= column.nunique() <= min(MOST_CATEGORIES, column.count() - 1)
    ]


def text_columns(frame: pd.DataFrame) -> list[str]:
    """The text columns in which most values differ, such as names and sentences."""
    return [
        str(name)
        for name, column in frame.head(_LOOKED_AT).items()
        if not is_numeric(column) and column.nunique() > 0.8 * column.count()
    ]


def label_columns(frame: pd.DataFrame, most: int) -> list[str]:
    """The columns that sort the rows into 2 to `most` classes, the likeliest label first.

    That is one named like a label, then text in the last column, then any other text.
    """
    head = frame.head(_LOOKED_AT)
    few = [str(name) for name, distinct in head.nunique().items() if 2 <= distinct <= most]

    def unlikeliness(name: str) -> tuple[bool, ...]:
        repeats = head[name].nunique() < head[name].count()
        last = name == frame.columns[-1]
        return not _LABEL.search(name), not repeats, is_numeric(head[name]), not last

    return sorted(few, key=unlikeliness)


def looks_like_label(frame: pd.DataFrame, name: str) -> bool:
    """Text, a name such as “class”, or a last column that numbers a few classes from 0 or 1."""
    column = frame[name]
    if _LABEL.search(name) or not is_numeric(column):
        return True
    if name != frame.columns[-1] or frame.shape[1] < 3:
        return False
    values = sorted(column.dropna().unique())
    codes = (list(range(len(values))), list(range(1, len(values) + 1)), [-1, 1])
    return len(values) <= min(4, len(frame) / 5) and values in codes


def suggest_columns(frame: pd.DataFrame) -> list[str]:
    """The numeric columns that look like measurements, or all of them if none does.

    The emptiest are passed over until at least half of the rows are complete.
    """
    numeric = numeric_columns(frame)
    measures = [name for name in numeric if _is_measure(frame, name)] or numeric
    complete, kept = pd.Series(True, frame.index), set[str]()
    for name in sorted(measures, key=lambda name: -frame[name].count()):
        remaining = complete & frame[name].notna()
        if not kept or remaining.mean() >= 0.5:
            complete = remaining
            kept.add(name)
    return [name for name in measures if name in kept]


def _is_measure(frame: pd.DataFrame, name: str) -> bool:
    column = frame[name]
    counts_rows = len(column) > 5 and column.iloc[0] in (0, 1) and (column.diff()[1:] == 1).all()
    mostly_empty = column.count() < len(column) / 2
    constant = column.min() == column.max()
    set_apart = _NOT_A_MEASURE.search(name) or looks_like_label(frame, name)
    return not (counts_rows or mostly_empty or constant or set_apart)
