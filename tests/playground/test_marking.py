import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from playground.classroom.marking import OTHER, RIGHT, ROUGH, mark
from playground.classroom.poll import Poll, all_counts
from playground.lessons.kit.questions import Blank, Mistake, Question


def asking(right, wrong=None):
    mistakes = [] if wrong is None else [Mistake("Sign", [wrong], "Subtract.")]
    return Question(0, 1, "w?", [Blank("w")], [[right]], mistakes=mistakes)


TIE = Question(
    0,
    1,
    "Next cell?",
    [Blank("Cell", name=True), Blank("g")],
    [["(3, 4)", 5], ["(4, 3)", 6]],
    mistakes=[Mistake("Chose by h", ["(1, 1)", None], "Use f.")],
)


@pytest.mark.parametrize(
    ("right", "typed", "kind"),
    [
        (6.5, "6,5", RIGHT),
        (-650, " − 650 ", RIGHT),
        (1250, "1,250", RIGHT),
        (1.25, "1,250", RIGHT),
        (1 / 3, "1/3", RIGHT),
        (0.5, "½", RIGHT),
        (0.5, ".5", RIGHT),
        (2e-5, "2e-5", RIGHT),
        (0.358916, "0.36", RIGHT),
        (0.358916, "0.358", RIGHT),
        (0, "-0", RIGHT),
        (float("inf"), "∞", RIGHT),
        (0.358916, "0.4", ROUGH),
        (0.358916, "0", ROUGH),
        (0.358916, "0.35", OTHER),
        (418, "417", OTHER),
        (12.5, "12.6", OTHER),
        (14, "14.2", OTHER),
        (6.5, "-6.5", OTHER),
        (6.5, "∞", OTHER),
    ],
)
def test_numbers_as_students_write_them(right, typed, kind):
    assert mark(asking(right), [typed]).kind == kind


@given(st.floats(1e-3, 1e6), st.sampled_from([1, -1]), st.integers(2, 9))
def test_any_rounding_to_two_figures_or_more_is_right_and_a_tenth_out_is_not(size, sign, figures):
    question = asking(sign * size)
    assert mark(question, [f"{sign * size:.{figures - 1}e}"]).right
    assert not mark(question, [f"{1.1 * sign * size:.8e}"]).right


def test_rounding_cannot_hide_a_mistake():
    question = asking(0.149781, wrong=0.150219)
    kinds = [mark(question, [typed]).kind for typed in ("0.15", "0.1498", "0.1502")]
    assert kinds == [ROUGH, RIGHT, "Sign"]


def test_a_wrong_method_that_gives_the_right_answer_is_not_held_against_it():
    assert mark(asking(1 / 3, wrong=1 / 3), ["0.33"]).right


def test_a_tie_is_accepted_whole():
    assert mark(TIE, ["3 4", "5"]).advice == "Right."
    assert "ties" in mark(TIE, ["4,3", "6"]).advice
    assert mark(TIE, ["3,4", "6"]).kind == OTHER
    assert mark(TIE, ["34", "5"]).kind == OTHER
    assert mark(TIE, ["(1,1)", "99"]).kind == "Chose by h"


@pytest.mark.parametrize("typed", ["", "six", "nan", "1/0", "1e999", "__import__('os')", "1/2/3"])
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(InputError):
        mark(asking(6.5), [typed])


def test_a_poll_counts_each_students_last_answer_and_tells_nobody_before_the_reveal():
    poll = Poll("Page", asking(6.5, wrong=-6.5))
    for student, typed in [("a", "1"), ("a", "6.5"), ("b", "-6.5"), ("c", "-6,5"), ("d", "2")]:
        poll.answer(student, [typed])
    assert "6.5" not in str(poll.seen_by("a", teacher=False))
    assert poll.seen_by("a", teacher=False)["verdict"] is None
    poll.revealed = True
    poll.answer("d", ["6.5"])
    assert poll.counts() == [(RIGHT, 1), ("Sign", 2), (OTHER, 1)]
    assert poll.seen_by("b", teacher=False)["verdict"]["advice"] == "Subtract."
    assert all_counts([poll])["students"].sum() == 4
