"""One user's desk: a sheet for each lesson visited, and the table that they all share."""

import secrets
import time
from weakref import WeakValueDictionary

import psutil

from playground.lessons.catalogue import Entry
from playground.lessons.kit.data import UPLOAD, DataSettings
from playground.lessons.kit.drawings import Dots
from playground.shell.allowance import FULL, MEGABYTE, Allowance
from playground.shell.sheet import Sheet
from playground.shell.upload import Upload

IDLE_SECONDS = 60
IDLE_RUNS_KEPT = 8
CROWDED_BYTES = 1300 * MEGABYTE

_DESKS: "WeakValueDictionary[str, Desk]" = WeakValueDictionary()
"""Streamlit's session holds each desk, so a desk goes when its session does."""


class Forgotten(Exception):
    """The desk that a request names has gone with its session."""


class Desk:
    def __init__(self, allowance: Allowance = FULL) -> None:
        self.token = secrets.token_urlsafe(24)
        """Known only to this user's page. The player's requests carry it."""
        self.upload = Upload(allowance)
        self.sheets: dict[str, Sheet] = {}
        self.current: Sheet | None = None
        self._points = Dots()
        _DESKS[self.token] = self

    def turn_to(self, entry: Entry) -> Sheet:
        """The sheet for a lesson, with the user's table and latest drawn points brought along."""
        if entry.slug not in self.sheets:
            self.sheets[entry.slug] = Sheet(entry)
        sheet, last = self.sheets[entry.slug], self.current
        if last and last is not sheet:
            last.put_away()
            if isinstance(last.settings, DataSettings) and last.settings.points.packed:
                self._points = last.settings.points
            if isinstance(sheet.settings, DataSettings) and not sheet.settings.points.packed:
                sheet.change({"points": self._points})
        self.current = sheet
        for other in self.sheets.values():
            if isinstance(other.settings, DataSettings) and other.upload is not self.upload.origin:
                self._hand_upload_to(other)
        return sheet

    def _hand_upload_to(self, sheet: Sheet) -> None:
        sheet.upload = self.upload.origin
        if sheet.upload:
            sheet.change({"data": UPLOAD})
        elif sheet.settings.data == UPLOAD:
            sheet.change({"data": sheet.lesson.defaults.data})


def find_desk(token: str) -> Desk:
    if (desk := _DESKS.get(token)) is None:
        raise Forgotten
    return desk


def find_sheet(token: str, slug: str) -> Sheet:
    if (sheet := find_desk(token).sheets.get(slug)) is None:
        raise Forgotten
    return sheet


def tidy() -> None:
    """Free the runs of users who have gone quiet. A run is made again when it is next asked for."""
    crowded = psutil.Process().memory_info().rss > CROWDED_BYTES
    since = time.monotonic() - (IDLE_SECONDS / 12 if crowded else IDLE_SECONDS)
    sheets = [desk.current for desk in list(_DESKS.values()) if desk.current]
    idle = sorted((s for s in sheets if s.used < since), key=lambda s: s.used, reverse=True)
    for sheet in idle[1 if crowded else IDLE_RUNS_KEPT :]:
        sheet.put_away()
