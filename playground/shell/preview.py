"""The first rows of a page's table, for the player's Data tab."""

from typing import Any

import pandas as pd

from core import InputError
from core.notation import num
from playground.lessons.kit.data import UPLOAD, DataSettings, origin_of
from playground.player.scene import Table
from playground.shell.stage import Stage

ROWS, COLUMNS = 30, 30


def preview(stage: Stage) -> dict[str, Any] | None:
    if not isinstance(stage.settings, DataSettings):
        return None
    try:
        origin = origin_of(stage.settings, stage.upload)
    except InputError:
        return None
    head = origin.frame.iloc[:ROWS, :COLUMNS]
    rows = [[_cell(value) for value in row] for row in head.to_numpy(object)]
    size = f"The first {len(head)} of {len(origin.frame):,} rows."
    return {
        "table": Table("data", "Data", list(head.columns), rows),
        "notes": [size, *origin.notes],
        "upload": id(origin) if stage.settings.data == UPLOAD else None,
    }


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return num(value, 6).replace(",", "")
    return str(value)[:80]
