"""Backpropagation on a small network, with every number on show."""

import numpy as np

from core.network.rounds import total_error
from core.run import Reason
from playground.lessons.backprop.questions import QUIZ
from playground.lessons.backprop.scene import BackpropScene
from playground.lessons.backprop.settings import Settings, follow
from playground.lessons.backprop.work import Work, start
from playground.lessons.kit.lesson import Lesson, Preset


def _matches_mazur(work: Work) -> bool:
    now, weights = work.step(0).now, work.rule.wiring.weights
    w1, w5 = weights[0].place, weights[4].place
    ours = now.found.loss, now.found.gradient[w5], now.after.w[w5], now.after.w[w1]
    published = 0.298371109, 0.082167041, 0.358916480, 0.149780716
    after = total_error(now.after, work.rule.examples)
    return np.allclose([*ours, after], [*published, 0.291027774], rtol=0, atol=5e-10)


def _ends(work: Work, reason: Reason, within: int) -> bool:
    return work.run.result.reason is reason and work.run.result.rounds <= within


PRESETS: list[Preset[Work]] = [
    Preset(
        "Mazur's example",
        {},
        "Output o₁ should be 0.01, but will come out as 0.75. Should w₅ go up or down?",
        "Down. Matt Mazur's “A Step by Step Backpropagation Example” gives E = 0.298371109, "
        "∂E/∂w₅ = 0.082167041, and new weights w₅ = 0.35891648 and w₁ = 0.149780716. Show nine "
        "figures under More settings to compare. His next E is 0.291027924; we get 0.291027774.",
        _matches_mazur,
    ),
    Preset(
        "A simple chain",
        {
            **{"layers": (1, 1, 1), "activation": "relu", "output": "linear", "rate": 0.1},
            **{"weights": (0.5, 2), "biases": (0, 0), "inputs": (2,), "targets": (1,)},
        },
        "The output will be 2 and should be 1. Can you find both new weights in your head?",
        "δ(o₁) = 2 − 1 = 1 and δ(h₁) = 2 × 1 = 2. So w₂ becomes 2 − 0.1 × 1 × 1 = 1.9, and w₁ "
        "becomes 0.5 − 0.1 × 2 × 2 = 0.1.",
        lambda w: np.allclose(w.step(0).now.after.w[:2], [0.1, 1.9]),
    ),
    Preset(
        "Learning XOR",
        {
            **{"layers": (2, 3, 1), "activation": "tanh", "train_biases": True, "rate": 1},
            **{"inputs": (0, 0, 0, 1, 1, 0, 1, 1), "targets": (0, 1, 1, 0)},
            **{"weights": (), "biases": (), "goal": 0.01, "pace": "rounds"},
        },
        "Each round learns from just one of four examples. Can the total error still fall?",
        "Yes. A round may help one example and harm the others, but on balance they all gain. The "
        "error is under 0.01 within 2,000 rounds.",
        lambda w: _ends(w, Reason.TARGET_REACHED, 2000),
        leads_to=("network", "XOR with a hidden layer"),
    ),
    Preset(
        "A saturated neuron",
        {
            **{"layers": (1, 1, 1), "weights": (1, 12), "biases": (0, 0)},
            **{"inputs": (1,), "targets": (0,)},
        },
        "The output is almost 1 and should be 0. Will such a large error bring a large update?",
        "No. The sigmoid is nearly flat there, so its slope makes δ tiny. No weight moves by as "
        "much as 0.001 in the first round.",
        lambda w: bool(np.abs(w.step(0).now.after.w - w.step(0).now.before.w).max() < 0.001),
        fails=True,
    ),
    Preset(
        "A dead ReLU",
        {
            **{"layers": (1, 1, 1), "activation": "relu", "output": "linear"},
            **{"weights": (-0.5, 2), "biases": (0, 0), "inputs": (2,), "targets": (1,)},
        },
        "The sum going into h₁ is negative. Which weights can learn?",
        "Neither. The ReLU's slope is 0, so δ(h₁) is 0 and w₁ stays. Its value is 0 too, so w₂ "
        "stays as well.",
        lambda w: _ends(w, Reason.CONVERGED, 1) and w.run.result.error == 0.5,
        fails=True,
    ),
    Preset(
        "Too large a learning rate",
        {
            **{"layers": (1, 1), "output": "linear", "rate": 1, "pace": "rounds"},
            **{"weights": (1,), "biases": (0,), "inputs": (1.5,), "targets": (1,)},
        },
        "Every update sets off downhill. Can the error still rise?",
        "Yes. Each update jumps over the best weight and lands further away on the other side, so "
        "the error grows until it explodes.",
        lambda w: _ends(w, Reason.DIVERGED, 100),
        fails=True,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=BackpropScene,
    follow=follow,
    presets=PRESETS,
    quiz=QUIZ,
    idea=(
        "To improve a weight we need its gradient: how fast the error E grows with it. "
        "Backpropagation finds every gradient with the chain rule, working back from the outputs "
        "so that each layer reuses the work of the one after it.",
        "A neuron's sum is z and its value is a = f(z). Here E = Σ(a − t)²/2 and δ = ∂E/∂z. Some "
        "books give δ the opposite sign and add the update, which comes to the same weights. The "
        "numerical gradient, (E(w + 0.0001) − E(w − 0.0001)) / 0.0002, is a check on the calculus.",
        "Try it: step through one round, then choose Whole rounds and watch the error fall. Click "
        "any weight to change it, and add examples in the Examples tab.",
    ),
)
