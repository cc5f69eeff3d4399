"""Lesson files: the ready ones, the ones that version 1 saved, and damaged ones."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from playground.classroom.plans import read_file, read_plan
from playground.classroom.ready import READY, ready_plan
from playground.lessons.catalogue import ENTRIES
from playground.shell.desk import Desk
from playground.shell.links import write_link

VERSION_1 = Path(__file__).parent / "version_1"
LESSON = (VERSION_1 / "lesson.json").read_text("utf-8")
LINKS = (VERSION_1 / "links.txt").read_text("utf-8").split()


def values_in(link):
    return dict(parse_qsl(link.lstrip("?").replace("#", "&"), keep_blank_values=True))


def opened(slug, link, table=None):
    desk = Desk()
    if table:
        desk.upload.offer(read_file(table))
        desk.upload.read()
    sheet = desk.turn_to(ENTRIES[slug])
    sheet.open_link(link)
    assert (sheet.notices, sheet.stage().problem) == ([], "")
    return sheet


@pytest.mark.parametrize("title", READY)
def test_a_ready_lesson_is_a_lesson_file_of_presets(title):
    plan = ready_plan(title)
    assert read_plan(json.dumps(plan)) == plan
    for slide, (_, preset, _) in zip(plan["slides"], READY[title], strict=True):
        assert opened(slide["page"], slide["link"]).preset.title == preset


@pytest.mark.parametrize("title", READY)
def test_a_part_that_is_to_be_stepped_through_opens_at_its_start(title):
    for slide in ready_plan(title)["slides"]:
        if "Step through" in slide["note"] or "Press Play" in slide["note"]:
            sheet = opened(slide["page"], slide["link"])
            assert 0 in (sheet.open_link(slide["link"]), sheet.stage().scene.opening), slide["note"]


@pytest.mark.parametrize("address", LINKS, ids=lambda address: address.partition("?")[0])
def test_a_version_1_link_opens_whole(address):
    slug, _, link = address.partition("?")
    sheet = opened(slug, link)
    now = values_in(write_link(sheet.settings, sheet.open_link(link)))
    assert values_in(link).items() <= now.items()


def test_a_version_1_lesson_opens_whole_with_its_table():
    plan = read_plan("\ufeff" + LESSON.replace("\n", "\r\n"))
    assert plan == json.loads(LESSON)
    first, second = plan["slides"]
    assert opened(first["page"], first["link"]).settings.moves == "4"
    sheet = opened(second["page"], second["link"], plan["tables"][second["table"]])
    assert sheet.stage().data.prepared.x[0].tolist() == [1.234, 3]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"page": "grid"', '"page": "quantum"', "quantum"),
        ('"table": 0', '"table": 7', "damaged"),
        ('"base64": "', '"base64": "é', "damaged"),
        ('"decimal": ","', '"decimal": 5', "damaged"),
        ("{", "[" * 100_000, "not a lesson"),
    ],
    ids=range(6),
)
def test_a_bad_file_names_its_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_plan(LESSON.replace(old, new, 1))


@given(
    st.integers(0, len(LESSON)), st.integers(0, 12), st.sampled_from(["", "0", "null", '"', "[]"])
)
def test_a_mangled_file_is_a_lesson_or_a_message(start, length, patch):
    try:
        plan = read_plan(LESSON[:start] + patch + LESSON[start + length :])
    except InputError as problem:
        assert str(problem).count(".") >= 2
    else:
        assert read_plan(json.dumps(plan)) == plan
