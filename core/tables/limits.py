"""How large a table may be."""

from core.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = MAX_BYTES // 2  # a digit and a separator each; sparse files could claim far more
MAX_LISTED = 500
HEAD = 200  # rows at each end in which titles, column names and footers are looked for


def check_shape(rows: int, columns: int, spare_rows: int = HEAD) -> None:
    """Refuse a table past a limit. `spare_rows` allows for titles that are yet to be removed."""
    rows -= spare_rows
    for size, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(
                f"This table has more than {limit:,} {what}, which is the limit. "
                "Copy the part that you need into a new file."
            )
