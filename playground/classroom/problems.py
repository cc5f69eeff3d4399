"""A lesson's questions on the run on screen, and fresh problems to ask them on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core import InputError
from core.notation import num
from playground.lessons.catalogue import Entry
from playground.lessons.kit.questions import Question, Quiz
from playground.lessons.kit.settings import change
from playground.player import timeline
from playground.player.scene import Changes
from playground.shell.sheet import Sheet
from playground.shell.stage import Stage, set_stage

MOST_DRAWS = 400


def quiz_of(entry: Entry) -> Quiz[Any, Any]:
    if (quiz := entry.lesson().quiz) is None:
        raise InputError(f"“{entry.title}” has no questions. Choose another page.")
    return quiz


def question_at(sheet: Sheet, step: int) -> Question:
    """The next question from `step` on, or the first if the run is past them all."""
    quiz = quiz_of(sheet.entry)
    with sheet.busy:
        stage = sheet.stage()
        reached = timeline.recorded(stage.scene) if stage.scene else 0
        for start in () if stage.problem else (min(step, reached), 0):
            if question := quiz.ask(stage.work, stage.settings, start):
                return question
    raise InputError("There is nothing to ask about this run. Press “Another one” for a new one.")


def invent(entry: Entry, seed: Sequence[int], needs: Sequence[str] = ()) -> tuple[Changes, Stage]:
    """The first problem drawn from `seed` that has every feature in `needs`."""
    lesson, quiz, rng = entry.lesson(), quiz_of(entry), np.random.default_rng(seed)
    if unknown := set(needs) - set(quiz.features):
        raise InputError(f"“{entry.title}” cannot promise {min(unknown)}. Leave that out.")
    for _ in range(MOST_DRAWS):
        changes = quiz.invent(rng)
        stage = set_stage(lesson, change(lesson.defaults, changes)[0])
        if not stage.problem and all(quiz.features[need](stage.work) for need in needs):
            return changes, stage
    raise InputError("No problem with all of that turned up. Ask for less, or try another seed.")


def as_asked(question: Question) -> dict[str, Any]:
    """What a student may see before answering."""
    return {
        "step": question.step,
        "prompt": question.prompt,
        "given": list(question.given),
        "blanks": [{"label": b.label, "options": list(b.options)} for b in question.blanks],
    }


def as_solved(question: Question) -> dict[str, Any]:
    answers = [
        ", ".join(
            f"{blank.label}: {value if isinstance(value, str) else num(value, 6)}"
            for blank, value in zip(question.blanks, answer, strict=True)
        )
        for answer in question.answers[:4]
    ]
    return {"step": question.reveal, "answers": answers, "working": list(question.working)}
