"""axe-core on what Workings itself renders, and the layout on small screens."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.user import User

OURS = ".w-ui, .st-key-home, .w-paper"


def serious_faults(page):
    found = Axe().run(page, OURS, {"resultTypes": ["violations"]}).response["violations"]
    return [
        (fault["id"], node["html"][:150], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_page, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    page.goto("")
    expect(page.get_by_role("link", name="Clustering")).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("link", name="Teach").click()
    page.get_by_role("button", name="Copy to my lesson").first.click()
    expect(page.get_by_label("Note 1", exact=True)).to_be_visible()
    assert serious_faults(page) == []
    page.get_by_role("button", name="Start").first.click()
    user = User(page)
    user.wait_for_picture()
    assert serious_faults(page) == []
    user.press("Your turn")
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    assert serious_faults(page) == []
    user = User(page, "recommender")
    expect(user.open_tab("Data")).to_contain_text("Columns")
    assert serious_faults(page) == []


def test_a_phone_needs_no_sideways_scrolling(new_page):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    user = User(page, "reinforcement")
    assert user.player.evaluate("(player) => player.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Restart").tap()
    page.get_by_role("button", name="Step forward").tap()
    user.expect_step(1)
