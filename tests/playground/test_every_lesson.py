"""What every lesson on the list must do. A new lesson gets these tests by being listed."""

import pandas as pd
import pytest

from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.settings import change, declared
from playground.player import timeline
from playground.player.wire import pack
from playground.shell import exports
from playground.shell.links import read_link, write_link
from playground.shell.routes import PICTURES
from tests.lessons import assert_presentable, open_sheet, scene_of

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
