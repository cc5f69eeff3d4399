"""The docs' examples that are not doctests, and their links."""

import re
import runpy

import pytest

from playground.lessons.catalogue import ENTRIES
from playground.player import timeline
from playground.shell.stage import set_stage
from tests.harness import ROOT
from tests.lessons import show_everything

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_example_lesson_plays(tmp_path):
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    module = tmp_path / "roots.py"
    module.write_text("\n".join(re.findall(r"```python\n(.*?)```", text, re.S)), "utf-8")
    lesson = runpy.run_path(str(module))["LESSON"]
    stage = set_stage(lesson, type(lesson.defaults)(**lesson.presets[0].changes))
    timeline.advance(stage.scene, 100, 10)
    seen = show_everything(stage.scene)
    assert lesson.presets[0].holds(stage.work)
    assert seen["shots"][0]["notes"][0][1]["formula"] == ["x = (81 + 1) / 2 = 41"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_table_of_topics_names_every_page_and_real_examples():
    text = (ROOT / "docs/teaching.md").read_text("utf-8")
    rows = re.findall(r"\| \[`/(\w+)`\]\S+ \| (.*) \|", text)
    assert {slug for slug, _ in rows} == set(ENTRIES)
    for slug, titles in rows:
        assert set(titles.split("; ")) <= {p.title for p in ENTRIES[slug].lesson().presets}
