"""Four kinds of classifier behind one recipe, and runs that show how they decide."""

from core.classification.bayes import gaussian_classifier, kernel_classifier
from core.classification.methods import METHODS, Method, Scaled
from core.classification.queries import Verdict, classify
from core.classification.sweeps import sweep

__all__ = [
    "METHODS",
    "Method",
    "Scaled",
    "Verdict",
    "classify",
    "gaussian_classifier",
    "kernel_classifier",
    "sweep",
]
