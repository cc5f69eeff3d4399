"""Marks what a student typed against a question, and names the mistake if it is a usual one."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from core import InputError
from playground.lessons.kit.questions import Blank, Question, Value

RIGHT, ROUGH, OTHER = "Right", "Rounded too much", "Another mistake"
LONGEST = 100
_DECIMAL = re.compile(r"[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,2}))?", re.ASCII)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)


@dataclass(frozen=True)
class Verdict:
    kind: str
    advice: str
    right: bool = False


@dataclass(frozen=True)
class Reading:
    """One meaning of a typed number, and the size of its last decimal place."""

    value: float
    place: float

    def rounds(self, exact: float) -> bool:
        """Whether `exact` could have been rounded, or cut off after three figures, to this."""
        long = self.place < 1 and abs(self.value) >= 100 * self.place
        slack = (0.999 if long else 0.5) * self.place
        return abs(self.value - exact) <= slack + 1e-9 * abs(exact) + 1e-12

    def is_close(self, exact: float) -> bool:
        """Within what two significant figures allow."""
        return self.rounds(exact) and abs(self.value - exact) <= 0.05 * abs(exact) + 1e-9


Typed = str | list[Reading]


def mark(question: Question, texts: Sequence[str]) -> Verdict:
    if len(texts) != len(question.blanks):
        raise InputError("This is not the question on screen. Ask for it again.")
    typed = [_read(blank, text) for blank, text in zip(question.blanks, texts, strict=True)]
    mistakes = [
        mistake
        for mistake in question.mistakes
        if _fits(typed, mistake.values)
        and not any(_same(mistake.values, answer) for answer in question.answers)
    ]
    fitting = [answer for answer in question.answers if _fits(typed, answer)]
    if any(_is_exact(typed, answer) for answer in fitting) or (fitting and not mistakes):
        tie = " Another answer ties with it, and the run takes that one."
        return Verdict(RIGHT, "Right." + tie * (question.answers[0] not in fitting), right=True)
    if fitting or (not mistakes and any(_fits(typed, a, roughly=True) for a in question.answers)):
        return Verdict(ROUGH, "That is rounded too much to tell. Give more decimal places.")
    if mistakes:
        return Verdict(mistakes[0].name, mistakes[0].advice)
    return Verdict(OTHER, _what_to_check(question, typed))


def _what_to_check(question: Question, typed: Sequence[Typed]) -> str:
    wrong = min(
        (
            [
                b.label
                for b, t, v in zip(question.blanks, typed, answer, strict=True)
                if not _is(t, v)
            ]
            for answer in question.answers
        ),
        key=len,
    )
    if len(wrong) == len(typed):
        return "Not yet. Check your working and try again."
    return f"Partly right. Check this again: {', '.join(wrong)}."


def _read(blank: Blank, text: str) -> Typed:
    text = text[:LONGEST].strip()
    if not text:
        raise InputError(f"“{blank.label}” is empty. Fill it in.")
    if blank.options or blank.name:
        return text
    if readings := read_number(text):
        return readings
    raise InputError(f"“{text}” is not a number. Write one such as −2.5, 2,5 or 1/3.")


def read_number(text: str) -> list[Reading]:
    """Every number that `text` may mean. 1,250 is a thousand and more, or one and a quarter."""
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text)).lower()
    text = text.translate(str.maketrans("−–⁄", "--/"))
    if text in ("∞", "inf", "infinity"):
        return [Reading(float("inf"), 0)]
    if text.count("/") == 1:
        above, below = map(read_number, text.split("/"))
        return [Reading(a.value / b.value, 0) for a in above for b in below if b.value]
    forms = [text.replace(",", ".")] + [text.replace(",", "")] * bool(_THOUSANDS.fullmatch(text))
    return [
        Reading(float(found[0]), 10.0 ** (int(found[3] or 0) - len(found[2] or "")))
        for found in map(_DECIMAL.fullmatch, forms)
        if found
    ]


def _is(typed: Typed, value: Value | None, roughly: bool = False) -> bool:
    if value is None:
        return True
    if isinstance(typed, str) or isinstance(value, str):
        return isinstance(typed, str) and _name(typed) == _name(str(value))
    if abs(value) == float("inf"):
        return any(r.value == value for r in typed)
    return any(r.rounds(value) if roughly else r.is_close(value) for r in typed)


def _fits(typed: Sequence[Typed], values: Sequence[Value | None], roughly: bool = False) -> bool:
    return all(_is(t, value, roughly) for t, value in zip(typed, values, strict=True))


def _is_exact(typed: Sequence[Typed], answer: Sequence[Value]) -> bool:
    exact = [t if isinstance(t, str) else [Reading(r.value, 0) for r in t] for t in typed]
    return _fits(exact, answer)


def _same(values: Sequence[Value | None], answer: Sequence[Value]) -> bool:
    """On some problems a wrong method happens to give the right answer."""
    return _fits([a if isinstance(a, str) else [Reading(a, 0)] for a in answer], values)


def _name(text: str) -> list[str]:
    """So that “(3, 4)” and “3 4” are the same cell, and “b” is the node B."""
    return re.findall(r"[^\s,;()\[\]]+", text.casefold().replace("−", "-"))
