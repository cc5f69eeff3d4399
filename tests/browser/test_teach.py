"""Your turn, lesson files, worksheets and focused links."""

import json
import re

from playwright.sync_api import expect

from tests.browser.user import User


def test_your_turn_names_a_mistake_then_accepts_the_answer(page):
    user = User(page, "regression?data=two_houses&standardise=off&rate=0.01")
    user.press("Your turn")
    question = page.get_by_test_id("question")
    w, b = (question.get_by_role("textbox").nth(i) for i in range(2))
    expect(user.outcome).to_be_hidden()
    for typed, advice in [(("-6,5", "-4"), "sign|uphill|[Ss]ubtract"), (("6,5", "4"), "Right")]:
        w.fill(typed[0])
        b.fill(typed[1])
        b.press("Enter")
        expect(question.get_by_role("status")).to_contain_text(re.compile(advice))
    user.expect_step(1)
    user.press("Next step")
    expect(w).to_have_value("")
    before = question.inner_text()
    user.press("Another one")
    expect(question).not_to_have_text(before, use_inner_text=True)
    user.expect_step(0)


def keep(user, note, with_table=False):
    user.press("Teaching tools")
    user.press("Keep in my lesson")
    box = user.page.get_by_role("dialog")
    box.get_by_label("Note").fill(note)
    if with_table:
        box.get_by_label("Save my table").check()
    box.get_by_role("button", name="Keep").click()
    expect(user.player).to_contain_text("Kept as part")


def test_a_lesson_is_kept_saved_and_shown_on_another_computer(page, new_page):
    user = User(page, "grid")
    user.drag("left", (15, 0), (15, 20))
    expect(user.outcome).to_contain_text("No route")
    user.scrub_to(30)
    user.expect_step(30)
    keep(user, "<b>Why</b> no route?")
    user.go_to("Unsupervised", "Clustering")
    user.upload("mine.csv", "a;b\n1,5;2\n2;1\n8;9\n9;8\n5;5")
    expect(user.player).to_contain_text("mine.csv: 5 rows")
    keep(user, "Our data", with_table=True)
    page.get_by_role("link", name="Teach").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").click()
    saved = download.value.path().read_bytes()
    assert json.loads(saved)["version"] == 1

    other = User(new_page())
    other.page.goto("teach")
    expect(other.page.get_by_role("heading", name="My lesson")).to_be_visible()
    other.upload("cut.json", saved[:-20])
    expect(other.page.get_by_role("alert")).to_contain_text("cut short")
    other.upload("lesson.json", saved)
    other.page.get_by_role("button", name="Show").first.click()
    other.expect_step(30)
    expect(other.outcome).to_contain_text("No route")
    expect(other.page.get_by_role("group", name="Lesson")).to_contain_text("<b>Why</b> no route?")
    other.page.keyboard.press("PageDown")
    expect(other.player).to_contain_text("mine.csv: 5 rows")


def test_a_worksheet_and_its_key_print_and_link_to_the_solution(page):
    page.goto("teach")
    page.get_by_label("Paths on a graph").check()
    page.get_by_label("with a tie").first.check()
    page.get_by_label("Variants").fill("2")
    sheets = []
    for name in ("Worksheet", "Answer key"):
        with page.expect_popup() as popup:
            page.get_by_role("button", name=name).click()
        sheets.append(popup.value)
        expect(popup.value.get_by_role("heading", name=f"{name} 1B")).to_be_visible()
    links = [s.get_by_role("link").evaluate_all("all => all.map((a) => a.href)") for s in sheets]
    assert links[0] == links[1]
    assert len(set(links[0])) == 4
    assert [sheet.locator(".w-solution").count() for sheet in sheets] == [0, 4]
    assert sheets[0].get_by_role("main").get_by_role("img").count() == 4
    for paper in ("A4", "Letter"):
        assert 2 <= len(re.findall(rb"/Type /Page\b", sheets[0].pdf(format=paper))) <= 4
    user = User(page, links[0][1])
    expect(user.player.get_by_role("heading")).to_have_text("Paths on a graph")
    expect(user.alert).to_be_empty()


def test_a_focused_link_hides_controls_and_a_projector_enlarges(page):
    user = User(page, "grid")
    size = user.board.bounding_box()
    user.press("Teaching tools")
    user.press("Link for an exercise")
    page.get_by_label("Drawing and editing").check()
    link = page.get_by_label("Copy this link").input_value()
    page.keyboard.press("Escape")
    user.press("Teaching tools")
    user.press("Projector mode")
    expect(user.explanation).to_have_css("font-size", re.compile(r"^2\d"))
    assert user.board.bounding_box()["width"] > size["width"]
    page.reload()
    expect(user.player.get_by_text("Why does A* look at far fewer cells?")).to_be_visible()
    user.press("Teaching tools")
    user.press("Leave projector mode")

    user = User(page, link)
    expect(user.sidebar).to_be_hidden()
    expect(user.player.get_by_role("button", name="Clear")).to_be_hidden()
    user.drag("left", (15, 0), (15, 20))
    user.press("Restart")
    expect(page).to_have_url(re.compile("step=0&hide=settings,drawing"))
    expect(user.outcome).to_contain_text("Found a path")
