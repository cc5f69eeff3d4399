import io

import numpy as np
import pandas as pd
import pytest

from core.datasets import load
from playground.lessons.clustering.presets import by_hand
from playground.lessons.clustering.questions import QUIZ
from playground.lessons.clustering.regions import voronoi
from playground.lessons.clustering.settings import METHODS
from playground.player.gestures import Pointer
from playground.shell import exports
from tests.lessons import gesture, open_sheet, scene_of, show_everything, strings_in

CORNERS = [(0, 0), (0, 1), (4, 0), (4, 1)]


def opened(csv=None, **changes):
    return open_sheet("clustering", csv, **changes)


def table_of(x):
    return pd.DataFrame(x).add_prefix("c").to_csv(index=False)


def downloaded(sheet):
    scene_of(sheet)
    return pd.read_csv(io.BytesIO(exports.contents(sheet.stage().scene.downloads()[0], 0)))


def test_dragging_a_centre_escapes_a_local_minimum():
    sheet = opened(**by_hand(CORNERS, [(2, 0), (2, 1)]))
    assert (
        "local minimum: no step improves it, but another start gets 1."
        in scene_of(sheet).outcome()[0][1]
    )
    gesture(sheet, "centre", (2, 0), panel="plane", index=0)
    assert sheet.settings.centres == (2, 0, 2, 1)
    gesture(sheet, "centre", (2, 0), (-1, 0.5), panel="plane", index=0)
    assert sheet.settings.centres == (-1, 0.5, 2, 1)
    assert "SSE 1." in scene_of(sheet).outcome()[0][1]
    sheet.change({"k": 3})
    assert scene_of(sheet).runs[0][0].centres[:2].tolist() == [[-1, 0.5], [2, 1]]


@pytest.mark.parametrize(("through", "to"), [("columns", (50, 15)), ("pca", (1, -2))])
@pytest.mark.parametrize("method", ["kmeans", "mixture"])
def test_a_centre_lands_where_it_is_dropped_among_many_columns(method, through, to):
    sheet = opened(data="penguins", k=3, method=method, through=through)
    before = scene_of(sheet).frame(2).layers["plane"][-1]
    gesture(sheet, "centre", (0, 0), to, panel="plane", index=1, step=2)
    after = scene_of(sheet).frame(0).layers["plane"][-1]
    assert (after.x[1], after.y[1]) == pytest.approx(to)
    assert after.x[::2] == pytest.approx(before.x[::2])


def test_each_region_holds_the_places_nearest_its_centre():
    rng, unit = np.random.default_rng(0), np.array([1, 50])
    centres, places = rng.random((6, 2)) * unit, rng.random((200, 2)) * unit
    centres[5] = centres[0]
    nearest = np.linalg.norm((places[:, None] - centres) / unit, axis=2).argmin(axis=1)
    regions = voronoi([*map(tuple, centres)], (0, 1), (0, 50), unit)
    assert regions[5] == []
    for c, corners in enumerate(map(np.array, regions[:5])):
        side, to = np.roll(corners, -1, axis=0) - corners, places[:, None] - corners
        inside = (side[:, 0] * to[..., 1] > side[:, 1] * to[..., 0]).all(axis=1)
        assert inside.tolist() == (nearest == c).tolist()


def test_dragging_the_cut_and_the_radius_and_pressing_a_k():
    sheet = opened(method="agglomerative")
    height = np.mean(scene_of(sheet).runs[0].result.tree.gap(3))
    gesture(sheet, "cut", (9, 0), (9, height), panel="chart")
    assert sheet.settings.k == 3
    sheet.change({"method": "dbscan"})
    gesture(sheet, "eps", (9, 1), (9, -5), panel="chart", pixel=(1, 0.01))
    assert "Every point is noise" in scene_of(sheet).outcome()[0][1]
    gesture(sheet, "profiles")
    assert scene_of(sheet).tables()[0].rows == [["Noise", "300", "In no cluster."]]
    sheet.set_by_widget("data", "moons")
    assert sheet.settings.eps == 0
    gesture(sheet, "k")
    gesture(sheet, "choose", (6.2, 0.3), panel="elbow")
    assert (sheet.settings.k, sheet.settings.method) == (6, "kmeans")


def test_profiles_are_in_the_tables_own_units():
    sheet = opened(data="penguins", k=3, view="profiles")
    profiles, means, groups = scene_of(sheet).tables()
    rows = downloaded(sheet)
    mass = rows.groupby("cluster")["body mass (g)"].mean()
    assert [row[-1] for row in means.rows] == [f"{grams:,.0f}" for grams in mass]
    assert profiles.rows[int(mass.argmax())][2].startswith("High flipper length (mm): 217.2")
    counts = pd.crosstab(rows["cluster"], rows["species"]).astype(str).to_numpy().tolist()
    assert [row[1:] for row in groups.rows] == counts


@pytest.mark.parametrize("changes", [{"k": 3}, {"k": 5}, {"k": 3, "label": "(none)"}])
def test_side_by_side_every_table_has_a_panel(changes):
    scene = scene_of(opened(data="penguins", compare="dbscan", view="profiles", **changes))
    assert {table.key for table in scene.tables()} == {panel.key for panel in scene.board().panels}


@pytest.mark.parametrize("changes", [{}, {"start": "k-means++"}, {"method": "mixture"}])
def test_the_chart_opens_with_the_axes_of_its_first_value(changes):
    scene = opened(**changes).stage().scene
    opening = scene.frame(0).ranges
    assert opening == next(f.ranges for f in map(scene.frame, range(9)) if f.layers["chart"])


def test_hover_names_the_row_on_either_side():
    sheet = opened("name,a,b\nAsh,0.5,0\nElm,0,1\nOak,9,9\nYew,9,8", k=2, compare="mixture")
    scene = scene_of(sheet)
    for panel, share in [("plane", ""), ("second", ": 100%")]:
        name, cluster, *values = scene.hover(Pointer(panel, 9, 9, (0.01, 0.01), 3)).lines
        assert (name, values) == ("Oak", ["a: 9", "b: 9"])
        assert cluster == f"Cluster {scene.runs[0].result.labels[2] + 1}{share}"
    added = ["cluster (k-means)", "cluster (Gaussian mixture)", "probability (Gaussian mixture)"]
    assert list(downloaded(sheet))[3:] == added


@pytest.mark.parametrize("method", METHODS)
def test_a_method_beside_itself_is_varied(method):
    sheet = opened(method=method, compare=method, rows=40)
    first, second = sheet.stage().work.attempts
    assert first.options != second.options
    assert len(set(scene_of(sheet).names)) == 2


def test_a_table_of_sentences_is_clustered_by_its_words():
    texts = load("headlines")[["headline"]].assign(note="x")
    texts.loc[3, "headline"] = None
    sheet = opened(texts.to_csv(index=False), view="profiles")
    assert "1 text with none of these words left out" in scene_of(sheet).caption
    assert any("rocket" in row[2] for row in scene_of(sheet).tables()[0].rows)
    assert downloaded(sheet)["cluster"].isna().tolist() == [row == 3 for row in range(60)]


@pytest.mark.parametrize(
    ("csv", "changes", "cause"),
    [
        ("name,colour\nrose,red\niris,blue", {}, "no numeric column"),
        ("name,colour\nrose,red\niris,blue", {"by": "words"}, "No two texts share"),
        ("a,b\n1,2\n3,4", {"by": "words"}, "no column of text"),
        (
            table_of(np.eye(5, 120) + np.arange(5)[:, None] / 2),
            {"method": "mixture"},
            "120 columns",
        ),
    ],
    ids=range(4),
)
def test_a_table_that_cannot_be_used_says_why(csv, changes, cause):
    assert cause in opened(csv, **changes).stage().problem


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("x", "k"),
    [
        ([[0.5, 2.5]], 1),
        ([[0.5, 2.5, 1.5]] * 9, 1),
        (np.arange(30) ** 2 / 2, 2),
        (np.random.default_rng(0).random((5, 12)), 2),
    ],
    ids=["one row", "identical rows", "one column", "more columns than rows"],
)
def test_awkward_tables_in_every_view(method, x, k):
    sheet = opened(table_of(x), method=method, k=k, min_points=2)
    for view in ("steps", "k", "profiles"):
        gesture(sheet, view)
        assert not any("undefined" in s for s in strings_in(show_everything(scene_of(sheet))))


def test_a_long_table_is_sampled_only_where_it_must_be_and_says_so():
    sheet = opened(table_of(np.random.default_rng(0).random((5000, 2)).round(4)))
    scene = scene_of(sheet)
    assert len(scene.runs[0].result.labels) == 5000
    assert "3,000 rows drawn" in scene.board().panels[0].figure
    assert "tried on 4,000 rows" in scene.outcome()[0][1]
    sheet.change({"method": "agglomerative", "linkage": "average"})
    assert "random sample of 3,000 of 5,000 rows" in scene_of(sheet).caption
    assert downloaded(sheet)["cluster"].count() == 3000


def questions(**changes):
    sheet, step = opened(**changes), 0
    while question := QUIZ.ask(sheet.stage().work, sheet.settings, step):
        yield question
        step = question.reveal


def test_questions_have_every_tie_and_the_usual_mistakes():
    points = [(0, 0), (-3, 1), (-3, 5), (4, 2)]
    joins, moves, _ = questions(**by_hand(points, [(-2, 1), (2, 1)]))
    assert joins.answers == [("1", 5), ("2", 5)]
    assert [m.values[1] for m in joins.mistakes] == pytest.approx([5**0.5, 3, 9])
    assert (moves.prompt, moves.answers) == ("Where does centre 2 move to?", [[4, 2]])
    assert {m.name: m.values for m in moves.mistakes} == {
        "Divided by all points": [1, 0.5],
        "Counted the old centre": [3, 1.5],
        "Stayed put": [2, 1],
    }
    assert list(questions(method="dbscan")) == []
    assert next(questions(start="k-means++")).step == 4


@pytest.mark.parametrize("seed", range(5))
def test_invented_problems_against_pencil_and_paper(seed):
    changes = QUIZ.invent(np.random.default_rng(seed))
    points, centres = changes["points"].rows[:, :2], np.reshape(changes["centres"], (-1, 2))
    for question in questions(**changes):
        squares = np.array([[sum((p - c) ** 2) for c in centres] for p in points])
        number = next(int(word) for word in question.prompt.split() if word.isdigit()) - 1
        if question.step % 2 == 0:
            assert question.answers[0] == (str(squares[number].argmin() + 1), squares[number].min())
        else:
            labels = squares.argmin(axis=1)
            centres = np.array([points[labels == c].mean(axis=0) for c in range(len(centres))])
            assert question.answers == [centres[number].tolist()]
            assert not (centres % 0.5).any()
    sheet = opened(**changes)
    last = QUIZ.paper(sheet.stage().work, sheet.settings).working_tables[-1]
    assert [[float(cell) for cell in row[2:-1]] for row in last.rows] == squares.tolist()
