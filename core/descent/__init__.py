"""Plain descent, momentum and Adam on functions of one and two variables."""

from core.descent.landscapes import LANDSCAPES, Landscape, landscape
from core.descent.run import METHODS, Walk, minimise
from core.descent.steps import Resting

__all__ = ["LANDSCAPES", "METHODS", "Landscape", "Resting", "Walk", "landscape", "minimise"]
