import numpy as np
import pytest

from playground.player.gestures import Pointer
from tests.lessons import gesture, open_sheet, scene_of, show_everything


def test_setting_a_weight_and_a_bias_changes_the_exact_distribution():
    sheet = open_sheet("boltzmann", units=2)
    gesture(sheet, "weight", (0, 0), index=0, text="1")
    tip = scene_of(sheet).hover(Pointer("histogram", 3, 0.2, (0.01, 0.01), 100))
    assert tip.lines[:2] == ["11: E = −1", "Exact: 0.475367"]
    gesture(sheet, "bias", (0, 0), (0, -9), index=1, pixel=(0.001, 0.001))
    assert sheet.settings.biases[:2] == (0, -20)


def test_hovering_over_a_unit_gives_the_gap_that_its_toss_used():
    scene = scene_of(open_sheet("boltzmann"))
    for t in range(3, 60, 4):
        tip = scene.hover(Pointer("units", 0.7, -0.7, (0.01, 0.01), t))
        lines = [*tip.lines[1:], scene.explain(t)[0][1].formula[0]]
        off, on, gap = (float(line.rpartition("= ")[2].replace("−", "-")) for line in lines)
        assert (tip.lines[0], off - on) == ("Unit 3", gap)


def test_the_bars_count_only_the_steps_so_far():
    scene = scene_of(open_sheet("boltzmann"))
    visited = [scene.runs[0][t].state for t in range(40)]
    bars = scene.frame(39).layers["histogram"][0]
    assert bars.y[:, 2] == pytest.approx(np.bincount(visited, minlength=16) / 40)


def test_cooling_to_a_hotter_temperature_is_explained():
    assert "above the first" in open_sheet("boltzmann", method="anneal", cool_to=5).stage().problem


def test_drawing_keeps_the_training_until_a_pattern_is_stored():
    sheet = open_sheet("boltzmann", method="restricted")
    run = sheet.stage().work
    gesture(sheet, "draw", *((x, y) for x in range(3) for y in range(10)), panel="pad")
    assert sheet.stage().work is run
    gesture(sheet, "store")
    assert "5 of 5 patterns" in scene_of(sheet).outcome()[0][1]


def test_with_no_pattern_the_pad_stays():
    sheet = open_sheet("boltzmann", method="restricted", patterns=())
    assert "No pattern is stored" in sheet.stage().problem
    show_everything(sheet.stage().scene)
    gesture(sheet, "store")
    assert "1 of 1 pattern" in scene_of(sheet).outcome()[0][1]
