"""Downloads keep what the user wrote, and never hold a formula."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from core.tables import read_table, to_csv, with_results


def cells(frame):
    return list(csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig"), newline="")))


def test_download_keeps_every_row_and_adds_the_results():
    table = read_table("id,cluster,x\n007,Zoë,12%\n008,b,absent\n009,c,-3%\n".encode())
    results = {"cluster": np.array([2, 1]), "distance": np.array([0.5, -1.5]), "kind": ["p", "q"]}
    joined = with_results(table.original, results, np.array([2, 0]))
    assert to_csv(joined).startswith(b"\xef\xbb\xbf")
    assert cells(joined) == [
        ["id", "cluster", "x", "cluster (2)", "distance", "kind"],
        ["007", "Zoë", "12%", "1", "-1.5", "q"],
        ["008", "b", "absent", "", "", ""],
        ["009", "c", "-3%", "2", "0.5", "p"],
    ]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-A1", "-1-1"])
@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_text_never_becomes_a_formula(text, dtype):
    frame = pd.DataFrame({text: pd.Series([text, None], dtype=dtype), "n": [-1, 2]})
    assert cells(frame) == [["'" + text, "n"], ["'" + text, "-1"], ["", "2"]]


@pytest.mark.parametrize(
    "text", ["-5", "+1.5e-3", "-1,5", "-$1,200.50", "-12%", "-3 €", "-", "a=b"]
)
def test_harmless_cells_are_untouched(text):
    assert cells(pd.DataFrame({"x": [text]}))[1] == [text]


@pytest.mark.parametrize("text", ["\t=1", "a;=1+1", "a\t=1+1", "a\r=1+1"])
def test_no_formula_appears_where_excel_splits_at_another_mark(text):
    content = to_csv(pd.DataFrame({"n": [1], "x": [text]})).decode("utf-8-sig")
    for delimiter in ",;\t":
        rows = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter)
        assert not any(cell.startswith("=") for row in rows for cell in row)
