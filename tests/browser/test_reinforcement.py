from playwright.sync_api import expect

from tests.browser.user import User


def test_drawing_a_world_then_steering_through_it(page):
    user = User(page, "reinforcement")
    expect(user.outcome).to_contain_text("The best possible is 3.74")
    user.press("Win")
    user.drag("left", (1, 2))
    expect(user.outcome).to_contain_text("The best possible is 7.91")

    user.choose("Method", "You steer, it learns")
    expect(user.explanation).to_contain_text("arrow keys")
    user.explanation.click()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    expect(user.explanation).to_contain_text("0 + 0.5 × (−0.1 + 0.9 × 10 − 0) = 4.45")
    expect(user.hover("left", 0, 2)).to_contain_text("Q → = 4.45")
