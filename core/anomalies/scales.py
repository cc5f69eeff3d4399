"""How a score is written and read. A larger score is always a stranger row."""

import math
import re
from dataclasses import dataclass

from core.errors import InputError
from core.notation import num, sup

LN_10 = math.log(10)
_NUMBER = re.compile(r"\+?(\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:e([+-]?\d{1,15}))?", re.ASCII)


@dataclass(frozen=True)
class Scale:
    """A distance is its own score. A density's is −ln p, as p itself may round to 0."""

    name: str
    is_density: bool

    @property
    def rule(self) -> str:
        return f"{self.name} {'<' if self.is_density else '>'} ε"

    def show(self, score: float) -> str:
        """The density or distance with this score.

        >>> DENSITY.show(math.log(4)), DENSITY.show(2000), DISTANCE.show(0.5)
        ('0.25', '2.58×10⁻⁸⁶⁹', '0.5')
        """
        if not self.is_density:
            return num(score, 3)
        if abs(score) < 600:
            return num(math.exp(-score), 3)
        front, power = _scientific(score)
        return f"{num(front, 3)}×10{sup(power)}" if abs(score) < 1e9 else "almost 0"

    def write(self, score: float) -> str:
        """The same, as text that `read` takes."""
        if not self.is_density:
            return f"{max(score, 0):.4g}"
        if abs(score) < 600:
            return f"{math.exp(-score):.4g}"
        front, power = _scientific(min(score, 1e14))
        return f"{front:.4g}e{power}"

    def read(self, epsilon: float | str) -> float:
        """The score at the threshold ε. Text can give one that is too small for a float."""
        parts = _NUMBER.fullmatch(str(epsilon).strip().lower().replace("−", "-").replace(",", "."))
        if parts and self.is_density and float(parts[1]) > 0:
            return -math.log(float(parts[1])) - int(parts[2] or 0) * LN_10
        if parts and not self.is_density and math.isfinite(float(parts[0])):
            return float(parts[0])
        wanted = "above 0, such as 0.01 or 2e-5" if self.is_density else "of at least 0"
        raise InputError(f"The threshold ε is “{str(epsilon)[:40]}”. Give a number {wanted}.")


def _scientific(score: float) -> tuple[float, int]:
    power, rest = divmod(-score / LN_10, 1)
    return 10**rest, int(power)


DENSITY, DISTANCE = Scale("p(x)", True), Scale("distance", False)
