"""Read the tables that people really have, and write ones that spreadsheets open safely."""

from core.encodings import ENCODINGS
from core.tables.columns import DECIMALS
from core.tables.dialect import DELIMITERS
from core.tables.export import to_csv, with_results
from core.tables.reader import read_table
from core.tables.table import AmbiguityError, Assumed, LeftOut, Table

__all__ = [
    "DECIMALS",
    "DELIMITERS",
    "ENCODINGS",
    "AmbiguityError",
    "Assumed",
    "LeftOut",
    "Table",
    "read_table",
    "to_csv",
    "with_results",
]
