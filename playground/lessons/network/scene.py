"""What every picture of a network in training has: its charts, buttons and downloads."""

from collections.abc import Sequence

from core.notation import num, percent
from core.run import Reason
from playground.lessons.network import changes, progress, results
from playground.lessons.network.settings import VIEWS, Settings, is_drawable
from playground.lessons.network.work import Work, script
from playground.player.gestures import Action, Edit, Pointer
from playground.player.layers import Layer
from playground.player.scene import Changes, Download, Frame, Panel, Scene, Tip


class TrainingScene(Scene):
    unit = "Epoch"
    live = True
    speeds = (1, 3, 10, 30, 60, 300, 1200, 3000)
    speed = 60

    def __init__(self, work: Work, settings: Settings) -> None:
        self.work, self.settings = work, settings
        self.runs, self.opening = [work.run], work.opening
        self.changed = changes.describe(settings)
        view, views = settings.view, () if is_drawable(settings) else VIEWS
        self.shows_results = view == "results"
        self.chart = (
            progress.GradientChart(work.run)
            if view == "gradients"
            else progress.loss_chart(work.run, settings.kept)
        )
        self._results = results.Fit(work) if work.units else results.Confusion(work)
        self.actions = (
            *(Action(key, VIEWS[key], pressed=key == view) for key in views),
            Action("keep", "Drop curve" if settings.kept else "Keep curve"),
            *([Action("afresh", "Reset")] if self.changed else []),
        )

    def results_panel(self) -> Panel:
        if isinstance(self._results, results.Fit):
            return self._results.panel()
        return Panel(results.KEY, description="The confusion matrix")

    def pictures(self, t: int) -> dict[str, list[Layer]]:
        """The layers of the panels that a subclass adds."""
        return {}

    def frame(self, t: int) -> Frame:
        layers, tables = self.pictures(t), []
        layers[progress.KEY], ranges = self.chart.at(t)
        if self.shows_results and isinstance(self._results, results.Confusion):
            tables.append(self._results.table(t))
        elif self.shows_results and isinstance(self._results, results.Fit):
            layers[results.KEY] = self._results.layers(t)
        return Frame(layers, ranges={progress.KEY: ranges}, tables=tables, status=self._status(t))

    def _status(self, t: int) -> str:
        epoch = self.work.run.epoch(t)
        marks = [("Training", epoch.train_loss, epoch.train_accuracy)]
        if epoch.task.test:
            marks.append(("Test", epoch.test_loss, epoch.test_accuracy))
        status = ""
        for name, loss, accuracy in marks:
            right = f", accuracy {percent(accuracy)}" if epoch.task.classes else ""
            status += f"{name} loss {num(loss, 3)}{right}. "
        return (status + self.changed).rstrip()

    def outcome(self) -> Sequence[tuple[str, str]]:
        result = self.work.run.result
        note = self.changed
        if result.reason is Reason.DIVERGED and not note:
            note = "Press Restart before you change it."
        return [("", f"{result.summary()} {note}".rstrip())]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == results.KEY and isinstance(self._results, results.Fit):
            return self._results.hover(pointer)
        return self.chart.hover(pointer) if pointer.panel == progress.KEY else None

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in VIEWS:
            return {"view": edit.tool}
        if edit.tool == "keep":
            kept = () if self.settings.kept else progress.to_keep(self.work.run, edit.step)
            return {"kept": kept, "view": "loss"}
        return changes.AFRESH if edit.tool == "afresh" else {}

    def downloads(self) -> Sequence[Download]:
        work = self.work
        return [
            Download(
                "Predictions (CSV)", "predictions.csv", lambda t: results.predictions(work, t)
            ),
            Download(
                "Weights (CSV)",
                "weights.csv",
                lambda t: results.weights(work, work.run.epoch(t).network),
            ),
        ]

    def script(self, t: int) -> str:
        return script(self.work, self.settings, t)
