"""Workbooks and ARFF files."""

from pathlib import Path

import numpy as np
import pytest

from core import InputError
from core.tables import read_table

FILES = Path(__file__).parent / "files"
ARFF = r"""% A comment
@RELATION 'a test'
@attribute	'mass (kg)'	INTEGER
@attribute grade {1, 0, 'top mark', NA} % categories
@attribute day date "yyyy-MM-dd"
@attribute remark string
@data
1.234, 0, 2024-01-02, 'it\'s 5%, café' % a comment
?,NA,?,"two words", {3}

{2 2024-03-04}
{0 7, 1 'top mark', 3 x}
"""


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbook(kind):
    """Each has a cover sheet, then a table at B4 with a title and a total, then a third sheet."""
    table = read_table(FILES / f"marks.{kind}")
    assert table.assumed.sheets == ("About", "Marks", "Other")
    assert (table.assumed.sheet, table.assumed.header) == ("Marks", 4)
    assert list(table.frame) == ["id", "name", "2024", "day"]
    assert table.frame["name"].tolist() == ["Zoë", "Bo", "Cy"]
    assert table.frame["day"][0].startswith("2024-01-02")
    assert table.original["id"].tolist() == ["007", "008", "009"]
    # 1.234 is stored as a number, so the typed "2,5" beside it cannot make it a thousand.
    assert table.frame["2024"].tolist() == [1.234, 2.5, 3]
    assert [row.line for row in table.left_out] == [2, 8]
    assert read_table(FILES / f"marks.{kind}", sheet="Other").frame["y"].tolist() == [2, 4]
    with pytest.raises(InputError, match="About, Marks, Other"):
        read_table(FILES / f"marks.{kind}", sheet="Absent")


def test_arff():
    table = read_table(ARFF.encode())
    frame = table.frame
    assert list(frame) == ["mass (kg)", "grade", "day", "remark"]
    np.testing.assert_array_equal(frame["mass (kg)"], [1.234, np.nan, 0, 7])
    assert frame["grade"].tolist() == ["0", "NA", "1", "top mark"]
    assert frame["day"].dropna().tolist() == ["2024-01-02", "2024-03-04"]
    assert frame["remark"].dropna().tolist() == ["it's 5%, café", "two words", "x"]
    assert not table.left_out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF + "1,0\n", "Line 13"),
        (ARFF.replace("remark string", "remark relational"), "Line 6"),
        (ARFF.split("@data")[0], "@data"),
    ],
)
def test_broken_arff(text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(text.encode())
