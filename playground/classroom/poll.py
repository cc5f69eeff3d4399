"""One question put to the class, and the answers that have come in."""

import secrets
from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd

from playground.classroom.marking import OTHER, RIGHT, Verdict, mark
from playground.classroom.problems import as_asked, as_solved
from playground.lessons.kit.questions import Question


class Poll:
    def __init__(self, page: str, question: Question) -> None:
        self.id = secrets.token_hex(4)
        self.page, self.question = page, question
        self.revealed = False
        self._verdicts: dict[str, Verdict] = {}

    def answer(self, member: str, typed: Sequence[str]) -> None:
        """A student's last answer before the reveal is the one that counts."""
        if not self.revealed:
            self._verdicts[member] = mark(self.question, typed)

    def counts(self) -> list[tuple[str, int]]:
        """Right answers, then each kind of mistake that was made, the commonest first."""
        kinds = Counter(verdict.kind for verdict in self._verdicts.values())
        right, other = kinds.pop(RIGHT, 0), kinds.pop(OTHER, 0)
        return [(RIGHT, right), *kinds.most_common(), (OTHER, other)]

    def seen_by(self, member: str, teacher: bool) -> dict[str, Any]:
        verdict = self._verdicts.get(member)
        return {
            "id": self.id,
            "question": as_asked(self.question),
            "answered": verdict is not None,
            "verdict": vars(verdict) if verdict and self.revealed else None,
            "solution": as_solved(self.question) if self.revealed else None,
            "counts": self.counts() if teacher else None,
        }


def all_counts(polls: Sequence[Poll]) -> pd.DataFrame:
    rows = [
        (number, poll.page, poll.question.prompt, kind, students)
        for number, poll in enumerate(polls, 1)
        for kind, students in poll.counts()
    ]
    return pd.DataFrame(rows, columns=["question", "page", "asked", "answer", "students"])
