"""Linear regression by gradient descent, beside the least-squares answer."""

from playground.lessons.kit.lesson import Lesson
from playground.lessons.kit.plane import pad
from playground.lessons.regression.presets import PRESETS
from playground.lessons.regression.questions import QUIZ
from playground.lessons.regression.scene import RegressionScene
from playground.lessons.regression.settings import Settings
from playground.lessons.regression.work import WANTS, start
from playground.player.scene import Changes


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """A start or a typed x that suited one table means nothing for the next."""
    other_data = (before.data, before.columns) != (after.data, after.columns)
    return {"start": (), "predict": ""} if other_data and (after.start or after.predict) else {}


LESSON = Lesson(
    defaults=Settings(),
    data=WANTS,
    start=start,
    draw=RegressionScene,
    idle=pad,
    follow=follow,
    presets=PRESETS,
    quiz=QUIZ,
    idea=(
        "The model predicts ŷ = f(x) = wx + b. There are m examples, and the i-th is (x⁽ⁱ⁾, y⁽ⁱ⁾). "
        "The cost J = Σ(ŷ⁽ⁱ⁾ − y⁽ⁱ⁾)²/2m is half the mean squared error. Every line in the first "
        "picture is one point in the second.",
        "Gradient descent finds both slopes of J, then moves both at once: w ← w − α·∂J/∂w and "
        "b ← b − α·∂J/∂b. Least squares goes straight to the bottom by algebra, which only a few "
        "kinds of model allow.",
        "When columns are standardised, the steps and the contours use the standardised x, scaled "
        "by the training rows alone. The fit, the Answers tab and predictions are in your units.",
        "Try it: click to add a point, drag one to move it, or click one to delete it. Then click "
        "the contours or type w and b. Can you get J below the least-squares value?",
    ),
)
