"""What every lesson's questions must do. A lesson gets these tests by declaring a quiz."""

import pytest

from core import InputError
from playground.classroom.marking import mark
from playground.classroom.problems import as_asked, as_solved, invent, question_at
from playground.classroom.worksheets import read_order, worksheet
from playground.lessons.catalogue import ENTRIES
from playground.player.wire import pack
from playground.shell.links import read_link
from tests.lessons import NOT_A_NUMBER, open_sheet, strings_in, unpack

QUIZZES = {slug: quiz for slug, entry in ENTRIES.items() if (quiz := entry.lesson().quiz)}
every_quiz = pytest.mark.parametrize("slug", QUIZZES)


def typed(values, instead):
    chosen = (
        other if value is None else value for value, other in zip(values, instead, strict=True)
    )
    return [v if isinstance(v, str) else f"{v:.9g}".replace(".", ",") for v in chosen]


def assert_sound(question):
    """Gives the kinds of mistake that marking can tell from the right answer."""
    assert question.step <= question.reveal
    shown = [as_asked(question), as_solved(question)]
    assert not any(map(NOT_A_NUMBER.search, strings_in(shown)))
    assert question.working
    for answer in question.answers:
        assert mark(question, typed(answer, answer)).right
        assert all(
            v in b.options for b, v in zip(question.blanks, answer, strict=True) if b.options
        )
    verdicts = [mark(question, typed(m.values, question.answers[0])) for m in question.mistakes]
    return {verdict.kind for verdict in verdicts if not verdict.right}


@every_quiz
def test_invented_problems_differ_and_their_questions_can_be_marked(slug):
    problems, mistakes = set(), set()
    for seed in range(6):
        sheet = open_sheet(slug)
        sheet.start_afresh(invent(sheet.entry, [seed])[0])
        assert not sheet.notices
        problems.add(sheet.settings)
        step = 0
        for _ in range(4):
            question = question_at(sheet, step)
            mistakes |= assert_sound(question)
            assert question_at(sheet, question.step) == question
            step = max(question.reveal, question.step + 1)
    assert len(problems) >= 5
    assert len(mistakes) >= 2


@every_quiz
def test_every_preset_has_a_question_or_says_that_it_has_none(slug):
    sheet, asked = open_sheet(slug), 0
    for preset in sheet.lesson.presets:
        sheet.choose(preset)
        for step in (0, 5, 1000):
            try:
                assert_sound(question_at(sheet, step))
                asked += 1
            except InputError as problem:
                assert "Another one" in str(problem)
    assert asked


@every_quiz
def test_a_worksheet_repeats_matches_its_key_and_keeps_its_promises(slug):
    needs = "".join(f"&{slug}={name}" for name in QUIZZES[slug].features)
    query = f"page={slug}&each=1&variants=2&seed=3{needs}"
    sheet, again, key = (worksheet(read_order(q)) for q in (query, query, f"{query}&key=on"))
    assert pack(sheet) == pack(again)
    assert not any(map(NOT_A_NUMBER.search, strings_in(unpack(pack(key)))))
    for ours, theirs in zip(sheet["variants"], key["variants"], strict=True):
        (question,), (solved,) = ours["questions"], theirs["questions"]
        assert question["paper"].statement == solved["paper"].statement
        assert not (question["paper"].working or question["paper"].working_tables)
        assert solved["paper"].working or solved["paper"].working_tables
        opened = read_link(question["link"].removeprefix(slug), ENTRIES[slug].lesson().defaults)
        work = open_sheet(slug, **vars(opened.settings)).stage().work
        assert QUIZZES[slug].paper(work, opened.settings).working == solved["paper"].working
        assert all(holds(work) for holds in QUIZZES[slug].features.values())


@pytest.mark.parametrize(
    "query", ["", "page=nowhere", "page=density", "page=grid&each=999", "page=grid&grid=magic"]
)
def test_a_bad_order_is_refused(query):
    with pytest.raises(InputError):
        worksheet(read_order(query))
