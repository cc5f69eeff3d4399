"""Flagging the rows whose scores are beyond a threshold."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core.anomalies.detector import Detector
from core.anomalies.ranking import Ranking, as_labels
from core.anomalies.steps import Anomalies, Fit, Flag, Score
from core.arrays import Bools, real_number, whole_number
from core.errors import InputError
from core.recorder import RecordedRun, Steps, record

BEST = "best"
Rule = Callable[[Ranking], float]


def find_anomalies(
    detector: Detector,
    labels: Bools | None,
    rule: Rule,
    stages: int,
) -> Steps[Anomalies]:
    """Score every row, then move ε in from the strangest."""
    yield Fit(detector)
    ranking = Ranking(detector.scores, labels)
    yield Score(detector, int(ranking.order[0]))
    for cut in cuts_up_to(rule(ranking), ranking, stages):
        flagged = ranking.beyond(cut)
        marks = ranking.marks(flagged)
        step = Flag(flagged, cut, detector.scale, marks)
        yield step
    return Anomalies(ranking, step)


def cuts_up_to(last: float, ranking: Ranking, stages: int) -> list[float]:
    """Thresholds that flag more and more rows, ending with `last`."""
    counts = ranking.counts[1 : np.searchsorted(ranking.counts, ranking.beyond(last))]
    if len(counts) >= stages:
        counts = counts[np.linspace(0, len(counts), stages - 1, endpoint=False).astype(int)]
    return [*map(ranking.cut, counts), last]


def detect(
    detector: Detector,
    epsilon: float | str | None = None,
    share: float = 0.05,
    labels: ArrayLike | None = None,
    stages: int = 1,
) -> RecordedRun[Anomalies]:
    """Flag rows with a density below `epsilon`, or a distance above it.

    With no `epsilon`, the strangest `share` of the rows are flagged. `labels` marks the known
    anomalies, which are used only to judge the threshold, or to choose it if `epsilon` is "best".
    The threshold moves to its place in at most `stages` steps.

    >>> from core.anomalies import fit_detector
    >>> detect(fit_detector([0, 1, 2, 10], "knn", k=1), epsilon=3).result.flagged.tolist()
    [False, False, False, True]
    """
    if not isinstance(detector, Detector):
        raise InputError("This is not a detector. Make one with fit_detector.")
    known = as_labels(labels, len(detector.x))
    rule: Rule = partial(_by_share, real_number(share, "The share", 0, 1))
    if isinstance(epsilon, str) and epsilon == BEST:
        if known is None:
            raise InputError(
                "The best F1 cannot be found without known anomalies. Label some, or choose ε in "
                "another way."
            )
        rule = _by_f1
    elif epsilon is not None:
        rule = partial(_as_given, detector.scale.read(epsilon))
    return record(find_anomalies, detector, known, rule, whole_number(stages, "stages", 1, 1000))


def _by_share(share: float, ranking: Ranking) -> float:
    return ranking.cut(ranking.at_most(int(share * len(ranking.order) + 0.5)))


def _by_f1(ranking: Ranking) -> float:
    return ranking.cut(ranking.best())


def _as_given(cut: float, ranking: Ranking) -> float:
    return cut
