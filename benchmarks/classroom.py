"""A class on loopback: protocol clients, each with a seed of its own, and one real browser.

python -m benchmarks.classroom [--sizes N ...] [--mix] [--baseline] [--soak MINUTES]
"""

import argparse
import asyncio
import itertools
import re
import time
from contextlib import contextmanager

import numpy as np
import psutil

from benchmarks import player
from benchmarks.crowd import Session, Student
from playground.lessons.catalogue import ENTRIES
from tests import harness

SECONDS = 12


@contextmanager
def classroom():
    with harness.warmed_up("--class", "--host", "127.0.0.1") as server:
        yield server, re.search(r"the code (\w+)", server.output)[1]


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


async def changes(students, seconds):
    """How long each change of a setting takes, with one student after another making one."""
    times, end = [], time.perf_counter() + seconds
    turns = itertools.cycle([s for s in students if s.seed_box])
    while time.perf_counter() < end:
        times.append(await next(turns).change())
        await asyncio.sleep(0.25)
    return times


def in_browser(site, code, seconds):
    with harness.chromium() as browser, player.tab(browser) as page:
        page.goto(f"{site}/")
        page.get_by_role("textbox").fill(code)
        page.get_by_role("button").click()
        player.train(page, f"{site}/network", 60)
        return page.evaluate(player.WATCH, [seconds, player.OUR_STEP, player.OUR_PICTURE])["fps"]


async def lesson(server, code, size, pages):
    students = [Student(server.url, code, pages[i % len(pages)], i + 1) for i in range(size)]
    start = time.perf_counter()
    await asyncio.gather(*(student.join() for student in students))
    joining = time.perf_counter() - start
    idle = np.median(await changes(students, 4))
    playing = [asyncio.create_task(student.play()) for student in students]
    seen = await asyncio.to_thread(in_browser, server.url, code, 4)

    before = np.array([(s.frames, s.received) for s in students])
    start = time.perf_counter()
    busy = np.percentile(await changes(students, SECONDS), 95)
    after = np.array([(s.frames, s.received) for s in students])
    frames, received = (after - before).T / (time.perf_counter() - start)
    for task, student in zip(playing, students, strict=True):
        assert task.cancel(), task.exception()
        await student.leave()
    print(
        f"| {size} | {joining:.1f} | {np.median(frames):.0f} | {frames.min():.0f} | {seen:.0f} "
        f"| {received.max() * 8e-6:.2f} | {idle * 1000:.0f} | {busy * 1000:.0f} "
        f"| {megabytes(server):.0f} |",
        flush=True,
    )


async def baseline(site, size):
    async def watch(counts, i):
        session = await Session.open(site, "", query="scene=network&pause=0.02")
        await session.rerun()
        try:
            async for kind, _ in session.elements():
                counts[i] += kind == "plotly_chart"
        finally:
            await session.socket.close()

    counts = np.zeros(size)
    tasks = [asyncio.create_task(watch(counts, i)) for i in range(size)]
    for _ in range(60):
        await asyncio.sleep(0 if counts.all() else 1)
    before = counts.copy()
    await asyncio.sleep(SECONDS / 2)
    sent = np.median(counts - before) / (SECONDS / 2)
    print(f"st.plotly_chart, {size} students: {sent:.1f} frames/s sent to each", flush=True)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def soak(server, code, size, minutes):
    """Every ten seconds one student leaves and another joins, on any page."""
    numbers, pages, present = itertools.count(1), list(ENTRIES), []

    async def arrive():
        number = next(numbers)
        page = pages[number // 2 % len(pages)] if number % 2 else "network"
        student = Student(server.url, code, page, number)
        await student.join()
        present.append((student, asyncio.create_task(student.play())))

    await asyncio.gather(*(arrive() for _ in range(size)))
    for tick in range(1, 6 * minutes + 1):
        await asyncio.sleep(10)
        student, task = present.pop(0)
        assert task.cancel(), task.exception()
        await student.leave()
        await arrive()
        if tick % 6 == 0:
            print(f"Minute {tick // 6}: {megabytes(server):.0f} MB", flush=True)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[25, 30, 45, 60], metavar="N")
    parser.add_argument("--mix", action="store_true", help="spread the class over all pages")
    parser.add_argument("--baseline", action="store_true", help="use st.plotly_chart instead")
    parser.add_argument("--soak", type=int, metavar="MINUTES")
    options = parser.parse_args(arguments)
    if options.baseline:
        with player.plain_streamlit() as site:
            for size in options.sizes:
                asyncio.run(baseline(site, size))
        return
    with classroom() as (server, code):
        if options.soak:
            asyncio.run(soak(server, code, options.sizes[-1], options.soak))
            return
        print(
            "| Students | All joined, s | Frames/s, median | Slowest | In the browser "
            "| Mbit/s, most | Change when idle, ms | When busy, 95% | Server MB |\n"
            + "|--:" * 9
            + "|"
        )
        for size in options.sizes:
            asyncio.run(lesson(server, code, size, list(ENTRIES) if options.mix else ["network"]))


if __name__ == "__main__":
    main()
