from playwright.sync_api import expect

from tests.browser.user import User


def test_drag_the_query_paint_a_class_and_evaluate(page):
    user = User(page, "classification?query=-4,1")
    expect(user.outcome).to_contain_text("“A”")
    user.drag("plane", (-4, 1), (0, -3), (4, -1))
    expect(user.outcome).to_contain_text("“B”")
    expect(user.board).to_contain_text("The vote")

    user.press("C")
    user.drag("plane", (-4, -4), (0, -4))
    user.drag("plane", (4, -1), (-2, -5))
    expect(user.outcome).to_contain_text("“C”")

    user.choose("Show", "Evaluation on unseen rows")
    expect(user.outcome).to_contain_text("baseline")
    expect(user.explanation).to_contain_text("Kappa")
    expect(user.open_tab("Wrong rows")).to_contain_text("Predicted")
