"""Where a page's data comes from: a built-in set, drawn points or the user's own table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core import InputError, datasets
from core.arrays import Ints
from core.notation import count
from core.prepare import Prepared, numeric_columns, prepare, suggest_columns
from core.tables import with_results
from playground.lessons.kit.drawings import DotDrawing, Dots
from playground.lessons.kit.kinds import Choice, Names, Number, Text, whole
from playground.lessons.kit.settings import SEED, setting

DRAWN, UPLOAD = "drawn", "upload"
CLASS_NAMES = "ABCDEF"
MOST_DOTS = 2000
SCALINGS = {"auto": "Tables, but not points on a plane", "on": "Always", "off": "Never"}


@dataclass(frozen=True)
class Wants:
    """What a lesson needs from a table."""

    target: Literal["", "class", "number"] = ""
    most_rows: int | None = None
    most_classes: int = 10


def data_choice(*names: str) -> str:
    """The `data` setting of a lesson that offers these built-in sets, the first by default."""
    options = {name: datasets.DATASETS[name].title for name in names}
    return setting(
        names[0],
        "Data",
        Choice(options | {DRAWN: "Drawn points", UPLOAD: "Your table"}),
        place="data",
    )


def _is_generated(settings: "DataSettings") -> bool:
    return settings.data in datasets.DATASETS and datasets.DATASETS[settings.data].generated


@dataclass(frozen=True)
class DataSettings:
    """The settings of every page that takes data. A lesson gives `data` with `data_choice`."""

    data: str = data_choice("blobs")
    columns: tuple[str, ...] = setting((), "Columns", Names(), place="data")
    target: str = setting("", "Column to predict", Text(1000), place="data")
    points: Dots = setting(
        Dots(), "Drawing", DotDrawing(MOST_DOTS, len(CLASS_NAMES)), place="hidden"
    )
    standardise: str = setting(
        "auto",
        "Standardise columns",
        Choice(SCALINGS),
        "Gives every column mean 0 and standard deviation 1, so that large units do not dominate.",
        place="more",
    )
    rows: int = setting(300, "Points", whole(20, 2000, 20), place="more", when=_is_generated)
    noise: float = setting(0.1, "Noise", Number(0, 1, 0.05), place="more", when=_is_generated)
    seed: int = setting(
        0, "Seed", SEED, "The same seed gives the same random choices.", place="more"
    )


@dataclass(frozen=True, eq=False)
class Origin:
    """A table, and the Python that loads it as `frame`."""

    title: str
    frame: pd.DataFrame
    script: str
    notes: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    target: str = ""
    on_plane: bool = False
    """Points that share the drawing pad's x and y, so that the user can add to them."""
    as_written: Callable[[], pd.DataFrame] | None = None

    @cached_property
    def numeric(self) -> list[str]:
        return numeric_columns(self.frame)

    @cached_property
    def suggested(self) -> list[str]:
        return list(self.features) or suggest_columns(self.frame)

    @cached_property
    def distinct(self) -> dict[str, int]:
        """How many different values each column has near the top of the table."""
        return {str(name): n for name, n in self.frame.head(20_000).nunique().items()}

    def targets(self, wants: Wants) -> list[str]:
        """The columns that could be predicted, the likeliest first."""
        if wants.target == "number":
            found = self.suggested[::-1] + self.numeric
        else:
            few = [name for name, n in self.distinct.items() if 2 <= n <= wants.most_classes]
            found = [name for name in few if name not in self.numeric] + few[::-1]
        return list(dict.fromkeys(sorted(found, key=lambda name: name != self.target)))

    def chosen(self, settings: DataSettings, wants: Wants) -> tuple[list[str], str]:
        """The feature columns and the target: the user's where this table has them, else ours."""
        target = ""
        if wants.target and self.on_plane:
            target = "y" if wants.target == "number" else "class"
        elif wants.target:
            target = settings.target if settings.target in self.frame else ""
            target = target or next(iter(self.targets(wants)), "")
        own = [] if self.on_plane else [c for c in settings.columns if c in self.numeric]
        return [c for c in own if c != target] or [c for c in self.suggested if c != target], target


@dataclass(frozen=True, eq=False)
class Data:
    """An origin, prepared for one lesson."""

    origin: Origin
    prepared: Prepared
    target: str
    script: str
    """Python that leaves `prepared` in `data`."""

    @cached_property
    def classes(self) -> tuple[list[Any], Ints]:
        """The target's distinct values in order, and each row's place among them."""
        assert self.prepared.target is not None
        codes, values = pd.factorize(self.prepared.target, sort=True)
        return values.tolist(), codes

    @property
    def caption(self) -> str:
        size = (
            f"{count(len(self.prepared.x), 'row')}, {count(len(self.prepared.columns), 'column')}"
        )
        return " ".join([f"{self.origin.title}: {size}.", *self.prepared.notes])

    def with_results(self, results: Mapping[str, ArrayLike]) -> pd.DataFrame:
        """Every row of the table as it was written, with results for the rows that were used."""
        written = self.origin.as_written() if self.origin.as_written else self.origin.frame
        return with_results(
            written, {k: np.asarray(v) for k, v in results.items()}, self.prepared.rows
        )


def origin_of(settings: DataSettings, upload: Origin | None) -> Origin:
    if settings.data == DRAWN:
        return _drawn(settings.points)
    if settings.data != UPLOAD:
        recipe = (settings.rows, settings.noise, settings.seed) if _is_generated(settings) else ()
        return _built_in(settings.data, *recipe)
    if upload is None:
        raise InputError("There is no table yet. Upload a file, or choose other data.")
    return upload


def load(settings: DataSettings, origin: Origin, wants: Wants) -> Data:
    if origin.frame.empty and origin.on_plane:
        raise InputError("There are no points yet. Click or drag on the picture to draw some.")
    columns, target = origin.chosen(settings, wants)
    if wants.target and not target and columns:
        kind = (
            "numbers" if wants.target == "number" else f"2 to {wants.most_classes} different values"
        )
        raise InputError(f"No column can be predicted. Use a table that has a column of {kind}.")
    standardise = settings.standardise == "on" or (
        settings.standardise == "auto" and not origin.on_plane
    )
    options: dict[str, Any] = {"target": target} if target else {}
    options["standardise"] = standardise
    if wants.most_rows and len(origin.frame) > wants.most_rows:
        options |= {"most": wants.most_rows, "seed": settings.seed}
    arguments = "".join(f", {name}={value!r}" for name, value in options.items())
    call = f"data = prepare(frame, {columns!r}{arguments})"
    script = f"from core.prepare import prepare\n{origin.script}\n{call}"
    data = Data(origin, prepare(origin.frame, columns, **options), target, script)
    if wants.target == "class" and len(data.classes[0]) > wants.most_classes:
        raise InputError(
            f"“{target}” has {len(data.classes[0]):,} different values. Predict a column that has "
            f"at most {wants.most_classes}."
        )
    return data


@lru_cache(maxsize=32)
def _built_in(name: str, *recipe: Any) -> Origin:
    about = datasets.DATASETS[name]
    arguments = "".join(
        f", {k}={v!r}" for k, v in zip(("rows", "noise", "seed"), recipe, strict=False)
    )
    return Origin(
        about.title,
        datasets.load(name, *recipe),
        f"from core.datasets import load\n\nframe = load({name!r}{arguments})",
        notes=(about.credit,),
        features=about.features,
        target=about.target,
        on_plane=about.generated,
    )


def _drawn(dots: Dots) -> Origin:
    x, y, classes = dots.rows.T
    columns = {"x": x.tolist(), "y": y.tolist(), "class": [CLASS_NAMES[int(c)] for c in classes]}
    script = f"import pandas as pd\n\nframe = pd.DataFrame({columns!r})"
    return Origin("Drawn points", pd.DataFrame(columns), script, features=("x", "y"), on_plane=True)
