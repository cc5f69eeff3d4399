"""Sets up a walk down a function, and reads its trail back as steps."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, one_of, positive_number, real_number, whole_number
from core.descent import loop
from core.descent.landscapes import Landscape, landscape
from core.descent.steps import AdamMove, Begin, MomentumMove, Move, Resting, State
from core.errors import InputError
from core.run import ColumnRun, Reason, Step
from core.sampling import sample_steps

MOST_STEPS = 1_000_000
METHODS = {"plain": loop.PLAIN, "momentum": loop.MOMENTUM, "adam": loop.ADAM}
MOVES = {loop.PLAIN: Move, loop.MOMENTUM: MomentumMove, loop.ADAM: AdamMove}
REASONS = {
    loop.GOING: Reason.LIMIT_REACHED,
    loop.FLAT: Reason.CONVERGED,
    loop.LOST: Reason.DIVERGED,
}


class Walk(ColumnRun[Resting]):
    """Step t is the place after t moves. `path`, `slopes` and `heights` have a row for each."""

    def __init__(
        self, land: Landscape, trail: Floats, reason: Reason, method: int, rate: float, beta: float
    ) -> None:
        self.land, self.path, self.slopes = land, trail[:, loop.POSITION], trail[:, loop.SLOPE]
        self.heights = land.heights(self.path)
        self._trail, self._move, self._rate, self._beta = trail, MOVES[method], rate, beta
        recent = self.slopes[-20:]
        overshooting = bool(((recent[1:] * recent[:-1]).sum(axis=1) < 0).any())
        end = Resting(
            land, self.path[-1], float(self.heights[-1]), reason, len(trail) - 1, overshooting
        )
        super().__init__(loop.walk, len(trail), self._read_step, self._all_columns, end)

    def curve(self, name: str, until: int) -> tuple[Floats, Floats]:
        """Some of the steps up to `until`, and the "height" or the step's "length" at each."""
        steps = sample_steps(self.kept(until))
        if name == "height":
            return steps.astype(float), self.heights[steps]
        steps = steps[1:]
        return steps.astype(float), np.linalg.norm(self.path[steps] - self.path[steps - 1], axis=1)

    def _all_columns(self) -> dict[str, Any]:
        names = [*self.land.variables, "f", *(f"df/d{name}" for name in self.land.variables)]
        return dict(zip(names, [*self.path.T, self.heights, *self.slopes.T], strict=True))

    def _read_step(self, t: int) -> Step:
        if t == 0:
            return Begin(self.land, tuple(self.path[0].tolist()), float(self.heights[0]))
        before, after = (tuple(map(State._make, self._trail[s].T.tolist())) for s in (t - 1, t))
        heights = self.heights[t - 1 : t + 1].tolist()
        return self._move(t, before, after, self._rate, self._beta, *heights)


def minimise(
    function: str,
    start: ArrayLike,
    method: str = "plain",
    rate: float | None = None,
    steps: int = 5000,
    beta: float = 0.9,
    tolerance: float = 1e-4,
) -> Walk:
    """Walk down one of the `LANDSCAPES` from `start`, which is one number or two.

    `beta` is the share of the velocity that momentum keeps, and Adam's β₁. The walk stops when
    every slope and velocity is below `tolerance`.

    >>> minimise("bowl", 3, rate=0.1)[1].explain().formula
    ('g = f′(x) = 6', 'x = 3 − 0.1 × 6 = 2.4')
    """
    x = as_points(np.ravel(start) if np.isscalar(start) else start, "The start").ravel()
    if len(x) > 2 or np.abs(x).max() > loop.FAR:
        raise InputError(
            f"The start cannot be used. Give one or two numbers within ±{loop.FAR:,g}."
        )
    land, kind = landscape(function, len(x)), one_of(method, "The method", METHODS)
    rate = positive_number(land.rate if rate is None else rate, "The learning rate")
    rate, beta = real_number(rate, "The learning rate", 0, 10**6), real_number(beta, "β", 0, 0.999)
    tolerance = real_number(tolerance, "The tolerance", 0, 0.001)
    trail = np.empty((whole_number(steps, "The number of steps", 0, MOST_STEPS) + 1, 4, len(x)))
    last, ending = loop.walk(land.shape, x, kind, rate, beta, tolerance, trail)
    trail = trail if last == steps else trail[: last + 1].copy()
    return Walk(land, trail, REASONS[ending], kind, rate, beta)
