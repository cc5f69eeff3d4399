"""A wheel and a git URL each give a whole app that runs from any folder."""

import shutil
import subprocess
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests import harness

CONFIG = harness.ROOT / ".streamlit" / "config.toml"
LITTER = shutil.ignore_patterns("__pycache__", ".DS_Store")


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


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_the_installed_app_has_its_theme(new_page, site, mode):
    expect_theme(new_page(color_scheme=mode), site, mode)


def test_compiling_writes_nothing_into_the_install(workings, site):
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
