from playwright.sync_api import expect

from tests.browser.user import User

PATH = "document.querySelector('[data-panel=surface] .w-figure')?.data?.[0].x.length"


def test_click_off_the_ridge_and_follow_the_path_in_three_dimensions(page):
    user = User(page, "descent?function=saddle&variables=2&step=9999")
    expect(user.outcome).to_contain_text("Stuck at a saddle")
    user.drag("ground", (3.5, 0.5))
    expect(user.explanation).to_contain_text("Start at x = 3.")
    user.press("3-D")
    page.wait_for_function(f"{PATH} === 1")
    user.press("Step forward")
    page.wait_for_function(f"{PATH} === 2")
