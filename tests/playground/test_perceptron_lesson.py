import numpy as np
import pytest

from playground.lessons.kit.drawings import Cells
from playground.lessons.perceptron.questions import QUIZ
from playground.player.gestures import NeedsText, Pointer
from playground.player.layers import Lines
from tests.lessons import gesture, open_sheet, scene_of, show_everything


def outcome(sheet):
    return scene_of(sheet).outcome()[0][1]


def test_pressing_a_target_turns_or_into_xor():
    sheet = open_sheet("perceptron", data="or-gate")
    gesture(sheet, "target", (0, 3), panel="truth")
    assert sheet.settings.data == "or-gate"
    gesture(sheet, "target", (2, 3), panel="truth")
    assert sheet.settings.targets.values.ravel().tolist() == [0, 1, 1, 0]
    assert "No line can work" in outcome(sheet)


def test_typing_and_dragging_numbers_on_the_diagram():
    sheet = open_sheet("perceptron", method="hand", weights=(1, 1))
    with pytest.raises(NeedsText):
        gesture(sheet, "dial", (3, 0), index=2)
    gesture(sheet, "dial", (3, 0), index=2, text="−1,5")
    assert (sheet.settings.bias, outcome(sheet)) == ((-1.5,), "These weights get every row right.")
    gesture(sheet, "dial", (3, 0), (3, 0.5), index=0, pixel=(0.01, 0.01))
    assert sheet.settings.weights == (2, 1)
    gesture(sheet, "dial", (3, 0), index=0, text="lots")
    assert "Give a number" in sheet.notices[0] and sheet.settings.weights == (2, 1)


def test_the_line_on_screen_is_where_z_is_zero_in_the_users_units():
    rows = [f"{100 + 7 * i},{i * 37 % 11 / 100},{'ab'[i > 9]}" for i in range(20)]
    sheet = open_sheet("perceptron", csv="\n".join(["mass,ratio,kind", *rows]))
    scene, work = scene_of(sheet), sheet.stage().work
    layers = scene.frame(len(work.run) - 1).layers["plane"]
    (line,) = (layer for layer in layers if isinstance(layer, Lines) and not layer.fill)
    ends = work.data.prepared.scaling.apply(np.c_[line.x, line.y])
    np.testing.assert_allclose(work.run.result.units.net(ends), np.zeros((2, 1)), atol=1e-9)
    (table,) = scene.tables()
    *weights, bias = (float(row[1].replace("−", "-").replace(",", "")) for row in table.rows)
    assert table.columns[1] == "y, your units"
    np.testing.assert_allclose(np.c_[line.x, line.y] @ weights + bias, 0, atol=1e-3)


@pytest.mark.parametrize("inputs", [1, 2, 3, 4])
def test_each_size_of_table_and_each_output(inputs):
    targets = Cells.of(np.random.default_rng(inputs).integers(0, 2, (16, 3)))
    sheet = open_sheet("perceptron", data="table", inputs=inputs, outputs=3, targets=targets)
    run = sheet.stage().work.run
    gesture(sheet, "show3")
    scene = scene_of(sheet)
    assert scene.runs[0] is run and "y₃" in scene.explain(1)[0][1].sentence
    assert len(show_everything(scene)["shots"][-1]["frame"]["tables"][0]["rows"]) == 2**inputs


def test_three_classes_get_an_output_each_and_hovering_shows_z():
    sheet = open_sheet("perceptron", data="iris")
    scene, work = scene_of(sheet), sheet.stage().work
    assert work.targets.sum(axis=0).tolist() == [50, 50, 50]
    assert "for y₂" in outcome(sheet)
    tip = scene.hover(Pointer("plane", 5.1, 3.5, (0.001, 0.001), 0))
    assert tip.lines[-2:] == ["z = 0, y = 0", "Target 1"]


def test_drawing_needs_two_classes():
    sheet = open_sheet("perceptron", data="drawn")
    gesture(sheet, "pen0", (-2, -2), (-1, -3), panel="plane")
    assert "same class" in sheet.stage().problem
    gesture(sheet, "pen1", (2, 2), panel="plane")
    assert "3 of 3 rows right" in outcome(sheet)


def test_too_many_classes_or_columns():
    many = "\n".join(["a,b,kind", *(f"{i % 7}.5,{i % 11}.5,k{i}" for i in range(300))])
    assert "different values" in open_sheet("perceptron", csv=many, target="kind").stage().problem
    cells = np.random.default_rng(0).random((6, 70)).round(3)
    lines = [",".join([*map(str, row), "ab"[i % 2]]) for i, row in enumerate(cells)]
    wide = "\n".join([",".join([*(f"c{i}" for i in range(70)), "kind"]), *lines])
    assert "at most 64" in open_sheet("perceptron", csv=wide).stage().problem


@pytest.mark.parametrize("seed", range(15))
def test_questions_and_paper_match_the_rule_in_whole_numbers(seed):
    sheet = open_sheet("perceptron", **QUIZ.invent(np.random.default_rng(seed)))
    work, settings = sheet.stage().work, sheet.settings
    tenths = np.rint(np.r_[settings.weights, settings.bias] * 10)
    key, step = QUIZ.paper(work, settings).working_tables[0].rows, 0
    while question := QUIZ.ask(work, settings, step):
        x, target = (
            np.array([step % 4 // 2, step % 2, 1]),
            int(settings.targets.values[step % 4, 0]),
        )
        change = round(settings.rate * 10) * (target - int(tenths @ x > 0)) * x
        wrong = [(mistake.name, list(mistake.values)) for mistake in question.mistakes]
        right = ((tenths + change) / 10).tolist()
        assert question.answers == [right] and right not in [values for _, values in wrong]
        assert [float(cell.replace("−", "-")) for cell in key[step][-3:]] == right
        if change.any():
            assert ("Sign of the update", ((tenths - change) / 10).tolist()) in wrong
            assert [*right[:2], tenths[2] / 10] in [values for _, values in wrong]
        else:
            assert "Updated when right" in dict(wrong)
        tenths, step = tenths + change, question.reveal
    assert step == len(key) == 8


@pytest.mark.parametrize(
    "changes", [{"method": "hand"}, {"activation": "sigmoid"}, {"data": "blobs"}]
)
def test_no_questions_without_the_plain_rule(changes):
    sheet = open_sheet("perceptron", **changes)
    assert QUIZ.ask(sheet.stage().work, sheet.settings, 0) is None
