"""k-NN, kernels, Gaussians and logistic regression on painted points or a table."""

from collections.abc import Callable

from playground.lessons.classification.cost_scene import CostScene
from playground.lessons.classification.evaluation_scene import EvaluationScene
from playground.lessons.classification.planes import pad
from playground.lessons.classification.presets import PRESETS
from playground.lessons.classification.query_scene import QueryScene
from playground.lessons.classification.questions import QUIZ
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.sweep_scene import SweepScene
from playground.lessons.classification.work import MOST_ROWS, Work, start
from playground.lessons.kit.data import Wants
from playground.lessons.kit.lesson import Lesson
from playground.player.scene import Changes, Scene

SCENES: dict[str, Callable[[Work, Settings], Scene]] = {
    "query": QueryScene,
    "sweep": SweepScene,
    "evaluate": EvaluationScene,
    "cost": CostScene,
}


def draw(work: Work, settings: Settings) -> Scene:
    return SCENES[settings.show](work, settings)


def follow(before: Settings, after: Settings, step: int) -> Changes:
    """A query belongs to the columns that it was placed among."""
    same = all(getattr(before, k) == getattr(after, k) for k in ("data", "columns", "target"))
    return {} if same else {"query": ""}


LESSON = Lesson(
    defaults=Settings(),
    data=Wants(target="class", most_rows=MOST_ROWS),
    start=start,
    draw=draw,
    idle=pad,
    follow=follow,
    presets=PRESETS,
    quiz=QUIZ,
    idea=(
        "A classifier labels a new point, the query, using rows whose labels are known. In k-NN "
        "the k nearest rows vote. With a kernel every row votes, and near ones count for more. "
        "Gaussians sum up each class by its mean (×) and spread (the ellipses, at 1 and 2 standard "
        "deviations). Logistic regression learns straight borders. The shading shows the answer "
        "at every place, and is stronger where the method is surer.",
        "Ties in k-NN never depend on the order of the rows. Every row as near as the k-th votes. "
        "A tied vote goes to the class with the nearest row, then to the one with more rows, then "
        "to the name that sorts first. Two different categories are 1 apart. When columns are "
        "standardised, distances and formulas use the standardised values.",
        "Try it: drag the star, or pick a letter and paint. Then change Show to see how well the "
        "method does on rows that it has not seen. The majority baseline is the accuracy of always "
        "guessing the commonest class.",
    ),
)
