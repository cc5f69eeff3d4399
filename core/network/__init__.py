"""Feed-forward neural networks, trained by backpropagation."""

from core.network.model import ACTIVATIONS, Layout, Network
from core.network.plan import OPTIMISERS
from core.network.steps import Epoch, Trained
from core.network.training import Training, regress, train

__all__ = [
    "ACTIVATIONS",
    "OPTIMISERS",
    "Epoch",
    "Layout",
    "Network",
    "Trained",
    "Training",
    "regress",
    "train",
]
