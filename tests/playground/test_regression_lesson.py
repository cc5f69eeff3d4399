from fractions import Fraction

import numpy as np
import pytest

from core.run import Reason
from playground.lessons.regression.questions import QUIZ
from playground.player.gestures import Pointer
from tests.lessons import gesture, open_sheet, scene_of, show_everything

PETS = "age,pet,mass\n" + "\n".join(
    f"{i % 7},{['cat', 'dog'][i % 2]},{2 * (i % 7) + 10 * (i % 2) + 1.5}" for i in range(20)
)


def work_of(sheet):
    scene_of(sheet)
    return sheet.stage().work


def points(sheet):
    problem = work_of(sheet).problem
    return np.column_stack([problem.x, problem.y]).tolist()


def test_points_are_added_dragged_and_deleted():
    sheet = open_sheet("regression")
    before = points(sheet)
    gesture(sheet, "pen0", (-5, 5), panel="plane")
    gesture(sheet, "point", before[3], (1, 4), index=3, panel="plane")
    gesture(sheet, "point", before[0], index=0, panel="plane")
    assert points(sheet) == [*before[1:3], [1, 4], *before[4:], [-5, 5]]
    gesture(sheet, "erase", (-5, 5), panel="plane")
    assert len(points(sheet)) == len(before) - 1

    gesture(sheet, "clear")
    assert "no points" in sheet.stage().problem
    gesture(sheet, "pen0", (2, 3), panel="plane")
    assert "too few rows" in scene_of(sheet).caption
    assert work_of(sheet).run.result.predict([2]) == pytest.approx(3, abs=1e-3)


def test_clicking_the_contours_chooses_the_start_and_leaves_the_axes_still():
    sheet = open_sheet("regression")
    figure = scene_of(sheet).board().panels[1].figure
    gesture(sheet, "start", (3.2012, -4.4987), panel="bowl")
    assert work_of(sheet).run.path[0].tolist() == [3.2, -4.5]
    assert scene_of(sheet).board().panels[1].figure == figure
    sheet.set_by_widget("data", "six_houses")
    assert sheet.settings.start == ()


@pytest.mark.parametrize("data", ["line", "two_houses"])
def test_each_contour_joins_points_of_one_cost(data):
    sheet = open_sheet("regression", data=data, standardise="off")
    rings, problem = scene_of(sheet).board().panels[1].under[0], work_of(sheet).problem
    errors = rings.x[..., None] * problem.x[:, 0] + rings.y[..., None] - problem.y
    costs = (errors**2).mean(axis=-1) / 2
    np.testing.assert_allclose(costs, costs[:, :1] + 0 * costs, rtol=1e-5)
    assert costs[4, 0] == pytest.approx(work_of(sheet).run[0].cost)


def test_views_share_the_run():
    sheet = open_sheet("regression", test_share=0.3)
    work = work_of(sheet)
    gesture(sheet, "bowl")
    (path,) = scene_of(sheet).frame(5).restyle["surface"]
    np.testing.assert_allclose(path["z"], work.run.table()["cost"][:6])
    gesture(sheet, "degrees")
    tip = scene_of(sheet).hover(Pointer("degrees", 1.2, 1, (1, 1), 0))
    assert tip.lines[0] == "Degree 1" and tip.lines[2].startswith("Test J")
    assert work_of(sheet) is work
    gesture(sheet, "degree", (2.8, 1), panel="degrees")
    assert work_of(sheet).terms == ["x", "x²", "x³"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("3, dog", "Least squares predicts 17.5."),
        ("30, cat", "61.5. This is outside the data"),
        ("3", "Give: age, pet."),
        ("old, dog", "“old” cannot be used for age"),
        ("3, emu", "pet is never “emu”"),
    ],
)
def test_predicting_for_a_typed_row(typed, words):
    sheet = open_sheet("regression", csv=PETS, columns=("age", "pet"), predict=typed)
    scene = scene_of(sheet)
    assert words in scene.outcome()[-1][1]
    assert "collinear" in scene.caption


def test_the_answers_are_in_the_users_units():
    scene = scene_of(open_sheet("regression", csv=PETS, columns=("age", "pet")))
    name, descent, exact = scene.tables()[0].rows[0]
    assert (name, exact) == ("w for age", "2")
    assert float(descent) == pytest.approx(2, abs=1e-3)


def test_a_text_target_and_a_lone_column_are_explained():
    sheet = open_sheet("regression", csv=PETS, target="pet")
    assert "“pet” holds text" in scene_of(sheet).caption
    assert "another to predict" in open_sheet("regression", csv="a\n1.5\n4\n2").stage().problem


@pytest.mark.parametrize("view", ["flat", "bowl", "degrees"])
@pytest.mark.parametrize("standardise", ["auto", "off"])
@pytest.mark.parametrize("rows", ["0,0\n0,0", "1e12,3e12\n2e12,4e12", "1e-12,3e-12\n2e-12,5e-12"])
def test_extreme_tables_draw_in_every_view(rows, standardise, view):
    sheet = open_sheet("regression", csv=f"a,b\n{rows}", standardise=standardise, view=view)
    assert show_everything(scene_of(sheet))["shots"]
    expected = (Reason.CONVERGED, Reason.LIMIT_REACHED)[: 1 + (standardise == "off")]
    assert work_of(sheet).run.result.reason in expected


def by_hand(pairs, w, b, rate):
    """One step in exact fractions, and the same step with each usual mistake."""

    def sums(w):
        return sum((w * x + b - y) * x for x, y in pairs), sum(w * x + b - y for x, y in pairs)

    (for_w, for_b), m = sums(w), len(pairs)
    factors = {
        "": rate / m,
        "The gradient's sign": -rate / m,
        "Forgetting 1/m": rate,
        "Forgetting α": Fraction(1, m),
        "Dividing by 2m": rate / (2 * m),
    }
    steps = {name: (w - f * for_w, b - f * for_b) for name, f in factors.items()}
    return steps | {"Updating in sequence": (steps[""][0], b - rate * sums(steps[""][0])[1] / m)}


@pytest.mark.parametrize("seed", range(10))
def test_invented_questions_match_exact_arithmetic(seed):
    sheet = open_sheet("regression", **QUIZ.invent(np.random.default_rng(seed)))
    work, settings = work_of(sheet), sheet.settings
    pairs, rate = [(int(x), int(y)) for x, y in points(sheet)], Fraction(str(settings.rate))
    first = by_hand(pairs, *map(Fraction, settings.start), rate)
    question = QUIZ.ask(work, settings, 0)
    found = {"": question.answers[0]} | {m.name: m.values for m in question.mistakes}
    assert found == {name: pytest.approx(np.array(v, float)) for name, v in first.items()}
    second = np.array(by_hand(pairs, *first[""], rate)[""], float)
    if later := QUIZ.ask(work, settings, 1):
        assert later.answers[0] == pytest.approx(second)
    assert set(question.working) <= set(QUIZ.paper(work, settings).working)
    assert work.run.result.reason is Reason.CONVERGED


@pytest.mark.parametrize("changes", [{"degree": 2}, {"ridge": 1}, {"simultaneous": False}])
def test_no_question_is_asked_of_other_models(changes):
    sheet = open_sheet("regression", **changes)
    assert QUIZ.ask(work_of(sheet), sheet.settings, 0) is None


def test_any_learning_rate_can_be_typed_on_the_chart():
    sheet = open_sheet("regression", data="two_houses", standardise="off")
    for typed, reason in (("0,58", Reason.CONVERGED), ("0.59", Reason.DIVERGED)):
        gesture(sheet, "rate", (7, 1), panel="cost", text=typed)
        assert work_of(sheet).run.result.reason is reason
    assert scene_of(sheet).frame(1).layers["cost"][-1].text == ["α = 0.59"]


def test_a_run_that_is_cut_short_says_so():
    sheet = open_sheet("regression", rows=2000, method="stochastic", epochs=500)
    assert "limited to 500,000 steps" in scene_of(sheet).caption
    assert "limited" not in scene_of(open_sheet("regression", method="mini")).caption
