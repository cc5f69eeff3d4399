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
        if self.problem.data.prepared.standardised:
            self.caption += " Each test's scaling comes from its training rows alone."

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
            return Board(panels, areas=["plane second", "scores scores"], rows=(3, 1))
        panels.append(Panel("confusion", description="The confusion matrix"))
        return Board(panels, areas=["plane confusion", "plane scores"], rows=(3, 1))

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
        return self._stacked("scores", "Scores", columns, [[row] for row in rows])

    def _confusion(self, scores: list[Scores]) -> Table:
        names, blocks = self.problem.names, []
        lost = any(each.confusion[:, -1].any() for each in scores)
        columns = [*names, *["No class"] * lost]
        for each in scores:
            rows = [
                [name, *(f"{n:,}" for n in row[: len(columns)]), _decimal(recall)]
                for name, row, recall in zip(names, each.confusion, each.recall, strict=True)
            ]
            blocks.append(
                [*rows, ["Precision", *map(_decimal, each.precision), *[""] * (1 + lost)]]
            )
        columns = ["True ↓  Predicted →", *columns, "Recall"]
        return self._stacked("confusion", "Confusion matrix", columns, blocks)

    def _stacked(
        self, key: str, title: str, columns: list[str], blocks: list[list[list[str]]]
    ) -> Table:
        """One table from a block of rows for each method."""
        if not self.names:
            return Table(key, title, columns, blocks[0])
        rows = [
            ["" if i else name, *row]
            for name, block in zip(self.names, blocks, strict=True)
            for i, row in enumerate(block)
        ]
        return Table(key, title, ["Method", *columns], rows)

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


def _decimal(value: float | None) -> str:
    return BLANK if value is None else f"{value:.3f}".replace("-", "−")
