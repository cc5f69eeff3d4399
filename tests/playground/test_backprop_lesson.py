import numpy as np
import pytest
from scipy.special import expit

from playground.classroom.marking import mark
from playground.lessons.backprop.questions import QUIZ
from playground.player.gestures import NeedsText
from tests.lessons import gesture, open_sheet, scene_of, show_everything, strings_in

PIXEL = (0.9, 0.9)


def questions(sheet):
    step = 0
    while question := QUIZ.ask(sheet.stage().work, sheet.settings, step):
        yield question
        step = question.reveal


@pytest.mark.parametrize(
    ("point", "setting", "place"),
    [
        ((88, 75), "weights", 0),
        ((308, -15), "weights", 5),
        ((220, -116), "biases", 1),
        ((0, -75), "inputs", 1),
        ((500, 75), "targets", 0),
    ],
)
def test_every_kind_of_number_on_the_diagram_can_be_set(point, setting, place):
    sheet = open_sheet("backprop")
    expected = list(getattr(sheet.settings, setting))
    with pytest.raises(NeedsText) as asked:
        gesture(sheet, "set", point, panel="diagram", pixel=PIXEL)
    assert float(asked.value.initial) == expected[place]
    sheet.step, expected[place] = 7, -1.5
    gesture(sheet, "set", point, panel="diagram", pixel=PIXEL, text="−1,5")
    assert list(getattr(sheet.settings, setting)) == expected
    assert sheet.stage().scene.opening == 7
    gesture(sheet, "set", point, panel="diagram", pixel=PIXEL, text="1e9")
    assert "from -1,000 to 1,000" in sheet.notices[0]


def test_examples_are_added_changed_and_removed():
    sheet = open_sheet("backprop")
    gesture(sheet, "example", (5, 1))
    gesture(sheet, "example", (3, 1), text="0.5")
    assert sheet.settings.targets == (0.01, 0.99, 0.01, 0.5)
    gesture(sheet, "example", (5, 0))
    assert (sheet.settings.inputs, sheet.settings.targets) == ((0.05, 0.1), (0.01, 0.5))
    gesture(sheet, "example", (5, 0))
    assert "from 1 to 8 examples" in sheet.notices[0]


@pytest.mark.parametrize("layers", [(1, 1), (3, 3, 3, 3), (1, 3, 2)])
def test_new_layers_keep_what_they_can_of_the_example(layers):
    sheet = open_sheet("backprop")
    sheet.set_by_widget("layers", layers)
    assert sheet.settings.inputs == (0.05, 0.1, 0.5)[: layers[0]]
    weights = sheet.stage().work.numbers["weights"]
    for action in ("shuffle", "rounds"):
        gesture(sheet, action)
        assert show_everything(scene_of(sheet))["shots"]
    assert not np.array_equal(sheet.stage().work.numbers["weights"], weights)


def test_a_number_appears_only_once_it_has_been_worked_out():
    scene = scene_of(open_sheet("backprop"))

    def first_seen(text):
        for t in range(19):
            frame = scene.frame(t)
            labels = [getattr(layer, "text", []) for layer in frame.layers["diagram"]]
            if any(text in cell for cell in strings_in([labels, frame.tables[0].rows])):
                return t
        return None

    assert [*map(first_seen, ["0.5933", "0.2984", "0.1385", "0.08217", "0.1498"])] == [
        1,
        5,
        6,
        10,
        14,
    ]


@pytest.mark.parametrize("seed", range(8))
def test_invented_answers_match_plain_numpy(seed):
    sheet = open_sheet("backprop", **QUIZ.invent(np.random.default_rng(seed)))
    s = sheet.settings
    w1, w2 = np.reshape(s.weights[:4], (2, 2)), np.reshape(s.weights[4:], (-1, 2))
    z = w1 @ s.inputs + s.biases[:2]
    h = expit(z) if s.activation == "sigmoid" else np.maximum(z, 0)
    slope = h * (1 - h) if s.activation == "sigmoid" else z > 0
    out = w2 @ h + s.biases[2:]
    outer = out - s.targets
    if s.output == "sigmoid":
        outer = (expit(out) - s.targets) * expit(out) * expit(-out)
    assert abs(z).min() > 0.01
    inner = outer @ w2 * slope
    new = w2 - s.rate * np.outer(outer, h), w1 - s.rate * np.outer(inner, s.inputs)
    answers = [question.answers[0][0] for question in questions(sheet)]
    assert answers == pytest.approx([*outer, *inner, *new[0].flat, *new[1].flat])
    paper = QUIZ.paper(sheet.stage().work, s)
    assert len(paper.working_tables[0].rows) == len(s.weights)


@pytest.mark.parametrize(
    ("step", "typed", "kind"),
    [
        (0, "0,1385", "Right"),
        (0, "-0.1385", "The gradient's sign"),
        (0, "0.7414", "No slope"),
        (7, "0.00877", "Right"),
        (7, "0.00730", "Updated weights"),
        (7, "0.0134", "One path only"),
        (9, "0.3589", "Right"),
        (9, "0.4411", "The gradient's sign"),
        (9, "0.1801", "No slope"),
        (9, "0.3178", "No learning rate"),
    ],
)
def test_usual_mistakes_on_mazurs_example_are_named(step, typed, kind):
    sheet = open_sheet("backprop")
    assert mark(QUIZ.ask(sheet.stage().work, sheet.settings, step), [typed]).kind == kind


def test_whole_rounds_have_no_questions():
    assert not list(questions(open_sheet("backprop", pace="rounds")))
