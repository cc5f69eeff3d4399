"""A Hopfield network that stores drawings and mends damaged ones."""

from typing import Any

import numpy as np

from core.hopfield import capacity, recall, store
from core.recorder import RecordedRun
from core.run import Run
from playground.lessons.hopfield.filling import CapacityScene
from playground.lessons.hopfield.scene import DrawingScene, RecallScene, cue_of
from playground.lessons.hopfield.settings import Settings
from playground.lessons.kit.drawings import Cells
from playground.lessons.kit.gallery import pictures, stored_rows
from playground.lessons.kit.lesson import Inputs, Lesson, Preset
from playground.lessons.kit.sprites import LETTERS, SPRITES
from playground.player.scene import Scene


def start(inputs: Inputs[Settings]) -> Run[Any]:
    settings = inputs.settings
    if settings.method == "capacity":
        return capacity(settings.units, settings.trials, settings.seed)
    memory = store(stored_rows(settings.patterns, (settings.rows, settings.columns)))
    return recall(memory, cue_of(settings), settings.updates, settings.seed)


def draw(run: Run[Any], settings: Settings) -> Scene:
    if settings.method == "capacity":
        assert isinstance(run, RecordedRun)
        return CapacityScene(run, settings)
    return RecallScene(run, settings)


def _small(patterns: str, cue: str) -> dict[str, Any]:
    """One row of units, with the cue exactly as it is written."""
    shape = {"rows": 1, "columns": len(cue)}
    return {"patterns": pictures(patterns), "drawing": pictures(cue)[0], "damage": 0, **shape}


_TOP_HALF = Cells.of(SPRITES[1].values * (np.arange(10) < 5)[:, None])
_MAJORITY = Cells.of(np.sum([SPRITES[p].values for p in (0, 1, 3)], axis=0) > 1)

PRESETS: list[Preset[Run[Any]]] = [
    Preset(
        "Mend a heart",
        {},
        "A quarter of the cue is wrong. Press Play. Can the energy ever go up?",
        "No. A unit flips only to agree with its input h, and that lowers E by 2|h|. So the "
        "network must settle, and here the valley that it falls into is the heart.",
        lambda run: run.result.pattern == 0 and bool((np.diff(run.result.energies()) <= 0).all()),
    ),
    Preset(
        "Half a house",
        {"drawing": _TOP_HALF, "damage": 0},
        "The cue is only a roof. Where does the rest come from?",
        "From the weights. In the house, the roof's cells are on together with the walls' cells, "
        "so they switch them on. The memory is found by its content, not by an address.",
        lambda run: run.result.pattern == 1,
    ),
    Preset(
        "Ten units",
        _small(".#.#.#.#.# #####.....", ".#.#.#.###"),
        "It stores 0101010101 and 1111100000, where 0 is off (−1). Which will the cue 0101010111 "
        "become?",
        "The first, which is only one flip away. Now draw 1111100100 to recall the second.",
        lambda run: run.result.pattern == 0,
    ),
    Preset(
        "A false memory",
        {"drawing": _MAJORITY, "damage": 10},
        "It settles, but on which pattern?",
        "None of them. Storing patterns also digs valleys that nobody asked for. In this spurious "
        "state, each cell is the majority vote of the heart, the house and the plus.",
        lambda run: "mixture of patterns 1, 2 and 4" in run.result.summary(),
        fails=True,
    ),
    Preset(
        "A negative",
        {"damage": 80},
        "Most of the cue is wrong. What will it recall?",
        "The heart with every cell reversed. Reversing all the units changes no product sᵢsⱼ, so "
        "each pattern's negative has the same energy as the pattern.",
        lambda run: bool((run.result.state == -run.result.memory.patterns[0]).all()),
        fails=True,
    ),
    Preset(
        "Letters too alike",
        {"patterns": LETTERS, "drawing": LETTERS[0], "damage": 0},
        "The cue is a perfect E. Will it stay that way?",
        "No. These letters share most of their cells, so their valleys merge and the E is not "
        "even stable. Hebb's rule needs patterns that are unlike each other.",
        lambda run: run.result.pattern is None and not run.result.memory.stable()[0],
        fails=True,
    ),
    Preset(
        "Two units that never settle",
        _small("#.", "..") | {"updates": "sync"},
        "The weight is −1, so the units want to differ. Why do they never manage it?",
        "Both flip at the same moment, so they stay equal and oscillate with period 2. Update "
        "them one at a time and the first flip settles it.",
        lambda run: run.result.period == 2 and run.result.memory.weights[0, 1] == -1,
        fails=True,
    ),
    Preset(
        "How many will fit?",
        {"method": "capacity"},
        "There are 100 units. Can they hold 30 patterns?",
        "No. Other patterns act as noise. Nearly all are exactly stable at 10, about four in five "
        "at 14 and hardly any at 30. Hopfield (1982) put the limit near 0.15 patterns "
        "for each unit.",
        lambda run: np.allclose(
            [run.result.loads[p - 1].stable for p in (10, 14, 30)], [0.97, 0.8, 0.04], atol=0.07
        ),
    ),
]

LESSON = Lesson(
    defaults=Settings(),
    start=start,
    draw=draw,
    idle=DrawingScene,
    presets=PRESETS,
    idea=(
        "Each cell is a unit, on (+1) or off (−1), joined to every other. Hebb's rule stores "
        "patterns in the weights: wᵢⱼ = Σ xᵢxⱼ, which is positive if two units mostly agree.",
        "To recall, the units s start as the cue: a damaged or partial picture. Each unit takes "
        "the sign of its input hᵢ = Σ wᵢⱼsⱼ, and stays as it is if that "
        "is 0. One at a time, in a shuffled order, this never raises the energy "
        "E = −½ Σ wᵢⱼsᵢsⱼ. Units are numbered along the rows, and wᵢᵢ = 0.",
        "Try it: press Clear, draw a picture, press Store, then raise the damage. A stroke that "
        "starts on a filled cell rubs out. How many pictures can it keep apart?",
    ),
)
