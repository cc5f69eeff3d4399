"""What the player's Data tab shows: the first rows, each column, and all that was left out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from core import InputError
from core.columns import is_numeric
from core.notation import count, num
from core.prepare import missing
from core.tables import DECIMALS, DELIMITERS, Assumed
from playground.lessons.kit.data import UPLOAD, Data, DataSettings, origin_of
from playground.lessons.kit.origin import Origin
from playground.player.scene import Table
from playground.shell.stage import Stage

ROWS, COLUMNS = 30, 30
MOST_LISTED = 500


def summary(stage: Stage) -> dict[str, Any] | None:
    """Enough for the player to offer the tab. It asks for `preview` when the tab is opened."""
    if (origin := _origin(stage)) is None:
        return None
    return {"upload": id(origin) if stage.settings.data == UPLOAD else None}


def preview(stage: Stage) -> list[Table | str]:
    """Sentences and tables, in reading order."""
    origin = _origin(stage)
    if origin is None:
        return []
    frame, read = origin.frame, origin.read
    head = frame.iloc[:ROWS, :COLUMNS]
    rows = [[_cell(value) for value in row] for row in head.to_numpy(object)]
    size = f"{count(len(frame), 'row')} and {count(frame.shape[1], 'column')}."
    parts: list[Table | str] = [
        " ".join([size, *([_assumptions(read.assumed)] if read else []), *origin.notes]),
        _columns(origin, stage.data),
        Table("rows", f"The first {count(len(head), 'row')}", list(head.columns), rows),
    ]
    if read and read.left_out:
        listed = [[f"{x.line:,}", x.column or "All", x.text, x.reason] for x in read.left_out]
        title = _title("Left out of the file", len(listed), read.left_out_count)
        parts.append(Table("skipped", title, ["Line", "Column", "Written", "Why"], listed))
    if stage.data and len(stage.data.prepared.rows) < len(frame):
        parts += _incomplete(stage.data, filled=stage.settings.gaps == "fill")
    return parts


def _origin(stage: Stage) -> Origin | None:
    if not isinstance(stage.settings, DataSettings):
        return None
    try:
        return origin_of(stage.settings, stage.upload)
    except InputError:
        return None


def _assumptions(assumed: Assumed) -> str:
    parts = [
        assumed.sheet and f"the sheet “{assumed.sheet}”",
        assumed.encoding and f"{assumed.encoding} text",
        assumed.delimiter
        and f"{DELIMITERS.get(assumed.delimiter, assumed.delimiter)} between cells",
        f"a decimal {DECIMALS[assumed.decimal]}",
        assumed.header and f"column names on line {assumed.header}",
        assumed.header == 0 and "no column names",
    ]
    return f"Read as: {', '.join(part for part in parts if isinstance(part, str))}."


def _columns(origin: Origin, data: Data | None) -> Table:
    uses = dict.fromkeys(data.prepared.sources, "Input") if data else {}
    uses |= {data.label: "Groups", data.target: "Predicted"} if data else {}
    rows = []
    for name in origin.frame.columns[:MOST_LISTED]:
        column, kind = origin.frame[name], "Category" if name in origin.categories else "Text"
        if is_numeric(column) and column.count():
            kind, extent = "Number", f"{_cell(column.min())} to {_cell(column.max())}"
        else:
            extent = count(column.nunique(), "value")
        rows.append([name, kind, extent, f"{origin.gaps[name]:,}", uses.get(name, "")])
    title = _title("Columns", len(rows), origin.frame.shape[1])
    return Table("columns", title, ["Column", "Type", "Range", "Missing", "Use"], rows)


def _incomplete(data: Data, filled: bool) -> Sequence[Table]:
    needed = [*([] if filled else data.prepared.sources), *filter(None, [data.target])]
    gaps = missing(data.origin.frame, list(dict.fromkeys(needed)))
    places = np.flatnonzero(gaps.to_numpy().any(axis=1))
    rows = [
        [f"{place + 1:,}", ", ".join(gaps.columns[gaps.iloc[place].to_numpy()][:5])]
        for place in places[:MOST_LISTED]
    ]
    title = _title("Rows not used", len(rows), len(places))
    return [Table("unused", title, ["Row", "Has no value for"], rows)] if rows else []


def _title(title: str, listed: int, total: int) -> str:
    return title if listed == total else f"{title} (the first {listed:,} of {total:,})"


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return num(value, 6).replace(",", "")
    return str(value)[:80]
