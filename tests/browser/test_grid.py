from playwright.sync_api import expect

from tests.browser.user import User


def test_a_wall_changes_the_path_and_play_replays_it(page):
    user = User(page, "grid")
    expect(user.outcome).to_contain_text("cost 25.31")
    user.drag("right", (11, 14), (11, 20))
    expect(user.outcome).to_contain_text("cost 27.8,")
    user.drag("left", (11, 10))
    expect(user.outcome).to_contain_text("cost 23.66")
    user.press("Undo")
    expect(user.outcome).to_contain_text("cost 27.8,")
    user.press("Clear")
    expect(user.outcome).to_contain_text("cost 22, with 23 cells expanded")

    last = user.step
    user.set_speed(1)
    user.press("Play")
    expect(user.explanation).to_contain_text("f = g + h = 1 + 21 = 22")
    user.set_speed(3000)
    user.expect_step(last)
    expect(user.hover("right", 6, 10)).to_contain_text("g = 2h = 20f = 22")


def test_dragging_the_start_onto_a_wall_and_off_again(page):
    user = User(page, "grid")
    user.drag("left", (4, 10), (11, 10))
    expect(user.alert).to_contain_text("is on a wall. Erase that wall or move the start.")
    user.drag("left", (11, 10), (22, 10))
    expect(user.outcome).to_contain_text("cost 4,")
    expect(user.alert).to_be_empty()


def test_drawing_by_finger(new_page):
    user = User(new_page(has_touch=True, viewport={"width": 1024, "height": 768}), "grid")
    user.drag_by_finger("left", (15, 0), (15, 9), (15, 20))
    expect(user.outcome).to_contain_text("No route")


def test_drawing_by_keyboard(page):
    user = User(page, "grid")
    user.press("Clear")
    expect(user.outcome).to_contain_text("cost 22,")
    user.board.get_by_role("img").first.focus()
    page.keyboard.press("Enter")
    expect(user.outcome).to_contain_text("cost 22.83")
