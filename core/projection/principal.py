"""Principal component analysis."""

from collections.abc import Generator

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import LARGEST, Floats, as_points, whole_number
from core.errors import InputError
from core.projection.components import Components
from core.projection.covariance import Covariance, least_used, square_to, unit
from core.projection.steps import (
    STILL,
    Centre,
    Found,
    Guess,
    Measure,
    Solve,
    Turn,
    degrees_between,
)
from core.recorder import RecordedRun, Steps, record
from core.run import Step

MOST_COMPONENTS = 4000
MOST_TURNS = 15


def principal_components(
    x: Floats,
    keep: int,
    follow: int,
    guess: Floats,
) -> Steps[Components]:
    """Find the directions in which the rows vary most."""
    sigma = Covariance(x)  # of the rows less their mean
    mean = sigma.mean
    yield Centre(mean, x[:5] - mean)
    yield Measure(sigma.total, sigma.diagonal, sigma.corner)
    variances, exact = sigma.eigen(keep)
    for i in range(worth_following(variances, follow)):
        u = facing(exact[i], guess)
        u = yield from power_iteration(sigma, exact[:i], u)
        gap, u = degrees_between(u, exact[i]), exact[i]
        yield Found(i + 1, u, variances[i], sigma.total, gap)
    answer = Components(mean, exact, variances, sigma.total)
    yield Solve(answer)
    return answer


def power_iteration(
    sigma: Covariance,
    found: Floats,
    guess: Floats,
) -> Generator[Step, None, Floats]:
    """Multiply a direction by Σ until it stops turning."""
    number = len(found) + 1
    u = first_direction(sigma, found, guess)
    yield Guess(number, u, float(u @ (sigma @ u)))
    for _ in range(MOST_TURNS):
        pulled = square_to(found, sigma @ u)
        before, u = u, unit(pulled)
        variance = float(u @ (sigma @ u))
        turned = degrees_between(before, u)
        yield Turn(number, u, variance, turned, pulled)
        if turned < STILL:
            break
    return u


def pca(
    x: ArrayLike, keep: int | None = None, follow: int = 0, start: ArrayLike | None = None
) -> RecordedRun[Components]:
    """The principal components of the rows of `x`: all of them, or at most `keep`.

    The first `follow` are also approached step by step, by power iteration from the direction
    `start`. The result is exact whatever is followed.

    >>> pca([[0, 0], [4, 0], [0, 2], [4, 2]]).result.explained.tolist()
    [0.8, 0.2]
    """
    rows = as_points(x)
    most = min(rows.shape)
    keep = most if keep is None else min(most, whole_number(keep, "keep", 1))
    if keep > MOST_COMPONENTS:
        raise InputError(
            f"This table has {keep:,} components. Ask for at most {MOST_COMPONENTS:,}, with keep."
        )
    _check_spread(rows)
    follow = whole_number(follow, "follow")
    return record(principal_components, rows, keep, follow, _guess(start, rows.shape[1]))


def worth_following(variances: Floats, follow: int) -> int:
    """Where there is no variance, nothing pulls a direction round."""
    return int(np.count_nonzero(variances[:follow] > 1e-12 * variances[0]))


def facing(target: Floats, u: Floats) -> Floats:
    """u or −u. They are the same line, and this choice saves a flip at the end."""
    return -u if u @ target < 0 else u


def first_direction(sigma: Covariance, found: Floats, guess: Floats) -> Floats:
    """The guess at right angles to what is found, or another if Σ would shrink it to nothing."""
    anywhere = np.random.default_rng(0).standard_normal(len(guess))
    for u in (square_to(found, guess), square_to(found, least_used(found))):
        if np.abs(square_to(found, sigma @ u)).max() > 1e-14 * sigma.total and u @ u > 1e-12:
            return unit(u)
    return unit(square_to(found, anywhere))


def _guess(start: ArrayLike | None, columns: int) -> Floats:
    if start is None:
        return np.eye(1, columns).ravel()
    given = as_points(start, "start", columns)
    if len(given) > 1 or not given.any():
        raise InputError("start is not one direction. Give a number for each column, not all 0.")
    return unit(given[0])


def _check_spread(rows: Floats) -> None:
    if any(np.abs(some - rows[0]).max() > 1 / LARGEST for some in (rows[-1], rows)):
        return
    if (rows == rows[0]).all():
        raise InputError(
            "Every row is the same, so there is no variance to explain. "
            "Use at least two different rows."
        )
    raise InputError(
        "The rows are so close together that their variance rounds to 0. Scale the columns up."
    )
