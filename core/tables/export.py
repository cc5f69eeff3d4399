"""Downloads: the user's rows with results beside them, in a file that is safe to open."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.arrays import as_points
from core.errors import InputError
from core.tables.table import unique_names

_FORMULA = r"[\s\p{Z}]*[=+\-@＝＋－＠]|[\t\r\n]"
# A sign before digits, their marks and a currency or percent sign can name no cell or function.
_SIGNED_NUMBER = r" *[+-](?: ?\p{Sc}? ?[.,]?\d[\d.,'’\p{Zs}]*(?:[eE][+-]?\d+)? ?[%\p{Sc}]?)? *"


def with_results(
    original: pd.DataFrame, results: Mapping[str, ArrayLike], rows: ArrayLike
) -> pd.DataFrame:
    """`original` plus a column for each result, filled at the positions `rows`, blank elsewhere."""
    table, places = original.reset_index(drop=True), as_points(rows, "rows").ravel()
    fits = np.isin(places, table.index).all() and len(np.unique(places)) == len(places)
    if not fits or any(np.shape(values) != places.shape for values in results.values()):
        raise InputError("The results do not fit the rows. Give one position for each result.")
    index = places.astype(np.int64)
    names = unique_names([*map(str, table.columns), *results])[table.shape[1] :]
    added = {
        name: pd.Series(pd.array(np.asarray(values)), index=index).reindex(table.index)
        for name, values in zip(names, results.values(), strict=True)
    }
    return pd.concat([table, pd.DataFrame(added, index=table.index)], axis=1)


def to_csv(frame: pd.DataFrame) -> bytes:
    """A CSV file for Excel, which needs the byte-order mark to show accents."""
    safe = pd.DataFrame({i: _as_text(frame.iloc[:, i]) for i in range(frame.shape[1])})
    names = list(_as_text(pd.Series(frame.columns, dtype="str")))
    return safe.to_csv(index=False, header=names, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(column: pd.Series) -> pd.Series:
    """Put an apostrophe before each cell that a spreadsheet would take for a formula."""
    if column.dtype.kind in "biufmM":
        return column
    text = column.astype("str")
    risky = text.str.match(_FORMULA) & ~text.str.fullmatch(_SIGNED_NUMBER)
    # Where Excel expects semicolons, it starts a new cell in the middle of this one.
    text = text.str.replace(r'([;\t\r\n][ "]*)([=+\-@])', r"\1'\2", regex=True)
    return text.mask(risky, "'" + text)
