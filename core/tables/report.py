"""A record of what the reader assumed and left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from core.tables.cells import Positions
from core.tables.limits import MAX_LISTED
from core.tables.table import LeftOut

_MAX_NOTES = 30


@dataclass
class Report:
    """Counts everything, but keeps only as much as a person could read."""

    notes: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    left_out_count: int = 0

    def note(self, sentence: str) -> None:
        if len(self.notes) < _MAX_NOTES:
            self.notes.append(sentence)
        elif len(self.notes) == _MAX_NOTES:
            self.notes.append("There are more notes than can be shown.")

    def leave_out(
        self, lines: Positions, reason: str, texts: Iterable[str], column: str | None = None
    ) -> None:
        self.left_out_count += len(lines)
        listed = lines[: MAX_LISTED - len(self.left_out)]
        for line, text in zip(listed, texts, strict=False):
            self.left_out.append(LeftOut(int(line), reason, shorten(text), column))


def shorten(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else text[:59] + "…"
