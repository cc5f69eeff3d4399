"""The class as it happens: what the teacher is showing, and the question in the air."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from core import InputError
from core.tables import to_csv
from playground.classroom.poll import Poll, all_counts
from playground.classroom.room import Member
from playground.classroom.verbs import question_in, typed_in
from playground.player.protocol import Malformed, read_pointer, read_request, reading
from playground.player.wire import pack
from playground.shell import replies
from playground.shell.desk import Forgotten
from playground.shell.preview import preview
from playground.shell.sheet import Sheet
from playground.shell.verbs import sheet_of


@dataclass
class Session:
    sheet: Sheet | None = None
    """The teacher's own sheet while the class follows. Students look at it, and keep theirs."""
    showing: dict[str, Any] = field(default_factory=dict)
    poll: Poll | None = None
    polls: deque[Poll] = field(default_factory=lambda: deque(maxlen=500))

    def hear(self, member: Member, message: Any) -> None:
        with reading():
            verb = str(message["say"])
        if verb == "answer":
            if self.poll and self.poll.id == message.get("poll"):
                self.poll.answer(member.id, typed_in(message))
        elif not member.teacher:
            raise InputError("Only the teacher can do this. Ask them for it.")
        elif verb == "show":
            self._show(message)
        elif verb == "release":
            self.sheet = self.poll = None
        elif verb == "ask":
            self.poll = Poll(sheet_of(message).entry.title, question_in(message))
            self.polls.append(self.poll)
        elif verb == "reveal" and self.poll:
            self.poll.revealed = True
        elif verb == "close":
            self.poll = None

    def _show(self, message: Any) -> None:
        sheet = sheet_of(message)
        with reading():
            step, speed = max(0, int(message["step"])), float(message["speed"])
            scene, playing = str(message["scene"]), bool(message["playing"])
        if not 0 < speed < 1e9:
            raise Malformed
        if self.sheet not in (None, sheet):
            self.poll = None
        self.showing = {"scene": scene, "step": step, "playing": playing, "speed": speed}
        self.sheet = sheet

    def seen_by(self, member: Member) -> dict[str, Any]:
        sheet, poll = self.sheet, self.poll
        return {
            "showing": sheet and {"page": sheet.heading(), **self.showing},
            "poll": poll and poll.seen_by(member.id, member.teacher),
        }


SESSION = Session()


def _shown(message: Any) -> Sheet:
    sheet = SESSION.sheet
    with reading():
        slug = message["lesson"]
    if sheet is None or sheet.entry.slug != slug:
        raise Forgotten
    return sheet


def play(message: Any) -> bytes:
    """The teacher's frames. Whatever else the request holds is ignored."""
    sheet, request = _shown(message), read_request(message)
    with sheet.busy:
        is_new = sheet.stage().id != request.scene
        reply = replies.show(sheet, request, SESSION.showing["step"] if is_new else None)
    if reply["scene"]:
        reply["scene"] |= {"tools": (), "actions": (), "downloads": (), "link": ""}
    return pack(reply | {"prompt": None, "notices": (), "canUndo": False, "sync": False})


def hover(message: Any) -> bytes:
    return pack(replies.tip(_shown(message), read_pointer(message)))


def data(message: Any) -> bytes:
    return pack(preview(_shown(message).stage()))


def counts(_message: Any) -> bytes:
    return to_csv(all_counts(list(SESSION.polls)))
