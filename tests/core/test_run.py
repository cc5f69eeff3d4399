import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError, recorder
from core.arrays import as_points
from core.notation import num
from core.recorder import record
from core.run import Explanation, Reason, Step


@dataclass(frozen=True)
class Up(Step):
    height: int
    picture: np.ndarray

    def explain(self):
        return Explanation(f"Up to {self.height}.")


@dataclass(frozen=True)
class Rest(Step):
    seconds: float

    def explain(self):
        return Explanation("Rest.")


@dataclass(frozen=True)
class Top:
    height: int
    reason: Reason = Reason.COMPLETED


def climb(stairs, size=1):
    for stair in range(stairs):
        picture = np.full(size, float(stair))
        yield Up(stair, picture)
        yield Rest(stair / 2)
    return Top(stairs)


@pytest.fixture
def small_budgets(monkeypatch):
    monkeypatch.setattr(recorder, "STEP_BYTES", 200_000)
    monkeypatch.setattr(recorder, "NUMBER_BYTES", 20_000)


def test_runs_only_as_far_as_asked():
    run = record(climb, 5)
    assert run
    assert (run[2].height, run.recorded, run.finished) == (1, 3, False)
    assert (run.result, len(run), run[-1]) == (Top(5), 10, Rest(2))
    with pytest.raises(IndexError):
        run[10]


def test_a_slice_of_no_time_still_takes_a_step():
    run = record(climb, 10**9)
    run.advance(seconds=0)
    assert run.recorded == 1


def test_table_and_curve_hold_the_numbers_of_each_kind():
    run = record(climb, 3)
    assert run.table().to_csv(index=False).split()[:3] == [
        "step,kind,height,seconds",
        "0,Up,0,",
        "1,Rest,,0.0",
    ]
    assert np.array_equal(run.curve("seconds", until=4), [[1, 3], [0, 0.5]])


def test_source_marks_the_lines_that_did_the_work():
    def delegate():
        return (yield from climb(2))

    run = record(delegate)
    run.advance()
    lines = run.source(0).text.splitlines()
    marked = [[lines[i].split()[0] for i in run.source(t).marked] for t in (0, 1)]
    assert marked == [["picture", "yield"], ["yield"]]


def test_thinning_keeps_both_kinds_and_the_latest_and_never_lies(small_budgets):
    run = record(climb, 3000, size=100)
    run.advance()
    kept = sorted({run.kept(t) for t in range(6000)})
    assert len(kept) < 300
    assert kept[:4] == [0, 1, 2, 3]
    assert kept[-1] == 5999
    assert {type(run.at(t)) for t in kept[50:]} == {Up, Rest}
    assert all(run.at(t).picture[0] == t // 2 for t in kept if t % 2 == 0)
    assert run.kept(2502) < 2502 < run.kept(2502, later=True)
    assert run[2502].height == 1251
    steps, heights = run.curve("height", until=5999, most=50)
    assert len(steps) <= 52
    assert np.array_equal(heights, steps / 2)


def test_memory_is_flat_at_ten_times_the_length(small_budgets):
    run = record(climb, 10**9, size=100)
    tracemalloc.start()
    try:
        run.advance(until=2000)
        early = tracemalloc.get_traced_memory()[1]
        run.advance(until=20_000)
        late = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert late < 1.3 * early


def test_threads_can_advance_one_run():
    run = record(climb, 5000)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run.advance, range(0, 10_000, 500)))
    assert run.table()["step"].tolist() == list(range(10_000))


def test_a_failure_is_raised_again_and_never_looks_like_an_ending():
    def stumble():
        yield Rest(0)
        raise InputError("Tripped.")

    run = record(stumble)
    for _ in range(2):
        with pytest.raises(InputError):
            run.advance()
    assert not run.finished


@given(st.floats(-1e300, 1e300, allow_subnormal=False))
def test_written_numbers_read_back_to_four_figures(value):
    plain = str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-", ",")
    assert float(num(value).replace("×10", "e").translate(plain)) == pytest.approx(value, 6e-4, 0)


@pytest.mark.parametrize("bad", [[], [[]], [[1, 2], [3]], [["a"]], [[1, np.nan]], [1e200], None])
def test_points_are_checked(bad):
    with pytest.raises(InputError):
        as_points(bad)
