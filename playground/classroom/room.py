"""Who is in the class. A member is a random number in a signed cookie: there are no names."""

import hmac
import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

SWITCH = "WORKINGS_CLASS"
"""The environment variable by which the command tells the app to hold a class."""

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""No I, L, O, 0 or 1, which are confused from the back of a room."""


@dataclass(frozen=True)
class Member:
    id: str
    teacher: bool


class Room:
    def __init__(self) -> None:
        self.secret = secrets.token_urlsafe(18)
        """Makes whoever has it a teacher."""
        self.code = "".join(secrets.choice(LETTERS) for _ in range(6))
        self.key = secrets.token_urlsafe(12)
        """What the QR code holds in place of the code. It is too long to guess, so never waits."""
        self.cookie = f"workings-{secrets.token_hex(3)}"
        """Named afresh, as browsers share cookies between two classes on one host."""
        self._signing = secrets.token_bytes(32)

    def admit(self, teacher: bool) -> str:
        """The cookie for a new member."""
        return self._signed(("t" if teacher else "s") + secrets.token_hex(8))

    def member(self, cookies: Mapping[str, str]) -> Member | None:
        cookie = cookies.get(self.cookie, "")
        name = cookie.partition(".")[0]
        return Member(name, name[0] == "t") if matches(cookie, self._signed(name)) else None

    def _signed(self, name: str) -> str:
        return f"{name}.{hmac.new(self._signing, name.encode(), 'sha256').hexdigest()}"


def matches(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(), wanted.encode())


@cache
def class_room() -> Room | None:
    """The one room that this process holds, if it was started with --class."""
    return Room() if os.environ.get(SWITCH) else None
