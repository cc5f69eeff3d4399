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
    user.press("Add layer")
    expect(layers).to_have_value("7,8,8")
    user.type_in("Hidden layers", "4, 99")
    expect(user.alert).to_contain_text("from 1 to 8")


def test_divergence_is_explained(page):
    user = User(page, "network?activation=linear&rate=10")
    user.press("Play")
    expect(user.outcome).to_contain_text(re.compile("diverged.*Try a rate of"))
