import re

from playwright.sync_api import expect

from tests.browser.user import User


def test_train_then_change_a_weight_the_rate_and_the_layers(page):
    user = User(page, "network")
    user.press("Play")
    user.wait_for_step(30)
    user.press("Pause")
    expect(user.outcome).to_contain_text(re.compile(r"Test loss .*, accuracy (9[6-9]|100)%"))
    red, _, blue, _ = user.paint_at("plane", 5.5, 5.5)
    assert red > blue
    user.scrub_to(20)
    user.expect_step(20)
    expect(user.hover("diagram", 1, 0.5)).to_contain_text("Neuron 4 of hidden layer 1")

    user.drag("diagram", (0.7, 2.6))
    page.get_by_role("textbox", name="Weight", exact=True).fill("2,5")
    page.keyboard.press("Enter")
    expect(user.outcome).to_contain_text("1 weight set by hand")
    expect(user.hover("diagram", 0.6, 2.3)).to_contain_text("w = 2.5")
    user.sidebar.get_by_role("slider", name="Learning rate, α").press("ArrowLeft")
    expect(user.outcome).to_contain_text("α was 0.1 until epoch 20")
    user.press("Step forward")
    expect(user.explanation).to_contain_text(re.compile("Epoch 21.* 0.03 ×"))

    user.drag("diagram", (3, -4.85))
    expect(user.sidebar.get_by_label("Hidden layers", exact=True)).to_have_value("8,8,8")
    user.expect_step(0)
