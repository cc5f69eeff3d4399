from playwright.sync_api import expect

from tests.browser.user import User


def test_draw_an_edge_then_type_a_question_and_download_its_working(page):
    user = User(page, "graph")
    user.drag("graph", (18, 46), (142, 52))
    page.get_by_role("textbox", name="Weight from S to G").fill("6")
    page.keyboard.press("Enter")
    expect(user.outcome).to_contain_text("cost 6,")

    edges = user.sidebar.get_by_role("textbox", name="Edges or distance matrix")
    expect(edges).to_contain_text("G S 6")
    edges.fill("a b 4\na c 6\na <i>d 1\n<i>d c 1\nc b 1")
    edges.blur()
    expect(user.sidebar.get_by_role("textbox", name="Start")).to_have_value("a")
    user.type_in("Goal", "b")
    expect(user.explanation).to_contain_text("a → <i>d → c → b")
    assert "b,4,3,c,4 → 3" in user.download("Working (CSV)").decode()
