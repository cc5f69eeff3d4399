"""Neighbour-based filtering: who is like the chosen user, and what they say about each blank."""

from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.notation import num
from core.recommender import Neighbourhood
from core.recommender.neighbour_steps import Average, Choose, FillIn, Phase
from core.recommender.predictor import in_sentence
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import GREEN, INK, MUTED, tint
from playground.lessons.recommender import matrix
from playground.lessons.recommender.scene import PICKS, RatingsScene
from playground.player.gestures import Pointer
from playground.player.layers import Layer, Lines, Texts
from playground.player.scene import Board, Frame, Panel, Table, Tip

BARS = "similar"
MOST_BARS = 12
COLOURS = (tint(MUTED, 0.35), GREEN)


class NeighbourScene(RatingsScene):
    views = ("ratings", "picks")
    speed = 1

    def _phase(self, t: int) -> Phase:
        step = self.work.run.at(t)
        assert isinstance(step, Phase)
        return step

    def model(self, t: int) -> Neighbourhood:
        return self._phase(t).model

    def order(self) -> Ints:
        """The most similar come first, so that the neighbours are in view."""
        return np.argsort(-self._phase(0).similarity, kind="stable")

    @cached_property
    def _finished(self) -> Floats:
        return self.model(0).predictions(self.matrix.users, self.matrix.items)

    def predicted(self, t: int) -> Floats:
        step = self._phase(t)
        if isinstance(step, FillIn):
            return self._finished
        so_far = np.full(self._finished.shape, np.nan)
        if isinstance(step, Choose):
            done = self.matrix.items < step.item + isinstance(step, Average)
            so_far[0, done] = self._finished[0, done]
        return so_far

    def board(self) -> Board:
        if self.view == "picks":
            return Board([self.matrix.panel(), Panel(PICKS)])
        name = in_sentence(self.ratings.users[self.work.user])
        x, y = Axis(f"Similarity to {name}", (-1.1, 1.49)), Axis("", (MOST_BARS - 0.5, -1.6))
        legend = (Key("Neighbour", COLOURS[1], "square"), Key("Other user", COLOURS[0], "square"))
        bars = Panel(BARS, axes("", x, y, legend), description="The most similar users")
        return Board([self.matrix.panel(), bars], columns=(5, 4))

    def frame(self, t: int) -> Frame:
        step = self._phase(t)
        layers = {matrix.KEY: self.matrix.layers(self.predicted(t))}
        if isinstance(step, Choose):
            layers[matrix.KEY] += self.matrix.outlines(step.near.users, step.item, GREEN)
            layers[matrix.KEY] += self.matrix.outlines([step.user], step.item)
        if self.view != "picks":
            layers[BARS] = self._bars(step)
        status = f"Filling in the blanks for {step.name}."
        return Frame(layers, tables=[self._picks], status=status)

    @cached_property
    def _picks(self) -> Table:
        return self.picks(0)

    def _ranked(self, step: Phase) -> Ints:
        if isinstance(step, Choose):
            users = step.model.voters(step.item, step.similarity).users.astype(np.int64)
        else:
            users = self.order()
        return np.asarray(users[users != step.user][:MOST_BARS])

    def _bars(self, step: Phase) -> list[Layer]:
        users, chosen = self._ranked(step), 0
        similarity, rows = step.similarity[users], np.arange(len(users))
        heading, values = "The most similar users", [num(round(s, 2)) for s in similarity]
        if isinstance(step, Choose):
            heading = f"Users who rated {self.ratings.items[step.item][:24]}"
            given = self.ratings.block(users, np.array([step.item]))[0][:, 0]
            values = [f"{s}, gave {num(g)}" for s, g in zip(values, given, strict=True)]
            chosen = len(step.near.users)
        x = np.outer(similarity, [0, 1, 1, 0])
        y = rows[:, None] + np.array([-0.35, -0.35, 0.35, 0.35])
        names = [self.ratings.users[user][:16] for user in users]
        left, right = np.minimum(similarity, 0), np.maximum(similarity, 0)
        return [
            Lines(x, y, COLOURS, group=(rows < chosen).astype(int), width=0, fill=COLOURS),
            Texts(np.maximum(left, -0.6), rows, names, INK, size=13, align="right", shift=(-6, 0)),
            Texts(right, rows, values, INK, size=13, align="left", shift=(6, 0)),
            Texts([0.2], [-1.05], [heading], INK, size=15, bold=True),
        ]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel != BARS:
            return super().hover(pointer)
        step = self._phase(pointer.step)
        if not 0 <= round(pointer.y) < len(users := self._ranked(step)):
            return None
        user = users[round(pointer.y)]
        lines = [self.ratings.users[user], f"Similarity {num(step.similarity[user], 3)}"]
        if self.ratings.user_counts[user]:
            lines.append(f"Mean rating {num(self.ratings.user_means[user], 3)}")
        return Tip(lines)
