"""From the settings to a run for each method, and to the Python that repeats them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.reinforcement import World, policy_iteration, q_learning, sarsa, steer, value_iteration
from core.reinforcement.learning import LETTERS
from core.reinforcement.learning_steps import LearningStep
from core.reinforcement.model import Model
from core.reinforcement.planning_steps import PlanningStep
from core.run import Run
from playground.lessons.kit.lesson import Inputs
from playground.lessons.reinforcement.settings import LEARNERS, METHODS, STEER, Settings

FUNCTIONS: dict[str, Callable[..., Run[Any]]] = {
    "q": q_learning,
    "sarsa": sarsa,
    "value": value_iteration,
    "policy": policy_iteration,
    STEER: steer,
}


@dataclass(frozen=True)
class Agents:
    world: World
    names: list[str]
    runs: list[Run[Any]]
    script: str

    @property
    def model(self) -> Model:
        first = self.runs[0].at(0)
        assert isinstance(first, LearningStep | PlanningStep)
        return first.trace.model if isinstance(first, LearningStep) else first.model

    @property
    def results(self) -> list[Any]:
        return [run.result for run in self.runs]


def start(inputs: Inputs[Settings]) -> Agents:
    settings, world = inputs.settings, inputs.settings.world()
    calls = [(FUNCTIONS[method], _options(settings, method, world)) for method in settings.methods]
    names = [METHODS[method] for method in settings.methods]
    if len(set(names)) < len(names):
        calls[1][1]["epsilon"] = settings.second_epsilon
        names = [f"ε = {options['epsilon']:g}" for _, options in calls]
    runs = [function(world, **options) for function, options in calls]
    return Agents(world, names, runs, _script(world, calls))


def _options(settings: Settings, method: str, world: World) -> dict[str, Any]:
    keys = ["discount"]
    if method in LEARNERS:
        keys += ["rate", "epsilon", "decay", "episodes", "longest", "first_q", "seed", "by"]
    elif method == STEER:
        keys += ["rate", "first_q", "seed"]
    options = {key: getattr(settings, key) for key in keys}
    if method == STEER:
        # Moves up and down are left over when a world is cut down to one row.
        options["moves"] = "".join(m for m in settings.moves if m in LETTERS[: world.moves])
    return options


def _script(world: World, calls: list[tuple[Callable[..., Any], dict[str, Any]]]) -> str:
    imports = ", ".join(sorted({function.__name__ for function, _ in calls}))
    written = [
        f"{function.__name__}(world, {', '.join(f'{k}={v!r}' for k, v in options.items())})"
        for function, options in calls
    ]
    listed = "".join(f"    {call},\n" for call in written)
    text, costs = world.to_text("\n"), f"slip={world.slip}, step_cost={world.step_cost}"
    return (
        f"from core.reinforcement import World, {imports}\n\n"
        f'world = World.from_text("""\n{text}\n""", {costs})\n'
        + (f"runs = [\n{listed}]" if len(written) > 1 else f"run = {written[0]}")
    )
