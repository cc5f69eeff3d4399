"""Fold after fold of testing, with the scores and the confusion matrix as they fill."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.classes import NO_CLASS, Classifier
from core.evaluation import UNTESTED, Deal, Fold, Report, Scores
from playground.charts.figures import Key
from playground.charts.theme import MUTED, RED
from playground.lessons.classification.planes import LABELS, PlaneScene
from playground.lessons.classification.settings import Settings
from playground.lessons.classification.work import Work
from playground.player.layers import Layer
from playground.player.scene import Board, Download, Frame, Panel, Table

SIDE = 64
MOST_LISTED = 200
BLANK = "–"


class EvaluationScene(PlaneScene):
    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self.speed = 10 if settings.scheme == "loo" else 1
        self._crowded = len(self.problem.names) > 5

    def _scores(self, side: int, t: int) -> Scores:
        step = self.runs[side].at(t)
        assert isinstance(step, Deal | Fold | Report)
        return step.scores

    def _fold(self, side: int, t: int) -> Fold | None:
        """Where there is only one model, it stays on show for the report."""
        step = self.runs[side].at(
            min(t, 1) if self.settings.scheme in ("holdout", "training") else t
        )
        return step if isinstance(step, Fold) else None

    def model_at(self, side: int, t: int) -> Classifier | None:
        fold = self._fold(side, t)
        return fold.model if fold else None

    def label(self, model: Classifier, winner: int) -> str:
        return self.problem.names[int(model.classes[winner])]

    def board(self) -> Board:
        keys = Key("Being tested", MUTED, "circle-open"), Key("Wrong", RED, "circle-open")
        panels = [*self.planes([], keys), Panel("scores", description="The scores")]
        if self.names:
            return Board(panels, areas=["plane second", "scores scores"], rows=(7, 3))
        panels.append(Panel("confusion", description="The confusion matrix"))
        areas, widths = ["plane confusion", "plane scores"], (1, 2 if self._crowded else 1)
        return Board(panels, areas=areas, columns=widths, rows=(7, 2))

    def frame(self, t: int) -> Frame:
        scores = [self._scores(i, t) for i in range(len(self.runs))]
        layers = {key: self._layers(i, t, scores[i]) for i, key in enumerate(self.keys)}
        return Frame(layers, tables=[self._summary(scores), self._confusion(scores)])

    def _layers(self, side: int, t: int, scores: Scores) -> list[Layer]:
        space, fold = self.space, self._fold(side, t)
        wrong = space.rings(scores.wrong_rows, RED)
        if fold is None:
            return [space.points(), wrong]
        cells = space.cells(SIDE, quick=self.work.sides[side].method.name not in ("knn", "kernel"))
        shading = space.map(fold.model, cells, self.problem.colours[fold.model.classes])
        rest = np.delete(np.arange(len(space.x)), fold.test)
        return [shading, space.points(rest), space.points(fold.test, hollow=True), wrong]

    def _summary(self, scores: list[Scores]) -> Table:
        rows = [
            [
                f"{s.right:,} of {s.tested:,}",
                f"{s.accuracy:.1%}",
                f"{s.baseline:.1%}",
                _decimal(s.kappa),
            ]
            if s.tested
            else [BLANK] * 4
            for s in scores
        ]
        columns = ["Correct", "Accuracy", "Majority baseline", "Kappa"]
        if self.names:
            columns = ["Method", *columns]
            rows = [[name, *row] for name, row in zip(self.names, rows, strict=True)]
        return Table("scores", "Scores", columns, rows)

    def _confusion(self, scores: list[Scores]) -> Table:
        """Of two methods, each has a block of rows under its name."""
        names, rows = self.problem.names, []
        lost = any(each.confusion[:, -1].any() for each in scores)
        guesses, places = [*names, *["No class"] * lost], 2 if self._crowded else 3
        for side, each in enumerate(scores):
            if self.names:
                rows.append([f"{self.names[side]}:"])
            for name, row, recall in zip(names, each.confusion, each.recall, strict=True):
                counts = (f"{n:,}" for n in row[: len(guesses)])
                rows.append([name, *counts, _decimal(recall, places)])
            rows.append(["Precision", *(_decimal(share, places) for share in each.precision)])
        columns = ["True ↓  Predicted →", *guesses, "Recall"]
        padded = [row + [""] * (len(columns) - len(row)) for row in rows]
        return Table("confusion", "Confusion matrix", columns, padded)

    def tables(self) -> Sequence[Table]:
        problem, results = self.problem, [run.result for run in self.runs]
        features, names = problem.features[:8], [*problem.names, "No class"]
        wrong = np.unique(np.concatenate([scores.wrong_rows for scores in results]))
        rows = [
            [
                problem.data.name_of(row),
                names[problem.codes[row]],
                *(names[scores.predicted[row]] for scores in results),
                *(f.text(problem.x[row]) for f in features),
            ]
            for row in wrong[:MOST_LISTED]
        ]
        cut = f" (first {MOST_LISTED})" if len(wrong) > MOST_LISTED else ""
        columns = ["Row", "True", *self.headed("Predicted"), *(f.name for f in features)]
        return [Table("wrong", f"Wrong rows{cut}", columns, rows)]

    def downloads(self) -> Sequence[Download]:
        def predictions(_: int) -> Any:
            names = np.array([*self.problem.names, "", ""], dtype=object)
            names[UNTESTED], names[NO_CLASS] = "(not tested)", "(no class)"
            return self.problem.data.with_results(
                {
                    heading: names[run.result.predicted]
                    for heading, run in zip(self.headed("predicted"), self.runs, strict=True)
                }
            )

        return [Download("Predictions (CSV)", "predictions.csv", predictions)]

    def script(self, t: int) -> str:
        s = self.settings
        calls = [
            f"evaluate({side.method!r}, data.x, labels, {s.scheme!r}, {s.test_share}, {s.seed})"
            for side in self.work.sides
        ]
        imports = "from core.classification import Method\nfrom core.evaluation import evaluate"
        return f"{imports}\n\n{LABELS}{self.assign(calls)}"


def _decimal(value: float | None, places: int = 3) -> str:
    return BLANK if value is None else f"{value:.{places}f}".replace("-", "−")
