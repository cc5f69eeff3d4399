"""From the settings to a run."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.arrays import Floats
from core.network.by_hand import backpropagate, small_network
from core.network.round_steps import Learnt, Working
from core.network.rounds import Rule
from core.recorder import RecordedRun
from playground.lessons.backprop.settings import DETAILED_ROUNDS, Settings, numbers
from playground.lessons.kit.lesson import Inputs


@dataclass(frozen=True)
class Work:
    numbers: dict[str, Floats]
    options: dict[str, Any]
    run: RecordedRun[Learnt]
    opening: int

    def step(self, t: int) -> Working:
        step = self.run.at(t)
        assert isinstance(step, Working)
        return step

    @property
    def rule(self) -> Rule:
        return self.step(0).now.rule


def start(inputs: Inputs[Settings]) -> Work:
    settings, given = inputs.settings, numbers(inputs.settings)
    network = small_network(
        settings.layers, given["weights"], given["biases"], settings.activation, settings.output
    )
    options = {name: getattr(settings, name) for name in ("rate", "rounds", "goal", "train_biases")}
    options["detailed"] = settings.pace == "detail"
    if options["detailed"]:
        options["rounds"] = min(settings.rounds, DETAILED_ROUNDS)
    run = backpropagate(network, given["inputs"], given["targets"], **options)
    # After one number is changed, staying at the same step shows what difference it makes.
    before = inputs.previous
    stay = before and before.options == options and _differences(before.numbers, given) == 1
    return Work(given, options, run, inputs.step if stay else 0)


def _differences(old: dict[str, Floats], new: dict[str, Floats]) -> float:
    if any(old[key].shape != new[key].shape for key in old):
        return np.inf
    return float(sum(np.count_nonzero(old[key] != new[key]) for key in old))


def script(work: Work, settings: Settings, t: int) -> str:
    given = {key: values.tolist() for key, values in work.numbers.items()}
    options = work.options | ({} if work.rule.detailed else {"rounds": t})
    arguments = "".join(f", {name}={value!r}" for name, value in options.items())
    return (
        "from core.network.by_hand import backpropagate, small_network\n\n"
        + "".join(f"{key} = {values!r}\n" for key, values in given.items())
        + f"network = small_network({settings.layers!r}, weights, biases, "
        f"{settings.activation!r}, {settings.output!r})\n"
        f"run = backpropagate(network, inputs, targets{arguments})"
    )
