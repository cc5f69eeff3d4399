from playwright.sync_api import expect

from tests.browser.user import User


def test_turn_a_line_let_pca_finish_then_compress_digits(page):
    user = User(page, "projection")
    user.drag("trade", (100, 2), (60, 2))
    expect(user.outcome).to_contain_text("At 60°")
    user.set_speed(30)
    user.press("Play")
    expect(user.outcome).to_contain_text("Yours, at 60°")

    user.choose("Method", "Compress and rebuild")
    expect(user.outcome).to_contain_text("12 numbers for each row, in place of 64")
    user.press("Restart")
    expect(user.explanation).to_contain_text("With no numbers kept")
