"""What every lesson on the list must do. A new lesson gets these tests by being listed."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.kinds import Choice, Number, Toggle
from playground.lessons.kit.settings import change, declared
from playground.player import timeline
from playground.player.wire import pack
from playground.shell import exports
from playground.shell.links import read_link, write_link
from playground.shell.routes import PICTURES
from tests.lessons import NOT_A_NUMBER, open_sheet, scene_of, show_everything, strings_in

every_lesson = pytest.mark.parametrize("slug", ENTRIES)
every_preset = pytest.mark.parametrize(
    ("slug", "preset"),
    [
        pytest.param(slug, preset, id=f"{slug}-{preset.title}")
        for slug, entry in ENTRIES.items()
        for preset in entry.lesson().presets
    ],
)


def with_preset(slug, preset):
    sheet = open_sheet(slug)
    assert change(sheet.settings, preset.changes)[1] == []
    sheet.choose(preset)
    return sheet


def assert_presentable(scene):
    seen = show_everything(scene)
    assert [text for text in strings_in(seen) if NOT_A_NUMBER.search(text)] == []
    keys = {panel["key"] for panel in seen["board"]["panels"]}
    assert keys
    for shot in seen["shots"]:
        assert set(shot["frame"]["layers"]) | set(shot["frame"]["ranges"]) <= keys
        for layer in (layer for some in shot["frame"]["layers"].values() for layer in some):
            if layer["type"] in ("Points", "Texts"):
                assert np.shape(layer["x"]) == np.shape(layer["y"])
                assert np.isfinite([layer["x"], layer["y"]]).all()
    return seen


def assert_shows_or_explains(sheet):
    stage = sheet.stage()
    if stage.problem:
        assert len(re.findall(r"[.?](?: |$)", stage.problem)) >= 2, "a cause, then a cure"
    if stage.scene:
        timeline.advance(stage.scene, 3, seconds=5)
        assert_presentable(stage.scene)


@every_lesson
def test_has_a_card_an_idea_and_presets_of_which_one_fails(slug):
    lesson = ENTRIES[slug].lesson()
    assert (PICTURES / f"{slug}.webp").is_file()
    assert len(lesson.idea) >= 2
    assert len({preset.title for preset in lesson.presets}) == len(lesson.presets) >= 3
    assert any(preset.fails for preset in lesson.presets)
    assert not {"v", "step", "hide", "teacher", "join"} & set(declared(lesson.defaults))


@every_preset
def test_preset_claim_is_true(slug, preset):
    sheet = with_preset(slug, preset)
    assert sheet.preset is preset
    assert preset.holds(sheet.stage().work)
    if preset.leads_to:
        page, title = preset.leads_to
        assert title in [p.title for p in ENTRIES[page].lesson().presets]


@every_preset
def test_preset_explains_each_step_beside_its_code(slug, preset):
    shots = assert_presentable(scene_of(with_preset(slug, preset)))["shots"]
    assert any(told["formula"] for shot in shots for _, told in shot["notes"])
    for shot in shots:
        assert all(told["sentence"] for _, told in shot["notes"])
        first, end = shot["source"]["marked"]
        assert 0 < first < end <= len(shot["source"]["text"].splitlines())


@every_preset
def test_preset_survives_a_link(slug, preset):
    sheet = with_preset(slug, preset)
    opened = read_link(write_link(sheet.settings), sheet.lesson.defaults)
    assert (opened.settings, opened.problems) == (sheet.settings, [])


@every_preset
def test_exported_script_repeats_the_run(slug, preset, capsys):
    sheet = with_preset(slug, preset)
    scene = scene_of(sheet)
    step, made = timeline.recorded(scene) - 1, {}
    exec(exports.script(sheet.entry, sheet.stage(), step), made)
    assert capsys.readouterr().out
    for ours, theirs in zip(scene.runs, made.get("runs") or [made["run"]], strict=True):
        pd.testing.assert_frame_equal(ours.table_so_far(), theirs.table())
    for download in exports.downloads(sheet.entry, sheet.stage()):
        assert exports.contents(download, step)


@every_lesson
def test_rewinding_shows_what_playing_showed(slug):
    played = open_sheet(slug).stage().scene
    as_played = {s.t: pack(s) for t in range(8) for s in timeline.shots(played, t, 0, 1)}
    rewound = scene_of(open_sheet(slug))
    for t in reversed(as_played):
        assert pack(timeline.shot(rewound, t)) == as_played[t]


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


def rows(header, make, count=24):
    return "\n".join([header, *(make(i) for i in range(count))])


AWKWARD_TABLES = {
    "one row": "a,b,kind\n1.5,2.5,x",
    "one column": rows("a", lambda i: f"{i * 7 % 11}.5"),
    "no numbers": rows("name,kind", lambda i: f"n{i},{'xy'[i % 2]}"),
    "identical rows": rows("a,b,kind", lambda i: "1.5,2.5,x"),
    "constant and collinear": rows(
        "a,b,c,kind", lambda i: f"3,{i % 7},{2 * (i % 7)},{'xy'[i % 2]}"
    ),
    "a gap in every row": rows("a,b,kind", lambda i: f"{i}.5,,x" if i % 2 else f",{i}.5,y"),
    "huge and tiny": rows("a,b,kind", lambda i: f"{10**12 + i * i},{i % 5}e-12,{'xy'[i % 2]}"),
    "a class of one": rows("a,b,kind", lambda i: f"{i % 5}.5,{i * i},{'y' if i else 'x'}"),
    "markup": rows("<b>a</b>,=1+1,'\"k", lambda i: f"{i % 5}.5,{i * i},<i>{'xy'[i % 2]}</i>"),
}


@pytest.mark.parametrize("table", AWKWARD_TABLES)
@pytest.mark.parametrize("slug", [slug for slug, entry in ENTRIES.items() if entry.lesson().data])
def test_awkward_table(slug, table):
    sheet = open_sheet(slug, csv=AWKWARD_TABLES[table])
    assert_shows_or_explains(sheet)
    if scene := sheet.stage().scene:
        assert not any(re.search(r"u003c[bi]|<[bi]>", p.figure) for p in scene.board().panels)
