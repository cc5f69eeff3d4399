"""run.py, in a small project with nothing to download."""

import shutil
import subprocess
import sys

import pytest

import run
from tests import harness


def test_sets_up_once_and_again_when_the_list_changes(tmp_path):
    project = tmp_path / "Année 12"
    project.mkdir()
    shutil.copy(harness.ROOT / "run.py", project)
    (project / "playground.py").write_text("import sys; print(sys.argv[1:]); sys.exit(7)")

    def start(requirements):
        (project / "requirements.txt").write_text(f"--no-index\n{requirements}")
        command = [sys.executable, project / "run.py", "--port", "9"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    first = start("pip")
    assert first.returncode == 7
    assert "Installing" in first.stdout
    assert start("pip").stdout == "['--port', '9']\n"

    # A failed install must not count as done.
    for _ in range(2):
        failed = start("./missing.whl")
        assert failed.returncode == 1
        assert "Installing failed" in failed.stderr


@pytest.mark.parametrize(
    ("works_after", "tried"), [(None, []), ("first", ["first"]), ("never", ["first", "second"])]
)
def test_a_browser_is_installed_only_until_one_starts(works_after, tried, monkeypatch, capsys):
    ran = []
    monkeypatch.setattr(run, "succeeds", ran.append)
    monkeypatch.setattr(run, "browser_installers", lambda: [[("first",)], [("second",)]])
    monkeypatch.setattr(run, "browser_starts", lambda: works_after in (None, *ran))
    run.obtain_browser()
    assert ran == tried
    assert ("will fail" in capsys.readouterr().out) == (works_after == "never")
