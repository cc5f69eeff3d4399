"""Made-up patterns of points. Each lies roughly within −5 to 5, around the origin.

A shape is given each point's class and returns the points. More noise blurs the pattern.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints
from core.datasets.kinds import generated


def circle(classes: Ints, noise: float, rng: Generator) -> Floats:
    """A disc inside a ring."""
    inner, outer = np.array([[0.0, 2.0], [3.2, 4.5]])[classes].T
    radius = np.sqrt(rng.uniform(inner**2, outer**2))  # the root spreads them evenly over the area
    return _scatter(_polar(radius, rng.uniform(0, 2 * np.pi, len(classes))), 1.2 * noise, rng)


def xor(classes: Ints, noise: float, rng: Generator) -> Floats:
    """Four squares. Opposite corners share a class."""
    side = rng.permutation(np.resize([1, -1], len(classes)))
    signs = np.column_stack([side, np.where(classes == 0, side, -side)])
    return _scatter(signs * rng.uniform(0.4, 4.5, signs.shape), 1.2 * noise, rng)


def blobs(classes: Ints, noise: float, rng: Generator) -> Floats:
    """Two round clusters, which a straight line can separate."""
    centres = np.array([[-2.0, -2.0], [2.0, 2.0]])
    return _scatter(centres[classes], 0.7 + 1.2 * noise, rng)


def moons(classes: Ints, noise: float, rng: Generator) -> Floats:
    """Two half circles that hook into each other."""
    upper = _polar(3.0, rng.uniform(0, np.pi, len(classes))) - [1.5, 0.75]
    return _scatter(np.where(classes[:, None] == 0, upper, -upper), 0.1 + 1.1 * noise, rng)


def spiral(classes: Ints, noise: float, rng: Generator) -> Floats:
    """Two arms that wind around each other for one and a half turns."""
    # Even steps along each arm leave no gap that a learner could only guess across.
    along = np.empty(len(classes))
    for arm in (classes == 0, classes == 1):
        along[arm] = np.linspace(0.02, 1, np.count_nonzero(arm)) ** 0.65
    return _scatter(_polar(4.8 * along, np.pi * (3 * along + classes)), noise, rng)


def clusters(classes: Ints, noise: float, rng: Generator) -> Floats:
    """Four round clusters of equal size and spread."""
    centres = np.array([[-2.9, 2.2], [2.1, 2.9], [-2.1, -2.8], [2.9, -2.3]])
    return _scatter(centres[classes], 0.55 + 1.1 * noise, rng)


def uneven(classes: Ints, noise: float, rng: Generator) -> Floats:
    """One wide cluster beside two small, tight ones."""
    centres = np.array([[-1.2, 0.0], [3.6, 1.1], [3.6, -1.1]])
    spreads = np.array([[1.2], [0.3], [0.2]])
    return _scatter(centres[classes], spreads[classes] + 0.6 * noise, rng)


def stripes(classes: Ints, noise: float, rng: Generator) -> Floats:
    """Three long, slanted clusters, side by side."""
    along = _polar(rng.uniform(-4.6, 4.6, len(classes)), np.pi / 4)
    across = _polar(1.9 * (classes - 1), -np.pi / 4)
    return _scatter(along + across, 0.12 + 0.8 * noise, rng)


def uniform(classes: Ints, noise: float, rng: Generator) -> Floats:
    """No pattern at all, and so nothing for noise to blur."""
    return rng.uniform(-4.8, 4.8, (len(classes), 2))


def _polar(radius: ArrayLike, angle: ArrayLike) -> Floats:
    return np.column_stack([np.multiply(radius, wave(angle)) for wave in (np.cos, np.sin)])


def _scatter(points: Floats, spread: float | Floats, rng: Generator) -> Floats:
    return points + spread * rng.standard_normal(points.shape)


SETS = {
    "circle": generated("Circle", circle),
    "xor": generated("XOR", xor),
    "blobs": generated("Two blobs", blobs),
    "moons": generated("Moons", moons),
    "spiral": generated("Spiral", spiral),
    "clusters": generated("Four clusters", clusters, "ABCD"),
    "uneven": generated("Uneven clusters", uneven, "AAAAAAAABC"),
    "stripes": generated("Stripes", stripes, "ABC"),
    "uniform": generated("No structure", uniform, "A"),
}
