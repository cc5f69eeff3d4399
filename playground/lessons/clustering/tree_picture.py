"""Clusters as they merge, beside a growing dendrogram whose cut can be dragged."""

from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints
from core.clustering.dendrogram import Dendrogram
from core.clustering.hierarchy_steps import Merge
from core.notation import count, num
from playground.charts.figures import Axis, Key, axes
from playground.charts.theme import CLEAR, INK, MUTED, SERIES, tint
from playground.lessons.clustering.picture import CHART, Chart, Picture, level_line
from playground.lessons.clustering.settings import MOST_K
from playground.player.gestures import Edit, Pointer
from playground.player.layers import Layer, Lines, Points
from playground.player.scene import Changes, Panel, Span, Tip

MOST_BRANCHES = 600
MOST_NAMED = 20
COLOURS = (CLEAR, MUTED, *SERIES)
"""For a merge still to come, one above the cut, and then one inside each cluster."""


class TreePicture(Picture):
    handle = "cut"
    opens_finished = True

    @property
    def tree(self) -> Dendrogram:
        tree: Dendrogram = self.run.result.tree
        return tree

    def legend(self) -> tuple[Key, ...]:
        return (
            *super().legend(),
            Key("Still alone", MUTED),
            Key("Merging now", INK, "circle-open"),
        )

    @cached_property
    def _joins_at(self) -> Ints:
        """The step at which each point stops being alone."""
        children, n = self.tree.children.ravel(), len(self.tree.order)
        steps = np.ones(n, int)
        steps[children[children < n]] = np.flatnonzero(children < n) // 2 + 1
        return steps

    @cached_property
    def _colours(self) -> Ints:
        """Each merge's place in COLOURS."""
        tree, n = self.tree, len(self.tree.order)
        colours = 2 + self.attempt.labels[tree.order[tree.starts[n:]]]
        colours[n - self.clusters :] = 1
        return np.asarray(colours)

    def _grown(self, t: int) -> Ints:
        return np.where(np.arange(len(self._colours)) < t, self._colours, 0)

    @cached_property
    def _links(self) -> tuple[Floats, Floats]:
        """Each merge as a line between the closest points of its two clusters."""
        from scipy.spatial.distance import pdist, squareform

        tree, n = self.tree, len(self.tree.order)
        distances, ends = squareform(pdist(self.work.z[tree.order])), np.empty((n - 1, 2), int)
        starts, sizes = tree.starts[tree.children].tolist(), tree.sizes[tree.children].tolist()
        for m, ((a, b), (rows, columns)) in enumerate(zip(starts, sizes, strict=True)):
            i, j = divmod(distances[a : a + rows, b : b + columns].argmin(), columns)
            ends[m] = a + i, b + j
        return self.view.x[tree.order[ends]], self.view.y[tree.order[ends]]

    def layers(self, t: int) -> list[Layer]:
        view, step, n = self.view, self.run.at(t), len(self.tree.order)
        labels = np.where(self._joins_at <= t, self.attempt.labels, -1)
        layers: list[Layer] = [self.points(labels[view.shown])]
        if 1 < n <= MOST_BRANCHES + 1:
            grown = self._grown(t if t < n else n - self.clusters)
            layers.insert(0, Lines(*self._links, COLOURS, group=grown, width=1.5))
        if isinstance(step, Merge):
            ringed = np.zeros(n, np.uint8)
            ringed[step.first] = ringed[step.second] = 1
            few = len(step.first) + len(step.second) <= MOST_NAMED
            colours, size = (CLEAR, INK if few else tint(INK, 0.45)), view.size + (7 if few else 3)
            layers.append(
                Points(view.x, view.y, colours, group=ringed[view.shown], size=size, hollow=True)
            )
        return layers

    def about(self, row: int, t: int) -> list[str]:
        alone = self._joins_at[row] > t
        return ["Still alone" if alone else f"Cluster {self.attempt.labels[row] + 1} at the cut"]

    @cached_property
    def _branches(self) -> tuple[Floats, Floats]:
        """The corners of each of the highest merges. A node is over the middle of its points."""
        tree, n = self.tree, len(self.tree.order)
        across, up = tree.starts + (tree.sizes - 1) / 2, np.r_[np.zeros(n), tree.heights]
        first, second = tree.children[-MOST_BRANCHES:].T
        top = tree.heights[-MOST_BRANCHES:]
        x = np.column_stack([across[first], across[first], across[second], across[second]])
        return x, np.column_stack([up[first], top, top, up[second]])

    @property
    def _span(self) -> Span:
        n = len(self.tree.order)
        return -0.5 - n / 100, n - 0.5 + n / 100

    def chart_panel(self) -> Panel:
        tree, k, n = self.tree, self.clusters, len(self.tree.order)
        top = tree.gap(1)[1] or 1
        names = tuple(str(row + 1) for row in tree.order) if n <= MOST_NAMED else ()
        x = Axis("Points, in the tree's order", self._span, ticks=names, grid=False)
        title = "Dendrogram" + f" (top {MOST_BRANCHES} merges)" * (n > MOST_BRANCHES + 1)
        figure = axes(title, x, Axis("Height of merge, d", (0, 1.13 * top)))
        height = float(np.mean(tree.gap(k))) if k > 1 else 1.06 * top
        cut = level_line(self._span, height, f"Cut: {k}", self.handle)
        return Panel(CHART, figure, over=cut, description="The tree, and a cut that can be dragged")

    def chart(self, t: int) -> Chart:
        grown = self._grown(t)[-MOST_BRANCHES:]
        return [Lines(*self._branches, COLOURS, group=grown, width=1.5)] if len(grown) else [], None

    def chart_tip(self, pointer: Pointer) -> Tip | None:
        height = max(pointer.y, 0)
        clusters = count(self.tree.clusters_at(height), "cluster")
        return Tip([f"A cut at {num(height, 3)} leaves {clusters}"])

    def drag(self, edit: Edit) -> Changes:
        return {"k": min(self.tree.clusters_at(max(edit.points[-1][1], 0)), MOST_K)}
