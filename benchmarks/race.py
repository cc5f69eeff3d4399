"""Times one of core's algorithms beside its peers, on inputs that change from round to round."""

import time
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import Any

SECONDS = 1.5
MOST_ROUNDS = 25


@dataclass(frozen=True)
class Race:
    """`make(seed)` gives an input. Each runner takes it, and `agree(ours, theirs)` is the judge."""

    name: str
    size: str
    make: Callable[[int], Any]
    ours: Callable[[Any], Any]
    peers: Mapping[str, Callable[[Any], Any]]
    agree: Callable[[Any, Any], bool]
    large: bool = False
    """Too slow to repeat: each runner goes once, warmed up by the smaller races before it."""


@dataclass(frozen=True)
class Result:
    seconds: float
    peak_bytes: int
    peers: Mapping[str, float]
    disagreeing: set[str]


def timed(runner, given):
    """Processor time, which other programs on the machine disturb less than the clock."""
    start = time.process_time()
    answer = runner(given)
    return time.process_time() - start, answer


def run(race):
    runners = {"ours": race.ours, **race.peers}
    given = race.make(0)
    if not race.large:
        for runner in runners.values():
            runner(given)
    tracemalloc.start()
    race.ours(given)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    times, disagreeing = {name: [] for name in runners}, set()
    for seed in range(1, 2 if race.large else MOST_ROUNDS + 1):
        given, answers = race.make(seed), {}
        for name, runner in runners.items():
            seconds, answers[name] = timed(runner, given)
            times[name].append(seconds)
        disagreeing |= {p for p in race.peers if not race.agree(answers["ours"], answers[p])}
        if seed >= 3 and sum(map(sum, times.values())) > SECONDS:
            break
    return Result(
        median(times["ours"]), peak, {p: median(times[p]) for p in race.peers}, disagreeing
    )
