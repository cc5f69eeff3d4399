"""What every lesson's page does in a browser. A new lesson gets these tests by being listed."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from playground.lessons.catalogue import ENTRIES, TOPICS
from tests.browser.user import User


@pytest.mark.parametrize("slug", ENTRIES)
def test_page_fits_steps_and_draws_every_preset(page, slug):
    user, lesson = User(page, slug), ENTRIES[slug].lesson()
    for part in (user.board, user.explanation, user.outcome, user.player.get_by_role("tabpanel")):
        expect(part).to_be_in_viewport(ratio=0.99)
    if lesson.data:
        expect(page.locator("input[type=file]").first).to_be_attached()

    user.press("Restart")
    user.expect_step(0)
    opening = user.explanation.inner_text()
    user.press("Step forward")
    user.expect_step(1)
    expect(user.explanation).not_to_have_text(opening, use_inner_text=True)
    expect(user.player.locator(".w-code .w-marked").first).to_be_in_viewport()
    user.press("Play")
    user.wait_for_step(2)
    user.press("Pause")

    picture = Image.open(io.BytesIO(user.download("Picture (PNG)")))
    assert picture.width == pytest.approx(2 * user.board.bounding_box()["width"], abs=1)
    assert len(picture.getcolors(10**7)) > 100

    for preset in lesson.presets[1:]:
        scene = user.player.get_attribute("data-scene")
        user.choose("Example", preset.title)
        expect(user.player).not_to_have_attribute("data-scene", scene)
        expect(user.sidebar).to_contain_text(preset.question)
        expect(user.alert).to_be_empty()


def test_home_maps_the_field_and_its_cards_open_lessons(page):
    page.goto("")
    for topic in TOPICS:
        expect(page.get_by_role("heading", name=topic.title, exact=True)).to_be_visible()
    pictures = page.locator('[class*="st-key-card-"] img')
    expect(pictures).to_have_count(len(ENTRIES))
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth > 0)")
    box = page.locator(".st-key-card-grid img").bounding_box()
    page.mouse.click(box["x"] + 50, box["y"] + 50)
    expect(User(page).outcome).to_contain_text("Dijkstra")
