"""Describing rows of many numbers with a few. The autoencoder is in a module of its own."""

from core.projection.components import Components
from core.projection.compression import Compressed, Keep, compress
from core.projection.lines import direction, trade_off
from core.projection.principal import pca
from core.projection.steps import Found, Guess, Heading, Solve, Turn

__all__ = [
    "Components",
    "Compressed",
    "Found",
    "Guess",
    "Heading",
    "Keep",
    "Solve",
    "Turn",
    "compress",
    "direction",
    "pca",
    "trade_off",
]
