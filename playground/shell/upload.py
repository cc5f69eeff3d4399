"""A user's own table: the file, how to read it, and what came of reading it. All in memory."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakSet

from core import InputError
from core.tables import AmbiguityError, Table, read_table
from playground.lessons.kit.origin import Origin
from playground.shell.allowance import FULL, MEGABYTE, TABLE_BYTES_IN_ALL, Allowance

_UPLOADS: "WeakSet[Upload]" = WeakSet()
_READING = threading.Lock()
"""Reading takes several times a file's size in memory, so files are read one at a time."""


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)
    """What the user has overruled, as arguments for `read_table`."""


class Upload:
    def __init__(self, allowance: Allowance = FULL) -> None:
        self.allowance = allowance
        self.origin: Origin | None = None
        self.source: File | None = None
        """The file that `origin` was read from."""
        self.file: File | None = None
        """The latest file, which may be unread or unreadable."""
        self.problem = ""
        self.doubt: tuple[str, Mapping[str, str]] | None = None
        """An option that the user must settle, and its choices."""
        self.unread = False
        self.bytes = 0
        _UPLOADS.add(self)

    def offer(self, file: File) -> None:
        self.file, self.unread = file, True

    def overrule(self, option: str, value: Any) -> None:
        """Read the latest file again with one assumption changed."""
        if self.file:
            # Another sheet has its own header line and its own numbers.
            kept = {} if option == "sheet" else self.file.options
            self.offer(replace(self.file, options={**kept, option: value}))

    def forget(self) -> None:
        self.origin = self.source = self.file = self.doubt = None
        self.problem, self.unread, self.bytes = "", False, 0

    def read(self, progress: Callable[[float], object] = lambda share: None) -> None:
        """Read the latest file. If it cannot be read, the last table stays."""
        file = self.file
        assert file
        try:
            table = self._read_within_allowance(file, progress)
        except AmbiguityError as doubt:
            self.problem, self.doubt = str(doubt), (doubt.option, doubt.choices)
        except InputError as problem:
            self.problem, self.doubt = str(problem), None
        else:
            options = "".join(f", {name}={value!r}" for name, value in file.options.items())
            call = f"frame = read_table({file.name!r}{options}).frame"
            script = f"from core.tables import read_table\n\n{call}"
            self.origin = Origin(file.name, table.frame, script, table.notes, read=table)
            self.source, self.problem, self.doubt = file, "", None
        self.unread = False

    def _read_within_allowance(self, file: File, progress: Callable[[float], Any]) -> Table:
        if len(file.content) > self.allowance.file_megabytes * MEGABYTE:
            raise InputError(
                f"This file is larger than {self.allowance.file_megabytes} MB, which is the limit. "
                "Copy the rows and columns that you need into a new file."
            )
        with _READING:
            table = read_table(file.content, name=file.name, progress=progress, **file.options)
            size = len(file.content) + sum(
                int(frame.memory_usage(deep=True).sum()) for frame in (table.frame, table.original)
            )
            others = sum(upload.bytes for upload in list(_UPLOADS) if upload is not self)
            shared = self.allowance is not FULL
            if shared and size > min(self.allowance.table_bytes, TABLE_BYTES_IN_ALL - others):
                raise InputError(
                    "The class's computer has no room for a table this large. "
                    "Copy the rows and columns that you need into a new file."
                )
            self.bytes = size if shared else 0
        return table
