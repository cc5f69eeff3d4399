import math

import pytest

from playground.classroom.marking import mark
from playground.classroom.problems import question_at
from playground.lessons.graph.problem import open_file
from playground.lessons.graph.settings import ROMANIA
from playground.player.gestures import NeedsText
from playground.shell.exports import contents
from tests.lessons import gesture, open_sheet, scene_of, show_everything


def outcome(sheet):
    return scene_of(sheet).outcome()[0][1]


def test_drawing_a_graph_from_nothing():
    sheet = open_sheet("graph")
    gesture(sheet, "clear")
    assert "no nodes yet" in sheet.stage().problem
    show_everything(sheet.stage().scene)
    gesture(sheet, "draw", (20, 20))
    gesture(sheet, "draw", (20, 20), (80, 20), text="3")
    gesture(sheet, "draw", (80, 20), (80, 70), text="1,5")
    gesture(sheet, "draw", (80, 70), text="<b>Köln</b>")
    sheet.set_by_widget("goal", "<b>Köln</b>")
    assert "cost 4.5," in outcome(sheet)
    with pytest.raises(NeedsText, match="Weight from A to B"):
        gesture(sheet, "draw", (50, 20))
    gesture(sheet, "draw", (50, 20), text="10")
    gesture(sheet, "move", (80, 20), (500, 30))
    assert "cost 11.5," in outcome(sheet)
    assert sheet.stage().work.places["B"] == (156, 30)
    gesture(sheet, "delete", (156, 30))
    assert "No route" in outcome(sheet)
    gesture(sheet, "undo")
    assert "cost 11.5," in outcome(sheet)


@pytest.mark.parametrize(
    ("points", "text", "cause"),
    [([(18, 46)], "A", "already a node"), ([(18, 46), (142, 52)], "-1", "negative")],
)
def test_a_bad_name_or_weight_changes_nothing(points, text, cause):
    sheet = open_sheet("graph")
    gesture(sheet, "draw", *points, text=text)
    assert cause in sheet.notices[0]
    assert sheet.settings == sheet.lesson.defaults


def test_typing_a_question_needs_only_its_edges_and_a_slip_is_kept():
    sheet = open_sheet("graph")
    sheet.set_by_widget("edges", "P->Q 2, Q->R x")
    assert "Line 1: the weight is “x”" in sheet.stage().problem
    assert sheet.settings.edges == "P->Q 2, Q->R x"
    sheet.set_by_widget("edges", "P->Q 2, Q->R 3, P->R 5")
    assert sheet.settings.directed
    assert outcome(sheet).endswith("cost 5, with 3 nodes expanded. Equally cheap: P → Q → R.")


def test_a_typed_graph_is_drawn_uncrossed_and_asks_for_its_own_h_values():
    sheet = open_sheet("graph")
    sheet.set_by_widget("edges", "AB 7, AC 3, BC 2, BD 6, CE 9, DE 1, DF 4, EF 8, CD 12")
    height = {name: y for name, (_, y) in scene_of(sheet).solved.places.items()}
    assert (height["B"] > height["C"]) == (height["D"] > height["E"])
    sheet.set_by_widget("method", "astar")
    assert sheet.stage().problem.endswith("Type one for each node, as in A 7, F 0.")


def test_replaced_values_are_struck_through_from_the_step_that_replaces_them():
    scene = scene_of(open_sheet("graph"))

    def struck(t):
        layers = scene.frame(t).layers["graph"]
        return [text for layer in layers if getattr(layer, "struck", False) for text in layer.text]

    assert [struck(t) for t in (1, 2, 3)] == [[], ["4"], ["4", "9"]]
    assert scene.frame(3).tables[0].rows[0] == ["A", "3", "3", "B", "4 → 3"]


def test_the_table_of_a_star_grows_and_downloads_whole():
    scene = scene_of(open_sheet("graph", **ROMANIA, method="astar"))
    assert [len(scene.frame(t).tables[0].rows) for t in range(6)] == [0, 3, 6, 8, 9, 11]
    csv = contents(scene.downloads()[0], 0).decode("utf-8-sig").splitlines()
    assert (len(csv), csv[0], csv[1]) == (12, "From,To,g,h,f", "Arad,Sibiu,0 + 140 = 140,253,393")


def test_overestimates_are_named_and_straight_lines_make_none():
    sheet = open_sheet("graph", method="astar", estimates="S 9, A 8, B 7, C 3, D 9, E 2")
    assert "too high at A and D" in outcome(sheet)
    assert scene_of(sheet).tables()[0].rows == [["A", "8", "7"], ["D", "9", "4"]]
    sheet.change({"heuristic": "line"})
    assert outcome(sheet).startswith("Found a path of cost 10,")
    assert not scene_of(sheet).tables()


@pytest.mark.parametrize("name", ["graph.csv", "graph.graphml"])
def test_a_saved_graph_opens_again(name):
    saved = open_sheet("graph", **ROMANIA | {"edges": ROMANIA["edges"] + "\n=1+1, -A, 3"})
    (download,) = (d for d in scene_of(saved).downloads() if d.name == name)
    sheet = open_sheet("graph", start="Arad", goal="Bucharest")
    sheet.change(open_file(sheet.settings, contents(download, 0)))
    ours, theirs = sheet.stage().work, saved.stage().work
    assert ours.graph.adj == theirs.graph.adj
    if name.endswith("graphml"):
        assert all(math.dist(ours.places[n], theirs.places[n]) < 0.01 for n in ours.graph)


def test_usual_mistakes_are_named():
    edges, h = "SA 2, SB 1, AG 9, AC 3, BG 9, CG 1", "S 4, A 1, B 6, C 1, G 0"
    question = question_at(open_sheet("graph", method="astar", edges=edges, estimates=h), 1)
    assert [blank.label for blank in question.blanks] == ["f of C", "f of G", "Next node"]
    answers = {
        "6 11 C": "Right",
        "4 9 C": "Edge cost in place of g",
        "6 11 G": "Stopped at first sight of the goal",
        "6 11 B": "Chose by g",
    }
    assert {text: mark(question, text.split()).kind for text in answers} == answers
    question = question_at(open_sheet("graph", method="astar"), 0)
    assert mark(question, ["10", "9", "A"]).kind == "Chose by h"
