from playwright.sync_api import expect

from tests.browser.user import User


def test_follow_mazurs_example_change_a_weight_and_train_to_the_end(page):
    user = User(page, "backprop?digits=9&step=10")
    expect(user.explanation).to_contain_text("0.35891648")
    expect(user.board).to_contain_text("0.082167040")
    user.drag("diagram", (308, 75))
    page.get_by_role("textbox", name="Starting w₅").fill("-1")
    page.keyboard.press("Enter")
    expect(user.explanation).to_contain_text("w₅ ← −1 − 0.5")
    user.press("Whole rounds")
    expect(user.board).to_contain_text("E = Σe²/2")
    user.set_speed(1200)
    user.press("Play")
    expect(user.outcome).to_contain_text("which is acceptable", timeout=30_000)
