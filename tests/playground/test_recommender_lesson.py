import numpy as np
import pytest

from playground.lessons.recommender.layout import HEADINGS
from playground.player.gestures import NeedsText, Pointer
from tests.lessons import gesture, open_sheet, scene_of, show_everything

SURVEY = "Timestamp,Name,Pizza,Curry,Sushi\nMon,P,5,,1\nTue,Q,0,3,\nWed,R,,,\nThu,Q,4,2,2"
ROWS = "userId,movieId,rating,timestamp\n1,10,4,99\n1,20,2,98\n2,10,5,97\n1,10,1,96"
UNNAMED = "a,b,c\np,x,4\np,y,2\nq,x,5\nq,z,1\nr,y,3"


def press(sheet, tool, column, row, text=None):
    gesture(sheet, tool, (column, row), panel="matrix", text=text)


def tip(sheet, column, row):
    return scene_of(sheet).hover(Pointer("matrix", column, row, (0.03, 0.03), 9999)).lines


def test_typing_and_rubbing_out_a_rating():
    sheet = open_sheet("recommender", edits=())
    held = sheet.stage().work.ratings.held_out
    with pytest.raises(NeedsText):
        press(sheet, "rate", 0, 0)
    press(sheet, "rate", 0, 0, "9")
    assert "from 1 to 5" in sheet.notices[0]
    before = tip(sheet, 0, 11)[-1]
    press(sheet, "rate", 0, 0, "4,5")
    assert tip(sheet, 0, 0)[:2] == ["You, Space battle", "Rated 4.5"]
    assert tip(sheet, 0, 11)[-1] > before
    assert "You gave Space battle 4.5" in str(scene_of(sheet).picks(60).rows)
    np.testing.assert_array_equal(sheet.stage().work.ratings.held_out, held)
    press(sheet, "rate", 0, 0, " ")
    assert tip(sheet, 0, 0)[1] == "Not rated"


@pytest.mark.parametrize(
    ("name", "note", "users"),
    [("units", "No ratings from “units”.", 13), ("", "1 row with no name or rating left out.", 12)],
)
def test_a_row_of_units_is_pointed_out_and_not_chosen(name, note, users):
    rows = "".join(f"P{i},{i % 5 + 1},{i % 3 + 1},{i % 4 + 1}\n" for i in range(12))
    sheet = open_sheet(
        "recommender", f"Name,A,B,C\n{name},stars,stars,stars\n{rows}", data="upload"
    )
    work = sheet.stage().work
    assert note in work.caption
    assert f"by {users} users" in work.caption
    assert work.ratings.users[work.user] == "P0"


def test_paging_and_picking_a_user():
    sheet = open_sheet("recommender")
    for turn in ("users_back", "users_on", "users_on", "users_on", "users_back"):
        gesture(sheet, turn)
    press(sheet, "choose", 1, 0)
    assert "Top pick for User 12" in scene_of(sheet).outcome()[0][1]
    assert [tip(sheet, column, 0)[0].split(",")[0] for column in (0, 1)] == ["User 12", "You"]
    scene = scene_of(sheet)
    gesture(sheet, "choose", tuple(scene.model(60).w[4]), panel="map", step=60)
    assert sheet.settings.user == "User 5"


@pytest.mark.parametrize("view", ["ratings", "tastes", "picks"])
@pytest.mark.parametrize("method", ["factors", "neighbours"])
def test_a_survey_in_every_view(method, view):
    sheet = open_sheet("recommender", SURVEY, method=method, view=view, test_share=0)
    ratings = sheet.stage().work.ratings
    assert (ratings.users, ratings.items[0]) == (("P", "Q", "R", "Q (2)", "You"), "Pizza")
    assert ratings.item_means.tolist() == [3, 2.5, 1.5]
    assert show_everything(scene_of(sheet))["shots"]
    assert len(scene_of(sheet).downloads()[0].make(0)) == 8


def test_rows_are_recognised_and_repeats_reported():
    sheet = open_sheet("recommender", ROWS, test_share=0)
    assert sheet.stage().work.ratings.item_means.tolist() == [3, 2]
    assert "1 cell rated more than once" in scene_of(sheet).caption
    sheet.change({"repeats": "refuse"})
    assert "more than once" in sheet.stage().problem
    sheet.change({"item_column": HEADINGS})
    assert sheet.stage().work.ratings.items == ("movieId", "rating", "timestamp")
    assert open_sheet("recommender", UNNAMED).stage().work.ratings.items == ("x", "y", "z")


def test_ages_are_not_ratings_unless_asked():
    sheet = open_sheet("recommender", "Name,Age,Tea,Milk,Cola\nP,16,5,,1\nQ,17,4,3,2\nR,16,1,4,5")
    assert sheet.stage().work.ratings.items == ("Tea", "Milk", "Cola")
    assert "left out: “Age”" in scene_of(sheet).caption
    sheet.change({"same_scale": False})
    assert "Age" in sheet.stage().work.ratings.items


def test_the_working_is_for_the_chosen_user():
    def told(**changes):
        return scene_of(open_sheet("recommender", **changes)).explain(5)[0][1].sentence

    assert "For User 7 and" in told(user="User 7")
    assert "your tastes stay at 0" in told(edits=())
    assert "Nobody is called “Zed”" in scene_of(open_sheet("recommender", user="Zed")).caption


def test_words_are_not_ratings():
    sheet = open_sheet("recommender", "user,item,rating\np,x,good\nq,x,poor\nq,y,good")
    assert "“good”, which is not a number" in sheet.stage().problem


def test_marks_out_of_100_are_standardised_and_said_to_be():
    marks = np.random.default_rng(0).integers(0, 100, (12, 5))
    text = "\n".join(
        ["name,a,b,c,d,e", *(f"n{i}," + ",".join(map(str, m)) for i, m in enumerate(marks))]
    )
    scene = scene_of(open_sheet("recommender", text))
    assert "Standardised" in scene.caption
    assert "Test error" in scene.outcome()[0][1]


def test_neighbours_fill_one_blank_at_a_time():
    scene = scene_of(open_sheet("recommender", method="neighbours"))
    blank = np.isnan(scene.matrix.given)
    filled = [np.isfinite(scene.predicted(t)[blank]).sum() for t in (0, 1, 2, 3, 4, 99)]
    assert filled == [0, 0, 1, 1, 2, blank.sum()]
