"""Describing rows of many numbers with a few."""

from core.projection.components import Components
from core.projection.principal import pca
from core.projection.steps import Centre, Found, Guess, Heading, Measure, Solve, Turn

__all__ = ["Centre", "Components", "Found", "Guess", "Heading", "Measure", "Solve", "Turn", "pca"]
