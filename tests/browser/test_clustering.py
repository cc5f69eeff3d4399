import io

import pandas as pd
from playwright.sync_api import expect
from sklearn.metrics import adjusted_rand_score

from core.datasets import load
from tests.browser.user import User


def test_upload_penguins_and_download_their_clusters(page):
    penguins = load("penguins")
    user = User(page, "clustering?k=3")
    user.upload("penguins.csv", penguins.to_csv(index=False, na_rep="NA"))
    expect(user.player).to_contain_text("2 rows with missing cells left out")
    expect(user.player.get_by_role("tabpanel")).to_contain_text("Torgersen")
    user.press("Step forward")
    expect(user.explanation).to_contain_text("Assign")
    user.press("Step forward")
    expect(user.explanation).to_contain_text("Move")

    clustered = pd.read_csv(io.BytesIO(user.download("Download clusters")))
    pd.testing.assert_frame_equal(clustered[penguins.columns], penguins, check_dtype=False)
    assert clustered["cluster"].isna().equals(penguins["body mass (g)"].isna())
    assert adjusted_rand_score(*clustered[["species", "cluster"]].dropna().T.to_numpy()) > 0.75

    user.choose("Up", "body mass (g)")
    expect(user.board).to_contain_text("body mass (g)")
    user.expect_step(2)
    user.sidebar.get_by_label("Remove bill depth (mm)").click()
    expect(user.player).to_contain_text("342 rows, 3 columns")

    user.go_to("Search", "Paths on a grid")
    user.go_to("Neural networks", "Training a network")
    expect(user.board).to_contain_text("Gentoo")


def test_bad_files_are_explained_and_the_last_table_is_kept(page):
    user = User(page, "clustering?k=2")
    user.upload("good.csv", "a,b\n1,2\n2,1\n8,9\n9,8")
    expect(user.player).to_contain_text("good.csv: 4 rows")
    for content, cause in [(b"", "empty"), (bytes(range(256)) * 8, "not a table")]:
        user.upload("bad.csv", content)
        expect(user.sidebar.get_by_role("alert")).to_contain_text(cause)
        expect(user.player).to_contain_text("good.csv: 4 rows")
    user.upload("words.csv", "name,colour\nrose,red\niris,blue")
    expect(user.alert).to_contain_text("no numeric column")


def test_drawing_points_and_dragging_a_centre_and_a_cut(page):
    user = User(page, "clustering?k=2")
    user.press("Clear")
    expect(user.alert).to_contain_text("no points yet")
    user.drag("plane", (-4, -4))
    expect(user.alert).to_contain_text("only 1 distinct point")
    user.drag("plane", (2, 2), (4, 4))
    expect(user.outcome).to_contain_text("2 clusters")
    expect(user.sidebar.get_by_role("combobox", name="Data")).to_have_value("Drawn points")
    user.press("Profiles")
    expect(user.board).to_contain_text("What sets it apart")

    user.choose("Example", "Stuck on four corners")
    expect(user.outcome).to_contain_text("local minimum")
    user.drag("plane", (2, 0), (-1, 0.5))
    expect(user.outcome).to_contain_text("SSE 1.")

    user.choose("Example", "Cutting a dendrogram")
    expect(user.outcome).to_contain_text("between heights 19.34 and 28.61 leaves 2 clusters")
    user.drag("chart", (11.1, 24), (11.1, 10))
    expect(user.outcome).to_contain_text("leaves 4 clusters")
    user.press("Choose k")
    expect(user.board).to_contain_text("Silhouette: best at k = 4")
    user.drag("silhouette", (3, 0.2))
    expect(user.outcome).to_contain_text("leaves 3 clusters")
