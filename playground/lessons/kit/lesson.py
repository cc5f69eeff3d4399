"""What a lesson declares. The shell turns this into a page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from playground.lessons.kit.data import Data, Wants
from playground.lessons.kit.origin import Origin
from playground.lessons.kit.questions import Quiz
from playground.player.scene import Changes, Scene

S = TypeVar("S")
W = TypeVar("W")


@dataclass(frozen=True)
class Inputs(Generic[S]):
    """What a run is started from."""

    settings: S
    load_data: Callable[[], Data]
    load_origin: Callable[[], Origin]
    previous: Any = None
    """What `start` returned last time, for a lesson that can carry on from it."""
    step: int = 0
    """The step that was on screen."""

    @property
    def data(self) -> Data:
        return self.load_data()

    @property
    def origin(self) -> Origin:
        """The table as it is, for a lesson that does its own preparing."""
        return self.load_origin()


@dataclass(frozen=True)
class Preset(Generic[W]):
    """Settings worth showing, a question for the class, and an answer that a test checks."""

    title: str
    changes: Changes
    question: str
    answer: str
    holds: Callable[[W], bool]
    """Whether the answer is true of what `start` returns for these settings."""
    _: KW_ONLY
    fails: bool = False
    """Whether it shows the algorithm going wrong."""
    leads_to: tuple[str, str] | None = None
    """The address of another page, and the title of the preset there that follows on."""


@dataclass(frozen=True)
class Opener(Generic[S]):
    """A kind of file, other than a table, that a page can open."""

    label: str
    read: Callable[[S, bytes], Changes]


@dataclass(frozen=True, kw_only=True)
class Lesson(Generic[S, W]):
    """`start` makes the runs, and `draw` the scene. Only `draw` is repeated for a view setting."""

    defaults: S
    start: Callable[[Inputs[S]], W]
    draw: Callable[[W, S], Scene]
    presets: Sequence[Preset[W]]
    idea: Sequence[str]
    """Short paragraphs: the idea, the conventions, and what to try."""
    data: Wants | Callable[[S], Wants] | None = None
    """Set on a page that takes a table. Its settings then extend DataSettings."""
    idle: Callable[[S], Scene | None] = lambda settings: None
    """What to show when `start` refuses, so that the user can mend the drawing."""
    follow: Callable[[S, S, int], Mapping[str, Any]] = lambda before, after, step: {}
    """Further changes that a change of widget brings with it, such as resizing the drawing."""
    opener: Opener[S] | None = None
    quiz: Quiz[S, W] | None = None
    """Questions for Your turn and for worksheets."""

    def wants(self, settings: S) -> Wants:
        assert self.data, "a lesson that reads data must say what it wants"
        return self.data(settings) if callable(self.data) else self.data
