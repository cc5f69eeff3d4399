import json

import numpy as np
import pytest

from core.datasets import load
from tests.lessons import (
    AWKWARD_TABLES,
    assert_shows_or_explains,
    gesture,
    open_sheet,
    scene_of,
    show_everything,
)

WIDE = "\n".join(
    ",".join(f"c{j}" if i < 0 else f"{(i * j) % 7}.5" for j in range(30)) for i in range(-1, 6)
)


def test_dragging_turns_the_line_about_the_mean_in_the_units_that_pca_sees():
    sheet = open_sheet("projection", data="penguins")
    x = sheet.stage().data.prepared.x[:, :2]
    gesture(sheet, "turn", tuple(x.mean(axis=0) - x.std(axis=0)), panel="plane")
    assert sheet.settings.angle == 45
    gesture(sheet, "turn", (135.2, 1), panel="trade")
    assert "Yours, at 135°, keeps 61.8%" in scene_of(sheet).outcome()[0][1]


def test_changing_method_brings_suitable_data_but_keeps_a_table():
    sheet = open_sheet("projection")
    sheet.set_by_widget("method", "rebuild")
    assert (sheet.settings.data, sheet.settings.standardise) == ("digits", "off")
    sheet.set_by_widget("data", "wine")
    sheet.set_by_widget("method", "map")
    assert (sheet.settings.data, sheet.settings.standardise) == ("wine", "auto")


def test_the_map_turns_into_the_downloaded_components_and_has_a_3d_view():
    sheet = open_sheet("projection", method="map", data="penguins")
    scene = scene_of(sheet)
    (points,) = scene.frame(scene.runs[0].recorded - 1).layers["map"]
    scores = scene.downloads()[0].make(0).dropna(subset="component 1")
    np.testing.assert_allclose(
        [points.x, points.y], scores[["component 1", "component 2"]].to_numpy(float).T
    )
    gesture(sheet, "solid")
    traces = json.loads(scene_of(sheet).board().panels[0].figure)["data"]
    assert [trace["name"] for trace in traces] == ["Adelie", "Chinstrap", "Gentoo"]
    assert sum(len(trace["z"]) for trace in traces) == 342


def test_every_component_rebuilds_a_table_in_its_own_units():
    scene = scene_of(open_sheet("projection", method="rebuild", data="iris"))
    rebuilt = scene.downloads()[1].make(4)
    np.testing.assert_allclose(rebuilt.iloc[:, -4:].to_numpy(float), load("iris").iloc[:, :4])
    assert all(row[1] == row[2] for row in scene.frame(4).tables[0].rows)


def test_clicking_a_digit_follows_it():
    sheet = open_sheet("projection", method="rebuild", data="digits", standardise="off", k=64)
    gesture(sheet, "next")
    gesture(sheet, "pick", (3.1, 0), panel="gallery")
    assert sheet.settings.row == 14
    np.testing.assert_allclose(
        scene_of(sheet).runs[0][-1].rebuilt, load("digits").iloc[13, :64].astype(float), atol=1e-9
    )


@pytest.mark.parametrize("method", ["map", "rebuild", "autoencoder"])
@pytest.mark.parametrize("table", [*AWKWARD_TABLES, "wide"])
def test_awkward_tables_under_the_other_methods(method, table):
    sheet = open_sheet("projection", csv=AWKWARD_TABLES.get(table, WIDE), method=method, solid=True)
    assert_shows_or_explains(sheet)
    if table in ("wide", "constant and collinear", "huge and tiny"):
        assert show_everything(scene_of(sheet))["shots"]


def test_rounding_error_is_not_shown_as_a_number():
    line = scene_of(open_sheet("projection", data="penguins"))
    assert line.explain(0)[0][1].formula[0] == "μ = (0, 0)"
    rebuilt = scene_of(open_sheet("projection", method="rebuild", data="penguins"))
    assert rebuilt.explain(0)[0][1].formula[0] == "x̂ = μ = (0, 0, 0, 0)"
    assert rebuilt.explain(4)[0][1].formula[1].startswith("‖x − x̂‖² = 0;")
