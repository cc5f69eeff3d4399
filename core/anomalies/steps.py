"""The steps of finding anomalies, and the result. Sentences number rows from 1."""

from dataclasses import dataclass

import numpy as np

from core.anomalies.detector import Detector
from core.anomalies.ranking import Marks, Ranking
from core.anomalies.scales import Scale
from core.arrays import Bools
from core.notation import count, num, percent
from core.run import Explanation, Reason, Step


@dataclass(frozen=True)
class Fit(Step):
    """The method learns what is normal."""

    detector: Detector

    def explain(self) -> Explanation:
        return self.detector.explain_fit()


@dataclass(frozen=True)
class Score(Step):
    """Every row is scored and ranked."""

    detector: Detector
    strangest: int

    def explain(self) -> Explanation:
        told = self.detector.explain_score(self.strangest)
        return Explanation(f"{told.sentence} This is the strangest row's working.", told.formula)


@dataclass(frozen=True)
class Flag(Step):
    """The rows whose score is beyond `cut` are flagged."""

    flagged: int
    cut: float
    scale: Scale
    marks: Marks | None

    def explain(self) -> Explanation:
        scale, marks = self.scale, self.marks
        move = "Raise" if scale.is_density else "Lower"
        sentence = f"{move} the threshold ε, and flag each row with {scale.rule}. That flags "
        formula = [f"ε = {scale.show(self.cut)}"]
        if not marks or not self.flagged:
            return Explanation(f"{sentence}{count(self.flagged, 'row')}.", tuple(formula))
        precision, recall, f1, hits, known = marks
        formula[0] += (
            f", precision = {hits:,} / {self.flagged:,} = {num(precision, 3)}, "
            f"recall = {hits:,} / {known:,} = {num(recall, 3)}"
        )
        formula.append(f"F1 = 2 × precision × recall / (precision + recall) = {num(f1, 3)}")
        return Explanation(
            f"{sentence}{count(self.flagged, 'row')}: {hits:,} of the "
            f"{count(known, 'known anomaly', 'known anomalies')}, and "
            f"{count(self.flagged - hits, 'false alarm')}.",
            tuple(formula) if hits else (formula[0], "F1 = 0"),
        )


@dataclass(frozen=True)
class Anomalies:
    """The ranking, and where the threshold ended."""

    ranking: Ranking
    last: Flag
    reason: Reason = Reason.COMPLETED

    @property
    def flagged(self) -> Bools:
        """Whether each row is flagged."""
        flags = np.zeros(len(self.ranking.order), dtype=bool)
        flags[self.ranking.order[: self.last.flagged]] = True
        return flags

    def summary(self) -> str:
        """How many rows are flagged, and how well that matches the labels."""
        ranking, last, rows = self.ranking, self.last, len(self.ranking.order)
        if len(ranking.counts) == 1:
            return "Every row has the same score, so none stands out. Try other columns."
        text = f"ε = {last.scale.show(last.cut)} flags {last.flagged:,} of {rows:,} rows."
        if not last.marks:
            return text
        text += (
            f" Precision {percent(last.marks.precision)}, recall {percent(last.marks.recall)}, "
            f"F1 = {num(last.marks.f1, 3)}"
        )
        best = ranking.marks(flagged := ranking.best())
        if best and best.f1 > last.marks.f1:
            return f"{text}. The best F1 is {num(best.f1, 3)}, with {flagged:,} flagged."
        return f"{text}, the best that any ε gives."
