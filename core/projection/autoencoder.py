"""A network that is trained to copy its input through a narrow middle layer."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, as_points, whole_number
from core.moments import centre
from core.network import Network, Training, regress
from core.prepare import Scaling

BATCH = 20


def autoencoder(
    x: ArrayLike, k: int, hidden: int = 16, rate: float = 0.01, epochs: int = 200, seed: int = 0
) -> Training:
    """Backpropagation without labels: each row is its own target, and passes through `k` neurons.

    With no `hidden` neurons on either side of those it is linear, and at best as good as PCA.
    """
    rows, k = as_points(x), whole_number(k, "k", 1)
    if whole_number(hidden, "The number of hidden neurons"):
        sizes, bends = [hidden, k, hidden], ["tanh", "linear", "tanh"]
    else:
        sizes, bends = [k], ["linear"]
    return regress(rows, rows, sizes, bends, rate, BATCH, epochs, seed, optimiser="adam")


def encoder(network: Network) -> Network:
    """The first half of an autoencoder, whose outputs are a row's k numbers."""
    return network.part(0, len(network.sizes) // 2)


def even_scaling(x: ArrayLike) -> Scaling:
    """Centres the columns and divides them all by one number, so their mean variance is 1.

    That suits a network, and leaves PCA's directions and shares as they were.
    """
    mean, centred = centre(as_points(x))
    size = np.abs(centred).max()
    spread: Floats = np.full(len(mean), size * np.std(centred / size) if size else 1.0)
    return Scaling(mean, spread)
