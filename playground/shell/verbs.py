"""What the player asks for: frames, a hover tip, the Data tab and a file."""

from typing import Any

from core import InputError
from playground.player.protocol import read_pointer, read_request, reading
from playground.player.wire import pack
from playground.shell import exports, replies
from playground.shell.desk import find_sheet
from playground.shell.preview import preview
from playground.shell.sheet import Sheet


def sheet_of(message: Any) -> Sheet:
    with reading():
        token, slug = str(message["desk"]), str(message["lesson"])
    return find_sheet(token, slug)


def play(message: Any) -> bytes:
    return pack(replies.answer(sheet_of(message), read_request(message)))


def hover(message: Any) -> bytes:
    return pack(replies.tip(sheet_of(message), read_pointer(message)))


def data(message: Any) -> bytes:
    return pack(preview(sheet_of(message).stage()))


def file(message: Any) -> bytes:
    sheet = sheet_of(message)
    with reading():
        name, step = str(message["name"]), max(0, int(message["step"]))
    with sheet.busy:
        offered = {d.name: d for d in exports.downloads(sheet.entry, sheet.stage())}
        if name not in offered:
            raise InputError("That file is no longer on offer. Open the Download menu again.")
        return exports.contents(offered[name], step)
