"""The player and the shell, in the situations that lose work elsewhere."""

import re

from playwright.sync_api import expect

from tests import harness
from tests.browser.user import User

PLAY = "**/workings/play"


def is_wall(user, x, y):
    red, green, blue, opacity = user.paint_at("left", x, y)
    return opacity == 255 and red + green + blue < 250


def test_keyboard_shortcuts(page):
    user = User(page, "grid")
    last = user.step
    for key, step in [
        ("Home", 0),
        ("ArrowRight", 1),
        ("ArrowRight", 2),
        ("ArrowLeft", 1),
        ("End", last),
    ]:
        page.keyboard.press(key)
        user.expect_step(step)
    user.set_speed(1)
    user.press("Step back")
    user.press("Step forward")
    page.keyboard.press("Space")
    user.expect_step(1)


def test_frames_already_seen_need_no_server(page):
    user = User(page, "network")
    user.press("Play")
    user.wait_for_step(40)
    page.route(PLAY, lambda route: route.abort())
    user.press("Pause")
    user.scrub_to(12)
    user.expect_step(12)
    user.press("Step back")
    expect(user.explanation).to_contain_text("Epoch 11:")


def test_strokes_show_at_once_and_survive_lost_requests_and_lost_replies(page):
    user = User(page, "grid")
    page.route(PLAY, lambda route: route.abort())
    for row in range(0, 21, 3):
        user.drag("left", (15, row), (15, row + 2))
    assert is_wall(user, 15, 20)
    expect(user.player).to_contain_text("Reconnecting")

    # The server applies these strokes, but the page never hears, and so sends them again.
    with page.expect_request(PLAY):
        page.route(PLAY, lambda route: (route.fetch(), route.abort()), times=2)
    page.wait_for_timeout(200)
    page.unroute_all(behavior="wait")
    expect(user.outcome).to_contain_text("No route")
    user.press("Undo")
    expect(user.outcome).to_contain_text("Found a path")
    assert (is_wall(user, 15, 17), is_wall(user, 15, 20)) == (True, False)


def test_drawing_survives_a_page_switch_a_reload_and_a_link(page, new_page):
    user = User(page, "grid")
    user.drag("left", (15, 0), (15, 20))
    expect(user.outcome).to_contain_text("No route")
    user.go_to("Neural networks", "Training a network")
    expect(user.alert).to_be_empty()
    user.press("Play")
    user.wait_for_step(5)
    user.go_to("Search", "Paths on a grid")
    expect(user.outcome).to_contain_text("No route")
    page.reload()
    expect(user.outcome).to_contain_text("No route")

    user.choose("Heuristic for A*", "Chebyshev")
    expect(user.board).to_contain_text("Chebyshev")
    user.scrub_to(30)
    user.expect_step(30)
    friend = User(new_page(), user.copy_link())
    friend.expect_step(30)
    expect(friend.explanation).to_have_text(user.explanation.text_content())
    expect(friend.sidebar.get_by_role("combobox", name="Heuristic for A*")).to_have_value(
        "Chebyshev"
    )
    assert is_wall(friend, 15, 3)


def test_drawing_survives_a_restart_of_the_server(page):
    command = [*harness.FROM_CHECKOUT, "--no-browser", "--port", harness.free_port()]
    with harness.start(command) as server:
        user = User(page, f"{server.url}/grid")
        user.drag("left", (15, 0), (15, 15))
        expect(page).to_have_url(re.compile("drawing="))
    user.drag("left", (15, 16), (15, 20))
    with harness.start(command):
        expect(user.outcome).to_contain_text("No route", timeout=90_000)


def test_rapid_clicks_in_two_tabs_do_not_disturb_each_other(page):
    first = User(page, "grid")
    first.drag("left", (15, 0), (15, 20))
    second = User(page.context.new_page(), "grid")
    for row in range(12):
        second.drag("left", (28, row))
    for name in ["Undo"] * 12 + ["Play", "Restart", "Step forward", "Play", "Pause"] * 2:
        second.player.get_by_role("button", name=name, exact=True).dispatch_event("click")
    expect(second.player.get_by_role("button", name="Undo")).to_be_disabled()
    expect(second.outcome).to_contain_text("cost 25.31")
    page.bring_to_front()
    page.reload()
    expect(first.outcome).to_contain_text("No route")


def test_printing_has_the_picture_and_every_table(page):
    user = User(page, "graph")
    page.evaluate("() => { window.print = () => {}; }")
    user.press("Download")
    user.press("Print")
    page.emulate_media(media="print")
    expect(page.locator(".w-printout img")).to_be_visible()
    expect(page.locator(".w-printout table").first).to_be_visible()
    expect(user.player).to_be_hidden()


def test_a_bad_link_is_explained_as_text(page):
    user = User(page, "grid?moves=4&heuristic=<img src=x onerror=alert(1)>")
    expect(user.alert).to_contain_text("cannot be “<img src=x")
    expect(user.board).to_contain_text("Manhattan")


def test_dark_theme_reaches_the_canvas(new_page):
    user = User(new_page(color_scheme="dark"), "grid")
    assert max(user.paint_at("right", 30, 20)[:3]) < 60 < min(user.paint_at("right", 11, 8)[:3])


def test_paint_stays_on_its_axes_after_a_resize(page):
    user = User(page, "grid")
    before = user.where("left", 20, 2)
    page.set_viewport_size({"width": 1800, "height": 1000})
    page.wait_for_function("document.querySelector('.w-figure').layout.width > 700")
    assert user.where("left", 20, 2) != before
    assert (is_wall(user, 20, 2), is_wall(user, 21, 2), is_wall(user, 20, 1)) == (
        True,
        False,
        False,
    )
