from playwright.sync_api import expect

from tests.browser.user import User


def place_of_rate(user):
    """Where the chart of J has its label for α."""
    layout = user.board.locator("[data-panel=cost] .w-figure").evaluate("chart => chart.layout")
    return 0.7 * layout["xaxis"]["range"][1], 0.93 * layout["yaxis"]["range"][1]


def test_edit_points_choose_a_start_and_fit_a_table(page):
    user = User(page, "regression")
    user.drag("plane", (-4, 4))
    expect(user.player).to_contain_text("Drawn points: 21 rows")
    user.drag("plane", (-4, 4), (4, -4))
    expect(user.hover("plane", 4, -4)).to_contain_text("Row 21")
    user.drag("plane", (4, -4))
    expect(user.player).to_contain_text("Drawn points: 20 rows")

    user.drag("bowl", (3.5, -4.5))
    expect(user.explanation).to_contain_text("Start with w = 3.")
    user.press("Step forward")
    expect(user.explanation).to_contain_text("∂J/∂b")

    user.drag("cost", place_of_rate(user))
    page.get_by_role("dialog").get_by_role("textbox").fill("0.07")
    page.keyboard.press("Enter")
    user.expect_step(0)
    user.press("Step forward")
    expect(user.explanation).to_contain_text("− 0.07 ×")

    user.upload("mine.csv", "hours,mark\n1,30\n2,50\n4,90")
    expect(user.board).to_contain_text("hours")
    user.type_in("Predict for x", "3")
    expect(user.outcome).to_contain_text("Least squares predicts 70.")
