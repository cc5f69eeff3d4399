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
        self._prefixes = ["Left: ", "Right: "] if self.names else [""]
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
            return Board(panels, columns=(5, 5, 4))
        panels.append(Panel("confusion0", description="The confusion matrix"))
        return Board(panels, areas=["plane confusion0", "plane scores"], rows=(5, 4))

    def frame(self, t: int) -> Frame:
        scores = [self._scores(i, t) for i in range(len(self.runs))]
        layers = {key: self._layers(i, t, scores[i]) for i, key in enumerate(self.keys)}
        matrices = [self._confusion(i, each) for i, each in enumerate(scores)]
        return Frame(layers, tables=[self._summary(scores), *matrices])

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
        columns = [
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
        names = ["Right", "Accuracy", "Majority baseline", "Kappa"]
        if len(scores) == 1:
            return Table("scores", "Scores", names, columns)
        names[0] = "Correct"
        return Table(
            "scores", "Scores", ["Score", "Left", "Right"], [*zip(names, *columns, strict=True)]
        )

    def _confusion(self, side: int, scores: Scores) -> Table:
        names, counts = self.problem.names, scores.confusion
        columns = [*names, "No class"][: len(names) + bool(counts[:, -1].any())]
        rows = [
            [name, *(f"{n:,}" for n in row[: len(columns)]), _decimal(recall)]
            for name, row, recall in zip(names, counts, scores.recall, strict=True)
        ]
        rows.append(
            ["Precision", *map(_decimal, scores.precision), *[""] * (len(columns) - len(names) + 1)]
        )
        title = f"{self._prefixes[side]}Confusion matrix"
        return Table(f"confusion{side}", title, ["True ↓  Predicted →", *columns, "Recall"], rows)

    def tables(self) -> Sequence[Table]:
        problem, found = self.problem, []
        features = problem.features[:8]
        for i, run in enumerate(self.runs):
            wrong, predicted = run.result.wrong_rows, run.result.predicted
            rows = [
                [
                    problem.data.name_of(row),
                    problem.names[problem.codes[row]],
                    [*problem.names, "No class"][predicted[row]],
                    *(f.text(problem.x[row]) for f in features),
                ]
                for row in wrong[:MOST_LISTED]
            ]
            cut = f" (first {MOST_LISTED})" if len(wrong) > MOST_LISTED else ""
            columns = ["Row", "True", "Predicted", *(f.name for f in features)]
            found.append(Table(f"wrong{i}", f"{self._prefixes[i]}Wrong rows{cut}", columns, rows))
        return found

    def downloads(self) -> Sequence[Download]:
        def predictions(_: int) -> Any:
            names = np.array([*self.problem.names, "", ""], dtype=object)
            names[UNTESTED], names[NO_CLASS] = "(not tested)", "(no class)"
            return self.problem.data.with_results(
                {
                    f"class by {title}": names[run.result.predicted]
                    for title, run in zip(self.titles, self.runs, strict=True)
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
