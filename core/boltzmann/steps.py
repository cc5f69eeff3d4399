"""The steps of Gibbs sampling, in words and numbers. Sentences number units from 1."""

from dataclasses import dataclass

import numpy as np

from core.boltzmann.small import Machine
from core.notation import num, sub, term
from core.run import Explanation, Step


@dataclass(frozen=True)
class SampleStep(Step):
    """The number of the state after a step."""

    machine: Machine
    state: int
    temperature: float

    def _energy(self) -> str:
        return f"E({self.machine.name(self.state)}) = {num(self.machine.energies[self.state])}"


class Begin(SampleStep):
    marker = "np"

    def explain(self) -> Explanation:
        chance = self.machine.distribution(self.temperature)[self.state]
        return Explanation(
            "Every unit starts off. Each in turn will toss a coin, loaded towards lower energy.",
            (
                f"E = −Σ wᵢⱼsᵢsⱼ − Σ bᵢsᵢ, so {self._energy()}",
                f"P = exp(−E/T) / Z = {num(chance, 3)} at T = {num(self.temperature)}",
            ),
        )


@dataclass(frozen=True)
class Toss(SampleStep):
    """One unit is set by comparing a random `draw`, from 0 to 1, with its chance of being on."""

    unit: int
    draw: float
    marker = "state_number"

    def explain(self) -> Explanation:
        i, s = self.unit, self.machine.states[self.state]
        weights, bias = np.delete(self.machine.weights[i], i), self.machine.biases[i]
        others = np.delete(s, i)
        gap = round(float(weights @ others + bias), 12)
        chance = float(np.exp(-np.logaddexp(0, -gap / self.temperature)))
        terms = [f"{term(w)}×{unit}" for w, unit in zip(weights, others, strict=True)]
        return Explanation(
            f"Unit {i + 1} draws {num(self.draw, 3)}, which is {'' if s[i] else 'not '}below its "
            f"chance p, so it is {'on' if s[i] else 'off'}.",
            (
                f"ΔE{sub(i + 1)} = Σ wᵢⱼsⱼ + b = {' + '.join([*terms, term(bias)])} = {num(gap)}",
                f"p = 1 / (1 + exp(−ΔE/T)) = 1 / (1 + exp({num(-gap)} / "
                f"{num(self.temperature, 3)})) = {num(chance, 3)}",
                self._energy(),
            ),
        )
