import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from playground.lessons.network.presets import PRESETS
from playground.player import timeline
from playground.player.gestures import NeedsText, Pointer
from playground.player.wire import pack
from playground.shell import exports
from playground.shell.links import read_link, write_link
from tests.lessons import gesture, open_sheet, scene_of, show_everything

EXAMPLES = {preset.title: preset for preset in PRESETS}
PETS = "mass,ears,tail,pet\n" + "".join(
    f"{1000 * (i % 3) + 7 * i},{i % 7},{i % 5}.5,{['cat', 'dog', 'rat'][i % 3]}\n"
    for i in range(60)
)


def download(sheet, name, t):
    (file,) = (d for d in exports.downloads(sheet.entry, sheet.stage()) if d.name == name)
    return pd.read_csv(io.BytesIO(exports.contents(file, t)))


def set_at(sheet, step, key, value):
    scene_of(sheet, until=step + 5)
    sheet.step = step
    sheet.set_by_widget(key, value)
    return sheet.stage()


def assert_script_repeats(sheet, t):
    scene, made = scene_of(sheet, until=t), {"frame": sheet.upload and sheet.upload.frame}
    exec(exports.script(sheet.entry, sheet.stage(), t), made)
    np.testing.assert_array_equal(made["run"].result.network.w, scene.runs[0][t].network.w)


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("title", ["The spiral", "Reading digits", "XOR with a hidden layer"])
def test_the_hard_presets_work_for_other_seeds(title, seed):
    preset = EXAMPLES[title]
    assert preset.holds(open_sheet("network", **preset.changes, seed=seed).stage().work)


def test_a_new_rate_goes_on_from_the_epoch_on_screen_and_a_link_repeats_it():
    sheet = open_sheet("network")
    first = sheet.stage().work
    set_at(sheet, 10, "rate", 0.3)
    stage = set_at(sheet, 20, "rate", 0.01)
    assert stage.scene.opening == 20
    assert stage.work.after(5) is first.after(5)
    assert [stage.work.after(t).learned.update.rate for t in (10, 11, 20, 21)] == [
        0.1,
        0.3,
        0.3,
        0.01,
    ]
    linked = read_link(write_link(sheet.settings), sheet.lesson.defaults).settings
    again = open_sheet("network", **vars(linked)).stage().work
    np.testing.assert_array_equal(again.after(30).network.w, stage.work.after(30).network.w)
    assert_script_repeats(sheet, 30)

    rewound = set_at(sheet, 5, "rate", 1).work
    assert [rewound.after(t).learned.update.rate for t in (5, 6, 25)] == [0.1, 1, 1]
    assert set_at(sheet, 9, "activation", "relu").work.after(1).learned.update.rate == 1


def test_a_weight_or_bias_is_set_by_hand_and_undone():
    sheet = open_sheet("network", hidden=())
    before = sheet.stage().work.after(7).network
    with pytest.raises(NeedsText):
        gesture(sheet, "pick", (0.5, 0.85), panel="diagram", step=7, pixel=(0.003, 0.03))
    gesture(sheet, "pick", (0.5, 0.85), panel="diagram", step=7, pixel=(0.003, 0.03), text="-2,5")
    scene_of(sheet, until=7)
    gesture(sheet, "bias", (1, -0.9), panel="diagram", step=7, index=1, text="3")
    after = sheet.stage().work.after(7).network
    assert (after.weights[0][0, 0], after.biases[0][1]) == (-2.5, 3)
    assert np.count_nonzero(after.w != before.w) == 2
    assert_script_repeats(sheet, 9)
    gesture(sheet, "bias", (1, -0.9), panel="diagram", step=7, text="lots")
    assert "cannot be “lots”" in sheet.notices[0]
    gesture(sheet, "afresh")
    np.testing.assert_array_equal(sheet.stage().work.after(7).network.w, before.w)
    gesture(sheet, "undo")
    np.testing.assert_array_equal(sheet.stage().work.after(7).network.w, after.w)


def test_a_neuron_is_enlarged_by_hovering_or_pressing():
    sheet = open_sheet("network")
    tip = scene_of(sheet).hover(Pointer("diagram", 1, 0.5, (0.01, 0.03), 3))
    gesture(sheet, "pick", (1, 0.5), panel="diagram")
    (shown,) = sheet.stage().scene.frame(3).layers["plane"]
    np.testing.assert_array_equal(shown.values, tip.layers["plane"][0].values)
    assert "Neuron 4 of hidden layer 1" in sheet.stage().scene.board().panels[1].figure


def test_layers_are_added_and_removed():
    sheet = open_sheet("network", hidden=(3, 1, 5))
    for tool, index, hidden in [
        ("fewer", 1, (3, 5)),
        ("deeper", 0, (3, 5, 5)),
        ("remove", 0, (5, 5)),
    ]:
        gesture(sheet, tool, index=index)
        assert sheet.settings.hidden == hidden


def test_a_kept_curve_stays_beside_the_next_run():
    sheet = open_sheet("network")
    loss = sheet.stage().work.after(300).train_loss
    gesture(sheet, "keep", step=300)
    sheet.set_by_widget("activation", "relu")
    frame = scene_of(sheet).frame(2)
    kept = frame.layers["loss"][0]
    assert (kept.x[-1], kept.y[-1]) == (300, pytest.approx(loss, rel=0.01))
    assert frame.ranges["loss"][0][1] >= 300


def test_a_table_gives_a_confusion_matrix_predictions_and_weights():
    sheet = open_sheet("network", csv=PETS, view="results")
    (table,) = scene_of(sheet, until=3).frame(3).tables
    tested = download(sheet, "predictions.csv", 3).query("`used for` == 'testing'")
    assert table.columns[1:] == ["cat", "dog", "rat"]
    counts = [[int(cell) for cell in row[1:]] for row in table.rows]
    assert counts == confusion_matrix(tested["pet"], tested["prediction"]).tolist()

    values = sheet.stage().work.inputs
    for layer, rows in download(sheet, "weights.csv", 3).groupby("layer"):
        *w, b = rows["weight"].to_numpy().reshape(values.shape[1] + 1, -1)
        values = np.tanh(values @ w + b) if layer < 3 else values @ w + b
    assert np.take(["cat", "dog", "rat"], values.argmax(axis=1))[tested.index].tolist() == [
        *tested["prediction"]
    ]


@pytest.mark.parametrize("columns", [("ears",), ("ears", "pet"), ("pet",)])
def test_numbers_are_predicted_in_the_users_units(columns):
    sheet = open_sheet("network", csv=PETS, task="number", target="mass", columns=columns)
    assert_script_repeats(sheet, 100)
    for view in ("loss", "gradients", "results"):
        sheet.change({"view": view})
        assert show_everything(sheet.stage().scene)["shots"]
    table = download(sheet, "predictions.csv", 100)
    assert (table["mass"] - table["prediction"]).abs().mean() < (250 if "pet" in columns else 1000)


def test_drawn_points_can_be_classes_or_a_curve():
    sheet = open_sheet("network", data="drawn", pens=3, test_share=0)
    gesture(sheet, "pen0", (-2, -4), (-1, -2))
    assert "same class" in sheet.stage().problem
    gesture(sheet, "pen1", (0, 0))
    gesture(sheet, "pen2", (1, 2), (2, 4))
    assert sheet.stage().work.after(200).network.classes == (0, 1, 2)
    sheet.change({"task": "number"})
    (curve,) = scene_of(sheet, until=500).frame(500).layers["plane"]
    assert np.interp([-1, 1], curve.x, curve.y) == pytest.approx([-2, 2], abs=0.3)


STROKES = {
    "0": [(15, 3), (8, 9), (8, 22), (15, 28), (22, 22), (22, 9), (15, 3)],
    "1": [(14, 4), (14, 27)],
    "2": [(8, 7), (15, 3), (21, 8), (9, 27), (24, 27)],
    "3": [(8, 4), (20, 4), (14, 14), (22, 20), (18, 27), (8, 27)],
}


def test_it_reads_drawn_digits_without_training_again():
    sheet = open_sheet("network", **EXAMPLES["Reading digits"].changes)
    work = sheet.stage().work
    work.after(40)
    for digit, corners in STROKES.items():
        gesture(sheet, "wipe")
        path = np.concatenate(np.linspace(corners[:-1], corners[1:], 30, axis=1))
        gesture(sheet, "ink", *map(tuple, path), panel="pad")
        layers = sheet.stage().scene.frame(40).layers
        assert layers["chances"][-1].text[0].startswith(f"It reads {digit}")
    assert sheet.stage().work is work
    wrong = round((1 - work.after(40).test_accuracy) * len(work.held_out))
    assert layers["mistakes"][0].text[0].startswith(f"{wrong} of")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (
            {"csv": "a,b\n" + "".join(f"{i}.5,n{i}\n" for i in range(300)), "target": "b"},
            "300 diff",
        ),
        ({"csv": "a,b\n1.5,x\n2.5,x\n", "target": "b"}, "same class"),
        ({"features": ()}, "no inputs"),
        ({"data": "digits", "hidden": (64,) * 6, "batch": 1}, "larger batch"),
    ],
)
def test_bad_input_is_explained(changes, cause):
    assert cause in open_sheet("network", **changes).stage().problem


def test_an_unscaled_table_is_named():
    scene = scene_of(open_sheet("network", csv=PETS, standardise="off"))
    assert "unscaled inputs" in scene.explain(10)[0][1].sentence


def test_the_default_frames_are_small():
    scene = scene_of(open_sheet("network"), until=60)
    assert len(pack([timeline.shot(scene, t) for t in range(30)])) < 30 * 2000
