import numpy as np
import pytest

from tests.lessons import AWKWARD_TABLES, assert_shows_or_explains, gesture, open_sheet, scene_of


@pytest.mark.parametrize("dimensions", [1, 2])
def test_densities_are_in_the_tables_units_so_their_total_is_one(dimensions):
    sheet = open_sheet("density", data="penguins", across="body mass (g)", bandwidth=0.15)
    gesture(sheet, f"{dimensions}-D")
    grid = scene_of(sheet).downloads()[1].make(0)
    assert grid.columns[0] == "body mass (g)"
    cell = np.prod([np.diff(np.unique(grid.iloc[:, i])).mean() for i in range(dimensions)])
    for name in ("Kernel estimate", "Histogram", "One Gaussian"):
        assert grid[name].sum() * cell == pytest.approx(1, abs=0.06)


def test_the_curve_grows_by_one_share_a_step():
    scene = scene_of(open_sheet("density"))
    for t in (0, 1, 10, 40):
        curve = scene.frame(t).layers["plane"][1]
        assert curve.y.sum() * (curve.x[1] - curve.x[0]) == pytest.approx(t / 40, abs=1e-3)


def test_dragging_x_and_h_keeps_the_search():
    sheet = open_sheet("density", data="three_points", standardise="off", choose="held-out")
    search = sheet.stage().work.search
    gesture(sheet, "tune", (1.02, 0), panel="likelihood")
    gesture(sheet, "probe", (0, 0), (1.03, 0.2), panel="plane")
    assert "0.231635" in scene_of(sheet).outcome()[0][1]
    assert sheet.stage().work.search is search


def test_drawing_and_erasing_on_a_line_ignore_height():
    sheet = open_sheet("density")
    gesture(sheet, "pen0", (-5.5, 0.2), panel="plane", pixel=(0.02, 0.001))
    assert sheet.settings.points.rows[-1].tolist() == [-5.5, 0, 0]
    gesture(sheet, "erase", *((x / 5, 0.3) for x in range(31)), panel="plane", pixel=(0.02, 0.001))
    assert sheet.settings.points.rows[:, 0].max() < 0


def test_one_point_has_a_density_but_no_best_bandwidth():
    sheet = open_sheet("density", csv="a\n2.5")
    assert "0.997356" in scene_of(sheet).outcome()[0][1]
    sheet.change({"choose": "held-out"})
    assert "all in one place" in sheet.stage().problem


@pytest.mark.parametrize("standardise", ["on", "off"])
@pytest.mark.parametrize("table", AWKWARD_TABLES)
def test_awkward_tables_in_two_dimensions(table, standardise):
    choices = {"dimensions": 2, "kernel": "box", "standardise": standardise}
    assert_shows_or_explains(open_sheet("density", csv=AWKWARD_TABLES[table], **choices))


def test_the_outcome_gives_the_density_in_the_tables_units_too():
    scene = scene_of(open_sheet("density", data="penguins"))
    assert scene.outcome()[0][1].endswith(f"that is {scene.tables()[0].rows[0][1]}.")
