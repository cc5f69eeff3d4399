"""One layer of McCulloch-Pitts units, set by hand or taught by the perceptron rule."""

from core.perceptron.by_hand import Checked, check_by_hand
from core.perceptron.learning import Learned, perceptron
from core.perceptron.separability import Overlap, overlap
from core.perceptron.steps import Example, Output, UnitStep
from core.perceptron.units import GATES, Units, truth_table

__all__ = [
    "GATES",
    "Checked",
    "Example",
    "Learned",
    "Output",
    "Overlap",
    "UnitStep",
    "Units",
    "check_by_hand",
    "overlap",
    "perceptron",
    "truth_table",
]
