"""From the settings to one or two runs, each with the call that made it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core import InputError
from core.arrays import Ints
from core.clustering import (
    agglomerative,
    agreement,
    choose_k,
    dbscan,
    gaussian_mixture,
    kmeans,
    suggest_radius,
)
from core.clustering.centres import lay_out
from core.clustering.checks import cluster_count, sample_of
from core.clustering.quality import Agreement, Choices
from core.clustering.radius import Radius
from core.clustering.starts import random_points
from core.notation import num
from core.projection import pca
from core.run import Run
from playground.lessons.clustering.rows import Rows, rows_of, trial_rows
from playground.lessons.clustering.settings import LINKAGES, METHODS, MOST_K, Settings
from playground.lessons.kit.data import DRAWN, Data
from playground.lessons.kit.lesson import Inputs
from playground.lessons.kit.plane import MOST_SHOWN

FUNCTIONS: dict[str, Callable[..., Run[Any]]] = {
    "kmeans": kmeans,
    "dbscan": dbscan,
    "agglomerative": agglomerative,
    "mixture": gaussian_mixture,
}


@dataclass(frozen=True)
class Attempt:
    """One method's run, and the arguments that it was called with."""

    method: str
    name: str
    options: dict[str, Any]
    run: Any

    @property
    def labels(self) -> Ints:
        return np.asarray(self.run.result.labels, dtype=int)


class Clustering:
    """The runs, and whatever else is worked out from the data when a view first needs it."""

    def __init__(self, inputs: Inputs[Settings]) -> None:
        settings = self._settings = inputs.settings
        self.rows: Rows = rows_of(inputs)
        self.data: Data = self.rows.data
        self.z = self.data.prepared.z
        self.trial_rows = trial_rows(self.z.shape[1])
        self.attempts = [self._attempt(settings)]
        if settings.compare == settings.method:
            self.attempts.append(self._attempt(self._varied(), "One random start"))
        elif settings.compare != "none":
            self.attempts.append(self._attempt(replace(settings, method=settings.compare)))

    @property
    def run(self) -> Any:
        return self.attempts[0].run

    @cached_property
    def radius(self) -> Radius:
        return suggest_radius(self.z, self._settings.min_points)

    @cached_property
    def choices(self) -> Choices:
        settings = self._settings
        linkage = settings.linkage if settings.method == "agglomerative" else None
        return choose_k(self._sample(self.trial_rows), MOST_K, settings.seed, linkage)

    @cached_property
    def components(self) -> Any:
        """The first two principal components, or None if the points have no two directions."""
        try:
            found = pca(self._sample(MOST_SHOWN), keep=2).result
        except InputError:
            return None
        return found if len(found.components) == 2 else None

    @cached_property
    def best_sse(self) -> float | None:
        """What ten starts would reach, for a table small enough to find that out at once."""
        if len(self.z) > self.trial_rows:
            return None
        return kmeans(self.z, self._settings.k).result.sse

    @property
    def has_groups(self) -> bool:
        """Not a drawing's classes, as this page has one pen, nor names that never repeat."""
        if not self.data.label or self._settings.data == DRAWN:
            return False
        names, groups = self.data.groups
        return 1 < len(names) < len(groups)

    def agreement(self, which: int = 0) -> Agreement | None:
        labels = self.attempts[which].labels
        return agreement(labels, self.data.groups[1]) if self.has_groups else None

    def script(self) -> str:
        points = "words.weights" if self.rows.words else "data.z"
        names = [FUNCTIONS[attempt.method].__name__ for attempt in self.attempts]
        calls = [
            f"{name}({', '.join([points, *(f'{k}={v!r}' for k, v in attempt.options.items())])})"
            for name, attempt in zip(names, self.attempts, strict=True)
        ]
        made = f"run = {calls[0]}"
        if len(calls) > 1:
            made = f"runs = [\n    {calls[0]},\n    {calls[1]},\n]"
        imports = f"from core.clustering import {', '.join(sorted(set(names)))}"
        return "\n\n".join(filter(None, [self.rows.script, imports, made]))

    def _sample(self, most: int) -> Any:
        return self.z[sample_of(len(self.z), most)]

    def _varied(self) -> Settings:
        """What a method is compared with when that is itself."""
        s = self._settings
        eps = 2 * self.attempts[0].options.get("eps", 0)
        return replace(
            s, linkage=s.other_linkage, eps=eps, start="random", restarts=1, seed=s.seed + 1
        )

    def _attempt(self, settings: Settings, second_name: str = "") -> Attempt:
        method, name = settings.method, second_name or METHODS[settings.method]
        twice = self._settings.method == self._settings.compare
        options: dict[str, Any]
        if method == "dbscan":
            options = {"eps": settings.eps or self.radius.eps, "min_points": settings.min_points}
            name = f"DBSCAN, ε = {num(options['eps'])}" if twice else name
        elif method == "agglomerative":
            options = {"k": settings.k, "linkage": settings.linkage}
            name = f"{LINKAGES[settings.linkage]} linkage"
        else:
            options = {"k": settings.k, **self._starting(settings)}
        return Attempt(method, name, options, FUNCTIONS[method](self.z, **options))

    def _starting(self, settings: Settings) -> dict[str, Any]:
        if settings.start == "hand":
            return {"start": self._placed(settings)}
        options: dict[str, Any] = {"seed": settings.seed}
        if settings.method == "mixture":
            options["start"] = "random" if settings.start == "random" else "k-means"
        else:
            suited = "random" if self.data.origin.on_plane else "k-means++"
            options["start"] = suited if settings.start == "auto" else settings.start
            options["restarts"] = settings.restarts
            options |= {"show_picks": True} if settings.start == "k-means++" else {}
        return options | ({"trial_rows": self.trial_rows} if len(self.z) > self.trial_rows else {})

    def _placed(self, settings: Settings) -> list[list[float]]:
        """The centres that the user placed in these columns, and random points for the rest."""
        prepared, k = self.data.prepared, settings.k
        cluster_count(k, self.z)
        centres = random_points(lay_out(self.z), k, np.random.default_rng(settings.seed))
        if settings.placed_in == prepared.columns:
            d = len(prepared.columns)
            placed = min(k, len(settings.centres) // d)
            centres[:placed] = prepared.scaling.apply(
                np.reshape(settings.centres[: placed * d], (-1, d))
            )
        return list(centres.tolist())
