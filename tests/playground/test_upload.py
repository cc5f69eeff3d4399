"""The user's own table: reading it again, previewing it, and the room that it may take."""

import pytest

from core.datasets import load
from playground.shell import desk as desks
from playground.shell.allowance import Allowance
from playground.shell.preview import preview
from playground.shell.upload import File, Upload
from tests.lessons import open_sheet


def uploaded(content, upload=None):
    upload = upload or Upload()
    upload.offer(File("mine.csv", content))
    upload.read()
    return upload


def tables_of(sheet):
    parts = preview(sheet.stage())
    return parts[0], {part.key: part.rows for part in parts[1:]}


def test_an_ambiguous_file_waits_for_a_choice_that_the_script_repeats():
    upload = uploaded(b"name;mass\na;1,234\nb;2,345\n")
    option, choices = upload.doubt
    assert (upload.origin, option, set(choices)) == (None, "decimal", {".", ","})
    assert "mass" in upload.problem
    for mark, mass in [(",", 1.234), (".", 1234)]:
        upload.overrule(option, mark)
        upload.read()
        assert (upload.origin.frame["mass"][0], upload.problem) == (mass, "")
        assert f"decimal={mark!r}" in upload.origin.script


def test_a_bad_file_leaves_the_last_table_and_a_new_one_drops_old_options():
    upload = uploaded(b"a,b\n1,2\n3,4")
    upload.overrule("header", 0)
    upload.read()
    assert list(uploaded(b"", upload).origin.frame) == ["Column 1", "Column 2"]
    assert list(uploaded(b"c,d\n1,2\n3,4", upload).origin.frame) == ["c", "d"]


@pytest.mark.parametrize(
    ("allowance", "cause"),
    [(Allowance(0, 1e9, 30), "larger than"), (Allowance(1, 50, 30), "no room")],
)
def test_a_table_past_the_allowance_is_refused(allowance, cause):
    upload = uploaded(b"a,b\n1,2\n3,4", Upload(allowance))
    assert (upload.origin, upload.bytes) == (None, 0)
    assert cause in upload.problem


def test_students_share_a_budget_that_a_forgotten_table_returns_to(monkeypatch):
    content, allowance = b"a,b\n1,2\n3,4", Allowance(1, 1e9, 30)
    first = uploaded(content, Upload(allowance))
    monkeypatch.setattr("playground.shell.upload.TABLE_BYTES_IN_ALL", 1.5 * first.bytes)
    assert "no room" in uploaded(content, Upload(allowance)).problem
    first.forget()
    assert uploaded(content, Upload(allowance)).origin


def test_the_preview_gives_types_ranges_gaps_and_all_that_was_left_out():
    rows = [f"p{i};{i * 3 % 7},5;{i * i};{'xy'[i % 2]}" for i in range(12)]
    rows[3] = "p3;;9;y"
    text = "\n".join(["Class survey", "", "name;height;score;team", *rows])
    sentence, tables = tables_of(open_sheet("clustering", csv=text, k=2))
    assert "semicolons between cells, a decimal comma, column names on line 3" in sentence
    assert [row[:4] for row in tables["columns"]] == [
        ["name", "Text", "12 values", "0"],
        ["height", "Number", "0.5 to 6.5", "1"],
        ["score", "Number", "0 to 121", "0"],
        ["team", "Category", "2 values", "0"],
    ]
    assert [row[::2] for row in tables["skipped"]] == [["1", "Class survey"]]
    assert tables["unused"] == [["4", "height"]]


def test_filling_gaps_and_choosing_a_category_reach_the_run():
    text = load("penguins").to_csv(index=False)
    sheet = open_sheet("clustering", csv=text, gaps="fill", columns=("body mass (g)", "sex"))
    prepared = sheet.stage().data.prepared
    assert prepared.columns == ("body mass (g)", "sex = female", "sex = male")
    assert len(prepared.x) == 344
    assert "unused" not in tables_of(sheet)[1]


def test_an_idle_run_is_freed_and_comes_back_as_the_same_work(monkeypatch):
    desk = desks.Desk()
    sheet = desk.turn_to(open_sheet("grid").entry)
    first = sheet.stage()
    monkeypatch.setattr(desks, "IDLE_RUNS_KEPT", 0)
    monkeypatch.setattr(desks, "CROWDED_BYTES", 10**15)
    desks.tidy()
    assert sheet.stage() is first
    sheet.used -= desks.IDLE_SECONDS + 1
    desks.tidy()
    again = sheet.stage()
    assert again.work is not first.work
    assert again.work_id == first.work_id
