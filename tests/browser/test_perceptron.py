from playwright.sync_api import expect

from tests.browser.user import User


def test_learn_or_then_edit_it_into_xor(page):
    user = User(page, "perceptron?data=or-gate&step=2")
    expect(user.explanation).to_contain_text("w = (0, 0) + 1×(1 − 0)×(0, 1) = (0, 1)")
    user.board.get_by_role("button", name="t, row 4: 1").click()
    expect(user.sidebar.get_by_role("combobox", name="Data")).to_have_value("Your truth table")
    user.scrub_to(12)
    expect(user.outcome).to_contain_text("No line can work")
