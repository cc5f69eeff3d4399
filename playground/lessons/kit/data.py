"""Where a page's data comes from: a built-in set, drawn points or the user's own table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core import InputError, datasets
from core.arrays import Ints, one_of
from core.columns import looks_like_label
from core.notation import count
from core.prepare import Prepared, prepare
from core.tables import with_results
from playground.lessons.kit.drawings import DotDrawing, Dots
from playground.lessons.kit.kinds import Choice, Names, Number, Text, whole
from playground.lessons.kit.origin import Origin
from playground.lessons.kit.settings import SEED, setting

DRAWN, UPLOAD = "drawn", "upload"
NO_LABEL = "(none)"
CLASS_NAMES = "ABCDEF"
MOST_DOTS = 2000
SCALINGS = {"auto": "Tables, but not points on a plane", "on": "Always", "off": "Never"}
GAPS = {"drop": "Leave the row out", "fill": "Fill with a typical value"}


@dataclass(frozen=True)
class Wants:
    """What a lesson needs from a table."""

    target: Literal["", "class", "number"] = ""
    most_rows: int | None = None
    most_classes: int = 10
    label: bool = False
    """Whether it can use a column of known groups, as colours or to check its answer."""
    prepared: bool = True
    """Off for a lesson that reads `inputs.origin` in its own way, with no columns to tick."""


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
    label: str = setting(
        "", "Known groups", Text(1000), "Shown beside the result, never learned from.", place="data"
    )
    gaps: str = setting(
        "drop",
        "Missing cells",
        Choice(GAPS),
        "A typical value is the column's median, or its commonest category.",
        place="data",
    )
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


def targets(origin: Origin, wants: Wants) -> list[str]:
    """The columns that could be predicted, the likeliest first."""
    return origin.quantities() if wants.target == "number" else origin.labels(wants.most_classes)


def chosen_columns(settings: DataSettings, origin: Origin, wants: Wants) -> tuple[list[str], str]:
    """The feature columns and the target: the user's where this table has them, else ours."""
    target = ""
    if wants.target and origin.on_plane:
        target = "y" if wants.target == "number" else "class"
    elif wants.target:
        fitting = origin.numeric if wants.target == "number" else origin.frame
        target = settings.target if settings.target in fitting else ""
        target = target or next(iter(targets(origin, wants)), "")
    usable = set(origin.numeric + origin.categories) - {target}
    if not origin.on_plane and (own := [c for c in settings.columns if c in usable]):
        return own, target
    ours = [c for c in origin.suggested if c != target]
    if wants.target == "class" and len(ours) < 2 and not origin.on_plane:
        ours += [c for c in origin.categories if c != target and c not in ours]
    # In a table of weeks and sales, the column that looks like row numbers is the only feature.
    return ours or [c for c in origin.numeric if c != target and target], target


def chosen_label(settings: DataSettings, origin: Origin, wants: Wants) -> str:
    """The column of known groups, which a lesson with no target may show beside its own."""
    offered = origin.labels(wants.most_classes) if wants.label else []
    if settings.label == NO_LABEL or settings.label in offered:
        return settings.label.removeprefix(NO_LABEL)
    likely = (name for name in offered if looks_like_label(origin.frame, name))
    return next((name for name in likely if name not in origin.texts), "")


@dataclass(frozen=True, eq=False)
class Data:
    """An origin, prepared for one lesson."""

    origin: Origin
    prepared: Prepared
    target: str
    script: str
    """Python that leaves `prepared` in `data`."""
    label: str = ""

    @cached_property
    def groups(self) -> tuple[list[Any], Ints]:
        """The `label` column's distinct values, and each row's place among them: −1 if blank."""
        codes, values = pd.factorize(self.origin.frame[self.label].iloc[self.prepared.rows], True)
        return values.tolist(), codes

    def name_of(self, row: int) -> str:
        """A prepared row's name, if the table has a column of names, or else its number."""
        place = int(self.prepared.rows[row])
        name = self.origin.frame[self.origin.texts[0]].iloc[place] if self.origin.texts else None
        return f"Row {place + 1:,}" if pd.isna(name) else str(name)[:80]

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
        columns = {name: np.asarray(values) for name, values in results.items()}
        return with_results(self.origin.as_written, columns, self.prepared.rows)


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
    columns, target = chosen_columns(settings, origin, wants)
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
    if settings.gaps == "fill":
        options["fill"] = True
    if wants.most_rows and len(origin.frame) > wants.most_rows:
        options |= {"most": wants.most_rows, "seed": settings.seed}
    arguments = "".join(f", {name}={value!r}" for name, value in options.items())
    call = f"data = prepare(frame, {columns!r}{arguments})"
    script = f"from core.prepare import prepare\n{origin.script}\n{call}"
    prepared = prepare(origin.frame, columns, **options)
    data = Data(origin, prepared, target, script, chosen_label(settings, origin, wants))
    if wants.target == "class" and len(data.classes[0]) > wants.most_classes:
        raise InputError(
            f"“{target}” has {len(data.classes[0]):,} different values. Predict a column that has "
            f"at most {wants.most_classes}."
        )
    return data


@lru_cache(maxsize=32)
def _built_in(name: str, *recipe: Any) -> Origin:
    about = one_of(name, "The data set", datasets.DATASETS)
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
        on_plane=about.on_plane,
    )


def _drawn(dots: Dots) -> Origin:
    x, y, classes = dots.rows.T
    columns = {"x": x.tolist(), "y": y.tolist(), "class": [CLASS_NAMES[int(c)] for c in classes]}
    script = f"import pandas as pd\n\nframe = pd.DataFrame({columns!r})"
    return Origin("Drawn points", pd.DataFrame(columns), script, features=("x", "y"), on_plane=True)
