"""Marks that the player paints on a canvas locked to a Plotly figure's axes.

Positions are in the figure's own units. Sizes are in pixels, or in the figure's units where
`scaled` is set. Projector mode enlarges those in pixels. `colour` is one theme colour, or several
of which `group` picks one for each mark.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from numpy.typing import ArrayLike

Colours = str | Sequence[str]


@dataclass(frozen=True)
class Writes:
    """Changes to a raster, in step order. The player applies those up to the step on screen."""

    step: ArrayLike
    cell: ArrayLike
    value: ArrayLike


@dataclass(frozen=True)
class Raster:
    """A picture of uint8 `values` that index `palette`, or a stack of pictures with a box each.

    A box is (x of the first column's edge, x of the last's, y of the first row's edge, y of the
    last's).
    """

    values: ArrayLike
    box: ArrayLike
    palette: Sequence[str]
    _: KW_ONLY
    ramp: bool = False
    """Spread the palette evenly over 0 to 255 and blend between its colours."""
    smooth: bool = False
    square: bool = False
    """Shrink each box to a square on screen."""
    hatched: bool = False
    """Paint only in stripes, so that what is beneath keeps its own colour."""
    rules: str = ""
    """The colour of lines between cells, drawn when the cells are large enough."""
    border: str = ""
    writes: Writes | None = None


@dataclass(frozen=True)
class Points:
    """Markers. `shape` holds Plotly symbol names, picked by `group` as the colours are."""

    x: ArrayLike
    y: ArrayLike
    colour: Colours
    _: KW_ONLY
    group: ArrayLike | None = None
    shape: str | Sequence[str] = "circle"
    size: ArrayLike = 9
    scaled: bool = False
    hollow: bool = False
    outline: str = ""
    outline_width: float = 1
    handle: str = ""
    """Makes the markers draggable: the Edit carries this as its tool, and the marker's index."""


@dataclass(frozen=True)
class Lines:
    """One line (broken at NaN), or one for each row of 2-D `x` and `y`. Filled, they are shapes."""

    x: ArrayLike
    y: ArrayLike
    colour: Colours
    _: KW_ONLY
    group: ArrayLike | None = None
    width: ArrayLike = 2
    scaled: bool = False
    dash: Sequence[float] | Sequence[Sequence[float]] = ()
    """Lengths of dash and gap in pixels, or such a pattern for each group."""
    fill: Colours = ""
    arrow: bool = False
    inset: float = 0
    """Stop this far short of both ends, to meet the rim of a node."""


@dataclass(frozen=True)
class Texts:
    """Labels, always shown as plain text. Scaled ones are left out when too small to read."""

    x: ArrayLike
    y: ArrayLike
    text: Sequence[str]
    colour: Colours
    _: KW_ONLY
    group: ArrayLike | None = None
    size: float = 14
    scaled: bool = False
    align: Literal["left", "center", "right"] = "center"
    shift: tuple[float, float] = (0, 0)
    """Right and down, in the same units as `size`."""
    bold: bool = False
    background: str = ""
    struck: bool = False
    """Rule a line through each label."""
    handle: str = ""
    """As for Points. A press that does not move has one point, so a label can be a button."""


@dataclass(frozen=True)
class CellNumbers:
    """Numbers in the corners of a grid's cells, painted when the cells are large enough.

    Cell row × `columns` + column is centred on x = column, y = row. Each row of `writes.value`
    holds up to three numbers: for the top left, the top right and, in bold, the bottom left.
    They are painted over a frame's layers, even from `under`.
    """

    writes: Writes
    columns: int
    colour: str


Layer = Raster | Points | Lines | Texts | CellNumbers
