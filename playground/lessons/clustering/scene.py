"""One method with its own chart, two side by side, the choice of k, or the clusters' profiles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.run import Explanation
from playground.charts.theme import INK
from playground.lessons.clustering import choosing, reports
from playground.lessons.clustering.density_picture import DensityPicture
from playground.lessons.clustering.k_means_picture import KMeansPicture
from playground.lessons.clustering.mixture_picture import MixturePicture
from playground.lessons.clustering.picture import CHART, Picture
from playground.lessons.clustering.settings import VIEWS, Settings
from playground.lessons.clustering.tree_picture import TreePicture
from playground.lessons.clustering.view import View
from playground.lessons.clustering.work import Clustering
from playground.lessons.kit import plane
from playground.player.gestures import Action, Edit, Pointer
from playground.player.layers import Layer, Texts
from playground.player.scene import END, Board, Changes, Download, Frame, Panel, Scene, Table, Tip

PICTURES: dict[str, type[Picture]] = {
    "kmeans": KMeansPicture,
    "dbscan": DensityPicture,
    "agglomerative": TreePicture,
    "mixture": MixturePicture,
}
SECOND = "second"
MOST_NUMBERED = 20
FEW_CLUSTERS = 4
SECONDS = 20
"""The longest that a run with a step for each point takes to play, at first."""


class ClusterScene(Scene):
    speeds = (0.5, 1, 2, 5, 10, 30, 100, 1000, 10_000)

    def __init__(self, work: Clustering, settings: Settings) -> None:
        self._work, self._settings, self._view = work, settings, View(work, settings)
        view, self._alone = self._view, len(work.attempts) == 1
        self._every = [PICTURES[a.method](work, a, view) for a in work.attempts]
        # Steps shows every method. The other views have room for one at most.
        room = 2 if settings.view == "steps" else int(self._alone or settings.view == "k")
        self._shown = dict(zip((plane.KEY, SECOND), self._every[:room], strict=False))
        self._charted = self._alone and settings.view == "steps"

        self.runs = [attempt.run for attempt in work.attempts]
        self.names = () if self._alone else self._names()
        self.speed = max(map(self._speed_for, self._every))
        finished = settings.view != "steps" or any(p.opens_finished for p in self._every)
        self.opening = END if finished else 0
        self.caption = work.data.caption
        if settings.view == "k" and work.choices.rows < len(work.z):
            self.caption += f" The charts use a random {work.choices.rows:,} rows."
        drawing = [replace(tool, panels=tuple(self._shown)) for tool in view.tools() if room]
        self.tools = [*drawing, *[choosing.PICK] * (settings.view == "k")]
        self.actions = [
            *view.actions(),
            *(Action(key, label, pressed=key == settings.view) for key, label in VIEWS.items()),
            *[Action("pca", "Use PCA" if view.pca is None else "Use columns")] * view.can_turn,
        ]

    def _speed_for(self, picture: Picture) -> float:
        if not picture.opens_finished:
            return picture.speed
        needed = max(1, picture.run.recorded / SECONDS)
        return next((speed for speed in self.speeds if speed >= needed), self.speeds[-1])

    def _names(self) -> tuple[str, str]:
        first, second = (attempt.name for attempt in self._work.attempts)
        return first, second if second != first else f"{second}, again"

    def board(self) -> Board:
        panels = [self._plane(key, picture) for key, picture in self._shown.items()]
        if self._settings.view == "k":
            first = self._work.attempts[0]
            method = first.name if first.method == "agglomerative" else "k-means"
            charts = choosing.panels(self._work.choices, first.options.get("k"), method)
            return Board([*panels, *charts], columns=(7, 5, 5))
        if self._settings.view == "profiles":
            return self._profiles(panels)
        if self._charted:
            return Board([*panels, self._every[0].chart_panel()], columns=(4, 3))
        return Board(panels, columns=(1, 1))

    @property
    def _beneath(self) -> str:
        """A few clusters leave room for a second kind of table under their profiles."""
        work = self._work
        if self._settings.view != "profiles" or any(p.clusters > FEW_CLUSTERS for p in self._every):
            return ""
        return "groups" if work.has_groups else "" if work.rows.words else "means"

    def _profiles(self, panels: list[Panel]) -> Board:
        kinds = filter(None, ["profiles", self._beneath])
        keys = [[f"{kind}{i}" for i in range(len(self._every))] for kind in kinds]
        return Board(
            [*panels, *(Panel(key) for row in keys for key in row)],
            areas=[" ".join([*self._shown, *row]) for row in keys],
            columns=(1, 1),
            rows=(7, 5)[: len(keys)],
        )

    def _plane(self, key: str, picture: Picture) -> Panel:
        view, over = self._view, list[Layer]()
        if len(view.x) <= MOST_NUMBERED:
            numbers = [str(row + 1) for row in range(len(view.x))]
            over.append(Texts(view.x, view.y, numbers, INK, size=13, shift=(13, -11)))
        figure = view.figure(picture.attempt.name, picture.legend())
        return Panel(key, figure, over=over, description="The points, marked by cluster")

    def frame(self, t: int) -> Frame:
        layers = {key: picture.layers(t) for key, picture in self._shown.items()}
        if not self._charted:
            return Frame(layers, status="Press Play, or the End key, to see the finished clusters.")
        layers[CHART], ranges = self._every[0].chart(t)
        return Frame(layers, ranges={CHART: ranges} if ranges else {})

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """Side by side, there is room for one formula each, and a run that has ended is brief."""
        told = super().explain(t)
        if self._alone:
            return told
        ended = [run.finished and t >= run.recorded - 1 for run in self.runs]
        return [
            (name, Explanation(f"Finished at step {run.recorded - 1:,}."))
            if run.finished and (t >= run.recorded or all(ended))
            else (name, _shortened(step))
            for run, (name, step) in zip(self.runs, told, strict=True)
        ]

    def outcome(self) -> Sequence[tuple[str, str]]:
        return [
            (name, " ".join(filter(None, [summary, self._every[i].remark(), self._agreement(i)])))
            for i, (name, summary) in enumerate(super().outcome())
        ]

    def _agreement(self, which: int) -> str:
        if not (found := self._work.agreement(which)):
            return ""
        score = f"{found.adjusted_rand:z.2f}".replace("-", "−")
        if not self._alone:
            return f"Agreement: {score}."
        return (
            f"Agreement with “{self._work.data.label[:40]}”: {score} (1 is perfect, 0 is chance)."
        )

    def tables(self) -> Sequence[Table]:
        """Those that have no panel become tabs, for which two methods would make too many."""
        kinds = {"profiles" * (self._settings.view == "profiles"), self._beneath}
        kinds |= {"means", "groups"} if self._alone else set()
        made = [reports.tables(self._work, i) for i in range(len(self._every))]
        return [table for tables in made for kind, table in tables.items() if kind in kinds]

    def hover(self, pointer: Pointer) -> Tip | None:
        if pointer.panel in choosing.PANELS:
            return choosing.tip(self._work.choices, pointer)
        if pointer.panel not in self._shown:
            return self._every[0].chart_tip(pointer)
        if (row := self._view.row_at(replace(pointer, panel=plane.KEY))) is None:
            return None
        name, *values = self._view.describe(row)
        about, data = self._shown[pointer.panel].about(row, pointer.step), self._work.data
        if self._work.has_groups and (group := data.groups[1][row]) >= 0:
            about.append(f"{data.label}: {data.groups[0][group]}")
        return Tip([name, *about, *values])

    def edit(self, edit: Edit) -> Changes:
        if edit.tool in VIEWS:
            return {"view": edit.tool}
        if edit.tool == "pca":
            return {"through": "pca" if self._view.pca is None else "columns"}
        if edit.tool == choosing.PICK.key and edit.points:
            method = "kmeans" if self._settings.method == "dbscan" else self._settings.method
            return {"k": choosing.k_at(self._work.choices, edit.points[-1][0]), "method": method}
        picture = self._shown.get(edit.panel, self._every[0])
        if edit.tool == picture.handle and len(edit.points) > 1:
            return picture.drag(edit)
        return self._view.edit(edit)

    def downloads(self) -> Sequence[Download]:
        def rows(_: int) -> Any:
            return self._work.data.with_results(
                {
                    column if self._alone else f"{column} ({self.names[i]})": values
                    for i, picture in enumerate(self._every)
                    for column, values in picture.results().items()
                }
            )

        # On a plane, the drawing tools take the toolbar's room.
        prominent = not self._work.data.origin.on_plane
        return [Download("Download clusters", "clusters.csv", rows, prominent)]

    def script(self, t: int) -> str:
        return self._work.script()


def _shortened(step: Explanation) -> Explanation:
    """The last formula alone, and none of the later sentences, which may be about the others."""
    if len(step.formula) < 2:
        return step
    return Explanation(step.sentence.split(". ")[0].removesuffix(".") + ".", step.formula[-1:])
