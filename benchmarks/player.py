"""The player in Chromium, beside the same scenes drawn with `st.plotly_chart`.

python -m benchmarks.player [--soak MINUTES]
"""

import argparse
import sys
from contextlib import contextmanager
from statistics import median

import psutil

from tests import harness
from tests.browser.user import User

SECONDS = 5
OUR_STEP = "() => document.querySelector('[data-testid=player]').dataset.step"
OUR_OUTCOME = "() => document.querySelector('[data-testid=outcome]').textContent"
OUR_PICTURE = "() => document.querySelector('.w-panel canvas:not([hidden])')"
THEIR_TITLE = "() => document.querySelector('.js-plotly-plot .gtitle')?.textContent"
THEIR_PICTURE = "() => document.querySelector('.js-plotly-plot .hm image')"

WATCH = """async ([seconds, readStep, readPicture]) => {
  const [step, picture] = [readStep, readPicture].map((text) => eval(text));
  let [refreshes, frames, blank, last] = [0, 0, 0, step()];
  const [start, first] = [performance.now(), Number(last)];
  while (performance.now() - start < seconds * 1000) {
    await new Promise(requestAnimationFrame);
    refreshes++;
    if (!picture()) blank++;
    else if (step() !== last) [frames, last] = [frames + 1, step()];
  }
  const took = (performance.now() - start) / 1000;
  return { fps: frames / took, blank: blank / refreshes, steps: (last - first) / took };
}"""

# A reading is taken in the screen refresh that first shows the change.
TIME_CLICK = """(read) => {
  const before = eval(read)();
  window.timing = new Promise((resolve) => addEventListener("pointerup", async (event) => {
    do await new Promise(requestAnimationFrame); while ([before, undefined].includes(eval(read)()));
    resolve(performance.now() - event.timeStamp);
  }, { once: true, capture: true }));
}"""
TIME_INK = """([x, y]) => {
  const canvas = document.querySelector('[data-panel=left] canvas:last-child');
  const box = canvas.getBoundingClientRect();
  const inked = () => canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data[3];
  window.timing = new Promise((resolve) => addEventListener("pointerdown", async (event) => {
    do await new Promise(requestAnimationFrame); while (!inked());
    resolve(performance.now() - event.timeStamp);
  }, { once: true, capture: true }));
}"""


@contextmanager
def plain_streamlit():
    port = harness.free_port()
    script = harness.ROOT / "benchmarks" / "plain_streamlit.py"
    command = [sys.executable, "-m", "streamlit", "run", script, "--server.port", port]
    with harness.start(command, env={"STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "false"}) as server:
        server.wait_until(lambda: str(port) in server.output)
        yield f"http://127.0.0.1:{port}"


@contextmanager
def tab(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield context.new_page()


def train(page, address, speed):
    user = User(page, address)
    user.set_speed(speed)
    user.press("Play")
    user.wait_for_step(speed)
    return user


def our_training(browser, address, speed):
    with tab(browser) as page:
        train(page, address, speed)
        return page.evaluate(WATCH, [SECONDS, OUR_STEP, OUR_PICTURE])


def their_training(browser, site, pause):
    with tab(browser) as page:
        page.goto(f"{site}/?scene=network&pause={pause}")
        page.wait_for_function(THEIR_TITLE, timeout=90_000)
        return page.evaluate(WATCH, [SECONDS, THEIR_TITLE, THEIR_PICTURE])


def time_clicks(page, places, script, argument=None):
    """The median milliseconds that `script` reports for a click at each place."""
    times = []
    for place in places:
        page.mouse.move(*place)
        page.wait_for_timeout(600)
        page.evaluate(script, argument or place)
        page.mouse.click(*place)
        times.append(page.evaluate("window.timing"))
    return median(times)


def our_strokes(browser, site):
    with tab(browser) as page:
        user = User(page, f"{site}/grid")
        path = time_clicks(
            page, [user.where("left", 2, row) for row in range(9)], TIME_CLICK, OUR_OUTCOME
        )
        user.sidebar.hover()
        places = [user.where("left", 6, row) for row in range(9)]
        page.route("**/workings/play", lambda route: route.abort())  # the server never answers
        return time_clicks(page, places, TIME_INK), path


def their_clicks(browser, site):
    with tab(browser) as page:
        page.goto(f"{site}/?scene=grid")
        page.wait_for_function(THEIR_TITLE, timeout=90_000)
        boxes = [page.locator(".point").nth(31 * row + 2).bounding_box() for row in range(1, 10)]
        places = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
        return time_clicks(page, places, TIME_CLICK, THEIR_TITLE)


def soak(browser, minutes):
    """Train at top speed, and report the memory of the server and of the page each minute."""
    command = [*harness.FROM_CHECKOUT, "--no-browser", "--port", harness.free_port()]
    with harness.start(command) as server, tab(browser) as page:
        user = train(page, f"{server.url}/network", 3000)
        tools = page.context.new_cdp_session(page)
        for minute in range(1, minutes + 1):
            page.wait_for_timeout(60_000)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")
            in_page = (heap["usedSize"] + heap["backingStorageSize"]) / 1e6
            in_server = psutil.Process(server.process.pid).memory_info().rss / 1e6
            memory = f"server {in_server:.0f} MB, page {in_page:.0f} MB"
            print(f"Minute {minute}: epoch {user.step:,}, {memory}", flush=True)


def report(name, seen, baseline=None):
    line = f"{name}: {seen['fps']:.1f} frames/s, blank {seen['blank']:.0%}"
    if baseline:
        line += f", {seen['steps']:.0f} epochs/s, {seen['fps'] / baseline['fps']:.1f}x the baseline"
    print(line)


def compare(browser):
    with plain_streamlit() as site:
        tries = [their_training(browser, site, pause) for pause in (0.02, 0.1, 0.2)]
        baseline, click = max(tries, key=lambda seen: seen["fps"]), their_clicks(browser, site)
    report("st.plotly_chart, best of three paces", baseline)
    with harness.warmed_up() as server:
        site = server.url
        ink, path = our_strokes(browser, site)
        for name, query in [
            ("Default network", ""),
            ("Six layers of eight", "?hidden=8,8,8,8,8,8"),
        ]:
            for speed in (60, 3000):
                seen = our_training(browser, f"{site}/network{query}", speed)
                report(f"{name} at {speed} epochs/s", seen, baseline)
    print(f"Pointer to painted wall: {ink:.0f} ms")
    print(f"Click to new path: {path:.0f} ms, st.plotly_chart {click:.0f} ms, {click / path:.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, metavar="MINUTES")
    minutes = parser.parse_args().soak
    with harness.chromium() as chromium:
        soak(chromium, minutes) if minutes else compare(chromium)
