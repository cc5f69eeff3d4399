"""Linear regression, by gradient descent and by least squares."""

from core.regression.model import Model
from core.regression.problem import Problem, least_squares
from core.regression.run import Descent, affordable_steps, gradient_descent
from core.regression.steps import Fit, Start, Update

__all__ = [
    "Descent",
    "Fit",
    "Model",
    "Problem",
    "Start",
    "Update",
    "affordable_steps",
    "gradient_descent",
    "least_squares",
]
