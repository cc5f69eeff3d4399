"""Made-up sets with bumps, and with a few points that do not belong.

Where a set has anomalies, they are class B and the normal points are class A.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from core.arrays import Floats, Ints
from core.datasets.kinds import DataSet, generated, typed

if TYPE_CHECKING:
    import pandas as pd

ONE_IN_TWENTY_FIVE = "AB" + "A" * 23
SERVERS = ("requests a second", "processor load (%)", "memory (GB)", "reply time (ms)")


def cloud(classes: Ints, noise: float, rng: Generator) -> Floats:
    """One oval, slanted at 30°."""
    along, across = rng.standard_normal((2, len(classes)))
    return _turned(_within(2.6 * along, 5.2), (0.85 + noise) * across, 30)


def horseshoe(classes: Ints, noise: float, rng: Generator) -> Floats:
    """A bent line: one number is enough to place a point, but no straight line fits."""
    t = rng.uniform(-1, 1, len(classes))
    return np.column_stack([4.4 * t, 2 - 6 * t**2]) + _blur(classes, 0.05 + noise, rng)


def bumps(classes: Ints, noise: float, rng: Generator) -> Floats:
    """A narrow bump and a wide one, which show in either column alone."""
    centres, spreads = np.array([[-2.6, -1.8], [1.8, 1.5]]), np.array([[0.4], [0.95]])
    return np.asarray(centres[classes] + _blur(classes, spreads[classes] + noise, rng))


def strays(classes: Ints, noise: float, rng: Generator) -> Floats:
    """A round crowd, and anomalies well outside it."""
    return np.where(
        classes[:, None] == 0, _blur(classes, 0.8 + noise, rng), _ring(classes, 3.9, 5.4, rng)
    )


def slanted(classes: Ints, noise: float, rng: Generator) -> Floats:
    """x and y rise together, except in the anomalies, whose x and y are ordinary by themselves."""
    along, across = rng.standard_normal((2, len(classes)))
    aside = np.sign(across) * rng.uniform(1.9, 3, len(classes))
    normal = _turned(_within(2.2 * along, 6), (0.3 + noise) * across, 45)
    return np.where(classes[:, None] == 0, normal, _turned(0.8 * along, aside, 45))


def hollow(classes: Ints, noise: float, rng: Generator) -> Floats:
    """A ring, with anomalies in the hole."""
    ring = _ring(classes, 4, 4.4, rng) + _blur(classes, 0.1 + noise, rng)
    return np.where(classes[:, None] == 0, ring, _ring(classes, 0.8, 2.6, rng))


def gang(classes: Ints, noise: float, rng: Generator) -> Floats:
    """A crowd, and anomalies that huddle together away from it."""
    centres, spreads = np.array([[-0.3, -0.3], [4.2, 3.8]]), np.array([[1.0], [0.02]])
    return np.asarray(centres[classes] + _blur(classes, spreads[classes] + noise, rng))


def servers() -> pd.DataFrame:
    """Load, memory and reply time follow the requests, but for a fault in one of them."""
    import pandas as pd

    rng = np.random.default_rng(0)
    busy = rng.standard_normal((400, 1))
    x = [300, 45, 16, 120] + busy * [70, 11, 2.5, 14] + rng.normal(0, [8, 2.5, 0.8, 6], (400, 4))
    faulty = rng.choice(len(x), 12, replace=False)
    x[faulty] += np.tile([[0, 19, 0, 0], [0, 0, 6, 0], [0, 0, 0, 55]], (4, 1))
    table = pd.DataFrame(x.round(1), columns=list(SERVERS))
    table.insert(0, "server", [f"Server {number + 1}" for number in range(len(x))])
    return table.assign(state=np.where(np.isin(np.arange(len(x)), faulty), "faulty", "working"))


def _blur(classes: Ints, spread: float | Floats, rng: Generator) -> Floats:
    return spread * rng.standard_normal((len(classes), 2))


def _within(values: Floats, reach: float) -> Floats:
    """Pulls the rare far values in, so that they stay on the drawing pad."""
    return np.asarray(1.3 * reach * np.tanh(values / (1.3 * reach)))


def _turned(along: Floats, across: Floats, degrees: float) -> Floats:
    turned = (along + 1j * across) * np.exp(1j * np.radians(degrees))
    return np.column_stack([turned.real, turned.imag])


def _ring(classes: Ints, inner: float, outer: float, rng: Generator) -> Floats:
    angle, radius = rng.uniform((0, inner), (2 * np.pi, outer), (len(classes), 2)).T
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


SETS: dict[str, DataSet] = {
    "cloud": generated("A slanted cloud", cloud, "A"),
    "horseshoe": generated("A horseshoe", horseshoe, "A"),
    "bumps": generated("Two bumps", bumps, "ABB"),
    "strays": generated("A crowd and strays", strays, ONE_IN_TWENTY_FIVE),
    "slanted": generated("Off the trend", slanted, ONE_IN_TWENTY_FIVE),
    "hollow": generated("A hollow ring", hollow, ONE_IN_TWENTY_FIVE),
    "gang": generated("A huddle of anomalies", gang, ONE_IN_TWENTY_FIVE),
    "servers": DataSet(
        "Servers (made up)",
        "These readings are made up by the computer. They are not real measurements.",
        SERVERS,
        "state",
        False,
        lambda *_: servers(),
    ),
    "three_points": typed(
        "Three points", "A made-up example, small enough to work by hand.", {"x": [0, 1, 3]}
    ),
}
