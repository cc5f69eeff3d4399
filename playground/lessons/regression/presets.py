"""Examples worth showing, each with a claim that a test checks."""

import numpy as np

from core.arrays import Floats
from core.run import Reason
from playground.lessons.kit.lesson import Preset
from playground.lessons.regression.complexity import costs_by_degree
from playground.lessons.regression.work import Regression

TWO_HOUSES = {"data": "two_houses", "standardise": "off"}
WAVE = {"data": "wave", "degree": 10, "test_share": 0.4, "view": "degrees"}


def _costs(work: Regression, nth: int = 0) -> Floats:
    return work.problem.costs(work.runs[nth].path)


def _rises(work: Regression, nth: int = 0) -> bool:
    return bool((np.diff(_costs(work, nth)) > 0).any())


def _overfits(work: Regression) -> bool:
    (_, cubic_test), (training, test) = (costs_by_degree(work)[degree - 1] for degree in (3, 10))
    return training < 0.02 and test > 100 * cubic_test


PRESETS: list[Preset[Regression]] = [
    Preset(
        "Fit a line",
        {},
        "α never changes. Why do the steps get shorter?",
        "Each step is α times the slope, and the bowl flattens towards its bottom.",
        lambda w: bool((np.diff(np.linalg.norm(np.diff(w.run.path, axis=0), axis=1)) < 0).all()),
    ),
    Preset(
        "Two houses",
        TWO_HOUSES | {"rate": 0.01, "steps": 10_000, "stop": "never", "predict": "1.2"},
        "The line through both is 200x + 100. How near do 10,000 steps get?",
        "Andrew Ng's course gives w = 199.9929 and b = 100.0116, as here. The first step is "
        "w = 6.5 and b = 4. Most of the rest creep along the floor of the valley.",
        lambda w: np.allclose(w.run.path[[1, -1]], [[6.5, 4], [199.9929, 100.0116]], 0, 5e-5),
    ),
    Preset(
        "Too large a learning rate",
        TWO_HOUSES | {"rate": 0.8},
        "Every step heads downhill. So how can J go up?",
        "Each step jumps over the valley and lands higher on the far side: (520, 320), then "
        "(−384, −240), as in Andrew Ng's course. For this data α must be below 0.583592.",
        lambda w: (
            np.allclose(w.run.path[1:3], [[520, 320], [-384, -240]])
            and "0.583592" in w.run.result.summary()
        ),
        fails=True,
    ),
    Preset(
        "Three learning rates",
        {"rate": 0.12, "compare": "rates"},
        "Which α reaches the bottom first?",
        "α = 0.12. The smallest, 0.04, needs about three times the steps, and the largest, 0.36, "
        "overshoots further each time, so it diverges.",
        lambda w: (
            2.5 < len(w.runs[1]) / len(w.run) < 3.5 and w.runs[2].result.reason is Reason.DIVERGED
        ),
    ),
    Preset(
        "At once, or in turn?",
        TWO_HOUSES | {"rate": 0.3, "compare": "order"},
        "If b's slope is found after w has moved, is the first step the same?",
        "No: b becomes 32.25, not 120. It still reaches the bottom of this bowl, but it is a "
        "different algorithm, and its numbers will not match a worked answer.",
        lambda w: (
            np.allclose([run.path[1, 1] for run in w.runs], [120, 32.25])
            and w.runs[1].result.reason is Reason.CONVERGED
        ),
    ),
    Preset(
        "Batch against stochastic",
        {"method": "stochastic", "compare": "methods", "rate": 0.04},
        "Which paths wander, and why?",
        "A stochastic step sees one example and a mini-batch step five, so J sometimes rises. "
        "A batch step sees all twenty: it is smooth, but does twenty times the work.",
        lambda w: [_rises(w, nth) for nth in range(3)] == [True, False, True],
    ),
    Preset(
        "Overfitting",
        WAVE,
        "The dashed curve almost touches every training point. Is it a good model?",
        "No. It has learned the noise: its test J is over 100 times that of degree 3. Descent "
        "does better only because it stops long before it gets there.",
        lambda w: _overfits(w) and w.run.result.cost > 2 * w.problem.least_cost,
        fails=True,
    ),
    Preset(
        "Ridge tames the curve",
        WAVE | {"ridge": 0.01},
        "The degree is still 10. What has the penalty changed?",
        "Wild swings need large weights, which now cost too much. The training points are fitted "
        "less well, but the test J falls from about 48 to about 0.5.",
        lambda w: abs(costs_by_degree(w)[9][1] - 0.5) < 0.05,
    ),
    Preset(
        "Ten features",
        {"data": "diabetes", "test_share": 0.2},
        "Which weights are the last to settle?",
        "Those for total cholesterol and LDL. The two columns rise together, so raising one "
        "weight and lowering the other hardly changes J.",
        lambda w: (
            {w.terms[j] for j in np.abs(w.run.path[500] - w.problem.lowest).argsort()[-2:]}
            == {"total cholesterol", "LDL"}
        ),
    ),
    Preset(
        "Ten features, unscaled",
        {"data": "diabetes", "test_share": 0.2, "standardise": "off"},
        "The data is the same. Why does descent now crawl?",
        "Columns with large values force a tiny α, which hardly moves the other weights or b. "
        "After 50,000 steps J is still over 5% above its least.",
        lambda w: len(w.run) > 50_000 and w.run.result.cost > 1.05 * w.problem.least_cost,
        fails=True,
    ),
]
