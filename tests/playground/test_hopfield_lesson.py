import numpy as np

from playground.lessons.hopfield.scene import cue_of
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.settings import change
from playground.lessons.kit.sprites import SPRITES
from playground.player.gestures import Pointer
from tests.lessons import gesture, open_sheet, scene_of, show_everything


def test_draw_store_damage_and_recall():
    sheet = open_sheet("hopfield", patterns=())
    assert "No pattern is stored" in sheet.stage().problem
    show_everything(sheet.stage().scene)
    gesture(sheet, "clear")
    gesture(sheet, "draw", *((x, 4) for x in range(-2, 14)), panel="pad")
    gesture(sheet, "store")
    sheet.change({"damage": 30})
    state = scene_of(sheet).runs[0].result.state
    assert np.flatnonzero(state > 0).tolist() == list(range(40, 50))


def test_drawing_changes_only_the_cells_under_the_stroke():
    sheet = open_sheet("hopfield")
    seen = cue_of(sheet.settings)
    gesture(sheet, "draw", (4, 3), panel="pad")
    assert np.argwhere(cue_of(sheet.settings) != seen).tolist() == [[3, 4]]


def test_picking_and_forgetting():
    sheet = open_sheet("hopfield")
    gesture(sheet, "pick", (2.6, 0), panel="stored")
    assert scene_of(sheet).outcome()[0][1] == "Settled on pattern 3."
    gesture(sheet, "pick", (9.1, 0), panel="stored")
    assert sheet.settings.drawing == SPRITES[2]
    gesture(sheet, "forget", (0, 0), index=1)
    assert sheet.settings.patterns == (SPRITES[0], *SPRITES[2:])


def test_a_duplicate_and_an_eleventh_pattern_are_refused():
    sheet = open_sheet("hopfield", damage=0)
    gesture(sheet, "store")
    assert "already stored, as pattern 1" in sheet.notices[0]
    sheet.change({"patterns": SPRITES[1:2] * 10})
    assert "counts twice" in scene_of(sheet).outcome()[0][1]
    gesture(sheet, "store")
    assert "room for 10" in sheet.notices[0]
    for damaged in ("10x10.AAAA", "~".join(["1x1.eAFjAAAAAQAB"] * 11)):
        assert "damaged" in change(sheet.settings, {"patterns": damaged})[1][0]


def test_patterns_stretch_to_the_grid_and_hovering_reads_the_weights():
    sheet = open_sheet("hopfield", patterns=(Cells.of([[1, 0]]),), rows=1, columns=4)
    scene = scene_of(sheet)
    tips = [scene.hover(Pointer("weights", j, 1, (0.1, 0.1), 0)).lines[0] for j in (2, 3)]
    assert tips == ["Units 1 and 2: w = 1", "Units 1 and 3: w = −1"]
    (numbers,) = next(panel for panel in scene.board().panels if panel.key == "weights").over
    assert numbers.text[:4] == ["0", "1", "−1", "−1"]
