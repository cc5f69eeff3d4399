import numpy as np
import pytest

from playground.lessons.descent.settings import FUNCTIONS
from playground.player.gestures import Pointer
from tests.lessons import gesture, open_sheet, scene_of, show_everything


@pytest.mark.parametrize(("variables", "start"), [("1", [-1.23]), ("2", [-1.23, 2.0])])
def test_a_click_sets_the_start_until_the_function_changes(variables, start):
    sheet = open_sheet("descent", variables=variables, compare="methods")
    gesture(sheet, "start", (-1.234, 2), panel="ground")
    assert [walk.path[0].tolist() for walk in scene_of(sheet).runs] == [start] * 3
    sheet.set_by_widget("function", "valley")
    assert sheet.settings.start == ()


def test_the_tangent_touches_the_curve_with_its_slope():
    scene = scene_of(open_sheet("descent"))
    tangent = scene.frame(1).layers["ground"][0]
    assert np.polyfit(tangent.x, tangent.y, 1) == pytest.approx([4.8, -(2.4**2)])
    assert scene.hover(Pointer("ground", 2, 0, (1, 1), 0)).lines == ["f(2) = 4"]


def test_the_surface_shows_the_same_race():
    sheet = open_sheet("descent", variables="2", compare="methods")
    walks = scene_of(sheet).runs
    gesture(sheet, "surface")
    for trace, walk in zip(scene_of(sheet).frame(9).restyle["surface"], walks, strict=True):
        np.testing.assert_array_equal(trace["x"], walk.path[:10, 0])
        np.testing.assert_allclose(trace["z"], trace["x"] ** 2 + 2 * trace["y"] ** 2)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_map_draws_a_race_with_far_too_large_a_rate(function):
    sheet = open_sheet("descent", function=function, variables="2", compare="methods", rate=2)
    assert len(show_everything(scene_of(sheet))["results"][0]) == 3


def test_a_start_with_the_wrong_count_is_explained():
    assert "Give x and y" in open_sheet("descent", variables="2", start=(1,)).stage().problem


def test_a_race_explains_those_still_moving_and_reports_the_rest():
    scene = scene_of(open_sheet("descent", function="minima", variables="2", compare="methods"))
    told = [(name, len(said.formula)) for name, said in scene.explain(25)]
    assert told == [("Momentum", 2), ("Adam", 0)]
    assert scene.frame(25).status.startswith("Plain descent: Stuck at a local minimum")
