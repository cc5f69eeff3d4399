from playwright.sync_api import expect

from tests.browser.user import User


def test_set_a_weight_sample_and_then_learn_to_dream(page):
    user = User(page, "boltzmann?units=2")
    user.drag("units", (0, 0))
    box = user.player.get_by_role("textbox", name="The weight")
    box.fill("1")
    box.press("Enter")
    expect(user.open_tab("States at the end")).to_contain_text("0.475367")
    user.choose("Example", "Learning to dream")
    expect(user.board).to_contain_text("Dreams")
    user.set_speed(300)
    user.press("Play")
    expect(user.outcome).to_contain_text("rebuild 4 of 4 patterns")
