"""Boltzmann machines: a small one that is sampled, and a restricted one that learns."""

from typing import Any

import numpy as np

from core.boltzmann import sample, train_restricted
from core.recorder import RecordedRun
from core.run import Run
from playground.lessons.boltzmann.dreaming import (
    DREAM_COUNT,
    DREAM_STEPS,
    DreamingScene,
    PadScene,
    training_options,
)
from playground.lessons.boltzmann.sampling import SamplingScene, machine_of, options_of
from playground.lessons.boltzmann.settings import Settings
from playground.lessons.kit.gallery import stored_rows
from playground.lessons.kit.lesson import Inputs, Lesson, Preset
from playground.lessons.kit.sprites import LETTERS
from playground.player.scene import Scene


def start(inputs: Inputs[Settings]) -> Run[Any]:
    settings = inputs.settings
    if settings.method == "restricted":
        patterns = stored_rows(settings.patterns, (settings.rows, settings.columns))
        return train_restricted(patterns, **training_options(settings))
    return sample(machine_of(settings), **options_of(settings))


def draw(run: Run[Any], settings: Settings) -> Scene:
    if isinstance(run, RecordedRun):
        return DreamingScene(run, settings)
    return SamplingScene(run, settings)


def _ends_in(run: Run[Any]) -> str:
    return str(run.result.machine.name(run.result.states[-1]))


def _share_cooled_to_0011(run: Run[Any]) -> float:
    """Over a hundred seeds, with the same cooling."""
    machine, hot, cold = run.result.machine, run.result.temperature(0), run.result.temperature()
    runs = (sample(machine, hot, len(run) - 1, seed, cold) for seed in range(100))
    return float(np.mean([_ends_in(other) == "0011" for other in runs]))


def _true_dreams(run: Run[Any]) -> int:
    """How many of the dreams on screen are within two cells of a pattern."""
    dreams = run.result.machine.dreams(DREAM_COUNT, DREAM_STEPS) > 0.5
    return int(((dreams[:, None] != run.result.patterns).sum(axis=2).min(axis=1) <= 2).sum())


PRESETS: list[Preset[Run[Any]]] = [
    Preset(
        "Two valleys",
        {},
        "The units never settle. What does settle?",
        "The share of the time spent in each state. It approaches exp(−E/T) / Z, so the two "
        "states with the lowest energy, 0011 and 1100, are the commonest.",
        lambda run: (
            run.result.distance() < 0.05 and set(run.result.shares().argsort()[-2:]) == {3, 12}
        ),
    ),
    Preset(
        "Two units",
        {"units": 2, "weights": (1,) + (0,) * 9, "biases": (0,) * 5},
        "The weight is 1 and there are no biases. How often are both units on?",
        "State 11 has E = −1 and the other three have E = 0, so P(11) = e / (e + 3) = 0.475367. "
        "Each of the others has 0.174878.",
        lambda run: (
            np.allclose(run.result.machine.distribution(), [0.174878] * 3 + [0.475367], atol=1e-6)
            and run.result.distance() < 0.03
        ),
    ),
    Preset(
        "Too cold to explore",
        {"temperature": 0.1},
        "When it is this cold, nearly all the time belongs in 0011. Will it get there?",
        "Not in 10,000 steps. It falls into the nearer valley, 1100, and every way out is uphill. "
        "Sampling is right in the long run, but in the cold that can be very long.",
        lambda run: _ends_in(run) == "1100" and run.result.shares()[3] == 0,
        fails=True,
    ),
    Preset(
        "Annealing",
        {"method": "anneal", "temperature": 3, "cool_to": 0.2},
        "Why start hot, if we want the state with the lowest energy?",
        "While it is warm, the machine can climb out of the shallow valley. As it cools slowly, it "
        "is more and more often in the deepest, 0011. It ends there with about nine seeds in ten.",
        lambda run: _ends_in(run) == "0011" and 0.85 <= _share_cooled_to_0011(run) < 1,
    ),
    Preset(
        "Learning to dream",
        {"method": "restricted"},
        "The machine is left to run with nothing to look at. What will it dream of?",
        "At first, a blur. Learning lowers the energy of the four patterns, and by the end most "
        "of its dreams are one of them.",
        lambda run: run.result.rebuilt == 4 and _true_dreams(run) > DREAM_COUNT / 2,
    ),
    Preset(
        "Letters that are alike",
        {"method": "restricted", "patterns": LETTERS},
        "A Hopfield network muddles these four letters. Can hidden units keep them apart?",
        "Yes. The biases hold what the letters share, and the hidden units learn the strokes in "
        "which they differ. It rebuilds all four, though it dreams of some more than others.",
        lambda run: run.result.rebuilt == 4,
    ),
    Preset(
        "One hidden unit",
        {"method": "restricted", "hidden": 1},
        "Can one hidden unit learn four patterns?",
        "No. It is either on or off, so there are only two dreams, and patterns have to share.",
        lambda run: run.result.rebuilt <= 2,
        fails=True,
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=draw,
    idle=lambda settings: PadScene(settings) if settings.method == "restricted" else None,
    presets=PRESETS,
    idea=(
        "A Boltzmann machine is a Hopfield network that tosses coins. Its units are 0 or 1, and "
        "its energy is E = −Σ wᵢⱼsᵢsⱼ − Σ bᵢsᵢ, with each pair counted once. A unit turns on with "
        "chance σ(ΔE/T), where σ is the sigmoid and ΔE is the energy that being on saves.",
        "In the long run each state has probability exp(−E/T) / Z, where Z makes them add up to 1. "
        "“Out of place” is the share of the histogram that would have to move to match that.",
        "A restricted machine joins visible units v only to hidden ones h. Contrastive divergence "
        "moves each weight by α(⟨vh⟩ in patterns − ⟨vh⟩ in dream), where ⟨ ⟩ is a mean.",
        "Try it: raise T until every state is about equally likely. Or teach it your own drawings.",
    ),
)
