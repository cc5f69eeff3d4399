import re

from playwright.sync_api import expect

from tests.browser.user import User


def test_watch_a_network_learn_the_spiral(page):
    user = User(page, "network")
    user.choose("Data", "Spiral")
    expect(user.player).to_contain_text("Spiral: 300 rows")
    expect(user.outcome).to_contain_text(re.compile(r"accuracy [3-6]\d%"))
    untrained = user.paint_at("plane", 5.5, 5.5)
    user.set_speed(300)
    user.press("Play")
    expect(user.outcome).to_contain_text(re.compile(r"accuracy (9[6-9]|100)%"), timeout=60_000)
    assert user.paint_at("plane", 5.5, 5.5) != untrained
    expect(user.hover("diagram", 1, 0.5)).to_contain_text("Neuron 4 of hidden layer 1")

    user.choose("Data", "XOR")
    expect(user.player).to_contain_text("XOR: 300 rows")
    user.wait_for_step(20)


def test_layers_change_from_the_diagram_and_the_sidebar(page):
    user = User(page, "network")
    layers = user.sidebar.get_by_label("Hidden layers", exact=True)
    x, y = user.where("diagram", 1, 4.38)
    page.mouse.click(x - 11, y)
    expect(layers).to_have_value("7,8")
    page.mouse.click(*user.where("diagram", 3, -4.85))
    expect(layers).to_have_value("7,8,8")
    user.type_in("Hidden layers", "4, 99")
    expect(user.alert).to_contain_text("from 1 to 64")


def test_change_the_rate_and_a_weight_on_the_way(page):
    user = User(page, "network?hidden=&step=30")
    user.expect_step(30)
    user.scrub_to(20)
    user.expect_step(20)
    user.drag("diagram", (0.5, 0.5))
    page.get_by_label("Weight", exact=True).fill("2,5")
    page.keyboard.press("Enter")
    expect(user.outcome).to_contain_text("1 weight set by hand")
    expect(user.hover("diagram", 0.4, 0.5)).to_contain_text("w = 2.5")
    user.sidebar.get_by_role("slider", name="Learning rate, α").press("ArrowLeft")
    expect(user.outcome).to_contain_text("α was 0.1 until epoch 20")
    user.press("Step forward")
    expect(user.explanation).to_contain_text(re.compile("Epoch 21.* 0.03 ×"))


def test_divergence_is_explained(page):
    user = User(page, "network?activation=linear&rate=10")
    user.press("Play")
    expect(user.outcome).to_contain_text(re.compile("diverged.*Try a rate of"))
