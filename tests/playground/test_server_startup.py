"""The command's refusals, Numba's cache and what the terminal shows."""

import json
import logging
import socket
import subprocess
import sys

import numba
import numpy as np
import pytest
from click.testing import CliRunner

from playground.server import command, console, numerics, startup
from tests import harness


@pytest.fixture
def workings(monkeypatch):
    """Runs the command as far as handing over to Streamlit, whose arguments are printed."""
    monkeypatch.chdir(harness.ROOT)
    monkeypatch.setattr(console, "stop_on_ctrl_c", lambda: None)
    monkeypatch.setattr("streamlit.web.cli.main", lambda words, **_: print(*words))
    return lambda *args: CliRunner().invoke(command.main, ["--no-browser", *args])


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_a_chosen_port_that_is_busy_is_refused_in_a_line(workings, busy_port):
    result = workings("--port", str(busy_port))
    (line,) = result.output.splitlines()
    assert result.exit_code == 1
    assert f"Port {busy_port} is in use" in line
    assert "--port" in line


def test_the_usual_port_gives_way_to_the_next(workings, busy_port, monkeypatch):
    free = harness.free_port()
    monkeypatch.setattr(command, "USUAL_PORTS", [busy_port, free])
    explanation, handed_over = workings().output.splitlines()
    assert explanation == f"Port {busy_port} is in use, so Workings will use {free}."
    assert f"--server.port={free}" in handed_over


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--port", "70000"),
        ("--host", ""),
        ("--host", "http://127.0.0.1:8501"),
        ("--base-path", "year 12"),
        ("--base-path", "../up"),
        ("--base-path", "{x}"),
    ],
)
def test_a_bad_option_is_named(workings, option, value):
    result = workings(option, value)
    assert isinstance(result.exception, SystemExit)
    assert option in result.output.splitlines()[-1]


def test_only_a_first_compile_is_announced(tmp_path, capsys):
    calls = []
    startup.prepare_lessons(calls.append, tmp_path)
    assert capsys.readouterr().out.startswith("First start")
    startup.prepare_lessons(calls.append, tmp_path)
    assert capsys.readouterr().out == f"{startup.READY}\n"
    assert calls == [True, False]


def test_a_fault_is_one_line(tmp_path, caplog, monkeypatch, request):
    factory = logging.getLogRecordFactory()
    request.addfinalizer(lambda: logging.setLogRecordFactory(factory))
    monkeypatch.delenv("WORKINGS_TRACEBACKS")
    console.shorten_tracebacks()

    startup.prepare_lessons(lambda _: 1 / 0, tmp_path)
    (line,) = caplog.text.splitlines()
    assert "ZeroDivisionError" in line
    assert "test_server_startup.py, line" in line
    assert not (tmp_path / startup.WARMED_UP).exists()


def test_the_cache_moves_when_compiled_code_would_change(tmp_path, monkeypatch):
    def folder_after(name, code):
        (tmp_path / name).write_text(code)
        return numerics.cache_folder(tmp_path / "cache", tmp_path)

    first = folder_after("helper.py", "import numba")
    assert folder_after("prose.py", "WORDS = 1") == first
    second = folder_after("helper.py", "import numba  # changed")
    assert second != first
    monkeypatch.delenv("NUMBA_BOUNDSCHECK")
    assert folder_after("prose.py", "WORDS = 1") != second


def test_the_cache_has_a_home_when_its_own_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (tmp_path / "a file").touch()
    folder = numerics.cache_folder(tmp_path / "a file")
    assert folder.is_dir()
    assert folder.parent == tmp_path


def test_the_server_has_one_blas_thread(monkeypatch):
    for name in numerics.THREAD_COUNTS:
        monkeypatch.setenv(name, "2")
    script = (
        "import numpy, playground.app, scipy.linalg, threadpoolctl\n"
        "print([pool['num_threads'] for pool in threadpoolctl.threadpool_info()])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=harness.ROOT)
    assert set(json.loads(printed)) <= {1}


def test_the_tests_check_bounds():
    with pytest.raises(IndexError):
        numba.njit(lambda values: values[3])(np.zeros(3))
