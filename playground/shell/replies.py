"""Answers the player. Every request can be sent again without harm, so none need be lost."""

import math
from typing import Any

from core import InputError
from playground.lessons.kit.settings import differences
from playground.player import timeline
from playground.player.gestures import NeedsText, Pointer
from playground.player.protocol import Request, Want
from playground.player.scene import END, Scene, Tip
from playground.shell.exports import downloads
from playground.shell.links import write_link
from playground.shell.preview import summary
from playground.shell.sheet import Sheet
from playground.shell.stage import Stage

FAR = 10**15


def answer(sheet: Sheet, request: Request) -> dict[str, Any]:
    """Apply the request's link and gestures, then send the frames it wants or else a new scene."""
    with sheet.busy:
        sheet.step, opening, prompt = request.step, None, None
        if request.link and (request.insist or not sheet.opened):
            opening = sheet.open_link(request.link, request.insist)
        sheet.opened = True
        for gesture_id, edit in request.edits:
            try:
                sheet.edit(gesture_id, edit)
            except NeedsText as needed:
                prompt = {"gesture": gesture_id, "label": needed.label, "initial": needed.initial}
        try:
            reply = show(sheet, request, opening)
        except InputError as problem:
            sheet.abandon(problem)
            reply = show(sheet, request, opening)
        stale = differences(sheet.in_widgets, sheet.settings)
        return reply | {
            "prompt": prompt,
            "notices": sheet.notices,
            "canUndo": sheet.can_undo,
            "sync": bool(stale),
        }


def tip(sheet: Sheet, pointer: Pointer) -> Tip | None:
    with sheet.busy:
        scene = sheet.stage().scene
        return scene.hover(pointer) if scene else None


def show(sheet: Sheet, request: Request, opening: int | None) -> dict[str, Any]:
    """The frames that a request wants, after the scene if the player has an older one."""
    stage = sheet.stage()
    scene, want, is_new = stage.scene, request.want, stage.id != request.scene
    if is_new or opening is not None:
        if opening is None:
            carry_on = stage.work_id == request.work
            opening = request.step if carry_on or scene is None else scene.opening
        opening = FAR if opening == END else opening
        want = Want(opening, stride=0, count=1)
    reply: dict[str, Any] = {
        "opening": opening,
        "scene": _describe(sheet, stage) if is_new else None,
    }
    if scene is None:
        return reply | {"shots": [], "recorded": 1, "finished": True, "results": None}
    if not scene.live:
        timeline.advance(scene, math.inf, timeline.SLICE / (4 if want.count else 1))
    reply["shots"] = list(timeline.shots(scene, want.first, want.stride, want.count))
    finished = timeline.finished(scene)
    owed = finished and (is_new or not request.has_results)
    results = {"outcome": scene.outcome(), "tables": scene.tables()} if owed else None
    return reply | {"recorded": timeline.recorded(scene), "finished": finished, "results": results}


def _describe(sheet: Sheet, stage: Stage) -> dict[str, Any]:
    described = {
        "id": stage.id,
        "work": stage.work_id,
        "problem": stage.problem,
        "link": write_link(stage.settings),
        "isDefault": stage.settings == sheet.lesson.defaults,
        "caption": (stage.scene and stage.scene.caption)
        or (stage.data and stage.data.caption)
        or "",
        "preview": summary(stage),
        "downloads": [
            {"label": d.label, "name": d.name, "prominent": d.prominent}
            for d in downloads(sheet.entry, stage)
        ],
        "board": stage.scene.board() if stage.scene else None,
    }
    controls = ("unit", "live", "speeds", "speed", "tools", "actions")
    return described | {name: getattr(stage.scene or Scene, name) for name in controls}
