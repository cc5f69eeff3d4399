import numpy as np
import pytest

from core.search import FRONTIER
from playground.classroom.marking import mark
from playground.classroom.problems import question_at
from playground.lessons.grid.ground import open_map
from playground.lessons.grid.settings import WALL
from playground.lessons.kit.drawings import Cells
from playground.player.gestures import Pointer
from playground.shell.exports import contents
from tests.lessons import gesture, open_sheet, scene_of, show_everything


def costs(sheet):
    return [route.cost for route in sheet.stage().work.routes]


def test_brushes_paint_walls_and_rough_ground_but_spare_the_ends():
    sheet = open_sheet("grid", moves="4", brush=3, rough=7)
    gesture(sheet, "clear")
    gesture(sheet, "rough", *((15, row) for row in range(21)), panel="left")
    assert costs(sheet) == [22 + 3 * 6] * 2
    gesture(sheet, "wall", (4, 9), panel="right")
    assert np.count_nonzero(sheet.settings.drawing.values == WALL) == 8
    gesture(sheet, "erase", (15, 10), panel="left")
    assert costs(sheet) == [24, 24]


def test_drawing_on_a_maze_keeps_the_maze():
    sheet = open_sheet("grid", layout="maze", size="13x19", seed=4)
    maze = sheet.stage().work.ground.drawing.values
    row, column = np.argwhere(maze == WALL)[0].tolist()
    gesture(sheet, "wall", (column, row), panel="left")
    assert np.argwhere(sheet.settings.drawing.values != maze).tolist() == [[row, column]]


def test_the_audit_shades_compares_and_breaks():
    sheet = open_sheet("grid", heuristic="manhattan")
    gesture(sheet, "audit")
    assert "and none is cheaper" in scene_of(sheet).outcome()[0][1]
    gesture(sheet, "break")
    scene, (cheapest, found) = scene_of(sheet), costs(sheet)
    assert f": {found - cheapest:.4g} (" in scene.outcome()[0][1]
    dearer = [row[0] for row in scene.tables()[0].rows if float(row[2]) > cheapest + 0.01]
    assert dearer == ["Manhattan"]
    sheet.change({"heuristic": "octile"})
    assert "never too high" in scene_of(sheet).outcome()[0][1]
    gesture(sheet, "break")
    assert "cheapest path on every grid" in sheet.notices[0]


def test_the_audit_has_no_chart_without_a_route():
    drawing = Cells.from_text(".#.", ".#")
    sheet = open_sheet("grid", drawing=drawing, start=(0, 0), goal=(0, 2), view="audit")
    assert [panel["key"] for panel in show_everything(scene_of(sheet))["board"]["panels"]] == [
        "right"
    ]


def test_a_saved_map_opens_again():
    sheet = open_sheet("grid", layout="rooms", size="41x63")
    scene, other = scene_of(sheet), open_sheet("grid")
    other.change(open_map(other.settings, contents(scene.downloads()[0], 0)))
    assert other.stage().work.ground.grid == scene.ground.grid
    wide = b"type octile\nheight 1\nwidth 513\nmap\n" + b"." * 513
    with pytest.raises(ValueError, match="at most 512"):
        open_map(other.settings, wide)


def test_a_large_grid_has_a_picture_a_frame_and_numbers_where_it_is_zoomed():
    scene = scene_of(open_sheet("grid", layout="empty", size="128x128", moves="4"))
    picture = scene.frame(3).layers["left"][0].values
    assert np.argwhere(picture == FRONTIER).tolist() == [[0, 2], [1, 1], [2, 0]]
    far, near = (scene.hover(Pointer("right", 1, 0, (size, size), 1)) for size in (0.4, 0.02))
    assert far.lines == near.lines == ["Row 0, column 1", "g = 1", "h = 253", "f = 254"]
    assert not far.layers["right"]
    assert near.layers["right"][0].writes.value.tolist() == [[0, 254, 254], *[[1, 253, 254]] * 2]


def test_either_tied_cell_is_a_right_answer():
    drawing = Cells.from_text("... ... ...", ".")
    sheet = open_sheet("grid", drawing=drawing, start=(0, 0), goal=(2, 2), moves="4")
    question = question_at(sheet, 0)
    verdicts = [mark(question, ["4", "4", cell]).right for cell in ("(1, 0)", "0 1", "1, 1")]
    assert verdicts == [True, True, False]
