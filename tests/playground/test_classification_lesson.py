import math
from collections import Counter

import numpy as np
import pytest

from playground.lessons.classification import LESSON
from playground.lessons.kit.drawings import Dots
from playground.player.layers import Lines
from tests.lessons import (
    AWKWARD_TABLES,
    assert_shows_or_explains,
    gesture,
    open_sheet,
    scene_of,
    show_everything,
    strings_in,
)

QUIZ = LESSON.quiz
MIXED = "size,pet,kind\n" + "\n".join(
    f"{i * 7 % 23}.5,{['cat', 'dog', 'a=b'][i % 3]},{'xy'[i % 3 == 1]}" for i in range(24)
)


def sheet_with(csv=None, **changes):
    return open_sheet("classification", csv, **changes)


def test_dragging_the_query_keeps_the_model_and_the_map():
    sheet = sheet_with()
    before = scene_of(sheet).frame(3).layers["plane"][0]
    sheet.step = 3
    gesture(sheet, "query", (0, 0), (4.04, -1.01), panel="plane")
    scene = scene_of(sheet)
    assert (sheet.settings.query, scene.opening) == ("x = 4;y = -1", 3)
    assert scene.frame(3).layers["plane"][0] is before
    assert "“B”" in scene.outcome()[0][1]


@pytest.mark.parametrize("metric", ["euclidean", "standardised", "mahalanobis", "manhattan"])
def test_the_outline_passes_through_the_kth_distance(metric):
    scene = scene_of(sheet_with(data="stripes", metric=metric, standardise="on"))
    outline, fitted = scene.frame(2).layers["plane"][0], scene.work.sides[0].fitted
    assert isinstance(outline, Lines)
    ruler = fitted.model.index.metric
    rim, query = (
        ruler.place(fitted.scale(p)) for p in (np.c_[outline.x, outline.y], scene.work.query)
    )
    assert ruler.between(query, rim) == pytest.approx(scene.runs[0][2].radius)


def test_six_classes_can_be_painted_and_keep_their_colours():
    sheet = sheet_with(k=1)
    gesture(sheet, "clear")
    assert [tool.label for tool in sheet.stage().scene.tools] == [*"ABCDEF", "Erase"]
    gesture(sheet, "pen5", (1, 1), panel="plane")
    assert "Every row is “F”" in scene_of(sheet).outcome()[0][1]
    assert scene_of(sheet).problem.colours.tolist() == [5]
    for pen in range(5):
        gesture(sheet, f"pen{pen}", (pen - 4, -2), panel="plane")
    assert scene_of(sheet).problem.names == [*"ABCDEF"]
    sheet.change({"k": 7})
    assert "k is 7, but only 6 rows" in sheet.stage().problem


@pytest.mark.parametrize("text", ["3.5, dog", "3,5; DOG", "pet = dog; size=3,5"])
def test_ways_to_type_a_query(text):
    sheet = sheet_with(MIXED, query=text, columns=("size", "pet"))
    assert scene_of(sheet).work.query.tolist() == [3.5, 0, 0, 1]
    gesture(sheet, "query", (1e9, -0.2), panel="plane")
    assert scene_of(sheet).work.query.tolist() == [23.8, 1, 0, 0]


@pytest.mark.parametrize("text", ["1", "size = big", "size = 1e999", "pet = eel", "age = 3", '"\0'])
def test_a_query_that_does_not_fit_is_explained(text):
    caption = scene_of(sheet_with(MIXED, query=text, columns=("size", "pet"))).caption
    assert caption.startswith("The query does not fit")


def test_the_picture_names_its_slice_and_the_map_follows_it():
    sheet = sheet_with(data="iris")
    first = scene_of(sheet).frame(3).layers["plane"][0].values
    sheet.change({"query": "petal length (cm) = 1.4; petal width (cm) = 0.2"})
    scene = scene_of(sheet)
    assert "slice at petal length (cm) = 1.4, petal width (cm) = 0.2" in scene.caption
    assert (scene.frame(3).layers["plane"][0].values != first).any()


def test_evaluation_lists_the_wrong_rows():
    scene = scene_of(sheet_with(data="iris", show="evaluate", method="gaussian", scheme="training"))
    assert [row[0] for row in scene.tables()[0].rows] == ["Row 71", "Row 84", "Row 134"]
    assert {"147 of 150", "33.3%", "0.970"} <= set(strings_in(show_everything(scene)))


@pytest.mark.parametrize("show", ["query", "sweep", "evaluate"])
@pytest.mark.parametrize("pair", [("kernel", "gaussian"), ("logistic", "knn")])
def test_every_method_in_every_view_with_awkward_tables(show, pair):
    names = ["one column", "constant and collinear", "huge and tiny", "a class of one"]
    for csv in [MIXED, *map(AWKWARD_TABLES.get, names)]:
        sheet = sheet_with(csv, show=show, method=pair[0], compare=pair[1], standardise="off")
        assert_shows_or_explains(sheet)
        assert sheet.stage().scene or csv == AWKWARD_TABLES["one column"]


def test_two_methods_share_their_tables():
    changes = {"data": "iris", "show": "evaluate", "scheme": "training", "compare": "knn"}
    scene = scene_of(sheet_with(k=1, k2=15, **changes))
    [wrong], scores = scene.tables(), scene.frame(2).tables[0]
    assert wrong.columns[1:4] == ["True", "Predicted (1-NN)", "Predicted (15-NN)"]
    assert all(row[1] == row[2] != row[3] for row in wrong.rows)
    assert [row[:2] for row in scores.rows] == [
        ["1-NN", "150 of 150"],
        ["15-NN", f"{150 - len(wrong.rows)} of 150"],
    ]


@pytest.mark.parametrize(("data", "lines"), [("moons", 1), ("clusters", 3), ("penguins", 2)])
def test_logistic_borders_lie_where_the_two_leading_classes_tie(data, lines):
    scene = scene_of(sheet_with(data=data, method="logistic", steps=100))
    assert len(scene.frame(0).layers["plane"]) == 1
    border = scene.frame(100).layers["plane"][1]
    assert len(border.x) >= lines
    points = scene.space.fill(np.ravel(border.x), np.ravel(border.y))
    shares = np.sort(scene.model_at(0, 100).decide(points).shares)
    assert shares[:, -1] == pytest.approx(shares[:, -2])


def test_logistic_weights_are_given_in_the_tables_own_units():
    scene = scene_of(sheet_with(data="six_points", method="logistic", steps=30, query="2, 1"))
    table = scene.frame(30).tables[0]
    assert table.columns[1] == "Class 1, in your units"
    b, w1, w2 = (float(row[1].replace("−", "-")) for row in table.rows)
    chance = scene.model_at(0, 30).decide([2, 1]).shares[0, 1]
    assert 1 / (1 + math.exp(-(2 * w1 + w2 + b))) == pytest.approx(chance, abs=1e-4)


def test_an_evaluation_that_would_stall_is_refused():
    sheet = sheet_with(data="digits", show="evaluate", method="logistic", steps=10_000)
    assert "lower Iterations" in sheet.stage().problem


@pytest.mark.parametrize("seed", range(12))
def test_invented_questions_against_a_count_by_hand(seed):
    sheet = sheet_with(**QUIZ.invent(np.random.default_rng(seed)))
    work, settings = sheet.stage().work, sheet.settings
    rows, (qx, qy) = settings.points.rows, work.query
    measure = math.hypot if settings.metric == "euclidean" else lambda a, b: abs(a) + abs(b)
    distances = [round(measure(x - qx, y - qy), 9) for x, y, _ in rows]
    reach = sorted(distances)[settings.k - 1]
    votes = Counter("AB"[int(c)] for d, c in zip(distances, rows[:, 2], strict=True) if d <= reach)
    first = QUIZ.ask(work, settings, 0)
    assert first.answers == [[pytest.approx(distances[0])]]
    vote = QUIZ.ask(work, settings, first.reveal)
    assert sorted(vote.answers) == [
        [c, n] for c, n in sorted(votes.items()) if n == max(votes.values())
    ]
    assert QUIZ.ask(work, settings, vote.reveal) is None
    worked = QUIZ.paper(work, settings).working_tables[0].rows
    assert sum(row[-1] == "yes" for row in worked) == votes.total()


def test_usual_mistakes():
    rows = [(x, 0, c) for x, c in zip(range(1, 8), [0, 1, 1, 0, 0, 0, 0], strict=True)]
    sheet = sheet_with(data="drawn", points=Dots.of(rows), k=3, query="0, 0")
    question = QUIZ.ask(sheet.stage().work, sheet.settings, 1)
    assert question.answers == [["B", 2]]
    told = {tuple(mistake.values): mistake.name for mistake in question.mistakes}
    assert (told["A", 1], told["A", 5], told["A", 3]) == (
        "Only the nearest",
        "Overall majority",
        "The wrong k",
    )
    sheet.change({"method": "kernel"})
    assert QUIZ.ask(sheet.stage().work, sheet.settings, 0) is None
