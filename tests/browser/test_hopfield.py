from playwright.sync_api import expect

from tests.browser.user import User


def test_draw_and_store_a_pattern_then_recall_another(page):
    user = User(page, "hopfield")
    user.press("Clear")
    user.drag("pad", (0, 0), (0, 9), (1, 9), (1, 0), (2, 0), (2, 9))
    user.press("Store")
    expect(user.outcome).to_contain_text("pattern 5, with 0 units different")
    user.drag("stored", (1.3, 0))
    expect(user.outcome).to_contain_text("pattern 2, with 0 units different")
    user.drag("pad", (3, 5), (6, 5))
    expect(user.outcome).to_contain_text("pattern 2, with 4 units different")
    user.set_speed(100)
    user.press("Play")
    expect(user.outcome).to_contain_text("Settled on pattern 2.")
