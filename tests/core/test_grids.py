import io
import math

import numpy as np
import pytest

from core import InputError
from core.grids import MOST_CELLS, Grid, read_map

WALL = math.inf
MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"
MAP_COSTS = [[1, 1, 1, WALL], [WALL, WALL, WALL, 1]]


def test_text_goes_in_and_comes_back():
    grid = Grid.from_text(".5#\n...", moves=4)
    assert grid.costs.tolist() == [[1, 5, WALL], [1, 1, 1]]
    assert (grid.shape, grid.moves, grid.corners) == ((2, 3), 4, 0)
    assert grid.to_text() == ".5#\n..."


def test_indented_text_and_blank_lines_read_the_same():
    assert Grid.from_text("\n    ..# \r\n    ...\r\n\r\n") == Grid.from_text("..#\n...")


def test_a_grid_is_a_value():
    costs = np.ones((2, 2))
    grid = Grid(costs)
    costs[0, 0] = WALL
    assert {grid: "kept"}[Grid.from_text("..\n..")] == "kept"
    others = [Grid(costs), Grid(grid.costs, 4), Grid(grid.costs, corners=1), Grid([[1] * 4])]
    assert grid not in others
    with pytest.raises(ValueError, match="read-only"):
        grid.costs[0, 0] = 2
    with pytest.raises(AttributeError):
        grid.moves = 4


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Grid([[1, 0]]), r"Cell \(0, 1\) costs 0"),
        (lambda: Grid([[math.nan]]), "costs nan"),
        (lambda: Grid([[-WALL]]), "costs -inf"),
        (lambda: Grid([[1e308]]), "from 1 to 1,000,000"),
        (lambda: Grid([[1, 1], [1]]), "same count"),
        (lambda: Grid([1, 1]), "shape"),
        (lambda: Grid(np.ones((1, MOST_CELLS + 1))), "4,194,304 cells"),
        (lambda: Grid([[1]], moves=6), "moves is 6"),
        (lambda: Grid([[1]], corners=3), "corners is 3"),
        (lambda: Grid([[1.5]]).to_text(), "1.5 cannot be written"),
        (lambda: Grid.from_text(" \n"), "no rows"),
        (lambda: Grid.from_text("..\n."), "Line 2 has length 1"),
        (lambda: Grid.from_text("..\n.é"), "Line 2 has 'é' as cell 2"),
    ],
)
def test_a_bad_grid_is_named(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        MAP.strip(),
        "\ufeff" + MAP,
        MAP.replace("\n", "\r\n"),
        MAP.replace("\n", "\r"),
        MAP.replace("\n", " \n\n"),
        MAP.replace("height ", "Height\t"),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(text, tmp_path):
    path = tmp_path / "small.map"
    path.write_bytes(text.encode())
    for source in (path, str(path), io.BytesIO(text.encode()), io.StringIO(text)):
        assert read_map(source) == Grid(MAP_COSTS, moves=8)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "too short"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"a,b\n1,2\n3,4\n5,6\n", "Line 1 is 'a,b'"),
        (MAP.replace("height 2", "height two").encode(), "Line 2"),
        (MAP.replace("height 2", "height 3").encode(), "height is 3"),
        (MAP.replace("W", "?").encode(), r"Line 6 has '\?' as cell 3"),
    ],
)
def test_a_bad_map_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read_map(io.BytesIO(content))


def test_a_missing_or_oversize_map_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"):
        read_map(tmp_path / "missing.map")
    with pytest.raises(InputError, match="too large"):
        read_map(io.BytesIO(b"." * 5 * MOST_CELLS))
