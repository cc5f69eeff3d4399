"""A wheel and a git URL each give a whole app that runs from any folder."""

import io
import re
import shutil
import subprocess
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pandas as pd
import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from core.datasets import load
from tests import harness
from tests.browser.user import User

CONFIG = harness.ROOT / ".streamlit" / "config.toml"
LITTER = shutil.ignore_patterns("__pycache__", ".DS_Store")


@pytest.fixture(scope="module")
def workings(tmp_path_factory):
    """The `workings` command, from a wheel installed in a folder with an awkward name."""
    return harness.install(harness.ROOT, tmp_path_factory.mktemp("installed") / "Année 12")


def installed_by(command):
    (metadata,) = Path(command[0]).parent.parent.rglob("workings-*.dist-info")
    return PathDistribution(metadata)


def assert_complete(command):
    """Every file of the two packages, code or data, and the theme were installed."""
    wanted = {
        path.relative_to(harness.ROOT).as_posix()
        for package in ("core", "playground")
        for path in (harness.ROOT / package).rglob("*")
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in path.parts[-2:])
    }
    distribution = installed_by(command)
    assert wanted - {file.as_posix() for file in distribution.files} == set()
    theme = distribution.locate_file("playground/.streamlit/config.toml")
    assert theme.read_text("utf-8") == CONFIG.read_text("utf-8")


def expect_theme(page, url, mode):
    colour = tomllib.loads(CONFIG.read_text("utf-8"))["theme"][mode]["backgroundColor"]
    red, green, blue = bytes.fromhex(colour[1:])
    page.goto(url)
    expect(page.get_by_role("heading").first).to_be_visible()
    expect(page.get_by_test_id("stApp")).to_have_css(
        "background-color", f"rgb({red}, {green}, {blue})"
    )
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_the_wheel_is_complete(workings):
    assert_complete(workings)


def test_the_wheel_requires_the_one_list(workings):
    lines = (harness.ROOT / "requirements.txt").read_text("utf-8").splitlines()
    listed = {Requirement(line) for line in lines if line and not line.startswith("#")}
    assert set(map(Requirement, installed_by(workings).requires)) == listed


def test_a_first_start_elsewhere_does_the_three_things_that_people_come_for(
    workings, new_page, tmp_path
):
    with harness.serve(
        command=workings, cwd=tmp_path, env={"NUMBA_CACHE_DIR": str(tmp_path)}
    ) as url:
        expect_theme(new_page(color_scheme="dark"), url, "dark")
        page = new_page(base_url=f"{url}/")
        user = User(page, "grid")
        user.drag("right", (11, 14), (11, 20))
        expect(user.outcome).to_contain_text("cost 27.8,")

        user = User(page, "clustering?k=3")
        user.upload("penguins.csv", load("penguins").to_csv(index=False, na_rep="NA"))
        expect(user.player).to_contain_text("2 rows with missing cells left out", timeout=60_000)
        clusters = pd.read_csv(io.BytesIO(user.download("Download clusters")))["cluster"]
        assert (len(clusters), clusters.count(), clusters.nunique()) == (344, 342, 3)

        user = User(page, "network?data=spiral")
        user.set_speed(300)
        user.press("Play")
        expect(user.outcome).to_contain_text(re.compile(r"accuracy (9[6-9]|100)%"), timeout=90_000)
        page.close()
    assert list(installed_by(workings).locate_file("core").rglob("*.nb[ic]")) == []


@pytest.mark.skipif(shutil.which("git") is None, reason="pip needs git to install from a git URL")
def test_a_git_url_installs_an_app_that_runs_under_a_base_path(tmp_path, page):
    # A repository made from the working tree, so that work not yet committed is tested too.
    repository = tmp_path / "repository"
    for name in (".streamlit", "core", "playground"):
        shutil.copytree(harness.ROOT / name, repository / name, symlinks=True, ignore=LITTER)
    for name in (".gitignore", "README.md", "pyproject.toml", "requirements.txt"):
        shutil.copy(harness.ROOT / name, repository)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        subprocess.run([*git, *step], cwd=repository, check=True, capture_output=True)

    command = harness.install(f"git+{repository.as_uri()}", tmp_path / "installed")
    assert_complete(command)
    with harness.serve("--base-path", "/year-12", command=command, cwd=tmp_path) as url:
        expect_theme(page, f"{url}/", "light")
        page.close()
