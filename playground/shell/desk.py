"""One user's desk: a sheet for each lesson visited, and the table that they all share."""

import secrets
from weakref import WeakValueDictionary

from playground.lessons.catalogue import Entry
from playground.lessons.kit.data import UPLOAD, DataSettings
from playground.lessons.kit.drawings import Dots
from playground.lessons.kit.origin import Origin
from playground.shell.sheet import Sheet

_DESKS: "WeakValueDictionary[str, Desk]" = WeakValueDictionary()
"""Streamlit's session holds each desk, so a desk goes when its session does."""


class Desk:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        """Known only to this user's page. The player's requests carry it."""
        self.upload: Origin | None = None
        self.sheets: dict[str, Sheet] = {}
        self._current: Sheet | None = None
        self._points = Dots()
        _DESKS[self.token] = self

    def turn_to(self, entry: Entry) -> Sheet:
        """The sheet for a lesson, with the user's table and latest drawn points brought along."""
        if entry.slug not in self.sheets:
            self.sheets[entry.slug] = Sheet(entry)
        sheet, last = self.sheets[entry.slug], self._current
        if last and last is not sheet:
            last.put_away()
            if isinstance(last.settings, DataSettings) and last.settings.points.packed:
                self._points = last.settings.points
            if isinstance(sheet.settings, DataSettings) and not sheet.settings.points.packed:
                sheet.change({"points": self._points})
        self._current = sheet
        if isinstance(sheet.settings, DataSettings) and sheet.upload is not self.upload:
            self._hand_upload_to(sheet)
        return sheet

    def _hand_upload_to(self, sheet: Sheet) -> None:
        sheet.upload = self.upload
        if self.upload:
            sheet.change({"data": UPLOAD})
        elif sheet.settings.data == UPLOAD:
            sheet.change({"data": sheet.lesson.defaults.data})


def find_sheet(token: str, slug: str) -> Sheet | None:
    desk = _DESKS.get(token)
    return desk.sheets.get(slug) if desk else None
