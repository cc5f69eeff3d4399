"""A number that the user types after pressing it on the picture."""

from core import InputError
from playground.lessons.kit.kinds import Number
from playground.player.gestures import Edit, NeedsText


def typed_number(edit: Edit, label: str, now: float, largest: float) -> float:
    """Ask for a number, starting from `now`, and read the answer. A decimal comma will do."""
    kind = Number(-largest, largest)
    if edit.text is None:
        raise NeedsText(label, kind.format(now))
    try:
        return kind.parse(edit.text.replace(",", "."))
    except InputError as cure:
        raise InputError(f"{label} cannot be “{edit.text[:20]}”. {cure}") from None
