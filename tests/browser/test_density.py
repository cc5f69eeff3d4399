from playwright.sync_api import expect

from tests.browser.user import User


def test_add_a_point_tune_the_bandwidth_and_go_to_two_dimensions(page):
    user = User(page, "density")
    expect(user.outcome).to_contain_text("With 40 bumps")
    user.drag("plane", (-5, 0.05))
    expect(user.outcome).to_contain_text("With 41 bumps")
    user.drag("likelihood", (0.5, -2.5), (2, -2.5))
    expect(user.explanation).to_contain_text("h = 2 ")

    user.press("2-D")
    expect(user.board).to_contain_text("Radius h")
    user.choose("Choose h", "By held-out likelihood")
    expect(user.outcome).to_contain_text("Held-out points are likeliest")
