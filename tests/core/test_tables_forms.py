"""Files as people save and type them give the same table as the clean file."""

import io

import numpy as np
import pandas as pd
import pytest

from core.tables import AmbiguityError, Assumed, LeftOut, read_table

CLEAN = "name,height,mass\nAda,1.5,1200\nBo Li,1.75,-35\nCy,0.25,7\nDi,2.5,28\n"
TABLE = pd.read_csv(io.StringIO(CLEAN))
NAMES, BODY = CLEAN.split("\n", 1)


def read(text, **options):
    return read_table(text.encode(), **options)


def column(cells, **options):
    rows = "".join(f"row {i}\t{cell}\n" for i, cell in enumerate(cells))
    return read("name\tx\n" + rows, **options)


FORMS = {
    "clean": CLEAN,
    "no last line end": CLEAN.strip(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "aligned": CLEAN.replace("Bo Li", '"Bo Li"').replace(",", "   ").replace("\n", " \n  "),
    "padded quotes": CLEAN.replace("1200", '"1,200"').replace(",1.5,", ", 1.5, "),
    "single quotes": CLEAN.replace("Bo Li", "'Bo Li'"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "whole rows quoted": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "title": "Class 9\n" + CLEAN,
    "padded title": "Class 9,,\n,,\n" + CLEAN,
    "title with commas": "Class 9, term 2, all pupils, final\n" + CLEAN,
    "details": "Year,2024\nPupils,4\n\n" + CLEAN,
    "group heading": ",Body,\n" + CLEAN,
    "comments": "# one, two, three\n" + CLEAN.replace("Cy", "# late, 2\nCy") + "# end\n",
    "commented names": "# " + CLEAN,
    "units row": f"{NAMES}\n,(m),kg\n{BODY}",
    "blank rows": "\n" + CLEAN.replace("Cy", "\n,,\nCy") + ",,\n\n",
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "footer": CLEAN + "Source: the school nurse, 2024\n",
    "short footer": CLEAN + "\nChecked\n",
    "total": CLEAN + "Total,6,1200\nAverage,1.5,300\n\nMeasured in the first week\n",
    "total without a label": CLEAN + ",6,1200\n",
    "subtotal": CLEAN.replace("Cy", "Subtotal,3.25,1165\nCy"),
    "names repeated": CLEAN.replace("Cy", NAMES + "\nCy"),
    "padded names": " name , height,mass \n" + BODY,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators below the names": NAMES + "\n" + BODY.replace("\n", ",\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_clean_table(form):
    pd.testing.assert_frame_equal(read(FORMS[form]).frame, TABLE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encoding_is_detected(encoding):
    cities = ["Besançon", "Orléans", "Nîmes", "Saint-Étienne", "Angoulême", "Béziers"]
    text = "ville préférée,température\n" + "".join(f"{city},12\n" for city in cities)
    assert read_table(text.encode(encoding)).frame["ville préférée"].tolist() == cities


def test_assumptions_are_stated_and_can_be_given_back():
    raw = "\ufeffTitle\n\na;b\n1,5;2\n3;4\n".encode()
    table = read_table(raw)
    assert table.assumed == Assumed("utf-8-sig", ";", ",", 3)
    assert table.left_out == (LeftOut(1, "above the table", "Title"),)
    again = read_table(raw, encoding="utf-8", delimiter=";", decimal=",", header=3)
    pd.testing.assert_frame_equal(again.frame, table.frame)


def test_options_override_what_would_be_assumed():
    assert list(read("1,2\n3,4\n5,6\n", header=1).frame) == ["1", "2"]
    assert len(read("a,b\nx,y\n", header=0).frame) == 2
    assert list(read("a,b\n1,2\n", delimiter=";").frame) == ["a,b"]
    assert list(read_table("Ж,b\n1,2".encode("cp1251"), encoding="cp1251").frame) == ["Ж", "b"]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "1,234", "12,34,567"], [1234.5, 1234, 1234567]),
        (["1.234,5", "1.234", "1 234,5", "1\u202f000"], [1234.5, 1234, 1234.5, 1000]),
        (["1'234.50", "−2", "+3", "1e3", ".5", "4-"], [1234.5, -2, 3, 1000, 0.5, -4]),
        (["$1.50", "-$2", "$-3", "($4.00)", "$(5)", " $- "], [1.5, -2, -3, -4, -5, 0]),
        (["1,50 €", "2 €", "3"], [1.5, 2, 3]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["12kg", "13 kg", "14"], [12, 13, 14]),
        (["1 year", "2 years"], [1, 2]),
        (["1.5*", "2†", "3"], [1.5, 2, 3]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["1.234", "5.678"], [1.234, 5.678]),
        (["007", "9007199254740993"], [7, 9007199254740993]),
    ],
)
def test_numbers_however_written(cells, numbers):
    table = column(cells)
    assert table.frame["x"].tolist() == numbers
    assert table.original["x"].tolist() == cells


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "?", "-", "..", "None", "nan", "#DIV/0!"])
def test_missing_marks(gap):
    table = column([gap, "1", "2.5"])
    np.testing.assert_array_equal(table.frame["x"], [np.nan, 1, 2.5])
    assert not table.left_out


@pytest.mark.parametrize(
    "cells",
    [
        ["NA", "EU", "None"],
        ["7A", "7B", "8A"],
        ["1st", "2nd", "3rd"],
        ["2024-01-02", "2024-01-03"],
        ["1.2.2024", "3.2.2024"],
        ["9 am", "10 am", "3 pm"],
        ["10-20", "20-30"],
        ["0x10", "0x11"],
        ["2", "3", "4", "5more"] * 5,
    ],
)
def test_words_stay_words(cells):
    assert column(cells).frame["x"].tolist() == cells


@pytest.mark.parametrize("stray", ["absent", "inf", "300 g", "5k", "(5", "1e999"])
def test_stray_cell_is_reported_and_kept_for_download(stray):
    table = column(["1 kg", "2 kg", stray, "4 kg"])
    np.testing.assert_array_equal(table.frame["x"], [1, 2, np.nan, 4])
    assert [(cell.line, cell.column, cell.text) for cell in table.left_out] == [(4, "x", stray)]
    assert any(stray in note for note in table.notes)
    assert table.original["x"][2] == stray


def test_stray_word_in_the_first_row_is_not_taken_for_the_names():
    table = column(["absent", "2", "3", "4"])
    assert table.frame.shape == (4, 2)
    assert table.left_out[0].text == "absent"


def test_words_that_look_the_same_are_one_category():
    cells = ["Zoë Li", "Zoe\u0308 Li", " Zoë\xa0Li "]
    assert set(column(cells).frame["x"]) == {"Zoë Li"}


def test_half_numeric_column_is_explained():
    assert "read as text" in column(["1", "2", "3", "a", "b", "c"]).notes[0]


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [('k,x\na,"1,234"\nb,5\n', 1234, 1.234), ("k;x\na;1.234\nb;5\n", 1.234, 1234)],
)
def test_thousand_or_decimal_is_the_users_choice(text, point, comma):
    with pytest.raises(AmbiguityError, match="“x”") as caught:
        read(text)
    error = caught.value
    values = [
        read(text, **{error.option: choice}).frame[error.column][0] for choice in error.choices
    ]
    assert values == [point, comma]


def test_another_column_settles_the_decimal_mark():
    assert read("a;b\n1,5;1.234\n2;5\n").frame["b"][0] == 1234


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2\n3,4\n", ["Column 1", "Column 2"], 2),
        ("Title\n1.5,2,a\n3,4,b\n5,6,c\n", ["Column 1", "Column 2", "Column 3"], 3),
        ("Ann,1,2,3\nBo,3,1,2\n", ["Column 1", "Column 2", "Column 3", "Column 4"], 2),
        ("hot,no\ncold,yes\nhot,no\ncold,no\n", ["Column 1", "Column 2"], 4),
        ("sky,play\nsun,no\nrain,yes\n", ["sky", "play"], 2),
        (",x,x\na,1,2\n", ["Column 1", "x", "x (2)"], 1),
        ("land,2019,2020\nUK,5,6\nEire,7,8\n", ["land", "2019", "2020"], 2),
        ("0,1,2\n0.5,0.1,7\n0.2,0.3,8\n", ["0", "1", "2"], 2),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n', ["Column 1", "x", "y"], 2),
        ("# x y\n1 2\n3 4\n", ["x", "y"], 2),
        ("#,x\n1,5\n2,7\n", ["#", "x"], 2),
        ("colour,x\n#FF0000,1\n#00FF00,2\n", ["colour", "x"], 2),
        ("a,b,c\n1,2\n3,4\n5,6,7\n", ["a", "b", "c"], 3),
        ("name,x\nAda,1\nBo,2\nCy\n", ["name", "x"], 3),
        ("firm,land,x\nBP,UK,1\nEni,Italy,2\nTotal,France,9\n", ["firm", "land", "x"], 3),
        ("1\t2\t\t3\n4\t5\t6\n", ["Column 1", "Column 2", "Column 3"], 2),
        ('18.0   8\t"a b"\n15.0   8\t"c d e"\n', ["Column 1", "Column 2", "Column 3"], 2),
        ('label\ttext\nham\t"Go on\nspam\tWin\nham\tOK\n', ["label", "text"], 3),
        ("film,x\nUp,1\nJaws,2\nTotal Recall,7\n", ["film", "x"], 3),
        ("name,x\nAl,5\nBo,6\n\nCy,absent\nDi,7\nEd,8\nFi,9\n", ["name", "x"], 6),
        ("a,b\n1,2,x\n3,4,y\n", ["a", "b", "Column 3"], 2),
        ("name\nKing, Ada\nLi, Bo\n", ["name"], 2),
        ("x\n1\n2\n", ["x"], 2),
        ("1\n2\n", ["Column 1"], 2),
        ("full name\nAda King\nBo Li\n", ["full name"], 2),
        ("height\n1,5\n2,25\n", ["height"], 2),
        ("body mass\n12 kg\n13 kg\n", ["body mass"], 2),
        ("1,5;2,5\n3,5;4,5\n", ["Column 1", "Column 2"], 2),
    ],
)
def test_names_and_rows(text, names, rows):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_row_with_too_many_cells_is_blanked_but_not_lost():
    table = read('name,x\n"Ada\nKing",1\nLi, Bo,2\nCy,3\nDi,4\n')
    assert table.frame.iloc[1].isna().all()
    assert ",".join(table.original.iloc[1]).replace(" ", "") == "Li,Bo,2"
    assert [row.line for row in table.left_out] == [4]


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "class.xlsx"  # the content decides the format, not the name
    path.write_text(CLEAN)
    upload = io.BytesIO(CLEAN.encode())
    for source in (path, str(path), upload, upload, io.StringIO(CLEAN.replace(",", "\t"))):
        pd.testing.assert_frame_equal(read_table(source).frame, TABLE)
    assert read_table(path).name == "class.xlsx"


def test_progress_rises_to_one():
    shares = []
    read(CLEAN, progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_words_that_differ_only_in_capitals_are_kept_and_noted():
    table = read_table(b"mark,passed\n1,Yes\n2,No\n3,yes \n4,No\n")
    assert table.frame["passed"].tolist() == ["Yes", "No", "yes", "No"]
    assert any("both “Yes” and “yes”" in note for note in table.notes)
