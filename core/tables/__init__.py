"""Read the tables that people really have, and write ones that spreadsheets open safely."""

from core.tables.export import to_csv, with_results
from core.tables.reader import read_table
from core.tables.table import AmbiguityError, Assumed, LeftOut, Table

__all__ = ["AmbiguityError", "Assumed", "LeftOut", "Table", "read_table", "to_csv", "with_results"]
