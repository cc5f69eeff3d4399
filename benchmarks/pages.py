"""Every page in Chromium, at its defaults and at its heaviest, as a Markdown table.

python -m benchmarks.pages [PAGE ...]
"""

import sys
import time
from statistics import median

from benchmarks.player import OUR_PICTURE, OUR_STEP, WATCH, tab
from playground.lessons.catalogue import ENTRIES
from playground.server import numerics
from tests import harness
from tests.browser.user import User

SECONDS = 2
HEAVIEST = {
    "grid": "layout=random&size=512x512",
    "regression": "data=diabetes&degree=12&compare=rates&steps=100000&rate=0.003",
    "descent": "function=valley&variables=2&compare=methods&steps=20000&rate=0.002",
    "classification": "rows=2000&k=201&compare=knn&k2=201&show=sweep",
    "perceptron": "data=moons&rows=2000&activation=sigmoid&epochs=200",
    "backprop": "layers=3,3,3,3&pace=rounds&goal=0&train_biases=on",
    "network": "data=spiral&rows=2000&hidden=8,8,8,8,8,8&optimiser=adam",
    "hopfield": "method=capacity&units=300&trials=50",
    "boltzmann": "method=restricted&hidden=16&epochs=3000&k=20&rows=12&columns=12",
    "clustering": "rows=2000&k=10&method=mixture&compare=agglomerative&linkage=average",
    "density": "rows=2000&dimensions=2&kernel=epanechnikov&choose=held-out&bins=40&k=50",
    "anomalies": "rows=2000&method=kernel&share=30",
    "projection": "method=autoencoder&data=digits&standardise=off&hidden=64&code=16",
    "recommender": "data=many_ratings&factors=20&epochs=1000",
    "reinforcement": "rows=20&columns=20&compare=sarsa&episodes=10000&slip=0.5&by=episode",
}

# Plays a frame for each refresh of the screen, and goes round again at the end of a short run.
SPIN = """async () => {
  const script = document.querySelector('script[src$="/plotly.js"]').src;
  const { currentPlayer } = await import(script.replace("plotly.js", "player/static/current.js"));
  const { playhead } = currentPlayer();
  playhead.setSpeed(Math.max(60, playhead.speed));
  playhead.seek(0);
  const spin = () => {
    if (!playhead.playing) {
      playhead.shots.held.clear();
      playhead.play();
    }
    requestAnimationFrame(spin);
  };
  spin();
}"""
TIME_CHANGE = """() => {
  const player = document.querySelector("[data-testid=player]");
  const before = player.dataset.scene;
  window.timing = new Promise((resolve) => addEventListener("pointerup", async (event) => {
    do await new Promise(requestAnimationFrame); while (player.dataset.scene === before);
    resolve(performance.now() - event.timeStamp);
  }, { once: true, capture: true }));
}"""


def control_change(user, slug):
    """From the click that picks each of the next few examples to its picture."""
    times = []
    for preset in ENTRIES[slug].lesson().presets[1:4]:
        user.sidebar.get_by_role("combobox", name="Example").click()
        user.page.wait_for_timeout(300)
        user.page.evaluate(TIME_CHANGE)
        user.page.get_by_role("option", name=preset.title, exact=True).click()
        times.append(user.page.evaluate("window.timing"))
        user.page.wait_for_timeout(300)
    return median(times)


def frame_cost(slug, query):
    """The bytes and the server's milliseconds for each frame of a batch."""
    from playground.player import timeline
    from playground.player.wire import pack
    from playground.shell.sheet import Sheet

    for _ in range(2):  # the first round loads compiled code
        sheet = Sheet(ENTRIES[slug])
        sheet.open_link(query)
        scene = sheet.stage().scene
        stride, (last,) = max(1, int(scene.speed / 60)), timeline.shots(scene, 0, 0, 1)
        start, frames, size = time.process_time(), 0, 0
        while frames < 30:
            shots = list(timeline.shots(scene, last.t + stride, stride, 30))
            frames, size, last = frames + len(shots), size + len(pack(shots)), shots[-1]
            if timeline.finished(scene) and last.t == timeline.recorded(scene) - 1:
                break
    return size / frames, 1000 * (time.process_time() - start) / frames


def measure(page, site, slug, query):
    start = time.perf_counter()
    User(page, f"{site}/{slug}{query}")
    opening = time.perf_counter() - start
    tools, rates = page.context.new_cdp_session(page), []
    page.evaluate(SPIN)
    for slowdown in (1, 4):
        tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.wait_for_timeout(500)
        rates.append(page.evaluate(WATCH, [SECONDS, OUR_STEP, OUR_PICTURE])["fps"])
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    change = ""
    if not query:
        page.evaluate("sessionStorage.clear()")
        change = f"{control_change(User(page, f'{site}/{slug}?v=1'), slug):.0f}"
    size, milliseconds = frame_cost(slug, query)
    cells = [f"{opening:.1f}", change, *(f"{r:.0f}" for r in rates), f"{size / 1000:.1f}"]
    name = f"`/{slug}`" + ", heaviest" * bool(query)
    print(f"| {name} | {' | '.join(cells)} | {milliseconds:.1f} |", flush=True)


def main(slugs=()):
    numerics.configure()  # frames are costed in this process, so set it up as a server
    print(
        "| Page | First picture, s | Change, ms | Frames/s | Throttled 4x | kB a frame "
        "| Server ms a frame |\n|---" + "|--:" * 6 + "|"
    )
    with harness.warmed_up() as server, harness.chromium() as browser, tab(browser) as page:
        User(page, f"{server.url}/grid")  # fills the browser's cache, as any second page finds it
        for slug in slugs or ENTRIES:
            for query in ["", *([f"?{HEAVIEST[slug]}"] if slug in HEAVIEST else [])]:
                with page.context.new_page() as fresh:
                    measure(fresh, server.url, slug, query)


if __name__ == "__main__":
    main(sys.argv[1:])
