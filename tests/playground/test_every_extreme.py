"""Every lesson on the list, given extreme settings, awkward tables and damaged links."""

import csv
import io
import re
from dataclasses import replace

import numpy as np
import pytest

from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.kinds import Choice, Number, Toggle
from playground.lessons.kit.settings import change, declared
from playground.shell import exports
from playground.shell.desk import Desk
from playground.shell.links import write_link
from playground.shell.upload import File
from tests.lessons import AWKWARD_TABLES, assert_shows_or_explains, open_sheet, rows, scene_of

every_lesson = pytest.mark.parametrize("slug", ENTRIES)
every_table_lesson = pytest.mark.parametrize(
    "slug", [slug for slug, entry in ENTRIES.items() if entry.lesson().data]
)


def extremes(kind):
    match kind:
        case Choice(options):
            return list(options)
        case Number(low, high):
            return [low, high]
        case Toggle():
            return [True, False]
    return []


@every_lesson
def test_every_choice_and_both_ends_of_every_range(slug):
    lesson, tried = ENTRIES[slug].lesson(), set()
    for base in (change(lesson.defaults, preset.changes)[0] for preset in lesson.presets):
        for key, about in declared(base).items():
            # A setting is tried under the first preset that shows its widget.
            if key not in tried and (about.when is None or about.when(base)):
                tried.add(key)
                for value in extremes(about.kind):
                    assert_shows_or_explains(open_sheet(slug, **vars(base) | {key: value}))


@every_lesson
def test_view_settings_keep_the_run(slug):
    sheet = open_sheet(slug)
    first = sheet.stage()
    for key, about in declared(sheet.settings).items():
        for value in extremes(about.kind) if about.view else []:
            sheet.settings = replace(first.settings, **{key: value})
            assert sheet.stage().work is first.work


def on_upload(changes):
    """A preset's method and view, without what it says of its own data."""
    return {k: v for k, v in changes.items() if k not in ("data", "points", "columns", "target")}


@every_table_lesson
def test_awkward_tables(slug):
    for preset in ENTRIES[slug].lesson().presets:
        for name, table in AWKWARD_TABLES.items():
            print(preset.title, "/", name)
            sheet = open_sheet(slug, table, **on_upload(preset.changes))
            assert_shows_or_explains(sheet)
            if scene := sheet.stage().scene:
                figures = "".join(panel.figure for panel in scene.board().panels)
                assert not re.search(r"(u003c|<)[bi](u003e|>)[axy]", figures.replace("\\", ""))


@every_table_lesson
def test_names_stay_text_in_downloads_and_scripts(slug, tmp_path, monkeypatch):
    name = "x''');1 and raise_{0}#.csv"
    header = '"a""""""\n1/0",=1+1,@k{0}'
    content = rows(header, lambda i: f"{i % 5}.5,{i * i % 7},={'xy'[i % 2]}()").encode()
    (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    desk = Desk()
    desk.upload.offer(File(name, content, {}))
    desk.upload.read()
    sheet = desk.turn_to(ENTRIES[slug])
    scene_of(sheet, until=2)
    for download in exports.downloads(sheet.entry, sheet.stage()):
        text = exports.contents(download, 2).decode("utf-8-sig")
        if download.name.endswith(".py"):
            exec(text, {})
        elif download.name.endswith(".csv"):
            cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
            assert [cell for cell in cells if cell.startswith(("=", "@"))] == []


@every_lesson
def test_a_mangled_link_shows_what_it_can(slug):
    lesson, rng = ENTRIES[slug].lesson(), np.random.default_rng(0)
    for preset in lesson.presets:
        link = write_link(change(lesson.defaults, preset.changes)[0])
        values = [match.end() for match in re.finditer("=", link)]
        cut, start = rng.integers(len(link)), rng.choice(values)
        junk = rng.choice(["-", "9e99", "nan", "%00", "%5B", "9" * 400, "%F0%9F"])
        for mangled in (link[:cut], link[:-3], link[:start] + junk + link[start:]):
            print(mangled)
            sheet = open_sheet(slug)
            sheet.open_link(mangled)
            assert_shows_or_explains(sheet)
