"""Feed-forward neural networks, trained by backpropagation."""

from core.network.model import Network
from core.network.propagation import ACTIVATIONS
from core.network.steps import Epoch, Trained
from core.network.training import train

__all__ = ["ACTIVATIONS", "Epoch", "Network", "Trained", "train"]
