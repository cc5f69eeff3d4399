"""Links, gestures, the desk and replies, through the three kinds of lesson."""

import base64
import gc
import json
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.origin import Origin
from playground.lessons.kit.plane import Plane
from playground.player.gestures import Edit
from playground.player.layers import Raster
from playground.player.protocol import Request, Want
from playground.player.scene import Frame
from playground.player.timeline import Shot
from playground.player.wire import pack
from playground.shell import exports
from playground.shell.desk import Desk, Forgotten, find_sheet
from playground.shell.links import read_link, write_link
from playground.shell.replies import answer
from playground.shell.routes import respond
from tests.lessons import gesture, open_sheet, scene_of, unpack

VERBS = "playground.shell.verbs"
GRID, NETWORK = (ENTRIES[slug].lesson().defaults for slug in ("grid", "network"))


def walls(sheet):
    return set(map(tuple, np.argwhere(sheet.settings.drawing.values == 1).tolist()))


def test_a_link_keeps_its_good_values_and_names_its_bad_ones():
    opened = read_link("?v=1&rate=99&activation=relu&colour=red&step=7", NETWORK)
    assert (opened.settings.activation, opened.settings.rate, opened.step) == (
        "relu",
        NETWORK.rate,
        7,
    )
    assert "Learning rate, α cannot be “99”" in opened.problems[0]
    assert "“colour”" in opened.problems[1]


def test_a_link_from_a_newer_version_says_so():
    assert "newer" in read_link("?v=2", GRID).problems[0]


@given(st.data())
def test_a_mangled_link_never_raises(data):
    link = write_link(GRID)
    cut = data.draw(st.integers(0, len(link)))
    opened = read_link(link[:cut] + data.draw(st.text(max_size=5)) + link[cut + 1 :], GRID)
    assert opened.settings.drawing.values.ndim == 2


def test_a_drawing_that_inflates_without_end_is_refused():
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(30_000_000))).decode()
    opened = read_link(f"?v=1#drawing=21x31.{bomb}", GRID)
    assert opened.settings == GRID
    assert "damaged or too large" in opened.problems[0]


def test_a_stroke_sent_in_pieces_and_then_again_counts_once():
    sheet = open_sheet("grid")
    before = walls(sheet)
    for points, done in [(((0, 0),), False), (((0, 0), (1, 0)), True), (((0, 0), (1, 0)), True)]:
        sheet.edit("a", Edit("wall", "left", points, done=done))
    assert walls(sheet) - before == {(0, 0), (0, 1)}
    gesture(sheet, "undo")
    assert (walls(sheet), sheet.can_undo) == (before, False)


def test_undo_brings_back_a_drawing_that_a_preset_replaced():
    sheet = open_sheet("grid")
    gesture(sheet, "wall", (0, 0))
    drawn = walls(sheet)
    sheet.choose(sheet.lesson.presets[1])
    assert walls(sheet) != drawn
    gesture(sheet, "undo")
    assert walls(sheet) == drawn


def test_a_start_on_a_wall_is_explained_and_can_be_dragged_off():
    sheet = open_sheet("grid")
    gesture(sheet, "start", (4, 10), (11, 10))
    assert "is on a wall" in sheet.stage().problem
    gesture(sheet, "start", (11, 10), (12.2, 9.9))
    assert (sheet.settings.start, sheet.stage().problem) == ((10, 12), "")


def test_too_few_drawn_points_leave_the_pad_open():
    sheet = open_sheet("clustering", k=2)
    gesture(sheet, "clear")
    gesture(sheet, "pen0", (1, 1), (1, 1))
    assert "only 1 distinct point" in sheet.stage().problem
    gesture(sheet, "pen0", (3, 3))
    assert sorted(scene_of(sheet).runs[0].result.centres.tolist()) == [[1, 1], [3, 3]]
    gesture(sheet, "erase", (1.1, 1))
    assert sheet.settings.points.rows.tolist() == [[3, 3, 0]]


def test_downloaded_clusters_keep_every_row_as_it_was_written():
    sheet = open_sheet("clustering", csv="id,mass,note\n007,1.0,=1+1\n008,NA,b\n009,9.5,c", k=2)
    download = exports.downloads(sheet.entry, sheet.stage())[0]
    header, *rows = exports.contents(download, 0).decode("utf-8-sig").splitlines()
    assert header == "id,mass,note,cluster"
    assert [row[:-2] for row in rows[::2]] == ["007,1.0,'=1+1", "009,9.5,c"]
    assert (rows[1], {rows[0][-1], rows[2][-1]}) == ("008,NA,b,", {"1", "2"})


def test_table_and_drawn_points_go_from_page_to_page_but_not_to_another_user():
    desk, other = Desk(), Desk()
    first = desk.turn_to(ENTRIES["clustering"])
    gesture(first, "pen0", (1, 1))
    desk.upload.origin = Origin("mine.csv", first.stage().data.origin.frame, "")
    second = desk.turn_to(ENTRIES["network"])
    assert (second.settings.points, second.upload) == (first.settings.points, desk.upload.origin)
    assert other.turn_to(ENTRIES["network"]).upload is None


def test_a_desk_goes_with_its_session():
    desk = Desk()
    token, sheet = desk.token, desk.turn_to(ENTRIES["grid"])
    assert find_sheet(token, "grid") is sheet
    del desk
    gc.collect()
    with pytest.raises(Forgotten):
        find_sheet(token, "grid")


def test_a_link_reaches_its_step_and_frames_follow_at_the_stride():
    sheet = open_sheet("network")
    scene_of(sheet)  # compiles, which would otherwise use up the slice
    scene = answer(sheet, Request(link="?v=1&step=5"))
    assert scene["opening"] == 5
    ids = scene["scene"]["id"], scene["scene"]["work"]
    scene_of(sheet, until=40)
    shots = answer(sheet, Request(*ids, want=Want(10, 10, 3)))["shots"]
    assert [shot.t for shot in shots] == [10, 20, 30][: len(shots)] != []


def test_a_view_setting_keeps_the_step():
    sheet = open_sheet("clustering", data="penguins")
    scene = answer(sheet, Request())["scene"]
    sheet.set_by_widget("across", "body mass (g)")
    assert answer(sheet, Request(scene["id"], scene["work"], step=2))["opening"] == 2


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b"{"])
def test_a_malformed_request_is_refused(body):
    assert respond(VERBS, "play", body).status_code == 400


def test_an_unknown_desk_gets_nothing():
    message = {"desk": "nobody", "lesson": "grid", "name": "grid-steps.csv", "step": 0}
    assert respond(VERBS, "file", json.dumps(message).encode()).status_code == 410


def test_packing_loses_nothing_that_could_be_seen():
    pictures = np.random.default_rng(0).integers(0, 256, (3, 9, 7), dtype=np.uint8)
    shots = [Shot(0, Frame({"a": [Raster(p, (0, 1, 0, 1), [])]}), [], None) for p in pictures]
    far, signed = 1e12 + np.arange(3.0), np.array([-1, 300])
    seen = unpack(pack([shots, far, signed, np.float32(0.5)]))
    assert np.array_equal([shot["frame"]["layers"]["a"][0]["values"] for shot in seen[0]], pictures)
    assert (seen[1].tolist(), seen[2].tolist(), seen[3]) == (far.tolist(), [-1, 300], 0.5)


def test_an_example_keeps_its_question_until_the_data_changes():
    sheet = open_sheet("regression")
    first = sheet.example()
    sheet.change({"degree": 2})
    assert (sheet.preset, sheet.example()) == (None, first)
    sheet.change({"data": "diabetes", "degree": 1, "seed": 9})
    assert sheet.example() is None


def test_a_column_that_counts_up_is_used_when_there_is_no_other():
    table = "week,sales\n" + "\n".join(f"{i},{2.5 * i + i % 3}" for i in range(1, 21))
    assert list(open_sheet("regression", csv=table).stage().data.prepared.columns) == ["week"]


def test_the_picture_opens_on_columns_that_vary():
    sheet = open_sheet("classification", data="digits")
    plane = Plane(sheet.stage().data, sheet.settings)
    assert min(plane.x.std(), plane.y.std()) > 0.5


def test_the_end_of_a_slow_stroke_does_not_land_on_a_new_example():
    sheet = open_sheet("grid")
    sheet.edit("slow", Edit("wall", "left", ((1, 1),), done=False))
    sheet.choose(example := sheet.lesson.presets[1])
    sheet.edit("slow", Edit("wall", "left", ((1, 1), (1, 2))))
    assert sheet.preset is example
