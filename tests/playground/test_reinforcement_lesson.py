import re

import numpy as np
import pytest

from playground.lessons.reinforcement import LESSON
from playground.lessons.reinforcement.questions import QUIZ
from playground.lessons.reinforcement.settings import drawn
from playground.player.gestures import NeedsText, Pointer
from tests.lessons import gesture, open_sheet, scene_of, show_everything


def sheet_of(text, **changes):
    return open_sheet("reinforcement", **drawn(text), **changes)


def outcome(sheet):
    return scene_of(sheet).outcome()[0][1]


def test_brushes_paint_and_spare_the_start():
    sheet = sheet_of("S . . . / . . . +3")
    gesture(sheet, "wall", (0, 0), (1, 0), (2, 0))
    gesture(sheet, "wall", (2, 0))
    gesture(sheet, "reward", (3, 0))
    gesture(sheet, "cliff", (0, 1))
    gesture(sheet, "coin", (1, 1))
    gesture(sheet, "punishment", (2, 1))
    gesture(sheet, "erase", (3, 1))
    assert sheet.settings.drawing == "S # . +3 / C-100 o+1 -10 ."
    gesture(sheet, "start", (0, 0), (1, 0))
    assert "open cell" in sheet.notices[0]
    gesture(sheet, "start", (0, 0), (2, 0))
    assert sheet.settings.world().start == (0, 2)


def test_pressing_a_reward_asks_what_it_pays():
    sheet = sheet_of("S +3")
    with pytest.raises(NeedsText):
        gesture(sheet, "reward", (1, 0))
    gesture(sheet, "reward", (1, 0), text="lots")
    assert "cannot be “lots”" in sheet.notices[0]
    gesture(sheet, "reward", (1, 0), text="7,5")
    assert sheet.settings.drawing == "S +7.5"


def test_shrinking_a_world_keeps_a_start_and_the_drawing():
    sheet = open_sheet("reinforcement", method="steer", moves="UURD", rows=1, columns=2)
    assert "No end can be reached" in outcome(sheet)
    sheet.change({"rows": 20, "columns": 20})
    assert sheet.settings.world().rewards[0, 5] == 10


def test_steering_by_key_and_by_touch():
    sheet = sheet_of(". +10 / S .", method="steer")
    keys = {action.shortcut: action.key for action in scene_of(sheet).actions}
    gesture(sheet, keys["ArrowUp"])
    gesture(sheet, "towards", (1.2, 0.1))
    assert sheet.settings.moves == "UR"
    assert scene_of(sheet).explain(2)[0][1].formula[-1].endswith("= 4.45")
    gesture(sheet, "forget")
    assert scene_of(sheet).runs[0].recorded == 1


@pytest.mark.parametrize("view", ["q", "values", "visits"])
def test_a_learner_beside_a_planner(view):
    scene = scene_of(open_sheet("reinforcement", compare="policy", view=view))
    assert set(show_everything(scene)["shots"][-1]["frame"]["layers"]) >= {"left", "right"}
    left, right = (
        scene.hover(Pointer(side, 4, 0, (1, 1), 9999)).lines for side in ("left", "right")
    )
    assert "V = 8.9" in left and "V = 8.9" in right
    assert "visits" in left[-1]


def test_the_cure_for_the_coin_works():
    sheet = open_sheet("reinforcement")
    sheet.choose(next(p for p in LESSON.presets if "wrong thing" in p.title))
    assert "circle for ever" in outcome(sheet)
    gesture(sheet, "coin", (2, 1), text="0.5")
    assert not sheet.stage().work.results[0].circles


def test_questions_follow_from_what_they_give():
    seen = set()
    for seed in range(8):
        sheet = open_sheet("reinforcement", **QUIZ.invent(np.random.default_rng(seed)))
        for step in range(0, 12, 2):
            question = QUIZ.ask(sheet.stage().work, sheet.settings, step)
            numbers = [
                [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", line.replace("−", "-"))]
                for line in question.given
            ]
            (alpha, gamma, r), old = numbers[0], numbers[1][-1]
            onward = numbers[2][2:] or numbers[2]
            ahead = max(onward)
            if sheet.settings.method == "sarsa" and len(onward) > 1:
                ahead = onward[
                    ["left", "right", "up", "down"].index(question.given[3].split()[-1][:-1])
                ]
            answer = (1 - alpha) * old + alpha * (r + gamma * ahead)
            assert question.answers[0][0] == pytest.approx(answer, abs=0.01)
            wrong = {mistake.name: mistake.values[0] for mistake in question.mistakes}
            no_gamma = (1 - alpha) * old + alpha * (r + ahead)
            assert wrong.get("Left out γ", answer) == pytest.approx(no_gamma, abs=0.01)
            seen |= set(wrong)
    assert seen >= {"Left out γ", "Used the max", "Used the move taken", "Forgot the old value"}
    planner = open_sheet("reinforcement", method="value")
    assert QUIZ.ask(planner.stage().work, planner.settings, 0) is None
