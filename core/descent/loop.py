"""The functions with their slopes, and the walk down them.

They share a file because Numba's cache does not notice a change in another one.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Floats

BOWL, MINIMA, SADDLE, VALLEY, PLATEAU = range(5)
PLAIN, MOMENTUM, ADAM = range(3)
GOING, FLAT, LOST = range(3)
POSITION, SLOPE, VELOCITY, SQUARES = range(4)

BETA2, EPSILON = 0.999, 1e-8
FAR = 1e4
"""Every function's features lie within 10 of the origin, so a walk this far out has diverged."""


@njit(nogil=True, cache=True, error_model="numpy")
def walk(
    shape: int,
    start: Floats,
    method: int,
    rate: float,
    beta: float,
    tolerance: float,
    trail: Floats,
) -> tuple[int, int]:
    """Step against the slope until the ground is flat."""
    x = start.copy()
    g, v, s = np.zeros(len(x)), np.zeros(len(x)), np.zeros(len(x))
    for t in range(1, len(trail) + 1):
        find_slope(shape, x, g)
        keep(trail, t - 1, x, g, v, s)
        ending = reason_to_stop(x, g, v, tolerance)
        if ending:
            return t - 1, ending
        for i in range(len(x)):
            if method == PLAIN:
                x[i] -= rate * g[i]
            if method == MOMENTUM:
                v[i] = beta * v[i] + g[i]
                x[i] -= rate * v[i]
            if method == ADAM:
                v[i] = beta * v[i] + (1 - beta) * g[i]
                s[i] = BETA2 * s[i] + (1 - BETA2) * g[i] ** 2
                v_hat = v[i] / (1 - beta**t)
                s_hat = s[i] / (1 - BETA2**t)
                x[i] -= rate * v_hat / (math.sqrt(s_hat) + EPSILON)
    return len(trail) - 1, GOING


@njit(nogil=True, cache=True, error_model="numpy")
def on_line(shape: int, x: float) -> tuple[float, float]:
    """f(x) and f′(x)."""
    if shape == BOWL:
        return x * x, 2 * x
    if shape == MINIMA:
        return x * x / 5 + math.sin(2 * x), 2 * x / 5 + 2 * math.cos(2 * x)
    if shape == SADDLE:
        return x**4 / 4 + 2 * x**3 / 3, x**3 + 2 * x * x
    if shape == VALLEY:
        return math.sqrt(x * x + 0.01), x / math.sqrt(x * x + 0.01)
    return 1 - math.exp(-x * x), 2 * x * math.exp(-x * x)


@njit(nogil=True, cache=True, error_model="numpy")
def on_plane(shape: int, x: float, y: float) -> tuple[float, float, float]:
    """f(x, y), ∂f/∂x and ∂f/∂y."""
    if shape == BOWL:
        return x * x + 2 * y * y, 2 * x, 4 * y
    if shape == MINIMA:
        (f_x, slope_x), (f_y, slope_y) = on_line(shape, x), on_line(shape, y)
        return f_x + f_y, slope_x, slope_y
    if shape == SADDLE:
        return x * x - y * y + y**4 / 8, 2 * x, y**3 / 2 - 2 * y
    if shape == VALLEY:
        wall = y - x * x
        return (1 - x) ** 2 + 10 * wall**2, 2 * (x - 1) - 40 * x * wall, 20 * wall
    dip = math.exp(-x * x - y * y)
    return 1 - dip, 2 * x * dip, 2 * y * dip


@njit(nogil=True, cache=True, error_model="numpy")
def find_slope(shape: int, x: Floats, g: Floats) -> None:
    if len(x) == 1:
        g[0] = on_line(shape, x[0])[1]
    else:
        _, g[0], g[1] = on_plane(shape, x[0], x[1])


@njit(nogil=True, cache=True, error_model="numpy")
def find_heights(shape: int, points: Floats, found: Floats) -> None:
    for i in range(len(points)):
        x, y = points[i, 0], points[i, -1]
        found[i] = on_line(shape, x)[0] if points.shape[1] == 1 else on_plane(shape, x, y)[0]


@njit(nogil=True, cache=True, error_model="numpy")
def keep(trail: Floats, t: int, x: Floats, g: Floats, v: Floats, s: Floats) -> None:
    for i in range(len(x)):
        trail[t, POSITION, i], trail[t, SLOPE, i] = x[i], g[i]
        trail[t, VELOCITY, i], trail[t, SQUARES, i] = v[i], s[i]


@njit(nogil=True, cache=True, error_model="numpy")
def reason_to_stop(x: Floats, g: Floats, v: Floats, tolerance: float) -> int:
    """Flat ground is not enough: a walker with speed left rolls on."""
    distance = unrest = 0.0
    for i in range(len(x)):
        distance = max(distance, abs(x[i]))
        unrest = max(unrest, abs(g[i]), abs(v[i]))
    return LOST if distance > FAR else FLAT if unrest < tolerance else GOING
