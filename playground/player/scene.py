"""A scene: a pure function from runs and a position to what is on screen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

from core.run import Explanation, Run
from core.source import Source
from playground.player.gestures import Action, Edit, Pointer, Tool
from playground.player.layers import Layer

if TYPE_CHECKING:
    import pandas as pd

Span = tuple[float, float]
Changes = Mapping[str, Any]
"""New values for some of a lesson's settings."""

END = -1
"""As a scene's opening step: the last one."""


@dataclass(frozen=True)
class Panel:
    """One chart on the board: a Plotly figure as JSON, and the layers that every step shares.

    A frame's layers go between `under` and `over`. `over` is painted once, not for each frame, so
    heavy layers belong there. A panel with no figure shows the Table that has its key.
    """

    key: str
    figure: str = ""
    _: KW_ONLY
    under: Sequence[Layer] = ()
    over: Sequence[Layer] = ()
    description: str = ""
    """What the panel shows, for a screen reader."""


@dataclass(frozen=True)
class Board:
    """Panels on a CSS grid. Each string of `areas` is a row of panel keys."""

    panels: Sequence[Panel]
    _: KW_ONLY
    areas: Sequence[str] = ()
    columns: Sequence[float] = ()
    rows: Sequence[float] = ()


@dataclass(frozen=True)
class Table:
    """Rows of text, shown in the panel with this key or else in a tab under the picture."""

    key: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    _: KW_ONLY
    marked: Sequence[int] = ()
    """Rows to highlight and keep in view."""
    tool: str = ""
    """Makes cells pressable: the Edit carries this tool and the point (column, row)."""


@dataclass(frozen=True)
class Frame:
    """What changes from step to step. The mappings are keyed by panel."""

    layers: Mapping[str, Sequence[Layer]] = field(default_factory=dict)
    _: KW_ONLY
    ranges: Mapping[str, tuple[Span, Span]] = field(default_factory=dict)
    """New x and y ranges. Each change costs a Plotly call, so let them move in jumps."""
    restyle: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)
    """New attributes for the figure's first traces, applied about ten times a second."""
    tables: Sequence[Table] = ()
    status: str = ""
    """How things stand at this step. It takes the outcome's place until the last step."""


@dataclass(frozen=True)
class Tip:
    """What hovering shows: lines of text, and layers painted over any of the panels."""

    lines: Sequence[str]
    layers: Mapping[str, Sequence[Layer]] = field(default_factory=dict)


@dataclass(frozen=True)
class Download:
    """A file on offer. `make` is given the step on screen; a DataFrame becomes a safe CSV file."""

    label: str
    name: str
    make: Callable[[int], pd.DataFrame | str | bytes]
    prominent: bool = False


class Scene(ABC):
    """What a lesson shows. Several runs play side by side, and shorter ones wait at the end."""

    runs: Sequence[Run[Any]] = ()
    names: Sequence[str] = ()
    """What to call each run, when there are several."""
    unit = "Step"
    caption = ""
    """Small print under the outcome, in place of the data's own."""
    opening = 0
    live = False
    """A live run is computed only as it is watched. Others are finished in the background."""
    speeds: Sequence[float] = (0.5, 1, 2, 5, 10, 30)
    speed: float = 2
    """Steps a second."""
    tools: Sequence[Tool] = ()
    actions: Sequence[Action] = ()

    @abstractmethod
    def board(self) -> Board:
        """The panels, with everything that stays the same from step to step."""

    def frame(self, t: int) -> Frame:
        """The picture at step `t`. Read steps with `run.at(t)`, never with `len` or `result`."""
        return Frame()

    def explain(self, t: int) -> Sequence[tuple[str, Explanation]]:
        """Each run's name and its step at `t`."""
        return [(name, run.at(t).explain()) for name, run in self._named_runs()]

    def source(self, t: int) -> Source | None:
        """The code of the last run that is still going at `t`."""
        going = [run for run in self.runs if t < run.recorded] or self.runs
        return going[-1].source(t) if going else None

    def outcome(self) -> Sequence[tuple[str, str]]:
        """Each run's name and how it ended. Called only when all have finished."""
        return [(name, run.result.summary()) for name, run in self._named_runs()]

    def tables(self) -> Sequence[Table]:
        """Tables of results. Called only when all runs have finished."""
        return ()

    def hover(self, pointer: Pointer) -> Tip | None:
        """The values under the pointer."""
        return None

    def edit(self, edit: Edit) -> Changes:
        """The settings that a gesture or an action changes."""
        return {}

    def downloads(self) -> Sequence[Download]:
        """Results to download. The shell adds the picture, the steps and the script."""
        return ()

    def script(self, t: int) -> str:
        """Python that makes `run`, or `runs` if several. A live run should end at step `t`."""
        return ""

    def _named_runs(self) -> list[tuple[str, Run[Any]]]:
        return list(zip(self.names or [""] * len(self.runs), self.runs, strict=True))
