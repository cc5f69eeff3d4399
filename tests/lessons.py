"""Drives a lesson as the page does, without a browser."""

import json
import math
import re
import struct
import zlib

import numpy as np

from core.tables import read_table
from playground.lessons.catalogue import ENTRIES
from playground.lessons.kit.origin import Origin
from playground.player import timeline
from playground.player.gestures import Edit, Pointer
from playground.player.wire import pack
from playground.shell.desk import Desk

NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|undefined)\b|np\.(float|int)")


def rows(header, make, count=24):
    return "\n".join([header, *(make(i) for i in range(count))])


AWKWARD_TABLES = {
    "one row": "a,b,kind\n1.5,2.5,x",
    "one column": rows("a", lambda i: f"{i * 7 % 11}.5"),
    "no numbers": rows("name,kind", lambda i: f"n{i},{'xy'[i % 2]}"),
    "identical rows": rows("a,b,kind", lambda i: "1.5,2.5,x"),
    "constant and collinear": rows(
        "a,b,c,kind", lambda i: f"3,{i % 7},{2 * (i % 7)},{'xy'[i % 2]}"
    ),
    "a gap in every row": rows("a,b,kind", lambda i: f"{i}.5,,x" if i % 2 else f",{i}.5,y"),
    "huge and tiny": rows("a,b,kind", lambda i: f"{10**12 + i * i},{i % 5}e-12,{'xy'[i % 2]}"),
    "a class of one": rows("a,b,kind", lambda i: f"{i % 5}.5,{i * i},{'y' if i else 'x'}"),
    "markup": rows("<b>a</b>,=1+1,'\"k", lambda i: f"{i % 5}.5,{i * i},<i>{'xy'[i % 2]}</i>"),
}


def open_sheet(slug, csv=None, **changes):
    """A new user's sheet, with a table uploaded and some settings changed."""
    desk = Desk()
    if csv is not None:
        table = read_table(csv.encode())
        desk.upload.origin = Origin("mine.csv", table.frame, "", read=table)
    sheet = desk.turn_to(ENTRIES[slug])
    sheet.change(changes)
    assert not sheet.notices
    return sheet


def gesture(sheet, tool, *points, panel="", **rest):
    """One whole stroke, or the press of a button."""
    rest.setdefault("pixel", (0.03, 0.03))
    sheet.edit(f"{sheet.revision}-{tool}", Edit(tool, panel, points, **rest))


def scene_of(sheet, until=math.inf):
    """The sheet's scene, run to its end or, if it is live, for a few steps."""
    stage = sheet.stage()
    assert not stage.problem
    scene = stage.scene
    timeline.advance(scene, 12 if scene.live and until == math.inf else until, math.inf)
    return scene


def unpack(packed):
    """What the browser makes of a reply."""
    raw = zlib.decompress(packed)
    offset = 4 + struct.unpack("<I", raw[:4])[0]
    listing, sources, body = json.loads(raw[4:offset])
    arrays = []
    for dtype, shape, base in listing:
        array = np.frombuffer(raw, dtype, math.prod(shape), offset).reshape(shape)
        arrays.append(array if base is None else array + arrays[base])
        offset += array.nbytes

    def restore(part):
        return arrays[part["$"]] if "$" in part else sources[part["@"]] if "@" in part else part

    return json.loads(json.dumps(body), object_hook=restore)


def strings_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def show_everything(scene):
    """Draw and hover over the first, middle and last steps, and give what the browser sees."""
    board, last = scene.board(), timeline.recorded(scene) - 1
    shots = [s for t in sorted({0, last // 2, last}) for s in timeline.shots(scene, t, 0, 1)]
    tips = []
    for panel in board.panels:
        layout = json.loads(panel.figure)["layout"] if panel.figure else {}
        spans = [layout.get(axis, {}).get("range") for axis in ("xaxis", "yaxis")]
        if all(spans):
            pixel = tuple(abs(high - low) / 300 for low, high in spans)
            for share in (0.02, 0.5, 0.8):
                x, y = (low + share * (high - low) for low, high in spans)
                tips.append(scene.hover(Pointer(panel.key, x, y, pixel, shots[-1].t)))
    results = [scene.outcome(), scene.tables()] if timeline.finished(scene) else None
    return unpack(pack({"board": board, "shots": shots, "tips": tips, "results": results}))


def assert_presentable(scene):
    seen = show_everything(scene)
    assert [text for text in strings_in(seen) if NOT_A_NUMBER.search(text)] == []
    keys = {panel["key"] for panel in seen["board"]["panels"]}
    assert keys
    for shot in seen["shots"]:
        assert set(shot["frame"]["layers"]) | set(shot["frame"]["ranges"]) <= keys
        for layer in (layer for some in shot["frame"]["layers"].values() for layer in some):
            if layer["type"] in ("Points", "Texts"):
                assert np.shape(layer["x"]) == np.shape(layer["y"])
                assert np.isfinite([layer["x"], layer["y"]]).all()
    return seen


def assert_shows_or_explains(sheet):
    stage = sheet.stage()
    if stage.problem:
        assert len(re.findall(r"[.?](?: |$)", stage.problem)) >= 2, "a cause, then a cure"
    if stage.scene:
        timeline.advance(stage.scene, 3, seconds=5)
        assert_presentable(stage.scene)
