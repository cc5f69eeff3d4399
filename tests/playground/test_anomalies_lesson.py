import numpy as np
import pandas as pd
import pytest

from playground.charts.outlines import outline
from playground.charts.surfaces import lattice
from playground.player.gestures import Pointer
from tests.lessons import AWKWARD_TABLES, assert_shows_or_explains, gesture, open_sheet, scene_of


def test_an_outline_follows_a_circle_all_the_way_round():
    places = lattice((-2, 2), (-2, 2), 40).reshape(40, 40, 2)
    x, y = outline((places**2).sum(axis=2), places, 1.5)
    np.testing.assert_allclose(x**2 + y**2, 1.5, atol=0.005)
    assert np.hypot(np.diff(x), np.diff(y)).sum() == pytest.approx(2 * np.pi * 1.5**0.5, rel=0.005)


@pytest.mark.parametrize(
    ("method", "x", "epsilon"), [("features", -3, "0.001"), ("knn", 1.2, "1.2")]
)
def test_dragging_moves_the_border_and_keeps_the_scores(method, x, epsilon):
    sheet = open_sheet("anomalies", method=method)
    detector = sheet.stage().work.scored.detector
    gesture(sheet, "epsilon", (0, 0), (x, 0), panel="scores")
    assert sheet.settings.epsilon == epsilon
    assert sheet.stage().work.scored.detector is detector
    scene = scene_of(sheet)
    last = scene.runs[0].result.last
    rings, border = scene.frame(scene.runs[0].recorded - 1).layers["plane"]
    assert sorted(rings.x) == sorted(detector.x[detector.scores > last.cut, 0])
    on_border = detector.surface(np.column_stack([border.x.ravel(), border.y.ravel()]))
    np.testing.assert_allclose(on_border, last.cut, rtol=0.06)
    sheet.set_by_widget("method", "kernel")
    assert sheet.settings.rule == "share"


def test_a_long_table_is_ranked_whole_and_its_stray_is_drawn_and_explained():
    table = pd.DataFrame(
        np.random.default_rng(0).normal(50, 2, (6000, 3)), columns=["a", "b", "rank"]
    )
    table.loc[4321, "b"], table.loc[0, "a"] = 90, None
    scene = scene_of(open_sheet("anomalies", csv=table.to_csv(index=False)))
    ranked = scene.downloads()[0].make(0)
    assert len(ranked) == 6000
    assert ranked["what is unusual"].iloc[0] == "b is 90 (expected 50)"
    assert pd.isna(ranked["flagged"].iloc[-1])
    tip = scene.hover(Pointer("plane", table["a"][4321], 90, (0.05, 0.05), 0))
    assert tip.lines[0] == "Row 4,322"


def test_too_long_a_table_for_kernels_is_refused_with_the_limit():
    csv = "a,b\n" + "\n".join(f"{i % 97}.5,{i % 89}.5" for i in range(8000))
    assert "at most 7,071 rows" in open_sheet("anomalies", csv=csv, method="kernel").stage().problem


def test_which_group_is_anomalous():
    assert open_sheet("anomalies", data="servers").stage().work.anomaly == "faulty"
    unlabelled = open_sheet("anomalies", data="penguins", rule="best")
    assert "F1 needs known anomalies" in scene_of(unlabelled).caption
    assert (
        open_sheet("anomalies", data="penguins", anomaly="Gentoo").stage().work.labels.sum() == 123
    )
    assert "Chinstrap" in open_sheet("anomalies", data="penguins", anomaly="cat").stage().problem


def test_a_drawn_anomaly_counts_as_known():
    sheet = open_sheet("anomalies")
    gesture(sheet, "pen1", (5.5, 5.5), panel="plane")
    assert scene_of(sheet).runs[0].result.last.marks.known == 13


@pytest.mark.parametrize("method", ["gaussian", "kernel", "knn"])
@pytest.mark.parametrize("table", AWKWARD_TABLES)
def test_awkward_tables_under_the_other_methods(method, table):
    assert_shows_or_explains(open_sheet("anomalies", csv=AWKWARD_TABLES[table], method=method))
