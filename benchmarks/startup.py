"""From the command to the first picture, beside a bare Streamlit page with one Plotly chart.

python -m benchmarks.startup
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.player import tab
from tests import harness

BARE = """import plotly.graph_objects as go
import streamlit as st

st.plotly_chart(go.Figure(go.Scatter(y=[1, 3, 2])))
"""
HOME, GRID = ("", ".w-welcome"), ("grid", "[data-testid=player][data-step]")


def time_to(browser, command, page_and_sign, env=None):
    port, (address, sign) = harness.free_port(), page_and_sign
    with tab(browser) as page:
        start = time.perf_counter()
        with harness.start([*command, port], env=env) as server:
            server.wait_until(lambda: str(port) in server.output)
            page.goto(f"http://127.0.0.1:{port}/{address}")
            page.wait_for_selector(sign, timeout=120_000)
            return time.perf_counter() - start


def main():
    ours = [*harness.FROM_CHECKOUT, "--no-browser", "--port"]
    with harness.warmed_up():
        pass
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        script = Path(folder, "bare.py")
        script.write_text(BARE)
        bare = [sys.executable, "-m", "streamlit", "run", script, "--server.port"]
        loud = {"STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "false"}
        rounds = [
            (
                time_to(browser, bare, ("", ".js-plotly-plot .trace"), loud),
                time_to(browser, ours, HOME),
                time_to(browser, ours, GRID),
            )
            for _ in range(3)
        ]
        plain, *later = map(median, zip(*rounds, strict=True))
        first = [
            time_to(browser, ours, page, {"NUMBA_CACHE_DIR": f"{folder}/{page[0]}-cache"})
            for page in (HOME, GRID)
        ]
    print("| Start | Seconds | Times the bare page |\n|---|--:|--:|")
    names = ["Bare Streamlit page", "Home", "`/grid`", "Home, first ever", "`/grid`, first ever"]
    for name, seconds in zip(names, [plain, *later, *first], strict=True):
        print(f"| {name} | {seconds:.1f} | {seconds / plain:.1f} |")


if __name__ == "__main__":
    main()
