"""What the classroom's scripts ask for, with or without a class."""

import secrets
from typing import Any

from core import InputError
from playground.classroom import plans, problems, worksheets
from playground.classroom.marking import mark
from playground.classroom.ready import READY, ready_plan
from playground.lessons.kit.questions import Question
from playground.player.protocol import Malformed, reading
from playground.player.wire import pack
from playground.shell.desk import find_desk
from playground.shell.verbs import sheet_of


def question(message: Any) -> bytes:
    return pack(problems.as_asked(question_in(message)))


def answer(message: Any) -> bytes:
    return pack(mark(question_in(message), typed_in(message)))


def solution(message: Any) -> bytes:
    return pack(problems.as_solved(question_in(message)))


def another(message: Any) -> bytes:
    """Put a fresh problem on the user's sheet. Undo brings back what was there."""
    sheet = sheet_of(message)
    sheet.start_afresh(problems.invent(sheet.entry, [secrets.randbits(32)])[0])
    return pack(None)


def question_in(message: Any) -> Question:
    with reading():
        step = max(0, int(message["step"]))
    return problems.question_at(sheet_of(message), step)


@reading()
def typed_in(message: Any) -> list[str]:
    return [str(text) for text in message["typed"]]


def worksheet(message: Any) -> bytes:
    return pack(worksheets.worksheet(worksheets.read_order(_text(message, "query"))))


def plan(message: Any) -> bytes:
    """A checked lesson file."""
    return pack(plans.read_plan(_text(message, "text")))


def ready(message: Any) -> bytes:
    if (title := _text(message, "title")) not in READY:
        raise Malformed
    return pack(ready_plan(title))


def keep_table(message: Any) -> bytes:
    """The user's own table, as a lesson file holds it."""
    source = find_desk(_text(message, "desk")).upload.source
    return pack(source and plans.write_file(source))


def use_table(message: Any) -> bytes:
    """Make a lesson file's table the user's own."""
    desk, sheet = find_desk(_text(message, "desk")), sheet_of(message)
    file = plans.read_file(message.get("table"))
    if file != desk.upload.source:
        desk.upload.offer(file)
        desk.upload.read()
        if desk.upload.problem:
            raise InputError(desk.upload.problem)
    desk.turn_to(sheet.entry)
    return pack(None)


@reading()
def _text(message: Any, name: str) -> str:
    return str(message[name])
