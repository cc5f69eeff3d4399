"""Every public function of `core`, with each argument spoilt in turn.

The good calls are overheard from the lessons and the docs, so a new lesson gets this by being
listed. Bounds checks are on, so a read past the end of an array is an IndexError here.
"""

import doctest
import inspect
import io
import math
import pkgutil
import sys
from importlib import import_module
from numbers import Real

import numpy as np
import pandas as pd
import pytest

import core
from core import InputError
from core.run import Run
from playground.lessons.catalogue import ENTRIES
from tests.harness import ROOT
from tests.lessons import NOT_A_NUMBER, open_sheet

MODULES = [import_module(f"core.{found.name}") for found in pkgutil.iter_modules(core.__path__)]
OUTSIDE_PACKAGES = {"evaluate", "logistic_regression", "prepare", "read_map", "split"}
PUBLIC = {
    function.__code__: function
    for module in MODULES
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if name in getattr(module, "__all__", ()) or name in OUTSIDE_PACKAGES
}
QUERIES = ("predict", "density", "probabilities")


def overheard():
    """Each public function's arguments, from the first call that left fewest of them as None."""
    calls = {}

    def blanks(arguments):
        return sum(value is None for value in arguments.values())

    def listen(frame, event, _):
        if event == "call" and (function := PUBLIC.get(frame.f_code)):
            given = dict(frame.f_locals)
            calls[function] = min(calls.get(function, given), given, key=blanks)

    sys.setprofile(listen)
    try:
        use_everything()
    finally:
        sys.setprofile(None)
    return calls


def use_everything():
    for function in PUBLIC.values():
        doctest.run_docstring_examples(function, function.__globals__)
    for page in sorted((ROOT / "docs").rglob("*.md")):
        doctest.testfile(str(page), module_relative=False, encoding="utf-8", report=False)
    for entry in ENTRIES.values():
        for preset in entry.lesson().presets:
            open_sheet(entry.slug, **preset.changes).stage()


def spoilt(value):
    """Empty, misshapen, non-finite and out-of-range versions of a good argument."""
    if isinstance(value, bool) or value is None:
        return []
    if isinstance(value, Real):
        return [0, -1, 0.5, 10**12, 1e300, math.nan, math.inf, "many"]
    if isinstance(value, str):
        return ["", "nonsense"]
    if isinstance(value, pd.DataFrame):
        fills = (value.head(30).map(lambda _, v=v: v) for v in (math.nan, math.inf, 1e300, "x"))
        return [pd.DataFrame(), value[:0], value[:1], value.iloc[:, :1], *fills]
    if not isinstance(value, list | tuple | np.ndarray | pd.Series):
        return []
    if isinstance(value, tuple) and len(value) == 2 and np.ndim(value[0]) > 0:
        x, y = value
        return [*((bad, y) for bad in spoilt(x)), *((x, bad) for bad in spoilt(y))]
    array = np.asarray(value, dtype=object)
    versions = [[], [[]], array[:1].tolist(), array[1:].tolist(), [array.tolist()], [[1], [1, 2]]]
    if array.ndim == 2:
        versions += [array[:, :1].tolist(), np.hstack([array, array]).tolist()]
    for bad in (math.nan, math.inf, -1, 10**9, 1e300, "x") if array.size else ():
        changed = array.copy()
        changed.flat[-1] = bad
        versions.append(changed.tolist())
    return [tuple(version) for version in versions] if isinstance(value, tuple) else versions


def look_at(made):
    """Take a run's first steps, which must not speak of NaN. Gives how many NaNs an array has."""
    if isinstance(made, Run):
        made.advance(until=3)
        said = [made.at(3).explain(), made.result.summary() if made.finished else ""]
        assert "nan" not in NOT_A_NUMBER.findall(str(said))
    return isinstance(made, np.ndarray | float) and np.count_nonzero(pd.isna(made))


def call(function, arguments):
    for file in (value for value in arguments.values() if isinstance(value, io.IOBase)):
        file.seek(0)
    return function(**arguments)


def faults_of(function, good):
    gaps = look_at(call(function, good))  # such as the values of walls
    for name, value in good.items():
        for bad in spoilt(value):
            try:
                assert look_at(call(function, good | {name: bad})) <= gaps
            except InputError:
                pass
            except Exception as fault:
                where = f"{function.__module__}.{function.__qualname__}({name}={bad!r:.40})"
                yield f"{where}: {fault!r:.90}"


def faults_with_its_model(function, given):
    good = {}
    for name, parameter in inspect.signature(function).parameters.items():
        good |= given[name] if parameter.kind is parameter.VAR_KEYWORD else {name: given[name]}
    yield from faults_of(function, good)
    made = call(function, good)
    if isinstance(made, Run):
        made.advance(until=2000)
        made = made.result if made.finished else None
    for name in QUERIES if "x" in good else ():
        if callable(method := getattr(made, name, None)):
            queries = next(iter(inspect.signature(method).parameters))
            yield from faults_of(method, {queries: np.asarray(good["x"])[:3]})


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_spoilt_arguments_give_a_result_or_an_input_error():
    calls = overheard()
    unused = [function.__name__ for function in PUBLIC.values() if function not in calls]
    faults = [fault for call in calls.items() for fault in faults_with_its_model(*call)]
    assert not faults, "\n".join(faults)
    assert unused == [], "Give these an example, or take them out of __all__."
