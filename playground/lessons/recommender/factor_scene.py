"""Matrix factorisation: the matrix fills in, the tastes spread out and the errors fall."""

from dataclasses import replace

from core.arrays import Floats
from core.notation import num
from core.recommender import Tastes
from core.recommender.factorisation import Epoch
from playground.charts.curves import Curve, CurveChart
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import ACCENT, INK, ORANGE
from playground.lessons.recommender import matrix, taste_map
from playground.lessons.recommender.scene import PICKS, RatingsScene
from playground.lessons.recommender.settings import Settings
from playground.lessons.recommender.work import Work
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Lines
from playground.player.scene import Board, Changes, Frame, Panel, Tip

ERRORS = "errors"


class FactorScene(RatingsScene):
    unit = "Epoch"
    speeds = (1, 3, 10, 30, 100)

    def __init__(self, work: Work, settings: Settings) -> None:
        super().__init__(work, settings)
        self.speed = 10 if settings.epochs <= 100 else 30
        self._map = taste_map.TasteMap(work, settings.factors, self.matrix.items)
        curves = [Curve(work.run, "training_error", "Training", ACCENT)]
        if self.ratings.held.any():
            curves.append(Curve(work.run, "held_out_error", "Test", INK, dashed=True))
        self._errors = CurveChart(ERRORS, "", "Epoch", "Error (RMSE)", curves, settings.epochs)

    def _epoch(self, t: int) -> Epoch:
        step = self.work.run.at(t)
        assert isinstance(step, Epoch)
        return step

    def model(self, t: int) -> Tastes:
        return self._epoch(t).model

    def predicted(self, t: int) -> Floats:
        return self.model(t).predictions(self.matrix.users, self.matrix.items)

    def board(self) -> Board:
        if self.view == "tastes":
            return Board([self._map.panel(), self._error_panel()], columns=(3, 2))
        if self.view == "picks":
            return Board([self.matrix.panel(), Panel(PICKS)])
        panels = [self.matrix.panel(), self._map.panel(), self._error_panel()]
        return Board(panels, columns=(5, 3.2, 2.1))

    def _error_panel(self) -> Panel:
        chart = self._errors
        keys = [Key(c.label, c.colour, "dash" if c.dashed else "line") for c in chart.curves]
        keys += [Key("Item means", ORANGE, "line")] if self.ratings.held.any() else []
        figure = axes(
            "Errors",
            Axis(chart.x_title, (0, chart.steps)),
            Axis(chart.y_title, (0, 1)),
            tuple(keys),
        )
        return replace(chart.panel(), figure=figure)

    def frame(self, t: int) -> Frame:
        step, layers, ranges = self._epoch(t), {}, {}
        if self.view != "tastes":
            user, item = step.watched
            layers[matrix.KEY] = self.matrix.layers(self.predicted(t))
            layers[matrix.KEY] += self.matrix.outlines([user], item)
        if self.view != "picks":
            pixels = 330 if self.view == "tastes" else 245
            layers[taste_map.KEY], ranges[taste_map.KEY] = self._map.at(step.model, pixels)
            layers[ERRORS], ranges[ERRORS] = self._errors.at(t)
            across, (low, high) = ranges[ERRORS]
            if (baseline := self.ratings.baseline_error) is not None:
                layers[ERRORS].append(Lines(across, [baseline] * 2, ORANGE, width=1.5))
                ranges[ERRORS] = across, (low, max(high, 1.08 * baseline))
        status = f"Training error {num(step.training_error, 3)}"
        if step.held_out_error is not None:
            status += f", test error {num(step.held_out_error, 3)}"
        return Frame(layers, ranges=ranges, tables=[self.picks(t)], status=f"{status}.")

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel == taste_map.KEY:
            return self._map.hover(self.model(pointer.step), pointer)
        return self._errors.hover(pointer) if pointer.panel == ERRORS else super().hover(pointer)

    def edit(self, edit: Edit) -> Changes:
        if edit.panel != taste_map.KEY:
            return super().edit(edit)
        user = self._map.user_at(self.model(edit.step), edit.pointer(0)) if edit.done else None
        return {} if user is None else {"user": self.ratings.users[user]}
