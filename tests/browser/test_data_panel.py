import io

import pandas as pd
from playwright.sync_api import expect

from tests import harness
from tests.browser.user import User


def test_settle_a_doubt_overrule_an_assumption_paste_and_forget(page):
    user = User(page, "clustering?k=2")
    user.upload("masses.csv", "name;mass;age\nZoë;1,234;3\nb;2,345;4\nc;;9\nd;9,876;12")
    expect(user.sidebar.get_by_role("alert")).to_contain_text("mass")
    user.sidebar.get_by_role("combobox", name="Which is it?").click()
    page.get_by_role("option").filter(has_text="is a decimal mark").click()
    data = user.player.get_by_role("tabpanel")
    expect(data).to_contain_text("1.234 to 9.876")
    expect(data).to_contain_text("Rows not used")
    user.choose("Missing cells", "Fill with a typical value")
    expect(user.player).to_contain_text("1 missing cell filled")
    clusters = pd.read_csv(io.BytesIO(user.download("Download clusters")))
    assert (clusters["name"][0], clusters["cluster"].count()) == ("Zoë", 4)

    user.sidebar.get_by_text("How the file was read").click()
    user.choose("Encoding", "cp1252")
    expect(data).to_contain_text("ZoÃ«")

    user.upload("marks.xlsx", (harness.ROOT / "tests/core/files/marks.xlsx").read_bytes())
    expect(user.sidebar.get_by_role("combobox", name="Sheet")).to_be_visible()

    user.sidebar.get_by_role("button", name="Paste").click()
    page.get_by_label("Cells copied from a spreadsheet").fill("a\tb\n1\t2\n2\t1\n8\t9\n9\t7")
    page.get_by_role("button", name="Use these cells").click()
    expect(user.player).to_contain_text("Pasted cells: 4 rows, 2 columns")
    page.keyboard.press("Escape")
    user.sidebar.get_by_role("button", name="Forget this table").click()
    expect(user.player).to_contain_text("Four clusters: 300 rows")
